// A finished game, move by move, with its review.
/** @import { Remark } from "../protocol.js" */
import { aboutBoard, board } from "../boards/index.js";
import { Keys } from "../keys.js";
import { ask, run } from "../socket.js";
import { store } from "../store.js";
import { Component, h } from "../vendor/preact.js";
import { box, buttons, chips, list, performKey, present, remark } from "../widgets.js";
import { say } from "../words.js";
import { analyseOpenMatch } from "./analysis.js";
import { heading, players } from "./panel.js";
import { stepper } from "./stepper.js";

const STEP_MS = 400;

/** `racer` is the name of the one whose board it is, if not the viewer's. @extends {Component<{ rest: string }, { ply: number, racer: string, isPlaying: boolean }>} */
export class Replay extends Component {
  state = { ply: 0, racer: "", isPlaying: false };
  interval = 0;
  hasAsked = false;

  /** @param {number} ply */
  seek = (ply, racer = this.state.racer) => {
    this.setState({ ply, racer });
    run(`replay ${ply} ${racer}`);
  };

  componentDidMount() {
    this.interval = setInterval(() => {
      const { ply, isPlaying } = this.state;
      if (isPlaying && ply < (store.latest.replay?.moves ?? 0)) this.seek(ply + 1);
      else if (isPlaying) this.setState({ isPlaying: false });
    }, STEP_MS);
  }

  componentDidUpdate() {
    // A new link has begun at the first move, and has lost any review that was under way.
    const isReady = store.link === "open" && Boolean(store.latest.replay);
    if (isReady && !this.hasAsked) {
      if (!store.latest.review) ask("review");
      if (this.state.ply > 0) setTimeout(() => this.seek(this.state.ply));
    }
    this.hasAsked = isReady;
  }

  componentWillUnmount() {
    clearInterval(this.interval);
  }

  render() {
    const [{ game, latest }, { ply, racer, isPlaying }] = [store, this.state];
    const shown = latest.replay;
    if (!game || !shown) return null;
    const own = game.players[game.seat ?? 0]?.name;
    const remarks =
      !racer || racer === own
        ? [...(latest.review?.remarks ?? []), ...(latest.review?.times ?? [])]
        : [];
    const isHere = (/** @type {Remark} */ { move }) => move === shown.move + 1;
    const toggle = () => {
      if (!isPlaying && ply === shown.moves) this.seek(0);
      this.setState({ isPlaying: !isPlaying });
    };
    const canRetry = game.panel.can.includes("retry") && ply < shown.moves;
    const actions = present([
      {
        name: isPlaying ? say("key_pause") : say("key_play"),
        key: "Space",
        effect: toggle,
        isMain: true,
      },
      canRetry && {
        name: say("key_retry_here"),
        key: "g",
        effect: /** @type {const} */ (`retry ${ply + 1}`),
      },
      game.panel.can.includes("analyse") && {
        name: say("key_analyse"),
        key: "e",
        effect: analyseOpenMatch,
      },
      { name: say("key_back_to_game"), key: "q", effect: { to: `/game/${game.match}` } },
    ]);
    const racers = game.players
      .filter((player) => player.progress !== undefined)
      .map(({ name }) => ({ word: name, name }));
    const row = (/** @type {Remark} */ found) => ({
      name: aboutBoard(game.game, game, found.message),
      isMarked: isHere(found),
      effect: () => this.seek(Math.min(found.move - 1, shown.moves)),
    });
    const marks = remarks.filter(isHere).flatMap((found) => found.marks);
    return box(
      `game of-${game.game}`,
      heading(game),
      box("score", players(game)),
      box(
        "stage",
        board(game.game, { position: shown, label: game.panel.title, last: shown.last, marks }),
      ),
      box(
        "side",
        h(
          "p",
          { class: "verdict", role: "status" },
          say("move_of", { ply: shown.move, moves: shown.moves }),
        ),
        stepper(ply, shown.moves, (to) => this.seek(to), ["arrowleft", "arrowright"]),
        buttons(...actions),
        racers.length > 1 &&
          chips(say("players"), racers, racer || (own ?? ""), (name) => this.seek(0, name)),
        remark(game.panel.situation),
        remarks.length > 0 && box("card", list(remarks.map(row))),
      ),
      h(Keys, { on: (key) => performKey(actions, key === " " ? "space" : key), isLast: true }),
    );
  }
}
