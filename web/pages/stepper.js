// The controls for going through a game's moves.
import { Keys } from "../keys.js";
import { h } from "../vendor/preact.js";
import { box, control } from "../widgets.js";
import { say } from "../words.js";

/**
 * @param {number} ply
 * @param {number} moves
 * @param {(ply: number) => void} seek
 * @param {[string, string]} keys Those that step back and on.
 */
export function stepper(ply, moves, seek, [back, on]) {
  const to = (/** @type {number} */ wanted) => () => seek(Math.max(0, Math.min(moves, wanted)));
  const steps = [
    { sign: "«", key: "home", label: say("first_move"), effect: to(0) },
    { sign: "‹", key: back, label: say("move_before"), effect: to(ply - 1) },
    { sign: "›", key: on, label: say("move_after"), effect: to(ply + 1) },
    { sign: "»", key: "end", label: say("last_move"), effect: to(moves) },
  ];
  /** @param {InputEvent & { currentTarget: HTMLInputElement }} event */
  const onInput = (event) => seek(event.currentTarget.valueAsNumber);
  const onKey = (/** @type {string} */ key) => {
    const step = steps.find((own) => own.key === key);
    step?.effect();
    return Boolean(step);
  };
  return box(
    "stepper",
    steps.map(({ sign, label, effect }) =>
      control(effect, { class: "button", "aria-label": label }, sign),
    ),
    h("input", { type: "range", max: moves, value: ply, onInput, "aria-label": say("move") }),
    h(Keys, { on: onKey, isLast: true }),
  );
}
