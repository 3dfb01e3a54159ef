// The link to the server: commands with their answers, and coming back after a drop.
/** @import { Command, Refusal, Update } from "./protocol.js" */
import { change, store, tell } from "./store.js";
import { say } from "./words.js";

/** A link that has not answered for this long is given up. */
const ANSWER_MS = 8000;
/** More than a line may have, so that a cut one is still refused, and less than would end the link. */
const MOST_CHARACTERS = 20_000;
const PROBE_MS = 20_000;
const LONGEST_PAUSE_MS = 5000;
/** The server closes with this when it has sent the player away, or has not let them in. */
const POLICY_CLOSE = 1008;
const PASSING_REFUSALS = ["storage_away", "too_often", "too_many_connections"];

/**
 * If `isLost`, the link dropped first, and the command may or may not have run.
 * @typedef {{ refusal?: Refusal, isLost?: true, updates: Update[] }} Answer
 * @typedef {{ onOpening: () => void, onOpen: () => void, onUpdate: (update: Update) => void }} Listener
 */

/** @type {Listener} */
let listener;
/** @type {WebSocket | undefined} */
let socket;
/** @type {{ tag: number, answer: Answer, resolve: (answer: Answer) => void }[]} */
let asked = [];
/** @type {Update | undefined} */
let lastHeard;
let [lastTag, failures, deadline, retry] = [0, 0, 0, 0];

/** @param {boolean} isWaiting */
function setDeadline(isWaiting) {
  clearTimeout(deadline);
  deadline = isWaiting ? setTimeout(() => drop(), ANSWER_MS) : 0;
}

/**
 * No command only tests the link.
 * @param {Command | ""} command
 * @returns {Promise<Answer>}
 */
export function ask(command) {
  if (store.link !== "open" && command !== "")
    return Promise.resolve({ isLost: true, updates: [] });
  return new Promise((resolve) => {
    asked.push({ tag: ++lastTag, answer: { updates: [] }, resolve });
    // Any control character in what a player typed would end the line, or the session.
    socket?.send(`#${lastTag} ${command.replace(/\p{Cc}/gu, " ").slice(0, MOST_CHARACTERS)}`);
    if (!deadline) setDeadline(true);
  });
}

/**
 * Shows any refusal, and returns whether the command ran.
 * @param {Command} command
 */
export async function run(command) {
  const { refusal, isLost } = await ask(command);
  if (refusal || isLost) tell(refusal?.message ?? say("command_lost"), true);
  return !refusal && !isLost;
}

/**
 * The one command that a private hall takes from a browser that it does not know.
 * @param {string} code
 */
export const offerCode = (code) => socket?.send(`link ${code}`);

/** @param {Update} update */
function hear(update) {
  const first = asked[0];
  lastHeard = update;
  if (update.type === "done" && update.tag === first?.tag) {
    asked.shift();
    first.resolve(first.answer);
  } else if (update.type === "error" && store.link !== "open" && !first) {
    if (update.code === "private_browser") store.link = "private";
    change({ problem: update.message });
  } else if (update.type === "error" && first && store.link === "open") {
    first.answer.refusal = update;
    // The server has not read its tag.
    if (update.code === "line_too_long") asked.shift()?.resolve(first.answer);
  } else {
    if (update.type === "session" && store.link !== "open" && !first) open();
    first?.answer.updates.push(update);
    listener.onUpdate(update);
  }
  setDeadline(asked.length > 0);
}

/** The server begins with the session, and then says how things stand. */
async function open() {
  listener.onOpening();
  if ((await ask("")).isLost) return;
  failures = 0;
  change({ link: "open", problem: undefined });
  listener.onOpen();
}

function drop(isFinal = false) {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = undefined;
  setDeadline(false);
  for (const { resolve } of asked) resolve({ isLost: true, updates: [] });
  asked = [];
  const reason = lastHeard && "message" in lastHeard ? lastHeard.message : undefined;
  change(isFinal ? { link: "ended", problem: reason, dialog: undefined } : { link: "connecting" });
  // At random, so that a restart is not met by everybody at once.
  const pause = Math.min(250 * 2 ** failures++, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  if (!isFinal) retry = setTimeout(connect, pause);
}

export function connect() {
  clearTimeout(retry);
  lastHeard = undefined;
  change({ link: "connecting" });
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws?interactive`);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = (event) => {
    const willPass = lastHeard?.type === "error" && PASSING_REFUSALS.includes(lastHeard.code);
    drop(event.code === POLICY_CLOSE && !willPass);
  };
  setDeadline(true);
}

/** After a phone has slept, its socket may look open and be dead. */
function check() {
  if (store.link === "open" && asked.length === 0) ask("");
  else if (store.link === "connecting" && !socket) connect();
}

/** @param {Listener} own */
export function start(own) {
  listener = own;
  connect();
  setInterval(check, PROBE_MS);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", check);
}
