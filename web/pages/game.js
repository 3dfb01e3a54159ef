// A match, for its players and its spectators.
/** @import { Ability, Mark, Note, State } from "../protocol.js" */
/** @import { Absent, Action } from "../widgets.js" */
import { aboutBoard, board } from "../boards/index.js";
import { confirmed, menu, show } from "../dialogs.js";
import { Keys } from "../keys.js";
import { pendingMoves, play } from "../moves.js";
import { ask, run } from "../socket.js";
import { change, store } from "../store.js";
import { Component, h } from "../vendor/preact.js";
import {
  box,
  buttons,
  classes,
  focusTalk,
  list,
  performKey,
  present,
  remark,
  Ticking,
  talk,
} from "../widgets.js";
import { gameNamed, say } from "../words.js";
import { analyseOpenMatch } from "./analysis.js";
import { figures, heading, players, secondsUntil, situation } from "./panel.js";
import { Solver } from "./solver.js";

/** @param {"hint" | "odds" | "solving"} type */
const forget = (type) => change({ latest: { ...store.latest, [type]: undefined } });

/**
 * The board that is left is given up, so that it does not stay among the saved games.
 * @param {State} game
 */
const restart = (game) => async () => (await run("rematch")) && ask(`abandon ${game.match}`);

/** @param {State} game */
function matchMenu(game) {
  const can = (/** @type {Ability} */ ability) => game.panel.can.includes(ability);
  const about = gameNamed(game.game);
  const giveUp = about?.duel ? say("resign") : say("give_up");
  const isPlaying = game.seat !== null && game.status === "playing";
  const solvers = (about?.solvers ?? []).map(({ name, word, about: detail }) => ({
    name,
    detail,
    effect: /** @type {const} */ (`solve ${word}`),
  }));
  return menu(say("menu"), [
    can("draw") && { name: say("offer_draw"), effect: "draw" },
    can("takeback") && { name: say("ask_takeback"), effect: "undo" },
    can("undo") && isPlaying && { name: say("key_redo"), effect: () => play({ move: "redo" }) },
    can("restart") && {
      name: say("new_game"),
      detail: say("replaces_this_game"),
      effect: restart(game),
    },
    game.seat !== null && { name: say("other_options"), effect: { to: `/play/${game.game}` } },
    (game.panel.over || can("hint")) && {
      name: say("watch_a_solver"),
      detail: isPlaying ? say("makes_unranked") : undefined,
      effect: menu(say("watch_a_solver"), solvers),
    },
    can("analyse") && { name: say("export_record"), detail: "SGF", effect: "export" },
    can("abort") && { name: say("abort"), detail: say("no_result"), effect: "abort" },
    isPlaying && {
      name: giveUp,
      effect: confirmed(say("confirm_resign", { give_up: giveUp }), "resign"),
    },
    { name: say("key_help"), effect: () => help(game) },
  ]);
}

/** @param {State} game */
function help(game) {
  const move = ["←↑↓→ WASD hjkl", say("key_move")];
  const keys = {
    tictactoe: [move, ["Enter", say("key_place")]],
    gomoku: [move, ["Enter", say("key_place")]],
    mines: [
      move,
      ["Enter", say("key_open_cell")],
      ["f", say("flag_by_touch")],
      ["c", say("key_chord")],
    ],
    sudoku: [
      move,
      ["1-9, 0", `${say("key_write")}, ${say("key_erase")}`],
      ["p", say("key_pencil_about")],
      ["o", say("key_corner_about")],
      ["b", say("key_colour_about")],
      [say("shift_arrow"), say("key_select_about")],
      ["c", say("key_candidates_about")],
    ],
    maze: [move, [say("space_bar"), say("key_run")], [say("shift_arrow"), say("run_by_swipe")]],
  };
  show(game.panel.title, () => [
    h("p", null, game.panel.goal),
    list((keys[game.game] ?? []).map(([value, name = ""]) => ({ name, value }))),
  ]);
}

/**
 * A stage that marks nothing speaks of what the last one marked.
 * @param {Note[] | undefined} stages
 * @param {number} stage
 */
