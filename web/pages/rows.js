// How players, matches and gatherings look in lists, and what can be done with a player.
/** @import { Entry, Gathering, ListedMatch, Peer } from "../protocol.js" */
/** @import { Absent, Action, Row } from "../widgets.js" */
import { menu, prompt } from "../dialogs.js";
import { go, profilePath } from "../history.js";
import { run } from "../socket.js";
import { store } from "../store.js";
import { gameNamed, hundredths, moment, say } from "../words.js";

/** @param {string} name */
export const writeTo = (name) =>
  prompt(say("tell_title", { name }), "", (text) => run(`tell ${name} ${text}`));

/**
 * @param {string} name
 * @returns {Action[]}
 */
export function playerActions(name) {
  const isFollowed = store.latest.friends?.friends.some((friend) => friend.name === name);
  return [
    {
      name: say("challenge"),
      effect: { to: `/play?challenge=${encodeURIComponent(name)}` },
      isMain: true,
    },
    { name: say("send_message"), effect: writeTo(name) },
    isFollowed
      ? {
          name: say("unfollow"),
          effect: async () => (await run(`unfollow ${name}`)) && run("friends"),
        }
      : { name: say("follow"), effect: `follow ${name}` },
    { name: say("block"), effect: `block ${name}` },
    {
      name: say("report"),
      effect: prompt(say("report_title", { name }), say("report_about"), (reason) =>
        run(`report ${name} ${reason}`),
      ),
    },
  ];
}

/**
 * @param {string} name
 * @param {Action | Absent} [more]
 */
export function playerMenu(name, more) {
  const profile = { name: say("profile"), effect: { to: profilePath(name) } };
  return name === store.session?.name
    ? profile.effect
    : menu(name, [more, profile, ...playerActions(name)]);
}

/**
 * @param {Peer} peer
 * @returns {Row}
 */
export function peerRow({ name, activity, match }) {
  const elsewhere = activity === "watching" ? say("watching") : say("in_the_lobby");
  const value = activity ? (gameNamed(activity)?.title ?? elsewhere) : say("offline");
  return {
    name,
    value,
    effect: playerMenu(name, match && { name: say("watch"), effect: { to: `/game/${match}` } }),
  };
}

/**
 * @param {ListedMatch} listed
 * @returns {Row}
 */
export function matchRow({ match, title, versus, standing, your_move_by_ms: due }) {
  return {
    name: title,
    detail: versus,
    value: standing,
    isMarked: Boolean(due),
    effect: { to: `/game/${match}` },
  };
}

/**
 * @param {Entry} entry
 * @returns {Row}
 */
export function entryRow(entry) {
  return "ms" in entry
    ? { name: entry.label, value: hundredths(entry.ms), effect: { to: `/replay/${entry.match}` } }
    : { name: entry.label, value: `${entry.rating}${entry.provisional ? "?" : ""}` };
}

/** @param {Gathering} gathering */
export function stageOf({ status, winner, starts_ms }) {
  if (winner) return say("won_by", { name: winner });
  if (status === "waiting") return starts_ms ? moment(starts_ms) : "";
  if (status === "running") return say("stage_running");
  return status === "finished" ? say("stage_finished") : say("stage_cancelled");
}

/**
 * Joins whatever a code or a seek's id leads to, and goes there. A match opens by itself.
 * @param {string} code
 */
export async function join(code) {
  const [from, table] = [location.href, store.table];
  store.latest.tournament = undefined;
  if (!(await run(`join ${code}`))) return false;
  if (location.href !== from) return true;
  const tournament = /** @type {import("../protocol.js").Updates["tournament"] | undefined} */ (
    store.latest.tournament
  );
  const isAtTable = store.table && (store.table !== table || store.table.code === code);
  go(
    isAtTable ? "/table" : tournament ? `/tournament/${tournament.id}` : "/",
    location.pathname.startsWith("/join/"),
  );
  return true;
}

/** An invitation's code has ten characters, and those that lead to an account have more. */
export const enterCode = () =>
  prompt(say("enter_a_code"), say("which_codes_in_browser"), (code) =>
    code.replace(/\W/g, "").length > 10 ? run(`link ${code}`) : join(code),
  );

/**
 * @param {Gathering} gathering
 * @returns {Row}
 */
export function gatheringRow(gathering) {
  const { id, name, kind, description, entrants } = gathering;
  const players = say("labelled", { label: say("players"), value: entrants });
  const toTable = store.table?.code === id ? { to: "/table" } : () => join(id);
  return {
    name,
    detail: description,
    value: kind ? stageOf(gathering) : players,
    effect: kind ? { to: `/tournament/${id}` } : toTable,
  };
}
