// Rows of cells with a cursor, for the mouse, a finger, the keyboard and a screen reader.
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Cell, Mark, Position } from "../protocol.js" */
/** @import { Pending } from "../moves.js" */
import { Keys, STEPS, wayOf } from "../keys.js";
import { Component, createRef, h } from "../vendor/preact.js";
import { classes } from "../widgets.js";
import { say } from "../words.js";

const LONG_PRESS_MS = 350;
/** In pixels. A finger that moves further is panning. */
const SLACK = 10;

/**
 * What every board is given.
 * @typedef {object} BoardProps
 * @property {Position} position
 * @property {string} label
 * @property {Mark[]} [marks]
 * @property {string | null} [last] The latest move, as a command.
 * @property {string[]} [trail]
 * @property {Pending[]} [pending]
 * @property {(pending: Pending) => void} [play] Set while the player may move.
 * @property {boolean} [isPicture] It only illustrates, and takes no keys.
 * @property {boolean} [allowsHelp]
 * @property {boolean} [confirms] Even a click has to be confirmed.
 * @property {(cell: Cell) => void} [onPoint]
 */

/**
 * `both` is the middle button too, and `secondary` a long press.
 * @typedef {"primary" | "secondary" | "both"} Press
 * @typedef {{ kind: string, about: string, content?: ComponentChildren, isSelected?: boolean }} Look
 * @typedef {object} GridProps
 * @property {BoardProps} board
 * @property {Cell} cursor
 * @property {(symbol: string, cell: Cell) => Look} look
 * @property {(cell: Cell, isExtending: boolean) => void} onCursor
 * @property {(cell: Cell, press: Press, isTouch: boolean) => void} onPress
 * @property {(key: string, event: KeyboardEvent) => boolean} onKey
 * @property {(cell: Cell) => void} [onDrag]
 * @property {(cell: Cell) => string} [nameOf]
 * @property {ComponentChildren} [drawing] Lines that lie over or under the cells.
 */

/** @param {Cell} cell */
export const words = (cell) => /** @type {const} */ (`${cell[0]} ${cell[1]}`);

/**
 * The cell that a move or an annotation names first.
 * @param {string | null | undefined} text
 * @returns {Cell | undefined}
 */
export function cellIn(text) {
  const found = text?.match(/(\d+) (\d+)/);
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}

/**
 * The cell at an index into the rows, joined.
 * @param {number} index
 * @param {number} width
 * @returns {Cell}
 */
export const cellAt = (index, width) => [Math.floor(index / width) + 1, (index % width) + 1];

/**
 * @param {string[] | undefined} rows
 * @param {Cell} cell
 */
export const symbolAt = (rows, [row, column]) => rows?.[row - 1]?.[column - 1];

/**
 * A later mark on a cell replaces an earlier one.
 * @param {Mark[]} marks
 */
export function marksByCell(marks = []) {
  const all = new Map(marks.map((mark) => [words(mark.cell), mark]));
  return new Map([...all].filter(([, mark]) => mark.tone !== "clear"));
}

/**
 * Small writing in a cell. The style sheet draws it, since the cell's label says it in words.
 * @param {string} kind
 * @param {string | number | undefined} text
 * @param {Record<string, string | undefined>} [style]
 */
export const sign = (kind, text, style) => h("span", { class: kind, "data-sign": text, style });

/** @param {MouseEvent} event */
function cellUnder({ target, clientX, clientY, type }) {
  const own =
    type !== "pointermove" && target instanceof Element ? target.closest("[data-cell]") : null;
  const cell = own ?? document.elementFromPoint(clientX, clientY)?.closest("[data-cell]");
  return cellIn(cell?.getAttribute("data-cell"));
}

/**
 * @param {Look} look
 * @param {Cell} cell
 * @param {string} name
 * @param {Mark} [mark]
 * @param {boolean} [isPicture]
 */
function drawCell({ kind, about, content, isSelected }, cell, name, mark, isPicture) {
  const label = mark?.label === "ok" ? "✓" : mark?.label;
  const chance = label?.endsWith("%") ? label : undefined;
  return h(
    "div",
    {
      class: classes(kind, mark && `toned tone-${mark.tone}`, label && "labelled"),
      role: "gridcell",
      id: isPicture ? undefined : `cell-${cell.join("-")}`,
      "data-cell": words(cell),
      "aria-selected": isSelected,
      "aria-label": classes(`${about},`, mark && `${label ?? say("marked")},`, name),
    },
    content,
    label &&
      sign(classes("label", chance && "odds"), label.replace("%", ""), { "--chance": chance }),
  );
}

/** @extends {Component<GridProps, { usesKeys: boolean }>} */
export class Grid extends Component {
  /** @type {import("../vendor/preact.js").RefObject<HTMLDivElement>} */
  element = createRef();
  /** Preact passes over a node that it has drawn before. @type {Map<string, { look: Look, states: string, node: ComponentChildren }>} */
  drawn = new Map();
  /** @type {{ cells: ComponentChildren[], node: ComponentChildren }[]} */
  rows = [];
  language = "";
  /** `isSpent` once it has done something else than click. */
  press = { x: 0, y: 0, isTouch: false, isBoth: false, isSpent: false, timer: 0 };

  componentDidMount() {
    if (this.props.board.play) this.element.current?.focus({ preventScroll: true });
  }

  /**
   * @param {MouseEvent} event
   * @param {Press} press
   */
  report(event, press) {
    const cell = cellUnder(event);
    if (this.state.usesKeys) this.setState({ usesKeys: false });
    if (cell) this.props.onPress(cell, press, this.press.isTouch);
  }

  endLongPress = () => clearTimeout(this.press.timer);

