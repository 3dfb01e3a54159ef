// Invitations, tables and tournaments.
/** @import { Standing, Table, Tournament } from "../protocol.js" */
import { confirmed, invitation, menu, prompt } from "../dialogs.js";
import { go, profilePath } from "../history.js";
import { Keys } from "../keys.js";
import { run } from "../socket.js";
import { serverTime, store } from "../store.js";
import { h } from "../vendor/preact.js";
import {
  box,
  buttons,
  focusTalk,
  listCard,
  performKey,
  remark,
  sheet,
  Ticking,
  talk,
} from "../widgets.js";
import { capitalised, duration, say } from "../words.js";
import { enterCode, gatheringRow, join, playerMenu, stageOf } from "./rows.js";

/** What the server has said of the address at which the page was loaded. */
const landing = {
  path: location.pathname,
  title: document.querySelector("meta[name=subject]")?.getAttribute("content"),
};

/**
 * It takes a press, since some link previews run a page's scripts.
 * @param {{ rest: string }} props
 */
export function Join({ rest }) {
  const title = landing.path === location.pathname && landing.title;
  const accept = { name: say("join"), key: "Enter", effect: () => join(rest), isMain: true };
  const rename = prompt(say("rename"), say("name_rules"), (name) => run(`name ${name}`));
  return box(
    "landing",
    sheet(
      title || say("invitation"),
      say("you_play_as", { name: store.session?.name ?? "" }),
      buttons(accept, { name: say("rename"), effect: rename }),
    ),
    h(Keys, { on: (key) => performKey([accept], key) }),
  );
}

export function Tables() {
  const open = (/** @type {"private" | "listed"} */ access) => async () =>
    (await run(`table ${access}`)) && go("/table");
  return sheet(
    say("tables"),
    say("about_tables"),
    store.table
      ? buttons({ name: say("key_to_the_table"), effect: { to: "/table" }, isMain: true })
      : buttons(
          { name: say("open_private_table"), effect: open("private"), isMain: true },
          { name: say("open_listed_table"), effect: open("listed") },
          { name: say("enter_a_code"), effect: enterCode() },
        ),
    listCard(
      say("heading_tables"),
      (store.latest.tables?.tables ?? []).map(gatheringRow),
      say("no_listed_tables"),
    ),
  );
}

/** @param {Table["players"][number]["status"]} status */
function doing(status) {
  return {
    playing: say("outcome_playing"),
    next: say("plays_next"),
    waiting: "",
    busy: say("in_another_game"),
    offline: say("offline"),
  }[status];
}

export function TablePage() {
  const table = store.table;
  if (!table) return store.link === "open" ? Tables() : null;
  const isHost = table.host === store.session?.name;
  const rows = table.players.map(({ name, score, status }) => ({
    name,
    detail: [name === table.host && say("host"), doing(status)].filter(Boolean).join(", "),
    value: score,
    effect: playerMenu(
      name,
      isHost && { name: say("remove_from_table"), effect: `table remove ${name}` },
    ),
  }));
  const more = menu(say("menu"), [
    table.last_match && { name: say("see_last_game"), effect: { to: `/game/${table.last_match}` } },
    isHost &&
      (table.listed
        ? { name: say("make_private"), effect: "table private" }
        : { name: say("make_listed"), effect: "table listed" }),
    isHost &&
      table.match && {
        name: say("stop_the_game"),
        effect: confirmed(say("confirm_stop"), "table stop"),
      },
    { name: say("leave_table"), effect: "table leave" },
  ]);
  /** @type {Parameters<typeof buttons>} */
  const actions = [
    table.match && {
      name: say("key_to_the_game"),
      key: "Enter",
      effect: { to: `/game/${table.match}` },
      isMain: true,
    },
    !table.match &&
      table.can_start && {
        name: say("key_start"),
        key: "Enter",
        effect: "table next",
        isMain: true,
      },
    isHost &&
      !table.match && {
        name: say("key_choose_game"),
        key: "g",
        effect: { to: `/play/${table.game ?? ""}?for=table` },
        isMain: !table.game && table.players.length > 1,
      },
    {
      name: say("invite_friends"),
      effect: invitation(table.code),
      isMain: table.players.length < 2,
    },
    { name: say("menu"), key: "m", effect: more },
  ];
  return sheet(
    table.name,
    table.message,
    buttons(...actions),
    box("cards", listCard(say("players"), rows), talk(store.talk.table)),
    remark(say("about_table")),
    h(Keys, {
      on: (key) => performKey([...actions, { name: "", key: "t", effect: focusTalk }], key),
    }),
  );
}

