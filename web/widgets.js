// The parts that pages are made of.
/** @import { ComponentChildren } from "./vendor/preact.js" */
/** @import { Choice, Command, Said, Timer } from "./protocol.js" */
import { go } from "./history.js";
import { run } from "./socket.js";
import { Component, h } from "./vendor/preact.js";
import { capitalised, duration, say } from "./words.js";

/**
 * Something to do: a page to go to, a command to run, or anything else.
 * @typedef {{ to: string } | Command | (() => unknown)} Effect
 * @typedef {{ name: string, effect: Effect, key?: string, isMain?: boolean }} Action
 * @typedef {false | null | undefined | "" | 0} Absent
 */

/**
 * @template T
 * @param {(T | Absent)[]} items
 */
export const present = (items) => /** @type {T[]} */ (items.filter(Boolean));

/** @param {(string | Absent)[]} names */
export const classes = (...names) => present(names).join(" ");

/** @param {Effect} effect */
export function perform(effect) {
  if (typeof effect === "string") return run(effect);
  return typeof effect === "function" ? effect() : go(effect.to);
}

/**
 * @param {string} name
 * @param {ComponentChildren[]} children
 */
export const box = (name, ...children) => h("div", { class: name }, ...children);

/** @param {ComponentChildren} text */
export const remark = (text) => text && h("p", { class: "remark" }, text);

/**
 * A link if it leads to a page, and otherwise a button.
 * @param {Effect} effect
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {ComponentChildren[]} children
 */
export function control(effect, attributes, ...children) {
  if (typeof effect !== "object") {
    return h(
      "button",
      { ...attributes, type: "button", onClick: () => perform(effect) },
      ...children,
    );
  }
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    perform(effect);
  };
  return h("a", { ...attributes, href: effect.to, onClick }, ...children);
}

/** @param {(Action | Absent)[]} actions */
export function buttons(...actions) {
  const drawn = present(actions).map(({ name, effect, key, isMain }) =>
    control(
      effect,
      { key: key ?? name, class: classes("button", isMain && "main"), "aria-keyshortcuts": key },
      capitalised(name),
      key && h("kbd", { "aria-hidden": true }, key),
    ),
  );
  return drawn.length > 0 && box("buttons", drawn);
}

/**
 * Runs the action that a key stands for, and returns whether there is one.
 * @param {(Action | Absent)[]} actions
 * @param {string} key
 */
export function performKey(actions, key) {
  const action = present(actions).find((own) => own.key?.toLowerCase() === key);
  if (action) perform(action.effect);
  return Boolean(action);
}

/**
 * @param {string} heading
 * @param {ComponentChildren[]} children
 */
export function card(heading, ...children) {
  return h("section", { class: "card" }, h("h2", null, heading), ...children);
}

/** @typedef {{ name: string, detail?: string, value?: ComponentChildren, effect?: Effect, isMarked?: boolean }} Row */

/** @param {Row[]} rows */
export function list(rows) {
  const item = (/** @type {Row} */ { name, detail, value, effect, isMarked }) => {
    const attributes = { class: classes("row", isMarked && "marked") };
    const parts = [
      h("span", { class: "name" }, name, detail && h("small", null, detail)),
      h("span", { class: "value" }, value),
    ];
    return h(
      "li",
      null,
      effect ? control(effect, attributes, ...parts) : h("div", attributes, ...parts),
    );
  };
  return rows.length > 0 && h("ul", { class: "rows" }, rows.map(item));
}

/**
 * With no rows it shows `empty`, or else nothing at all.
 * @param {string} heading
 * @param {Row[]} rows
 */
export function listCard(heading, rows, empty = "") {
  return (rows.length > 0 || empty) && card(heading, list(rows) || remark(empty));
}

/**
 * A page's heading, and what it holds.
 * @param {string} title
 * @param {string} about
 * @param {ComponentChildren[]} children
 */
export function sheet(title, about, ...children) {
  return box("sheet", h("h1", null, title), remark(about), ...children);
}

/**
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(word: string) => unknown} choose
 */
export function chips(label, choices, chosen, choose) {
  const chip = (/** @type {Choice} */ { word, name }) =>
    h(
      "label",
      { key: word },
      h("input", {
        type: "radio",
        name: label,
        checked: word === chosen,
        onChange: () => choose(word),
      }),
      h("span", null, capitalised(name)),
    );
  const about = choices.find((choice) => choice.word === chosen)?.about;
  return h(
    "fieldset",
    { key: label },
    h("legend", null, label),
    box("chips", choices.map(chip)),
    remark(about),
  );
}

/**
 * A line to type. It is emptied once `submit` says that it was taken.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => unknown} submit
 */
export function field(label, verb, submit, maxLength = 200) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  const onSubmit = async (event) => {
    event.preventDefault();
    const form = event.currentTarget;
    const text = String(new FormData(form).get("text")).trim();
    if (text && (await submit(text))) form.reset();
  };
  /** @param {KeyboardEvent & { currentTarget: HTMLInputElement }} event */
  const onKeyDown = (event) => event.key === "Escape" && event.currentTarget.blur();
  const about = { "aria-label": label, placeholder: label, autocomplete: "off", maxLength };
  return h(
    "form",
    { class: "field", onSubmit },
    h("input", { ...about, name: "text", onKeyDown }),
    h("button", { class: "button" }, capitalised(verb)),
  );
}

/** @param {Said[]} lines */
export function talk(lines) {
  const line = (/** @type {Said} */ { from, text }) =>
    h("p", null, h("b", null, from), " ", h("bdi", null, text));
  const about = {
    class: "log",
    role: /** @type {const} */ ("log"),
    tabIndex: 0,
    "aria-label": say("heading_talk"),
  };
  return card(
    say("heading_talk"),
    h("div", about, h("div", null, lines.map(line))),
    field(say("say"), say("key_send"), (text) => run(`say ${text}`)),
  );
}

export function focusTalk() {
  /** @type {HTMLElement | null} */ (document.querySelector(".log + .field input"))?.focus();
}

/**
 * Draws itself again as time passes, and leaves the rest of the page alone.
 * @extends {Component<{ draw: () => ComponentChildren }>}
 */
export class Ticking extends Component {
  interval = 0;

  componentDidMount() {
    this.interval = setInterval(() => this.forceUpdate(), 200);
  }

  componentWillUnmount() {
    clearInterval(this.interval);
  }

  render() {
    return this.props.draw();
  }
}

/**
 * A time that runs down to nothing.
 * @param {Timer} timer
 * @param {number} since The `performance.now()` at which it stood there.
 */
export function secondsLeft({ ms, running }, since) {
  return Math.max(0, Math.ceil((ms - (running ? performance.now() - since : 0)) / 1000));
}

/**
 * @param {Timer} timer
 * @param {number} since
 */
export function countdown(timer, since) {
  const draw = () => {
    const seconds = secondsLeft(timer, since);
    return h(
      "span",
      { class: classes("clock", seconds <= 10 && "low"), role: "timer" },
      duration(seconds),
    );
  };
  return h(Ticking, { draw });
}
