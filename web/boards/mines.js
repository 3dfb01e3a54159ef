// A minefield.
/** @import { Cell } from "../protocol.js" */
/** @import { BoardProps, Look, Press } from "./grid.js" */
import { Component, h } from "../vendor/preact.js";
import { control } from "../widgets.js";
import { capitalised, say } from "../words.js";
import { cellAt, cellIn, Grid, symbolAt, words } from "./grid.js";
import { Viewport } from "./viewport.js";

/**
 * The middle of what is open, or else of the board.
 * @param {string[]} rows
 * @returns {Cell}
 */
function middle(rows) {
  const width = rows[0]?.length ?? 1;
  const open = [...rows.join("").matchAll(/\d/g)].map(({ index }) => index);
  const place = open[open.length >> 1] ?? (rows.length >> 1) * width + (width >> 1);
  return cellAt(place, width);
}

/** @extends {Component<BoardProps, { cursor: Cell, follows: Cell, flags: boolean }>} */
export class Mines extends Component {
  /** @param {BoardProps} props */
  constructor(props) {
    super(props);
    const cursor = cellIn(props.last) ?? middle(props.position.board);
    this.state = { cursor, follows: cursor, flags: false };
  }

  /**
   * Opening a number chords it.
   * @param {Cell} cell
   * @param {Press} press
   */
  act(cell, press) {
    const symbol = symbolAt(this.props.position.board, cell);
    const [isOpen, at] = [symbol !== "#" && symbol !== "F", words(cell)];
    if (isOpen && symbol !== "0" && press !== "secondary") {
      this.props.play?.({ move: `chord ${at}`, cell, isQuiet: true });
    } else if (!isOpen && press === "secondary") {
      this.props.play?.({ move: `flag ${at}`, cell });
    } else if (symbol === "#" && press === "primary") {
      this.props.play?.({ move: at, cell });
    }
  }

  /** @type {Grid["props"]["onPress"]} */
  onPress = (cell, press, isTouch) => {
    const isHidden = !/\d/.test(symbolAt(this.props.position.board, cell) ?? "");
    if (isTouch && press === "secondary") navigator.vibrate?.(15);
    const other = press === "primary" ? "secondary" : "primary";
    this.setState({ cursor: cell });
    this.props.onPoint?.(cell);
    this.act(cell, this.state.flags && isTouch && isHidden ? other : press);
  };

  /** @param {string} key */
  onKey = (key) => {
    /** @type {Record<string, Press>} */
    const presses = { enter: "primary", " ": "primary", f: "secondary", c: "both" };
    if (presses[key]) this.act(this.state.cursor, presses[key]);
    return key in presses;
  };

  render() {
    const { position, marks, play, isPicture, onPoint } = this.props;
    const { cursor, follows, flags } = this.state;
    const [hidden, flag, mine] = [say("cell_hidden"), say("key_flag"), say("cell_mine")];
    /** @type {(symbol: string, cell: Cell) => Look} */
    const look = (symbol, cell) => {
      if (symbol === "#") return { kind: "hidden", about: hidden };
      if (symbol === "F") return { kind: "hidden flag", about: flag };
      if (symbol === "*")
        return { kind: position.blast?.includes(words(cell)) ? "mine blast" : "mine", about: mine };
      return { kind: `open n${symbol}`, about: symbol, content: symbol !== "0" && symbol };
    };
    const onCursor = (/** @type {Cell} */ cell) => {
      this.setState({ cursor: cell, follows: cell });
      onPoint?.(cell);
    };
    const toggle = { class: "button for-touch", "aria-pressed": flags };
    const tools =
      play && control(() => this.setState({ flags: !flags }), toggle, capitalised(flag));
    const target = marks?.findLast((mark) => mark.tone === "target" || mark.tone === "area")?.cell;
    return h(
      Viewport,
      {
        rows: position.board,
        kind: "mines",
        follows: target ?? follows,
        tools,
        canZoom: !isPicture,
      },
      h(Grid, {
        board: this.props,
        cursor,
        look,
        onCursor,
        onPress: this.onPress,
        onKey: this.onKey,
      }),
    );
  }
}
