// The first page: the games, what waits for the player, and who else is here.
/** @import { Game, ListedMatch } from "../protocol.js" */
import { emblem } from "../boards/index.js";
import { copyable } from "../dialogs.js";
import { go } from "../history.js";
import { Keys } from "../keys.js";
import { store } from "../store.js";
import { h } from "../vendor/preact.js";
import {
  box,
  buttons,
  card,
  control,
  focusTalk,
  list,
  listCard,
  performKey,
  remark,
  talk,
} from "../widgets.js";
import { catalogue, say } from "../words.js";
import { enterCode, gatheringRow, join, matchRow, peerRow } from "./rows.js";
import { dailyRows } from "./study.js";

const MOST_ROWS = 8;

/** @param {Game} game */
function tile({ name, title, tagline }) {
  return control(
    { to: `/play/${name}` },
    { class: "tile" },
    emblem(name),
    h("strong", null, title),
    h("small", null, tagline),
  );
}

export function Lobby() {
  const [{ lobby }, session] = [store.latest, store.session];
  const isOthers = (/** @type {ListedMatch} */ listed) =>
    !listed.players.includes(session?.name ?? "");
  const seekRow = (/** @type {ListedMatch} */ { match, title, versus, stakes }) => ({
    name: versus,
    detail: title,
    value: stakes,
    effect: () => join(match),
  });
  const own = lobby?.own_gatherings ?? [];
  const games = (lobby?.games ?? []).filter((game) => !game.untouched || game.stakes);
  const open = (lobby?.gatherings ?? []).filter(
    ({ id }) => !own.some((joined) => joined.id === id),
  );
  const peers = (lobby?.players ?? []).slice(0, MOST_ROWS).map(peerRow);
  /** @type {import("../widgets.js").Action[]} */
  const actions = [
    { name: say("invite_a_friend"), effect: { to: "/play?with=friend" }, isMain: true },
    { name: say("key_quick_match"), effect: "quick", key: "m" },
    { name: say("enter_a_code"), effect: enterCode(), key: "e" },
  ];
  const onKey = (/** @type {string} */ key) => {
    const game = catalogue.games[Number(key) - 1];
    if (game) go(`/play/${game.name}`);
    return (
      Boolean(game) || performKey([...actions, { name: "", key: "t", effect: focusTalk }], key)
    );
  };
  return box(
    "lobby",
    h("h1", { class: "unseen" }, "gridhall"),
    session?.motd && h("p", { class: "advice motd" }, session.motd),
    box("tiles", catalogue.games.map(tile)),
    buttons(...actions),
    box(
      "columns",
      box(
        "column",
        listCard(say("heading_your_games"), [...own.map(gatheringRow), ...games.map(matchRow)]),
        listCard(say("heading_dailies"), dailyRows()),
        session?.ssh &&
          card(
            say("heading_terminal"),
            remark(say("terminal_about")),
            copyable(session.ssh.replace(" -t", "")),
          ),
      ),
      box(
        "column",
        listCard(
          say("heading_seeks"),
          (lobby?.seeks ?? []).filter(isOthers).slice(0, MOST_ROWS).map(seekRow),
        ),
        listCard(say("heading_gatherings"), open.slice(0, MOST_ROWS).map(gatheringRow)),
        listCard(
          say("heading_live"),
          (lobby?.live ?? []).filter(isOthers).slice(0, MOST_ROWS).map(matchRow),
        ),
        lobby &&
          card(
            say("heading_count_online", { online: lobby.online }),
            list(peers) || remark(say("nobody_else_here")),
            peers.length > 0 && list([{ name: say("find_a_player"), effect: { to: "/players" } }]),
          ),
      ),
      box("column", talk(lobby?.chat ?? [])),
    ),
    h(Keys, { on: onKey }),
  );
}
