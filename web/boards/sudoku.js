// A sudoku of any variant, with its pad.
/** @import { Cell, SudokuEntry } from "../protocol.js" */
/** @import { BoardProps, Look } from "./grid.js" */
import { Component, h } from "../vendor/preact.js";
import { box, classes, control } from "../widgets.js";
import { capitalised, say } from "../words.js";
import { cellAt, cellIn, Grid, sign, symbolAt, words } from "./grid.js";
import { cagesOf, regionOf, sudokuLines } from "./sudoku_lines.js";
import { Viewport } from "./viewport.js";

/** @type {{ entry: SudokuEntry, key: string, name: () => string, list?: "notes" | "corners" | "colours" }[]} */
const MODES = [
  { entry: "write", key: "z", name: () => say("mode_digit") },
  { entry: "centre", key: "p", name: () => say("mode_centre"), list: "notes" },
  { entry: "corner", key: "o", name: () => say("mode_corner"), list: "corners" },
  { entry: "colour", key: "b", name: () => say("mode_colour"), list: "colours" },
];

/**
 * From lines such as `1 3 47`.
 * @param {string[]} lines
 */
function byCell(lines = []) {
  return new Map(lines.map((line) => [line.slice(0, 3), line.slice(4)]));
}

/** @typedef {{ cursor: Cell, selected: string[], mode: SudokuEntry }} Input */

/**
 * If none are `selected`, the cursor's cell stands for them.
 * @extends {Component<BoardProps, Input>}
 */
export class Sudoku extends Component {
  /** @param {BoardProps} props */
  constructor(props) {
    super(props);
    const [rows, first] = [
      props.position.board,
      Math.max(0, props.position.board.join("").indexOf(".")),
    ];
    /** @type {Input} */
    this.state = {
      cursor: cellAt(first, rows.length),
      selected: [],
      mode: "write",
    };
  }

  /**
   * @param {Cell} cursor
   * @param {boolean} isExtending
   */
  moveTo = (cursor, isExtending) => {
    this.setState((before) => {
      const kept = before.selected.length > 0 ? before.selected : [words(before.cursor)];
      return { cursor, selected: isExtending ? [...new Set([...kept, words(cursor)])] : [] };
    });
    this.props.onPoint?.(cursor);
  };

  /** @param {Cell} cursor */
  pick(cursor) {
    const { selected } = this.state;
    const others = selected.filter((own) => own !== words(cursor));
    this.setState({
      cursor,
      selected: others.length < selected.length ? others : [...others, words(cursor)],
    });
  }

  /**
   * 0 erases what the mode enters, or else whatever the player has put there.
   * @param {number} digit
   */
  enter(digit) {
    const [{ cursor, selected, mode }, { position, play }] = [this.state, this.props];
    const cells = selected.length > 0 ? selected : [words(cursor)];

    const isWritten = (/** @type {Cell | undefined} */ cell) =>
      cell && symbolAt(position.board, cell) !== "." && symbolAt(position.givens, cell) === ".";
    const holds = (/** @type {(typeof MODES)[number]} */ { list }) =>
      cells.some((cell) => (list ? byCell(position[list]).has(cell) : isWritten(cellIn(cell))));
    const erased = [...MODES.filter((own) => own.entry === mode), ...MODES].find(holds)?.entry;
    const entry = digit > 0 ? mode : (erased ?? mode);
    play?.({ move: `${entry} ${digit} ${cells.join(" ")}`, cell: cursor });
  }

  /** @type {Grid["props"]["onKey"]} */
  onKey = (key, event) => {
    const { cursor, mode, selected } = this.state;
    const digit = ["backspace", "delete", ".", "x"].includes(key)
      ? "0"
      : (/^\d$/.exec(key) ?? /(?<=^Digit)\d/.exec(event.code))?.[0];
    const chosen = MODES.find((own) => own.key === key)?.entry;
    const next = MODES[MODES.findIndex((own) => own.entry === mode) + 1]?.entry ?? "write";
    if (digit) this.enter(Number(digit));
    else if (chosen) this.setState({ mode: chosen === mode ? "write" : chosen });
    else if (key === " ") this.setState({ mode: next });
    else if (key === "e") this.pick(cursor);
    else if (key === "c") this.props.play?.({ move: "candidates" });
    else if (key === "escape" && selected.length > 0) this.setState({ selected: [] });
    else return false;
    return true;
  };

