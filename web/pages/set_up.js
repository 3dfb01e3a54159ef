// Choosing a game's options and its opponent. Each choice is an option word of the command.
/** @import { Choice, Command, Game } from "../protocol.js" */
import { emblem } from "../boards/index.js";
import { firstWord, go, parameter } from "../history.js";
import { Keys } from "../keys.js";
import { run } from "../socket.js";
import { kept, store } from "../store.js";
import { Component, h } from "../vendor/preact.js";
import { box, buttons, chips, performKey, present, remark } from "../widgets.js";
import { catalogue, gameNamed, say, span } from "../words.js";

/**
 * @typedef {"play" | "seek" | "invite" | "challenge" | "table" | "arena" | "league"} Purpose
 * @typedef {{ id: string, label: string, choices: Choice[], usual?: string }} Field
 * @typedef {(field: Field) => string} Chosen
 */

const CUSTOM = "custom";

/** @returns {Purpose | undefined} */
function givenPurpose() {
  if (parameter("challenge")) return "challenge";
  if (parameter("with") === "friend") return "invite";
  return /** @type {const} */ (["table", "arena", "league"]).find(
    (own) => own === parameter("for"),
  );
}

/** @param {Game} game @returns {Field} */
function opponent({ duel }) {
  const choices = [
    duel
      ? { word: "play", name: say("the_computer"), about: say("computer_about") }
      : { word: "play", name: say("alone"), about: say("alone_about") },
    { word: "invite", name: say("a_friend"), about: say("link_to_send") },
    { word: "seek", name: say("anyone"), about: say("anyone_about") },
  ];
  return { id: "opponent", label: say("field_play"), choices };
}

/** @param {Game} game @returns {Field[]} */
function computer({ solvers }) {
  const levels = solvers
    .toReversed()
    .map((own) => ({ ...own, about: say("level_about", { summary: own.about ?? "" }) }));
  const seats = [
    { word: "first", name: say("first") },
    { word: "second", name: say("second") },
  ];
  return [
    { id: "level", label: say("field_computer"), choices: levels, usual: catalogue.default_level },
    { id: "seat", label: say("field_seat"), choices: seats },
  ];
}

/**
 * @param {Game} game
 * @param {Purpose} purpose
 * @param {Chosen} chosen
 * @returns {Field[]}
 */
function terms({ duel, coop }, purpose, chosen) {
  const isTournament = purpose === "arena" || purpose === "league";
  const ways = [
    { word: "", name: say("race"), about: say("race_about") },
    { word: "coop", name: say("together"), about: say("together_about") },
  ];
  const way = coop && !isTournament && { id: "way", label: say("field_way"), choices: ways };
  const timed = duel
    ? ["1+2", "3+2", "5+3", "10+5"].map((word) => ({ word, name: word, about: say("clock_about") }))
    : [3, 5, 15, 30].map((minutes) => ({
        word: `${minutes}+0`,
        name: span(minutes, "minute"),
        about: say("limit_about"),
      }));
  const days = duel && purpose !== "table" && purpose !== "arena" ? [1, 3, 7, 14] : [];
  const clocks = present([
    !isTournament && { word: "", name: say("untimed"), about: say("untimed_about") },
    ...timed,
    ...days.map((count) => ({
      word: `days=${count}`,
      name: span(count, "day"),
      about: say("days_about"),
    })),
  ]);
  const label = duel ? say("field_clock") : say("field_limit");
  const clock = !(way && chosen(way)) && {
    id: "clock",
    label,
    choices: clocks,
    usual: isTournament ? clocks[1]?.word : "",
  };
  const stakes = [
    { word: "", name: say("casual"), about: say("casual_about") },
    { word: "rated", name: say("rated"), about: say("rated_about") },
  ];
  const racers = Array.from({ length: catalogue.most_racers - 1 }, (_, place) => ({
    word: `players=${place + 2}`,
    name: String(place + 2),
  }));
  return present([
    way,
    clock,
    clock &&
      chosen(clock) &&
      !store.session?.guest &&
      purpose !== "table" && { id: "stakes", label: say("field_stakes"), choices: stakes },
    !duel &&
      (purpose === "seek" || purpose === "invite") && {
        id: "racers",
        label: say("players"),
        choices: racers,
      },
  ]);
}

/** @param {Purpose} purpose @returns {Field[]} */
function tournament(purpose) {
  const spans = (/** @type {string} */ key, /** @type {number[]} */ all) =>
    all.map((minutes) => ({
      word: `${key}=${minutes}`,
      name: minutes < 60 ? span(minutes, "minute") : span(minutes / 60, "hour"),
    }));
  const doors = [
    { word: "", name: say("listed"), about: say("listed_about") },
    { word: "private", name: say("private"), about: say("private_about") },
  ];
  const entrants = [
    { word: "", name: say("people"), about: say("people_only_about") },
    { word: "bots", name: say("bots_too"), about: say("bots_too_about") },
  ];
  return present([
    {
      id: "starts",
      label: say("field_starts"),
      choices: spans("start", [1, 5, 15, 60, 1440]),
      usual: "start=5",
    },
    purpose === "arena" && {
      id: "length",
      label: say("field_length"),
      choices: spans("minutes", [10, 20, 30, 60, 120]),
      usual: "minutes=30",
    },
    { id: "access", label: say("field_access"), choices: doors },
    { id: "entrants", label: say("field_entrants"), choices: entrants },
  ]);
}

