// What stands beside a board: the players, the figures, and how things stand.
/** @import { State } from "../protocol.js" */
import { store } from "../store.js";
import { h } from "../vendor/preact.js";
import { box, buttons, classes, countdown, remark, secondsLeft, Ticking } from "../widgets.js";
import { duration, hundredths, say } from "../words.js";

/** An absence this short is a reload, or a blip. */
const SHORT_ABSENCE_MS = 2000;

/** @param {State} game */
export function heading({ panel }) {
  const count = store.latest.spectators?.count;
  const parts = [panel.subtitle, count && say("spectators", { count })].filter(Boolean);
  return h("header", { class: "about" }, h("h1", null, panel.title), remark(parts.join(" · ")));
}

/** @param {State} game */
export function players(game) {
  const rows = game.panel.players.map((own, seat) => {
    const { rating_change: change, progress, share, place } = game.players[seat] ?? {};
    const done = progress ?? share;
    return h(
      "li",
      {
        class: classes(own.to_move && "to-move", seat === game.seat && "own"),
        style: { order: place },
      },
      own.side &&
        h("span", {
          class: `side ${game.game} side-${own.side}`,
          role: "img",
          "aria-label": own.side,
        }),
      h("span", { class: "name" }, own.label, " ", h("small", null, own.rating)),
      change !== undefined &&
        h("b", { class: change < 0 ? "loss" : "gain" }, change < 0 ? change : `+${change}`),
      own.clock && countdown(own.clock, store.gameTime),
      done !== undefined && [
        h("span", null, own.standing ?? `${done}%`),
        h("progress", { max: 100, value: done, "aria-label": own.label }),
      ],
    );
  });
  const isAlone = game.seat !== null && rows.length === 1 && !game.panel.players[0]?.rating;
  const shown = game.problem
    ? rows.filter((_, seat) => game.panel.players[seat]?.rating && seat === game.seat)
    : rows;
  return !isAlone && shown.length > 0 && h("ul", { class: "players" }, shown);
}

/** @param {State} game */
export function figures({ panel, status }) {
  const { timer, time_limit: limit } = panel;
  const figure = (
    /** @type {string} */ label,
    /** @type {import("../vendor/preact.js").ComponentChildren} */ value,
  ) => h("div", null, h("dt", null, label), h("dd", null, value));
  const time = () => {
    const ms = (timer?.ms ?? 0) + (timer?.running ? performance.now() - store.gameTime : 0);
    return status === "playing" ? duration(ms / 1000) : hundredths(ms);
  };
  const all = [
    timer && figure(say("time"), h(Ticking, { draw: time })),
    limit && figure(say("time_left"), countdown(limit, store.gameTime)),
    ...panel.figures.map(({ label, value }) => figure(label, value)),
  ];
  return all.some(Boolean) && h("dl", { class: "figures" }, all);
}

/** @param {number} ms */
export const secondsUntil = (ms) => secondsLeft({ ms, running: true }, store.gameTime);

/** @param {State} game */
function deadlines({ panel: { first_move_in_ms: firstMove, absentee }, seat }) {
  const isAway =
    absentee && absentee.away_ms + performance.now() - store.gameTime > SHORT_ABSENCE_MS;
  const seconds = secondsUntil(absentee?.claim_in_ms ?? 0);
  return [
    firstMove !== null && remark(say("first_move_within", { seconds: secondsUntil(firstMove) })),
    isAway &&
      remark([
        say("has_left", { name: absentee.name }),
        " ",
        seat !== null && seconds > 0 && say("claim_in", { seconds }),
      ]),
    isAway &&
      seat !== null &&
      seconds === 0 &&
      buttons({ name: say("key_claim"), effect: "claim", isMain: true }),
  ];
}

/** @param {State} game */
export function situation(game) {
  const { panel, status, seat, last, problem } = game;
  const mood =
    seat !== null && status !== "playing"
      ? status
      : panel.over
        ? "draw"
        : panel.can.includes("move") && "own-turn";
  const isFresh = !panel.over && !problem && !game.actions && seat !== null;
  return box(
    "situation",
    h(
      "div",
      { role: "status" },
      panel.moves.length > 0 &&
        h(
          "p",
          { class: "unseen" },
          say("labelled", { label: say("last_move"), value: last ?? "" }),
        ),
      panel.situation && h("p", { class: classes("verdict", mood) }, panel.situation),
      panel.warning && h("p", { class: "error" }, panel.warning),
      panel.remarks.map(remark),
    ),
    isFresh && !store.latest.hint && !store.latest.odds && remark(panel.goal),
    h(Ticking, { draw: () => deadlines(game) }),
  );
}
