// Moving between the page's addresses.

let arrive = () => {};

/** @param {() => void} listener */
export function onArrival(listener) {
  arrive = listener;
  addEventListener("popstate", listener);
}

/**
 * With `replaces`, the back button skips the address that is left.
 * @param {string} path
 */
export function go(path, replaces = false) {
  const isSame = path === location.pathname + location.search;
  history[replaces || isSame ? "replaceState" : "pushState"](null, "", path);
  arrive();
}

/** @param {string} name */
export const parameter = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** @param {string} name */
export const profilePath = (name) => `/player/${encodeURIComponent(name)}`;

/**
 * So that an address cannot add words to a command.
 * @param {string} text
 */
export const firstWord = (text) => text.split(/[\s\p{Cc}]/u)[0] ?? "";
