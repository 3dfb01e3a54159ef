// Each game's board, and a small position that stands for the game.
/** @import { ComponentType } from "../vendor/preact.js" */
/** @import { GameName, Position } from "../protocol.js" */
/** @import { BoardProps } from "./grid.js" */
import { h } from "../vendor/preact.js";
import { InARow, withPoints } from "./inarow.js";
import { Maze } from "./maze.js";
import { Mines } from "./mines.js";
import { Plain } from "./plain.js";
import { Sudoku } from "./sudoku.js";

/** @type {Partial<Record<GameName, { Board: ComponentType<BoardProps>, sample: Position }>>} */
const BOARDS = {
  tictactoe: { Board: InARow, sample: { board: ["X.O", ".XO", "..X"] } },
  gomoku: {
    Board: (props) => h(InARow, { ...props, hasStones: true }),
    sample: {
      board: [".......", ".....X.", "..OOX..", "..OX...", "..XO...", ".O..X..", "......."],
    },
  },
  mines: { Board: Mines, sample: { board: ["001F#", "0012#", "1101#", "F212#", "#####"] } },
  sudoku: {
    Board: Sudoku,
    sample: {
      board: ["1.34", "3..2", ".14.", "43.1"],
      givens: ["1..4", "3..2", "..4.", "4..1"],
      regions: ["1122", "1122", "3344", "3344"],
    },
  },
  maze: {
    Board: Maze,
    sample: {
      board: ["@  #   ", "## # # ", "   # # ", " ### # ", "     # ", "#### # ", "      +"],
    },
  },
};

/**
 * @param {GameName} game
 * @param {BoardProps} props
 */
export const board = (game, props) => h(BOARDS[game]?.Board ?? Plain, props);

/**
 * A sentence about a board, with its cells named as that board names them.
 * @param {GameName} game
 * @param {Position} position
 * @param {string} text
 */
export const aboutBoard = (game, position, text) =>
  game === "gomoku" ? withPoints(text, position.board.length) : text;

/** @param {GameName} game */
export function emblem(game) {
  const picture = board(game, {
    position: BOARDS[game]?.sample ?? { board: ["?"] },
    label: game,
    isPicture: true,
  });
  return h("div", { class: "emblem", "aria-hidden": true }, picture);
}
