// What each update from the server changes.
/** @import { Session, State, Update } from "./protocol.js" */
import { copyable, download, invitation, show, sshCommand } from "./dialogs.js";
import { go } from "./history.js";
import { follow, here, load } from "./routes.js";
import { change, kept, redraw, store, tell } from "./store.js";
import { perform, remark } from "./widgets.js";
import { loadCatalogue, say } from "./words.js";

const TALK_KEPT = 100;

/** So that the next visit begins in the right colours. */
export const keptTheme = kept("localStorage", "theme");
let hasBeenOpen = false;
/** The match whose talk the store has. */
let talkOf = "";
/** The lines of the player's data that have come so far. */
let downloaded = /** @type {string[]} */ ([]);

/** The server is about to say all of this again. */
export function onOpening() {
  change({
    offers: new Map(),
    table: undefined,
    talk: { match: [], table: [] },
    alarm: undefined,
    awaited: undefined,
  });
}

export function onOpen() {
  hasBeenOpen = true;
  load();
}

/** @param {Session} session */
async function takeSession(session) {
  const before = store.session;
  Object.assign(document.documentElement.dataset, {
    theme: session.settings.theme,
    motion: session.settings.motion,
  });
  keptTheme.write(session.settings.theme);
  change({ session, clockOffset: session.now_ms - Date.now() });
  if (document.documentElement.lang !== session.language) {
    await loadCatalogue(session.language);
    redraw();
  }
  if (before && (before.language !== session.language || before.name !== session.name)) load();
}

/** @param {State} state */
function takeState(state) {
  const before = store.game;
  store.offers.delete(state.match);
  if (talkOf !== state.match || !before) store.talk.match = [];
  talkOf = state.match;
  if (!follow(state, !hasBeenOpen)) return;
  if (before?.seq !== state.seq) {
    const { spectators, cursors } = store.latest;
    if (here().name === "game") store.latest = { spectators, cursors };
    if (store.toast?.isError) store.toast = undefined;
  }
  change({ game: state, gameTime: performance.now() });
}

/** @param {Update} update */
export function onUpdate(update) {
  switch (update.type) {
    case "session":
      return void takeSession(update);
    case "state":
      return takeState(update);
    case "error":
      return tell(update.message, true);
    case "linked":
      return show(say("key_linked"), () => remark(update.message));
    case "notice":
    case "slow_game":
      return tell(update.message);
    case "announcement":
      return change({ announcement: update.text });
    case "storage":
      if (update.available && store.problem) load();
      return change({ alarm: update.available ? undefined : update.message });
    case "chat":
      if (update.room !== "lobby")
        store.talk[update.room] = [...store.talk[update.room], update].slice(-TALK_KEPT);
      break;
    case "tell":
      if (here().name === "friends") load();
      else store.unread++;
      return tell(say("tells_you", { name: update.from, text: update.text }));
    case "challenge":
    case "waiting": {
      const isNew = store.link === "open" && !store.offers.has(update.match);
      store.offers.set(update.match, update);
      if (isNew && update.code && update.from === store.session?.name)
        perform(invitation(update.code));
      break;
    }
    case "closed":
      store.offers.delete(update.match);
      return tell(update.message);
    case "started":
      store.offers.delete(update.match);
      return tell(say("started_see_lobby", { opponents: update.opponents }));
    case "table":
      if (store.table?.code !== update.code) store.talk.table = [];
      store.table = update;
      break;
    case "left_table":
      store.table = undefined;
      if (here().name === "table") go("/tables", true);
      return tell(update.message);
    case "tournament":
      // One of the player's own has begun or ended, while another is on show.
      if (here().name === "tournament" && here().rest.toLowerCase() !== update.id) return;
      store.latest.tournament = update;
      break;
    case "share":
      return show(say("share_title"), () => copyable(update.text));
    case "record":
      return download(`${update.match}.sgf`, update.text);
    case "csv":
      return download("standings.csv", update.text);
    case "download":
      if (update.account) downloaded = [];
      downloaded.push(`${JSON.stringify(update)}\n`);
      return update.end ? download("gridhall.jsonl", downloaded.splice(0).join("")) : undefined;
    case "code":
      return update.purpose === "link"
        ? show(say("link_another_key"), () => [
            remark(say("link_from_browser")),
            copyable(update.code),
            copyable(sshCommand(`link ${update.code}`)),
          ])
        : show(say("recovery_code"), () => [
            remark(say("recovery_instructions")),
            copyable(update.code),
          ]);
    default:
      Object.assign(store.latest, { [update.type]: update });
  }
  redraw();
}
