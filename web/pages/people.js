// Leaderboards, profiles, those who are online, and friends.
/** @import { Entry, Message } from "../protocol.js" */
import { prompt } from "../dialogs.js";
import { firstWord, go, parameter, profilePath } from "../history.js";
import { run } from "../socket.js";
import { store } from "../store.js";
import { box, buttons, card, chips, field, listCard, perform, remark, sheet } from "../widgets.js";
import { catalogue, gameNamed, gameTitle, moment, say, span } from "../words.js";
import { entryRow, matchRow, peerRow, playerActions, writeTo } from "./rows.js";

/** @param {{ rest: string }} props */
export function Leaderboards({ rest }) {
  const [game, among, top] = [rest || "mines", parameter("among"), store.latest.top];
  const games = catalogue.games.map(({ name, title }) => ({ word: name, name: title }));
  const groups = [
    { word: "", name: say("key_everybody") },
    { word: "friends", name: say("key_friends") },
  ];
  const row = (/** @type {Entry} */ entry, /** @type {number} */ place) => ({
    effect: { to: profilePath(entry.name) },
    ...entryRow(entry),
    name: `${place + 1}. ${entry.label}`,
    isMarked: entry.name === store.session?.name,
  });
  const advice = gameNamed(game)?.duel ? say("be_first_in_duel") : say("be_first_in_puzzle");
  return sheet(
    say("leaderboards"),
    say("about_leaderboards"),
    chips(say("field_game"), games, game, (name) => go(`/top/${name}${location.search}`, true)),
    chips(say("players"), groups, among, (word) => go(`/top/${game}?among=${word}`, true)),
    top?.tables.length === 0 && box("card", remark([say("tables_empty"), " ", advice])),
    box(
      "cards",
      top?.provisional?.map((own) =>
        listCard(say("your_own", { title: own.title }), [entryRow(own)]),
      ),
      top?.tables.map(({ title, entries }) => listCard(title, entries.map(row))),
    ),
  );
}

export function Profile() {
  const { profile, history, stats } = store.latest;
  if (!profile) return null;
  const [{ name }, page] = [profile, Number(parameter("page")) || 1];
  const streaks = profile.streaks.map(({ game, days }) => ({
    name: gameTitle(game),
    value: span(days, "day"),
  }));
  const games = (history?.games ?? []).map((game) => ({
    ...matchRow(game),
    detail: [game.versus, game.date].filter(Boolean).join(" · "),
  }));
  const figures = (stats?.tables ?? []).map(({ heading, rows }) =>
    listCard(
      heading,
      rows.map(([first, second, value]) => ({
        name: first || second,
        detail: first && second,
        value,
      })),
    ),
  );
  const ghost = profile.records.length > 0 && {
    name: say("race_this_ghost"),
    effect: /** @type {const} */ (`ghost ${name}`),
  };
  return sheet(
    name,
    "",
    name === store.session?.name
      ? buttons({ name: say("settings"), effect: { to: "/settings" } }, ghost)
      : buttons(...playerActions(name), ghost),
    box(
      "cards",
      listCard(say("heading_ratings"), profile.ratings.map(entryRow)),
      listCard(say("heading_best_times"), profile.records.map(entryRow)),
      listCard(say("heading_streaks"), streaks),
      figures,
    ),
    listCard(say("heading_games"), games, say("no_finished_games")),
    buttons(
      history?.more && {
        name: say("older_games"),
        effect: { to: `${profilePath(name)}?page=${page + 1}` },
      },
    ),
  );
}

export function Players() {
  const who = store.latest.who;
  const find = (/** @type {string} */ words) => go(`/players?find=${encodeURIComponent(words)}`);
  const next = who?.next;
  return sheet(
    say("players"),
    "",
    field(say("name"), say("find"), find),
    who &&
      listCard(
        say("heading_count_online", { online: who.online }),
        who.players.map(peerRow),
        say("nobody_by_that_name"),
      ),
    buttons(next && { name: say("next_page"), effect: () => find(next.replace(/^who /, "")) }),
  );
}

export function Friends() {
  const { friends, messages } = store.latest;
  const follow = async (/** @type {string} */ name) =>
    (await run(`follow ${name}`)) && run("friends");
  const row = (/** @type {Message} */ { from, to, text, time_ms, unread }) => {
    const isOwn = from === store.session?.name;
    return {
      name: text,
      detail: isOwn ? say("message_to", { name: to }) : from,
      value: moment(time_ms),
      isMarked: unread && !isOwn,
      effect: writeTo(isOwn ? to : from),
    };
  };
  const write = prompt(say("send_message"), say("which_name"), (name) =>
    perform(writeTo(firstWord(name))),
  );
  return sheet(
    say("friends"),
    "",
    buttons(
      { name: say("send_message"), effect: write },
      { name: say("find_a_player"), effect: { to: "/players" } },
    ),
    card(say("follow_somebody"), field(say("name"), say("follow"), follow)),
    listCard(say("heading_friends"), (friends?.friends ?? []).map(peerRow)),
    listCard(say("heading_messages"), (messages?.messages ?? []).toReversed().map(row)),
  );
}
