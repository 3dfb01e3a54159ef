// The player's moves, kept until the server has answered them.
//
// Each is sent with its number among the player's actions, so sending it again does no harm.
/** @import { Cell, Move } from "./protocol.js" */
import { ask } from "./socket.js";
import { kept, redraw, store, tell } from "./store.js";

/**
 * @typedef {{ move: Move, cell?: Cell, isQuiet?: boolean }} Pending
 * @typedef {{ match: string, first: number, moves: Pending[] }} Queue
 */

/** A phone may throw the page away while it sleeps. */
const saved = kept("sessionStorage", "moves");
/** @type {Queue} */
let queue = saved.read() ?? { match: "", first: 0, moves: [] };
/** The moves that are on their way. Answers to an earlier round are ignored. */
let round = { sent: 0 };

export const pendingMoves = () => (queue.match === store.game?.match ? queue.moves : []);

/** @param {Pending} pending */
export function play(pending) {
  const game = store.game;
  if (game?.actions === undefined) return;
  if (pendingMoves().length === 0) {
    queue = { match: game.match, first: game.actions, moves: [] };
    round = { sent: 0 };
  }
  queue.moves.push(pending);
  sendRest();
}

/** For when the match has been opened anew. */
export function sendAgain() {
  round = { sent: 0 };
  if (store.game?.panel.over && pendingMoves().length > 0) queue.moves = [];
  sendRest();
}

/**
 * Sends the moves of a match that was left before they were answered. It opens that match to do so.
 * @param {string} shown The match that the page is about to show.
 */
export function sendLeftBehind(shown) {
  const { match, first, moves } = queue;
  if (moves.length === 0 || match === shown.toLowerCase() || store.link !== "open") return false;
  round = { sent: 0 };
  const opened = ask(`resume ${match}`);
  const sent = moves.map(({ move }, index) => ask(`once ${match} ${first + index} ${move}`));
  Promise.all([opened, ...sent]).then((answers) => {
    if (answers.some((answer) => answer.isLost) || queue.moves !== moves) return;
    const refusal = answers.find((answer) => answer.refusal)?.refusal;
    if (refusal) tell(refusal.message, true);
    queue.moves = [];
    saved.write(queue);
  });
  return true;
}

function sendRest() {
  saved.write(queue);
  redraw();
  for (const pending of pendingMoves().slice(round.sent)) send(pending, queue.first + round.sent++);
}

/**
 * @param {Pending} pending
 * @param {number} number
 */
async function send({ move, isQuiet }, number) {
  const own = round;
  const { refusal, isLost } = await ask(`once ${queue.match} ${number} ${move}`);
  if (own !== round || isLost) return;
  const actions = store.game?.match === queue.match ? store.game.actions : undefined;
  queue.moves.shift();
  round.sent--;
  if (refusal && !isQuiet) tell(refusal.message, true);
  if (actions === undefined || refusal?.in_doubt) queue.moves = [];
  if (!refusal && actions !== undefined && actions > number) {
    queue.first++;
    sendRest();
  } else {
    // It took no number, so those behind it are refused, and go again with new ones.
    queue.first = actions ?? 0;
    sendAgain();
  }
}