  pad() {
    const [{ position, allowsHelp, play }, { mode, cursor }] = [this.props, this.state];
    const left = new Map(position.remaining?.map((text) => [Number(text[0]), text.slice(2)]));
    const digits = Array.from(
      { length: mode === "colour" ? 9 : position.board.length },
      (_, place) => place + 1,
    );
    const digitKey = (/** @type {number} */ digit) =>
      control(
        () => this.enter(digit),
        {
          class: classes("button", mode === "colour" && `colour-${digit}`),
          "aria-label": String(digit),
        },
        digit,
        mode !== "colour" && sign("remaining", left.get(digit) ?? "✓"),
      );
    const modeKey = (/** @type {(typeof MODES)[number]} */ { entry, name }) =>
      control(
        () => this.setState({ mode: entry }),
        { class: "button", "aria-pressed": entry === mode },
        capitalised(name()),
      );
    const cage = cagesOf(position).find(({ cells }) =>
      cells.some((cell) => words(cell) === words(cursor)),
    );
    const sets = cage?.cells[0] && byCell(position.combinations).get(words(cage.cells[0]));
    return box(
      "pad",
      box(`digits ${mode}`, digits.map(digitKey)),
      box(
        "modes",
        MODES.map(modeKey),
        control(() => this.enter(0), { class: "button", "aria-label": say("key_erase") }, "⌫"),
        allowsHelp &&
          control(
            () => play?.({ move: "candidates" }),
            { class: "button", title: say("key_candidates_about") },
            capitalised(say("setting_auto")),
          ),
      ),
      cage &&
        h(
          "p",
          { class: "remark" },
          say("cage_heading", { sum: cage.sum || "?", n: cage.cells.length }),
          " ",
          sets?.replaceAll("/", " "),
        ),
    );
  }

  render() {
    const [{ position, play }, { cursor, selected }] = [this.props, this.state];
    const [notes, corners, colours] = [
      byCell(position.notes),
      byCell(position.corners),
      byCell(position.colours),
    ];
    const [clashes, cages] = [new Set(position.clashes), cagesOf(position)];
    const sums = new Map(cages.map(({ sum, cells }) => [cells[0] && words(cells[0]), sum]));
    const cageNames = new Map(
      cages.flatMap(({ sum, cells }) => {
        const name = say("cage_with_sum", { sum: sum || "?", cell: `r${cells[0]?.join("c")}` });
        return cells.map((cell) => [words(cell), name]);
      }),
    );
    const [atCursor, empty] = [symbolAt(position.board, cursor), say("cell_empty")];
    /** @type {(symbol: string, cell: Cell) => Look} */
    const look = (symbol, cell) => {
      const [at, isEmpty] = [words(cell), symbol === "."];
      const isPeer =
        cell[0] === cursor[0] ||
        cell[1] === cursor[1] ||
        regionOf(position, cell) === regionOf(position, cursor);
      const isGiven = symbolAt(position.givens ?? position.board, cell) !== ".";
      const isSelected =
        Boolean(play) && (selected.length > 0 ? selected.includes(at) : at === words(cursor));
      const note = (/** @type {string} */ digit) =>
        sign(classes(`at-${digit}`, digit === atCursor && "same"), digit);
      const kind = classes(
        isGiven && "given",
        play && isPeer && "peer",
        play && !isEmpty && symbol === atCursor && "same",
        clashes.has(at) && "clash",
        colours.has(at) && `colour-${colours.get(at)?.at(-1)}`,
        corners.has(at) && "cornered",
        cages.length > 0 && "caged",
      );
      const marks = isEmpty ? classes(notes.get(at), corners.get(at)) : "";
      const about = [
        isEmpty ? empty : symbol,
        isGiven && say("cell_given"),
        marks && `${say("sudoku_notes")} ${[...marks].join(" ")}`,
        clashes.has(at) && say("sudoku_clashes"),
        cageNames.get(at),
      ];
      const content = [
        Boolean(sums.get(at)) && sign("sum", sums.get(at)),
        !isEmpty && symbol,
        isEmpty &&
          notes.has(at) &&
          h("span", { class: "notes" }, Array.from(notes.get(at) ?? "", note)),
        isEmpty && corners.has(at) && sign("corners", corners.get(at)),
      ];
      return { kind, about: about.filter(Boolean).join(", "), content, isSelected };
    };
    const grid = h(Grid, {
      board: this.props,
      cursor,
      look,
      drawing: sudokuLines(position),
      onCursor: this.moveTo,
      onDrag: (cell) => this.moveTo(cell, true),
      onPress: (cell, press) => (press === "primary" ? this.moveTo(cell, false) : this.pick(cell)),
      onKey: this.onKey,
    });
    return h(
      Viewport,
      {
        rows: position.board,
        kind: classes("sudoku", play && "has-pad"),
        tools: play && this.pad(),
      },
      grid,
    );
  }
}
