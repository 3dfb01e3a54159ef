// The terminal's keys, wherever the focus is but in a field or a dialog.
/** @import { Way } from "./protocol.js" */
import { Component } from "./vendor/preact.js";

/** @typedef {(key: string, event: KeyboardEvent) => boolean} KeyHandler Returns whether it took the key. */

/** @type {Keys[]} */
const mounted = [];

/** @type {Record<string, Way>} */
const WAYS = {
  arrowup: "w",
  arrowleft: "a",
  arrowdown: "s",
  arrowright: "d",
  w: "w",
  a: "a",
  s: "s",
  d: "d",
  k: "w",
  h: "a",
  j: "s",
  l: "d",
};

/** @type {Record<Way, [number, number]>} */
export const STEPS = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] };

/** @param {string} key */
export const wayOf = (key) => WAYS[key];

/**
 * Draws nothing. One that is further inside gets a key first.
 * @extends {Component<{ on: KeyHandler, isLast?: boolean }>}
 */
export class Keys extends Component {
  componentDidMount() {
    mounted[this.props.isLast ? "push" : "unshift"](this);
  }

  componentWillUnmount() {
    mounted.splice(mounted.indexOf(this), 1);
  }

  render() {
    return null;
  }
}

addEventListener("keydown", (event) => {
  // On a layout with other letters, a key's place stands for it.
  const isForeign = /^\P{ASCII}$/u.test(event.key) && event.code.startsWith("Key");
  const key = (isForeign ? event.code.slice(3) : event.key).toLowerCase();
  const own = key === "enter" || key === " " ? ", a, button, summary" : "";
  const isTaken =
    event.target instanceof Element && event.target.closest(`input, select, dialog${own}`);
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  if (mounted.some((keys) => keys.props.on(key, event))) event.preventDefault();
});