/**
 * @param {Purpose} purpose
 * @param {string} words
 */
async function begin(purpose, words) {
  const from = location.href;
  /** @type {Record<Purpose, Command>} */
  const commands = {
    play: `play ${words}`,
    seek: `seek ${words}`,
    invite: `invite ${words}`,
    challenge: `challenge ${firstWord(parameter("challenge"))} ${words}`,
    table: `table ${words}`,
    arena: `tournament new arena ${words}`,
    league: `tournament new league ${words}`,
  };
  // A game that begins at once has led elsewhere, and an invitation is shown here.
  if (!(await run(commands[purpose])) || location.href !== from || purpose === "invite") return;
  const held = (purpose === "arena" || purpose === "league") && store.latest.tournament;
  go(held ? `/tournament/${held.id}` : purpose === "table" ? "/table" : "/", true);
}

/** @extends {Component<{ rest: string }, { values: Record<string, string> }>} */
export class SetUp extends Component {
  game = gameNamed(this.props.rest) ?? /** @type {Game} */ (catalogue.games[0]);
  saved = kept("localStorage", `options ${this.game.name}`);
  /** @type {{ values: Record<string, string> }} */
  state = { values: { ...this.saved.read(), opponent: "play" } };

  /** @type {Chosen} */
  chosen = ({ id, choices, usual }) => {
    const offered = (/** @type {string | undefined} */ word) =>
      choices.find((choice) => choice.word === word);
    return (offered(this.state.values[id]) ?? offered(usual) ?? choices[0])?.word ?? "";
  };

  /** @param {string} id @param {string} value */
  set(id, value) {
    const values = { ...this.state.values, [id]: value };
    this.saved.write(values);
    this.setState({ values });
  }

  render() {
    const [game, given] = [gameNamed(this.game.name) ?? this.game, givenPurpose()];
    const purpose = given ?? /** @type {Purpose} */ (this.chosen(opponent(game)));
    const shared = present([
      ...(purpose === "play"
        ? game.duel
          ? computer(game)
          : []
        : terms(game, purpose, this.chosen)),
      ...(purpose === "arena" || purpose === "league" ? tournament(purpose) : []),
    ]);
    const isRated = shared.some((field) => this.chosen(field) === "rated");
    const menus = game.menus.map(({ label, choices }, place) => ({
      id: `menu ${place}`,
      label,
      choices: choices.map((own) => (own.word === CUSTOM ? { ...own, name: say("custom") } : own)),
      usual: choices.find(({ word }) => isRated && game.rated.includes(word))?.word,
    }));
    const isCustom = menus.some((field) => this.chosen(field) === CUSTOM);
    const number = (/** @type {Game["numbers"][number]} */ own) =>
      this.state.values[own.key] ?? String(own.default);
    const [width, height, ...others] = game.numbers.map((own, place) =>
      place < 2 ? number(own) : `${own.key}=${number(own)}`,
    );
    const picked = [...menus, ...shared].map(this.chosen).filter((word) => word !== CUSTOM);
    const words = [
      game.name,
      ...picked,
      ...(isCustom ? [`${width}x${height}`, ...others] : []),
    ].join(" ");
    const draw = (/** @type {Field} */ field) =>
      chips(field.label, field.choices, this.chosen(field), (word) => this.set(field.id, word));
    const numberField = (/** @type {Game["numbers"][number]} */ own) => {
      /** @param {InputEvent & { currentTarget: HTMLInputElement }} event */
      const onInput = (event) => this.set(own.key, event.currentTarget.value);
      return h(
        "label",
        null,
        own.label,
        h("input", {
          type: "number",
          min: own.least,
          max: own.most,
          step: own.step,
          value: number(own),
          onInput,
        }),
      );
    };
    /** @type {Record<Purpose, [string, string]>} */
    const texts = {
      play: [game.title, say("key_start")],
      seek: [game.title, say("key_seek")],
      invite: [given ? say("invite_a_friend") : game.title, say("key_invite")],
      challenge: [say("challenge_title", { rival: parameter("challenge") }), say("key_challenge")],
      table: [say("choose_next_game"), say("key_start")],
      arena: [say("new_tournament", { kind: say("arena") }), say("key_create")],
      league: [say("new_tournament", { kind: say("league") }), say("key_create")],
    };
    const start = {
      name: texts[purpose][1],
      key: "Enter",
      effect: () => begin(purpose, words),
      isMain: true,
    };
    const games = catalogue.games.map(({ name, title }) => ({ word: name, name: title }));
    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) =>
      event.target instanceof HTMLInputElement && performKey([start], event.key.toLowerCase());
    return h(
      "div",
      { class: "sheet set-up", onKeyDown },
      box(
        "lead",
        emblem(game.name),
        h("div", null, h("h1", null, texts[purpose][0]), remark(game.goal)),
      ),
      box(
        "card form",
        given &&
          chips(say("field_game"), games, game.name, (name) =>
            go(`/play/${name}${location.search}`, true),
          ),
        menus.map(draw),
        isCustom && box("numbers", game.numbers.map(numberField)),
        !given && draw(opponent(game)),
        shared.map(draw),
      ),
      buttons(start),
      h(Keys, { on: (key) => performKey([start], key) }),
    );
  }
}
