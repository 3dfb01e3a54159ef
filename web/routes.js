// Which page each address shows, and what it asks of the server.
/** @import { ComponentType } from "./vendor/preact.js" */
/** @import { Command, State } from "./protocol.js" */
import { firstWord, go, parameter } from "./history.js";
import { sendAgain, sendLeftBehind } from "./moves.js";
import { AnalysisPage } from "./pages/analysis.js";
import { Join, TablePage, Tables, TournamentPage, Tournaments } from "./pages/club.js";
import { GamePage } from "./pages/game.js";
import { Lobby } from "./pages/lobby.js";
import { Friends, Leaderboards, Players, Profile } from "./pages/people.js";
import { Replay } from "./pages/replay.js";
import { SetUp } from "./pages/set_up.js";
import { SettingsPage } from "./pages/settings.js";
import { Dailies, Learn, Practice } from "./pages/study.js";
import { ask } from "./socket.js";
import { change, store } from "./store.js";

/**
 * Each gets the rest of the path, as one word. A link runs these commands, so none may play, join or say anything.
 * @typedef {object} Route
 * @property {ComponentType<{ rest: string }>} page
 * @property {(rest: string) => Command[]} [loads]
 * @property {true} [showsMatch]
 */

const pageNumber = () => Math.max(1, Number.parseInt(parameter("page"), 10) || 1);

/** The server has the same paths, in `document.rs`. @type {Record<string, Route>} */
const ROUTES = {
  "": { page: Lobby, loads: () => ["daily", "lobby"] },
  play: { page: SetUp },
  game: { page: GamePage, loads: (id) => [`watch match=${id}`], showsMatch: true },
  watch: { page: GamePage, loads: (name) => [`watch ${name}`], showsMatch: true },
  replay: { page: Replay, loads: (id) => [`watch match=${id}`, "replay 0"], showsMatch: true },
  analysis: { page: AnalysisPage },
  daily: { page: Dailies, loads: () => ["daily"] },
  learn: { page: Learn, loads: (id) => [id ? `learn ${id}` : "learn"] },
  practice: { page: Practice, loads: () => ["practice", "ladder"] },
  top: {
    page: Leaderboards,
    loads: (game) => [`top ${game || "mines"} ${firstWord(parameter("among"))}`],
  },
  player: {
    page: Profile,
    loads: (name) => [`profile ${name}`, `stats ${name}`, `history ${name} page=${pageNumber()}`],
  },
  players: { page: Players, loads: () => [`who ${parameter("find")}`] },
  friends: { page: Friends, loads: () => ["messages", "friends"] },
  join: { page: Join },
  table: { page: TablePage },
  tables: { page: Tables, loads: () => ["tables"] },
  tournament: {
    page: TournamentPage,
    loads: (id) => [`tournament show ${id} page=${pageNumber()}`],
  },
  tournaments: { page: Tournaments, loads: () => ["tournaments"] },
  settings: { page: SettingsPage, loads: () => ["keys", "block"] },
};

export function here() {
  const [, name = "", rest = ""] = location.pathname.split("/");
  const route = Object.hasOwn(ROUTES, name) ? ROUTES[name] : undefined;
  return { name, route, rest: firstWord(new URLSearchParams(`own=${rest}`).get("own") ?? "") };
}

/** How many loads are under way. Until they end, a state may be of a match that has been left. */
let loading = 0;
/** Whether the server may have a match open for this page. */
let mayBeAtBoard = false;
/** The match that the page last chose to open. */
let lastOpened = "";

/** Asks for what this page shows. What is there already stays until the answers come. */
export async function load() {
  const [{ name, route, rest }, address] = [here(), location.href];
  const flushed = sendLeftBehind(route?.showsMatch ? rest : "");
  const leaves = (mayBeAtBoard || Boolean(flushed)) && !route?.showsMatch;
  mayBeAtBoard = Boolean(route?.showsMatch);
  if (mayBeAtBoard) lastOpened = rest.toLowerCase();
  const isBlind = leaves || mayBeAtBoard;
  loading += Number(isBlind);
  const left = leaves && ask("leave");
  const answers = await Promise.all((route?.loads?.(rest) ?? []).map(ask));
  await left;
  loading -= Number(isBlind);
  if (address !== location.href || answers.some((answer) => answer.isLost)) return;
  const state = answers[0]?.updates.findLast((update) => update.type === "state");
  if (name === "watch" && state) return go(`/game/${state.match}`, true);
  // A guest has no keys to list.
  const refusal = name === "settings" ? undefined : answers.find((own) => own.refusal)?.refusal;
  change({ problem: refusal?.message });
  if (!refusal) sendAgain();
}

export function arrive() {
  const { route, rest } = here();
  if (!route?.showsMatch || store.game?.match !== rest.toLowerCase()) store.game = undefined;
  change({
    latest: {},
    dialog: undefined,
    problem: store.link === "open" ? undefined : store.problem,
  });
  if (store.awaited?.match === rest) store.awaited = undefined;
  if (here().name === "friends") store.unread = 0;
  scrollTo(0, 0);
  load();
}

/**
 * Whether a state belongs on this page. One that does not has opened by itself, and the page goes there.
 * @param {State} state
 * @param {boolean} isFirstVisit
 */
export function follow(state, isFirstVisit) {
  const { name, route, rest } = here();
  mayBeAtBoard = true;
  if (route?.showsMatch && rest.toLowerCase() === state.match) return true;
  const waitsForGames = ["", "table", "tournament", "play"].includes(name);
  const hasOwnAim = route?.showsMatch || name === "join" || (isFirstVisit && !waitsForGames);
  if (loading > 0 || (store.link !== "open" && hasOwnAim)) {
    const isAwaited =
      state.seat !== null && state.status === "playing" && state.panel.can.includes("talk");
    if (isAwaited && !state.days && state.match !== lastOpened) change({ awaited: state });
    return false;
  }
  // A run of problems or of new boards is one step back, and so is the link that led to a game.
  const isSequel = Boolean(store.game && (store.game.problem || !store.game.panel.over));
  store.game = state;
  go(`/game/${state.match}`, isSequel || name === "join");
  return true;
}
