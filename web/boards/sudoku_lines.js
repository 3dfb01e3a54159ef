// The lines of a sudoku: its regions, diagonals and cages.
/** @import { Cell, Position } from "../protocol.js" */
import { h } from "../vendor/preact.js";
import { cellAt, drawing, symbolAt, words } from "./grid.js";

/** How far a cage's outline lies inside its cells. */
const INSET = 0.09;

/**
 * @param {Position} position
 * @param {Cell} cell
 */
export function regionOf({ regions }, cell) {
  return symbolAt(regions, cell) ?? cell.map((place) => Math.ceil(place / 3)).join();
}

/** @param {Position} position */
export function cagesOf({ cages = [] }) {
  return cages.map((text) => {
    const [sum = 0, ...places] = text.split(" ").map(Number);
    const cells = places.flatMap((row, index) =>
      index % 2 ? [] : [/** @type {Cell} */ ([row, places[index + 1] ?? 0])],
    );
    return { sum, cells };
  });
}

/**
 * The path around a set of cells, `inset` inside their edge.
 * @param {Cell[]} cells
 * @param {number} inset
 */
function outline(cells, inset) {
  const inside = new Set(cells.map(words));
  /** @type {Cell[]} */
  const sides = [
    [-1, 0],
    [0, 1],
    [1, 0],
    [0, -1],
  ];
  const segments = cells.flatMap(([row, column]) =>
    sides.map(([down, right]) => {
      if (inside.has(words([row + down, column + right]))) return "";
      const [from, to] = [-1, 1].map((sign) => {
        const [y, x] = [sign * right, sign * down];
        const goesOn = inside.has(words([row + y, column + x]));
        const turnsOut = inside.has(words([row + y + down, column + x + right]));
        const reach = 0.5 + (goesOn ? Number(turnsOut) * inset : -inset);
        return `${column - 0.5 + right * (0.5 - inset) + x * reach} ${row - 0.5 + down * (0.5 - inset) + y * reach}`;
      });
      return `M${from}L${to}`;
    }),
  );
  return segments.join("");
}

/** @param {Position} position */
export function sudokuLines(position) {
  const [{ board, diagonals }, side] = [position, position.board.length];
  /** @type {Map<string, Cell[]>} */
  const regions = new Map();
  for (let place = 0; place < side * side; place++) {
    const cell = cellAt(place, side);
    regions.set(regionOf(position, cell), [...(regions.get(regionOf(position, cell)) ?? []), cell]);
  }
  const falling = symbolAt(diagonals, [1, 1]) === "x" ? `M0 0L${side} ${side}` : "";
  const rising = symbolAt(diagonals, [side, 1]) === "x" ? `M0 ${side}L${side} 0` : "";
  return drawing(
    board,
    h("path", { class: "diagonals", d: falling + rising }),
    h("path", {
      class: "regions",
      d: [...regions.values()].map((cells) => outline(cells, 0)).join(""),
    }),
    h("path", {
      class: "cages",
      d: cagesOf(position)
        .map(({ cells }) => outline(cells, INSET))
        .join(""),
    }),
  );
}