export function Tournaments() {
  const all = store.latest.tournaments?.tournaments ?? [];
  const isOpen = (/** @type {(typeof all)[number]} */ { status }) =>
    status === "waiting" || status === "running";
  return sheet(
    say("tournaments"),
    `${say("about_arena")} ${say("about_league")}`,
    buttons(
      {
        name: say("new_tournament", { kind: say("arena") }),
        effect: { to: "/play?for=arena" },
        isMain: true,
      },
      { name: say("new_tournament", { kind: say("league") }), effect: { to: "/play?for=league" } },
      { name: say("enter_a_code"), effect: enterCode() },
    ),
    listCard(
      say("heading_open_tournaments"),
      all.filter(isOpen).map(gatheringRow),
      say("no_listed_tables"),
    ),
    listCard(say("heading_past_tournaments"), all.filter((own) => !isOpen(own)).map(gatheringRow)),
  );
}

/** @param {Tournament} view */
function progress(view) {
  const until = (/** @type {number} */ ms) =>
    duration(Math.max(0, Math.ceil((ms - serverTime()) / 1000)));
  if (view.status === "waiting" && view.starts_ms)
    return say("starts_in", { time: until(view.starts_ms) });
  return view.status === "running" && view.kind === "arena"
    ? say("ends_in", { time: until(view.ends_ms) })
    : stageOf(view);
}

export function TournamentPage() {
  const view = store.latest.tournament;
  if (!view) return null;
  const { id, you, status, kind, page, can_manage } = view;
  const isOpen = status === "waiting" || status === "running";
  const isIn = isOpen && you && !you.withdrawn;
  const canJoin =
    isOpen && serverTime() < view.ends_ms && (!you || (you.withdrawn && kind === "arena"));
  const standing = (/** @type {Standing} */ own) => ({
    name: `${view.winner && own.place <= 3 ? "★" : ""}${own.place}. ${own.name}`,
    detail: [
      say("results_won", { won: own.won }),
      own.drawn > 0 && say("results_drawn", { drawn: own.drawn }),
      say("results_lost", { lost: own.lost }),
      own.match
        ? say("outcome_playing")
        : own.withdrawn
          ? say("withdrawn")
          : own.streak && say("on_a_streak"),
    ]
      .filter(Boolean)
      .join(", "),
    value: say("points", { points: own.points }),
    isMarked: own.name === you?.name,
    effect: { to: own.match ? `/game/${own.match}` : profilePath(own.name) },
  });
  const fixtures = (view.fixtures ?? []).map(({ round, players: [one, other], match, points }) => ({
    name: say("versus", { one, other }),
    detail: round ? say("round", { n: round }) : undefined,
    value: points?.join("-") ?? (match && say("outcome_playing")),
    effect: match ? { to: `/game/${match}` } : undefined,
  }));
  const leave = /** @type {const} */ (`tournament leave ${id}`);
  const more = menu(say("menu"), [
    isIn && {
      name: say("withdraw"),
      effect:
        kind === "league" && status === "running"
          ? confirmed(say("confirm_leave_league"), leave)
          : leave,
    },
    { name: say("export_csv"), effect: `tournament csv ${id}` },
    can_manage &&
      isOpen && {
        name: say("name_tournament"),
        effect: prompt(say("name_tournament"), say("which_title"), (name) =>
          run(`tournament name ${id} ${name}`),
        ),
      },
    can_manage &&
      isOpen && {
        name: say("cancel_tournament"),
        effect: confirmed(say("confirm_cancel_tournament"), `tournament cancel ${id}`),
      },
  ]);
  const offPage = you && !view.standings.some((own) => own.name === you.name) ? [you] : [];
  return sheet(
    view.name,
    view.description,
    h("p", { class: "verdict" }, h(Ticking, { draw: () => capitalised(progress(view)) })),
    buttons(
      canJoin && { name: say("key_join"), effect: `tournament join ${id}`, isMain: true },
      you?.match && {
        name: say("key_to_the_game"),
        effect: { to: `/game/${you.match}` },
        isMain: true,
      },
      can_manage &&
        status === "waiting" && { name: say("key_start_now"), effect: `tournament start ${id}` },
      isOpen && { name: say("invite_friends"), effect: invitation(id) },
      { name: say("menu"), effect: more },
    ),
    isIn && remark(say("games_open_by_themselves")),
    listCard(
      say("heading_standings"),
      [...view.standings, ...offPage].map(standing),
      say("nobody_has_entered"),
    ),
    buttons(
      page < view.pages && {
        name: say("next_page"),
        effect: { to: `/tournament/${id}?page=${page + 1}` },
      },
    ),
    listCard(say("heading_games"), fixtures),
    remark(kind === "arena" ? say("about_arena") : say("about_league")),
  );
}
