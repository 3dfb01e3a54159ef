// Tic-tac-toe's marks, and gomoku's stones.
/** @import { Cell, GivenMove } from "../protocol.js" */
/** @import { BoardProps, Look } from "./grid.js" */
import { Component, h } from "../vendor/preact.js";
import { buttons, classes, performKey } from "../widgets.js";
import { say } from "../words.js";
import { cellIn, drawing, Grid, symbolAt, words } from "./grid.js";
import { Viewport } from "./viewport.js";

/**
 * Such as `h8`. Its rows count from the bottom.
 * @param {Cell} cell
 * @param {number} height
 */
export const pointOf = ([row, column], height) =>
  `${String.fromCharCode(96 + column)}${height + 1 - row}`;

/**
 * @param {string} point
 * @param {number} height
 * @returns {Cell}
 */
export const cellOf = (point, height) => [
  height + 1 - Number(point.slice(1)),
  point.charCodeAt(0) - 96,
];

/**
 * A sentence with points in place of rows and columns, as the board's edges name them.
 * @param {string} text
 * @param {number} height
 */
export function withPoints(text, height) {
  const cell = new RegExp(say("cell", { row: "(\\d+)", column: "(\\d+)" }), "gi");
  return text.replace(cell, (_, row, column) => pointOf([Number(row), Number(column)], height));
}

/** @param {string[]} rows */
function lines(rows) {
  const [height, width] = [rows.length, rows[0]?.length ?? 0];
  const across = rows.map((_, row) => `M.5 ${row + 0.5}h${width - 1}`);
  const down = Array.from({ length: width }, (_, column) => `M${column + 0.5} .5v${height - 1}`);
  const stars =
    height === width && height > 10 && height % 2 === 1 ? [3.5, height / 2, height - 3.5] : [];
  return drawing(
    rows,
    h("path", { d: [...across, ...down].join("") }),
    stars.flatMap((cx) => stars.map((cy) => h("circle", { cx, cy, r: 0.09 }))),
    rows.map((_, row) => h("text", { x: 0.22, y: row + 0.6 }, height - row)),
    down.map((_, column) =>
      h("text", { x: column + 0.5, y: height - 0.12 }, String.fromCharCode(97 + column)),
    ),
  );
}

/** @typedef {{ cursor: Cell, chosen?: Cell }} Input */

/** @extends {Component<BoardProps & { hasStones?: boolean }, Input>} */
export class InARow extends Component {
  /** @param {InARow["props"]} props */
  constructor(props) {
    super(props);
    const rows = props.position.board;
    /** @type {Input} */
    this.state = { cursor: [(rows.length + 1) >> 1, ((rows[0]?.length ?? 0) + 1) >> 1] };
  }

  /**
   * A finger covers several points, so its stone is shown first.
   * @param {Cell} cell
   * @param {boolean} isTouch
   */
  place(cell, isTouch) {
    const { play, confirms, hasStones, position, pending } = this.props;
    this.setState({ cursor: cell, chosen: undefined });
    if (!play || pending?.length || symbolAt(position.board, cell) !== ".") return;
    const isSure =
      String(this.state.chosen) === String(cell) || !(confirms || (isTouch && hasStones));
    if (isSure) play({ move: words(cell), cell });
    else this.setState({ chosen: cell });
  }

  render() {
    const { position, last, play, hasStones, isPicture } = this.props;
    const [rows, cursor] = [position.board, this.state.cursor];
    const chosen =
      play && this.state.chosen && symbolAt(rows, this.state.chosen) === "."
        ? this.state.chosen
        : undefined;
    const [line, forbidden] = [new Set(position.line), new Set(position.forbidden?.map(words))];
    /** @type {Record<string, string>} */
    const names = hasStones ? { X: say("black"), O: say("white") } : { X: "X", O: "O" };
    const empty = say("cell_empty");
    /** @type {(symbol: string, cell: Cell) => Look} */
    const look = (symbol, cell) => {
      const at = words(cell);
      const kind = classes(
        symbol === "." ? "empty" : `side-${symbol}`,
        at === last && "last",
        line.has(at) && "winning",
        forbidden.has(at) && "forbidden",
        chosen && at === words(chosen) && "chosen",
      );
      return { kind, about: forbidden.has(at) ? say("cell_forbidden") : (names[symbol] ?? empty) };
    };
    const choice = (/** @type {GivenMove} */ move) =>
      String(move) === "two"
        ? { name: say("key_add_two"), key: "2", effect: () => play?.({ move }) }
        : { name: say("key_take_black"), key: "1", effect: () => play?.({ move }) };
    const choices = play ? (position.choices ?? []).map(choice) : [];
    const confirm = chosen && {
      name: say("key_place"),
      effect: () => this.place(chosen, true),
      isMain: true,
    };
    const grid = h(Grid, {
      board: this.props,
      cursor,
      look,
      drawing: hasStones && lines(rows),
      nameOf: hasStones ? (cell) => pointOf(cell, rows.length) : undefined,
      onCursor: (cell) => this.setState({ cursor: cell, chosen: undefined }),
      onPress: (cell, press, isTouch) => press === "primary" && this.place(cell, isTouch),
      onKey: (key) => {
        if (key !== "enter" && key !== " ") return performKey(choices, key);
        this.place(cursor, false);
        return true;
      },
    });
    const sides = rows.join("");
    const next = sides.split("X").length > sides.split("O").length ? "O" : "X";
    const kind = classes(hasStones ? "stones" : "noughts", `next-${next}`);
    return h(
      Viewport,
      {
        rows,
        kind,
        follows: cellIn(last),
        tools: buttons(confirm, ...choices),
        canZoom: !isPicture,
      },
      grid,
    );
  }
}
