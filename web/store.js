// All that the page knows. Whoever changes it asks for a redraw.
/** @import { Offer, Said, Session, State, Table, Updates } from "./protocol.js" */
/** @import { ComponentChildren } from "./vendor/preact.js" */

const TOAST_MS = 6000;

/**
 * @typedef {object} Store
 * @property {"connecting" | "open" | "private" | "ended"} link
 * @property {string} [problem] Why the link has ended, or the page cannot be shown.
 * @property {Session} [session]
 * @property {number} clockOffset The server's time less this machine's.
 * @property {State} [game] The open match.
 * @property {number} gameTime The `performance.now()` at which its state came.
 * @property {State} [awaited] One in which people wait for the player, and which has not been shown.
 * @property {Table} [table]
 * @property {Record<"match" | "table", Said[]>} talk
 * @property {Map<string, Offer & { type: "challenge" | "waiting" }>} offers
 * @property {Partial<Updates>} latest The last update of each type for this page.
 * @property {number} unread
 * @property {string} [alarm]
 * @property {string} [announcement]
 * @property {{ text: string, isError: boolean }} [toast]
 * @property {{ title: string, body: () => ComponentChildren }} [dialog]
 */

/** @type {Store} */
export const store = {
  link: "connecting",
  clockOffset: 0,
  gameTime: 0,
  talk: { match: [], table: [] },
  offers: new Map(),
  latest: {},
  unread: 0,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {Partial<Store>} changes */
export function change(changes) {
  Object.assign(store, changes);
  redraw();
}

/** @param {string} text */
export function tell(text, isError = false) {
  const toast = { text, isError };
  change({ toast });
  setTimeout(() => store.toast === toast && change({ toast: undefined }), TOAST_MS);
}

export const serverTime = () => Date.now() + store.clockOffset;

/**
 * What the browser keeps. It may refuse to keep anything.
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 */
export function kept(place, key) {
  return {
    read() {
      try {
        return JSON.parse(window[place].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    write(value) {
      try {
        window[place].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}
