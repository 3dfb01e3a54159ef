// For a game with no board of its own here: its symbols, and a field in which to type a move.
/** @import { GivenMove } from "../protocol.js" */
/** @import { BoardProps } from "./grid.js" */
import { h } from "../vendor/preact.js";
import { field } from "../widgets.js";
import { say } from "../words.js";
import { Grid } from "./grid.js";
import { Viewport } from "./viewport.js";

/** @param {BoardProps} props */
export function Plain(props) {
  const { position, play, isPicture } = props;
  /** @param {string} typed */
  const submit = (typed) => {
    play?.({ move: /** @type {GivenMove} */ (typed) });
    return true;
  };
  const grid = h(Grid, {
    board: { ...props, isPicture: true },
    cursor: [1, 1],
    look: (symbol) => ({ kind: "", about: symbol, content: symbol }),
    onCursor() {},
    onPress() {},
    onKey: () => false,
  });
  const tools = play && field(say("move"), say("key_send"), submit);
  return h(Viewport, { rows: position.board, kind: "plain", tools, canZoom: !isPicture }, grid);
}
