// Any gomoku position, with the engine's view of it. The address holds the game.
/** @import { Mark } from "../protocol.js" */
import { words } from "../boards/grid.js";
import { cellOf, pointOf } from "../boards/inarow.js";
import { board } from "../boards/index.js";
import { prompt } from "../dialogs.js";
import { go, parameter } from "../history.js";
import { run } from "../socket.js";
import { store } from "../store.js";
import { Component, h } from "../vendor/preact.js";
import { box, buttons, chips, list, present, remark } from "../widgets.js";
import { say } from "../words.js";
import { stepper } from "./stepper.js";

/** @typedef {{ rule: string, width: number, height: number, moves: string[], ply: number }} Question */

const LONGEST_SIDE = 22;

/** @returns {Question} */
function asked() {
  const side = (/** @type {string} */ name) =>
    Math.min(LONGEST_SIDE, Math.max(5, Number.parseInt(parameter(name), 10) || 15));
  const moves = parameter("moves").match(/[a-z]\d\d?/g) ?? [];
  const ply = Math.max(
    0,
    Math.min(moves.length, Number.parseInt(parameter("ply") || "999", 10) || 0),
  );
  return {
    rule: parameter("rule").match(/^[a-z]+$/)?.[0] ?? "freestyle",
    width: side("width"),
    height: side("height"),
    moves,
    ply,
  };
}

/** @param {Question} question */
function visit({ rule, width, height, moves, ply }) {
  const query = `rule=${rule}&width=${width}&height=${height}&moves=${moves.join("")}&ply=${ply}`;
  go(`/analysis?${query}`, location.pathname === "/analysis");
}

/**
 * Stones that were set out, as in a balanced opening, become the first moves.
 * @param {Pick<Question, "rule" | "moves"> & { board: string[] }} position
 */
function visitPosition({ rule, board: rows, moves: played }) {
  const setOut = (/** @type {string} */ side) =>
    rows
      .flatMap((line, row) =>
        [...line].map((own, column) => own === side && pointOf([row + 1, column + 1], rows.length)),
      )
      .filter((point) => point && !played.includes(point));
  const white = setOut("O");
  const moves = [
    ...present(setOut("X").flatMap((point, place) => [point, white[place]])),
    ...played,
  ];
  visit({ rule, width: rows[0]?.length ?? 0, height: rows.length, moves, ply: moves.length });
}

export function analyseOpenMatch() {
  const game = store.game;
  if (!game) return;
  const [height, cells] = [game.board.length, game.panel.moves.filter((move) => /^\d/.test(move))];
  const moves = cells.map((move) =>
    pointOf([Number.parseInt(move, 10), Number(move.split(" ")[1])], height),
  );
  const rule = /renju|exact/.exec(game.options)?.[0] ?? "freestyle";
  visitPosition({ rule, board: game.board, moves });
}

/**
 * Black's chances after each move.
 * @param {number[]} graph
 * @param {number} ply
 */
function chart(graph, ply) {
  const points = graph.map((chance, place) => `L${place} ${100 - chance}`).join("");
  const [last, label] = [graph.length - 1, say("analysis_graph", { side: say("black") })];
  return h(
    "figure",
    { class: "chart" },
    h(
      "svg",
      { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": label },
      h("path", { class: "area", d: `M0 100${points}V100z` }),
      h("path", { class: "rule", d: `M0 50H${last}M${ply} 0V100` }),
    ),
    h("figcaption", { class: "remark" }, label),
  );
}

/** @extends {Component<{ rest: string }>} */
export class AnalysisPage extends Component {
  /** The address that has been asked about on this link. */
  sent = "";
  isPasting = false;
  /** That of the longest part of this game that has been analysed. */
  graph = { game: "", chances: /** @type {number[]} */ ([]) };

  componentDidMount() {
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    const { rule, width, height, moves, ply } = asked();
    const address = store.link === "open" ? location.href : "";
    if (this.isPasting && store.latest.analysis) {
      this.isPasting = false;
      this.sent = "";
      return visitPosition(store.latest.analysis);
    }
    if (address && address !== this.sent)
      run(`analyse ${rule} ${width}x${height} ${moves.slice(0, ply).join(" ")}`);
    this.sent = address;
  }

  /** @param {string} record */
  paste = async (record) => {
    this.isPasting = await run(`analyse ${asked().rule} ${record}`);
    if (this.isPasting) store.latest.analysis = undefined;
    return this.isPasting;
  };

  render() {
    const question = asked();
    const { rule, width, height, moves, ply } = question;
    const played = moves.slice(0, ply);
    const answer =
      String(store.latest.analysis?.moves) === String(played) ? store.latest.analysis : undefined;
    const isLonger =
      answer &&
      (!moves.join().startsWith(this.graph.game) ||
        answer.graph.length >= this.graph.chances.length);
    if (isLonger) this.graph = { game: played.join(), chances: answer.graph };
    const stones = new Map(
      played.map((point, place) => [words(cellOf(point, height)), place % 2 ? "O" : "X"]),
    );
    const rows = Array.from({ length: height }, (_, row) =>
      Array.from(
        { length: width },
        (_, column) => stones.get(words([row + 1, column + 1])) ?? ".",
      ).join(""),
    );
    const add = (/** @type {string} */ point) =>
      visit({
        ...question,
        moves: moves[ply] === point ? moves : [...played, point],
        ply: ply + 1,
      });
    const best = (answer?.variations ?? []).map(({ moves: [point = "", ...rest], outlook }) => ({
      point,
      rest,
      outlook,
    }));
    /** @type {Mark[]} */
    const marks = best.map(({ point }, rank) => ({
      cell: cellOf(point, height),
      tone: "good",
      label: String(rank + 1),
    }));
    const rules = [
      { word: "freestyle", name: say("inarow_freestyle") },
      { word: "exact", name: say("inarow_exact") },
      { word: "renju", name: say("inarow_renju") },
    ];
    const last = played.at(-1);
    return box(
      "game of-gomoku",
      h(
        "header",
        { class: "about" },
        h("h1", null, say("analysis")),
        remark(say("analysis_first_steps")),
      ),
      box(
        "stage",
        board("gomoku", {
          position: answer ?? { board: rows },
          label: say("analysis"),
          marks,
          last: last && words(cellOf(last, height)),
          play: answer?.line ? undefined : ({ cell }) => cell && add(pointOf(cell, height)),
        }),
      ),
      box(
        "side",
        stepper(ply, moves.length, (to) => visit({ ...question, ply: to }), ["u", "r"]),
        h("p", { class: "verdict", role: "status" }, answer?.message ?? say("analysing")),
        box(
          "card lines",
          list(
            best.map(({ point, rest, outlook }) => ({
              name: point,
              detail: rest.join(" "),
              value: outlook,
              effect: () => add(point),
            })),
          ),
        ),
        this.graph.chances.length > 1 && chart(this.graph.chances, ply),
        chips(say("rule"), rules, rule, (word) => visit({ ...question, rule: word })),
        buttons(
          {
            name: say("paste_a_game"),
            effect: prompt(say("paste_a_game"), say("paste_formats"), this.paste),
          },
          { name: say("key_new_board"), effect: () => visit({ ...question, moves: [], ply: 0 }) },
        ),
      ),
    );
  }
}