function hintAt(stages = [], stage = 0) {
  const [own, marked] = [
    stages[stage],
    stages.slice(0, stage + 1).findLast(({ marks }) => marks.length > 0),
  ];
  return own && { message: own.message, marks: marked?.marks ?? [] };
}

/** @param {State} game */
function everyBoard(game) {
  const one = (/** @type {State["players"][number]} */ { name, board: rows }) => {
    const { givens, regions, diagonals, cages } = game.panel.first_board ?? game;
    const position = rows && { board: rows, givens, regions, diagonals, cages };
    return (
      position &&
      h(
        "figure",
        null,
        board(game.game, { position, label: name, isPicture: true }),
        h("figcaption", null, name),
      )
    );
  };
  return box("gallery", game.players.map(one));
}

/** @extends {Component<{ rest: string }, { stage: number, showsOdds: boolean }>} */
export class GamePage extends Component {
  state = { stage: 0, showsOdds: false };
  /** The board that odds or a review were last asked for. */
  advised = "";

  componentDidMount() {
    this.componentDidUpdate();
  }

  componentDidUpdate() {
    const game = store.game;
    const wantsOdds = this.state.showsOdds && game?.panel.can.includes("hint");
    const wanted = game?.panel.can.includes("review") ? "review" : wantsOdds && "odds";
    const advised = store.link === "open" ? `${wanted} ${game?.seq}` : "";
    if (wanted && advised && advised !== this.advised) ask(wanted);
    this.advised = advised;
  }

  /** Asks for a hint, or goes on to its next stage. After the last, it plays the move. @returns {Action} */
  hint() {
    const [hint, stage] = [store.latest.hint, this.state.stage];
    const first = () => {
      this.setState({ stage: 0 });
      run("hint");
    };
    if (!hint) return { name: say("key_hint"), key: "i", effect: first };
    if (stage + 1 < hint.stages.length) {
      return {
        name: say("key_more"),
        key: "i",
        effect: () => this.setState({ stage: stage + 1 }),
        isMain: true,
      };
    }
    const effect = () => {
      play({ move: hint.move });
      forget("hint");
    };
    return { name: say("key_play_it"), key: "i", effect, isMain: true };
  }

  /**
   * @param {State} game
   * @returns {(Action | Absent)[]}
   */
  actions(game) {
    const can = (/** @type {Ability} */ ability) => game.panel.can.includes(ability);
    const [{ over, at_table, question }, { showsOdds }] = [game.panel, this.state];
    const lesson = store.latest.hint?.lesson ?? game.problem?.theme;
    const toggleOdds = () => {
      this.setState({ showsOdds: !showsOdds });
      forget("odds");
    };
    const again = can("talk") ? say("key_rematch") : say("key_play_again");
    return [
      question && { name: say("key_accept"), key: "y", effect: "accept", isMain: true },
      question && { name: say("key_decline"), key: "n", effect: "decline" },
      can("start") && { name: say("key_play_it"), key: "Enter", effect: "start", isMain: true },
      can("rematch") && {
        name: game.problem ? say("key_next_problem") : again,
        key: game.problem ? "Enter" : "r",
        effect: "rematch",
        isMain: true,
      },
      over &&
        at_table && {
          name: say("key_to_the_table"),
          key: "Enter",
          effect: { to: "/table" },
          isMain: true,
        },
      over &&
        game.tournament && {
          name: say("key_standings"),
          key: "Enter",
          effect: { to: `/tournament/${game.tournament}` },
          isMain: true,
        },
      can("hint") && can("move") && this.hint(),
      can("hint") &&
        game.game === "mines" && {
          name: say("key_odds"),
          key: "p",
          effect: toggleOdds,
          isMain: showsOdds,
        },
      can("undo") && { name: say("key_undo"), key: "u", effect: () => play({ move: "undo" }) },
      can("retry") && { name: say("key_retry"), key: "g", effect: "retry" },
      can("continue") && { name: say("key_play_on"), key: "g", effect: "continue" },
      can("ghost") && { name: say("key_race_this"), key: "g", effect: `ghost ${game.match}` },
      can("share") && { name: say("key_share"), key: "c", effect: "share" },
      over && { name: say("key_replay"), key: "v", effect: { to: `/replay/${game.match}` } },
      can("analyse") &&
        game.game === "gomoku" && { name: say("key_analyse"), key: "e", effect: analyseOpenMatch },
      lesson && { name: say("key_lesson"), key: "t", effect: { to: `/learn/${lesson}` } },
      game.days &&
        game.seat !== null && { name: say("key_next_due"), key: ">", effect: "resume next" },
      { name: say("menu"), key: "m", effect: matchMenu(game) },
    ];
  }

