// A solver's search, played back on the board.
/** @import { GameName, Mark, Updates } from "../protocol.js" */
import { aboutBoard, board } from "../boards/index.js";
import { ask } from "../socket.js";
import { Component, h } from "../vendor/preact.js";
import { box, buttons, remark } from "../widgets.js";
import { say } from "../words.js";

const STEP_MS = 350;
/** A longer search goes several steps at a time. */
const MOST_FRAMES = 60;

/**
 * @extends {Component<
 *   { game: GameName, solving: Updates["solving"], onClose: () => void },
 *   { marks: Mark[], text: string, taken: number, isPaused: boolean }>}
 */
export class Solver extends Component {
  state = { marks: /** @type {Mark[]} */ ([]), text: "", taken: 0, isPaused: false };
  interval = 0;

  /** @param {number} count */
  async step(count) {
    if (this.state.taken >= this.props.solving.steps) return;
    const steps =
      (await ask(`step ${count}`)).updates.find((own) => own.type === "steps")?.steps ?? [];
    this.setState(({ marks, text, taken }) => ({
      marks: marks.concat(steps.flatMap((step) => step.marks)),
      text: steps.at(-1)?.text ?? text,
      taken: taken + steps.length,
    }));
  }

  componentDidMount() {
    const count = Math.ceil(this.props.solving.steps / MOST_FRAMES);
    this.interval = setInterval(() => this.state.isPaused || this.step(count), STEP_MS);
  }

  componentWillUnmount() {
    clearInterval(this.interval);
  }

  render() {
    const [{ game, solving, onClose }, { marks, text, taken, isPaused }] = [this.props, this.state];
    const [title, goesOn] = [
      say("watching_solver", { solver: solving.solver }),
      taken < solving.steps,
    ];
    return box(
      "game",
      h(
        "header",
        { class: "about" },
        h("h1", null, title),
        remark(say("ply_of", { ply: taken, moves: solving.steps })),
      ),
      box("stage", board(game, { position: solving, label: title, marks })),
      box(
        "side",
        buttons(
          goesOn && {
            name: isPaused ? say("key_play") : say("key_pause"),
            effect: () => this.setState({ isPaused: !isPaused }),
          },
          goesOn && isPaused && { name: say("step"), effect: () => this.step(1) },
          { name: say("key_back_to_game"), effect: onClose, isMain: true },
        ),
        text && h("p", { class: "advice" }, aboutBoard(game, solving, text)),
      ),
    );
  }
}