  handlers = {
    onPointerDown: (/** @type {PointerEvent} */ event) => {
      this.endLongPress();
      const isTouch = event.pointerType !== "mouse";
      this.press = {
        x: event.clientX,
        y: event.clientY,
        isTouch,
        isBoth: false,
        isSpent: false,
        timer: 0,
      };
      if (!isTouch || !event.isPrimary) return;
      this.press.timer = setTimeout(() => {
        this.press.isSpent = true;
        this.report(event, "secondary");
      }, LONG_PRESS_MS);
    },
    onPointerMove: (/** @type {PointerEvent} */ event) => {
      const { x, y } = this.press;
      if (event.buttons !== 1 || Math.hypot(event.clientX - x, event.clientY - y) < SLACK) return;
      this.endLongPress();
      const from = cellIn(
        document.elementFromPoint(x, y)?.closest("[data-cell]")?.getAttribute("data-cell"),
      );
      const to = cellUnder(event);
      if (!this.props.onDrag || !from || !to || (!this.press.isSpent && words(from) === words(to)))
        return;
      if (!this.press.isSpent) this.props.onCursor(from, false);
      this.press.isSpent = true;
      this.props.onDrag(to);
    },
    onPointerUp: this.endLongPress,
    onPointerCancel: this.endLongPress,
    // Pointer events tell only of the first button that goes down, and of the last that comes up.
    onMouseDown: (/** @type {MouseEvent} */ event) => {
      if (this.press.isTouch) return;
      this.press.isBoth = event.buttons === 3 || event.button === 1;
      if (event.button === 1) event.preventDefault();
      if (event.buttons === 2) this.report(event, "secondary");
    },
    onMouseUp: (/** @type {MouseEvent} */ event) => {
      if (!this.press.isBoth) return;
      Object.assign(this.press, { isBoth: false, isSpent: true });
      this.report(event, "both");
    },
    onClick: (/** @type {MouseEvent} */ event) => {
      // A screen reader's click follows no press.
      if (!this.press.isSpent || event.detail === 0) this.report(event, "primary");
    },
    onKeyUp: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Tab" && this.setState({ usesKeys: true }),
    onContextMenu: (/** @type {MouseEvent} */ event) => event.preventDefault(),
  };

  /** @type {import("../keys.js").KeyHandler} */
  onKey = (key, event) => {
    const { board, cursor, onCursor, onKey } = this.props;
    const way = wayOf(key);
    if (!way || !(board.play || event.target === this.element.current)) {
      return Boolean(board.play) && onKey(key, event);
    }
    /** @type {Cell} */
    const next = [cursor[0] + STEPS[way][0], cursor[1] + STEPS[way][1]];
    if (symbolAt(board.position.board, next)) onCursor(next, event.shiftKey);
    this.setState({ usesKeys: true });
    this.element.current?.focus({ preventScroll: true });
    return true;
  };

  render() {
    const { board, cursor, look, drawing } = this.props;
    const nameOf = this.props.nameOf ?? (([row, column]) => say("cell", { row, column }));
    const marks = marksByCell(board.marks);
    const pending = new Set(board.pending?.map(({ cell }) => cell && words(cell)));
    if (this.language !== document.documentElement.lang) this.drawn.clear();
    this.language = document.documentElement.lang;
    const cursorPlace = !board.isPicture && words(cursor);
    const draw = (/** @type {string} */ symbol, /** @type {Cell} */ cell) => {
      const [own, place] = [look(symbol, cell), words(cell)];
      const mark = marks.get(place);
      const states = `${place === cursorPlace ? " cursor" : ""}${pending.has(place) ? " pending" : ""}`;
      const before = this.drawn.get(place);
      const isSimple = !mark && typeof own.content !== "object";
      const isSame = before?.look.kind === own.kind && before.look.about === own.about;
      if (isSimple && isSame && before.states === states) return before.node;
      const node = drawCell(
        { ...own, kind: `cell ${own.kind}${states}` },
        cell,
        nameOf(cell),
        mark,
        board.isPicture,
      );
      if (isSimple) this.drawn.set(place, { look: own, states, node });
      else this.drawn.delete(place);
      return node;
    };
    const rows = board.position.board.map((row, index) => {
      const cells = Array.from(row, (symbol, place) => draw(symbol, [index + 1, place + 1]));
      const before = this.rows[index];
      const isSame =
        before?.cells.length === cells.length &&
        cells.every((own, place) => own === before.cells[place]);
      if (!isSame) this.rows[index] = { cells, node: h("div", { role: "row" }, cells) };
      return this.rows[index]?.node;
    });
    if (board.isPicture) {
      return h(
        "div",
        { class: "surface", role: "img", "aria-label": board.label },
        drawing,
        h("div", { class: "grid", "aria-hidden": true }, rows),
      );
    }
    const grid = {
      class: classes("grid", this.state.usesKeys && "keyed", board.play && "playable"),
      role: /** @type {const} */ ("grid"),
      tabIndex: 0,
      ref: this.element,
      "aria-label": board.label,
      "aria-activedescendant": `cell-${cursor.join("-")}`,
    };
    return h(
      "div",
      { class: "surface" },
      drawing,
      h("div", { ...grid, ...this.handlers }, rows),
      h(Keys, { on: this.onKey }),
    );
  }
}

/**
 * Lines in the board's own units, one to a cell.
 * @param {string[]} rows
 * @param {ComponentChildren[]} children
 */
export function drawing(rows, ...children) {
  const viewBox = `0 0 ${rows[0]?.length} ${rows.length}`;
  return h("svg", { class: "drawing", viewBox, "aria-hidden": true }, ...children);
}
