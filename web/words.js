// The page's words and the games' menus, in the reader's language.
/** @import { Catalogue, Language } from "./protocol.js" */

/** @type {Catalogue} */
export let catalogue;

/** @param {Language} language */
export async function loadCatalogue(language) {
  const response = await fetch(new URL(`${language}.json`, import.meta.url));
  catalogue = await response.json();
  document.documentElement.lang = language;
}

/**
 * A message of the Fluent files. Its id must be written out, since that is how it gets here.
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export function say(id, values = {}) {
  const template = catalogue.messages[id] ?? id;
  return template.replace(/\{\$(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {string | null} name */
export const gameNamed = (name) => catalogue.games.find((game) => game.name === name);

/** @param {string} name */
export const gameTitle = (name) => gameNamed(name)?.title ?? name;

/** @param {number} number */
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

/**
 * `4:07`, `1:04:07`, or days and hours.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24)
    return say("days_and_hours", { days: Math.floor(hours / 24), hours: hours % 24 });
  const head = hours > 0 ? `${hours}:${twoDigits(minutes % 60)}` : minutes;
  return `${head}:${twoDigits(seconds % 60)}`;
}

/** @param {number} ms */
export const hundredths = (ms) => `${duration(ms / 1000)}.${twoDigits((ms % 1000) / 10)}`;

/**
 * In the reader's time zone.
 * @param {number} ms
 */
export function moment(ms) {
  const isToday = new Date(ms).toDateString() === new Date().toDateString();
  const dateStyle = isToday ? undefined : "medium";
  return new Date(ms).toLocaleString(document.documentElement.lang, {
    dateStyle,
    timeStyle: "short",
  });
}

/**
 * @param {number} count
 * @param {"minute" | "hour" | "day"} unit
 */
export function span(count, unit) {
  return count.toLocaleString(document.documentElement.lang, {
    style: "unit",
    unit,
    unitDisplay: "short",
  });
}