  /**
   * The keys that have no button.
   * @param {State} game
   * @returns {(Action | Absent)[]}
   */
  shortcuts(game) {
    const can = (/** @type {Ability} */ ability) => game.panel.can.includes(ability);
    const anew = can("restart")
      ? restart(game)
      : can("rematch") && !can("talk") && !can("share") && "rematch";
    /** @type {Record<string, import("../widgets.js").Effect | Absent>} */
    const effects = {
      b: game.game === "mines" && anew,
      f2: game.game === "mines" && anew,
      r: can("undo") && (() => play({ move: "redo" })),
      u: can("takeback") && "undo",
      t: can("talk") && focusTalk,
      escape: store.latest.hint && (() => forget("hint")),
      q: { to: "/" },
      "?": () => help(game),
    };
    return Object.entries(effects).map(([key, effect]) => effect && { name: key, key, effect });
  }

  /** @param {State} game @param {Note} [note] */
  stage(game, note) {
    const { panel, seat } = game;
    const startsIn = panel.starts_in_ms;
    if (startsIn !== null) {
      return h(
        "p",
        { class: "countdown", role: "timer" },
        h(Ticking, { draw: () => secondsUntil(startsIn) || 1 }),
      );
    }
    if (game.players[0]?.board && (seat === null || !panel.over)) return everyBoard(game);
    if (game.board.length === 0) return null;
    /** @type {Mark[]} */
    const cursors = (store.latest.cursors?.cursors ?? []).map(({ cell }) => ({
      cell,
      tone: "frontier",
      label: null,
    }));
    const canMove = panel.can.includes("move");
    return board(game.game, {
      position: game,
      label: panel.title,
      marks: [...cursors, ...(note?.marks ?? [])],
      last: game.last,
      trail: panel.trail,
      pending: pendingMoves(),
      play: canMove ? play : undefined,
      allowsHelp: panel.can.includes("hint"),
      confirms: store.session?.settings.confirm === "on",
      onPoint: game.coop && canMove ? (cell) => ask(`point ${cell.join(" ")}`) : undefined,
    });
  }

  render() {
    const { game, latest } = store;
    if (!game) return null;
    if (latest.solving)
      return h(Solver, {
        game: game.game,
        solving: latest.solving,
        onClose: () => forget("solving"),
      });
    const review = game.panel.can.includes("review") ? latest.review?.remarks[0] : undefined;
    const note = hintAt(latest.hint?.stages, this.state.stage) ?? latest.odds ?? review;
    const actions = present(this.actions(game));
    return box(
      `game of-${game.game}`,
      heading(game),
      box("score", players(game), figures(game)),
      box("stage", this.stage(game, note)),
      box(
        "side",
        box(
          classes(
            "next-steps",
            (latest.hint || game.panel.over || game.panel.question) && "pinned",
          ),
          situation(game),
          h(
            "div",
            { role: "status" },
            game.panel.question && h("p", { class: "advice" }, game.panel.question),
            note && h("p", { class: "advice" }, aboutBoard(game.game, game, note.message)),
            note && note === latest.odds && remark(say("odds_legend")),
          ),
          buttons(...actions),
        ),
        game.panel.can.includes("talk") &&
          talk(store.talk[game.panel.at_table ? "table" : "match"]),
      ),
      h(Keys, {
        on: (key) => performKey([...actions, ...this.shortcuts(game)], key),
        isLast: true,
      }),
    );
  }
}
