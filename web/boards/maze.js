// A maze. It is one drawing, since it may have twenty thousand cells.
/** @import { Cell, Way } from "../protocol.js" */
/** @import { BoardProps } from "./grid.js" */
import { Keys, STEPS, wayOf } from "../keys.js";
import { Component, h } from "../vendor/preact.js";
import { box, control } from "../widgets.js";
import { say } from "../words.js";
import { drawing, marksByCell, symbolAt } from "./grid.js";
import { Viewport } from "./viewport.js";

/** In pixels. */
const SHORTEST_SWIPE = 20;
/** @type {Record<Way, { sign: string, back: Way, name: () => string }>} */
const WAYS = {
  a: { sign: "←", back: "d", name: () => say("left") },
  w: { sign: "↑", back: "s", name: () => say("up") },
  s: { sign: "↓", back: "w", name: () => say("down") },
  d: { sign: "→", back: "a", name: () => say("right") },
};
const ALL_WAYS = /** @type {Way[]} */ (Object.keys(WAYS));

/**
 * The path over all the runs of cells that match.
 * @param {string[]} rows
 * @param {RegExp} run
 */
function cover(rows, run) {
  const ofRow = (/** @type {string} */ row, /** @type {number} */ y) =>
    Array.from(
      row.matchAll(run),
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    );
  return rows.flatMap(ofRow).join("");
}

/**
 * @param {string[]} rows
 * @param {string} symbol
 * @returns {Cell | undefined}
 */
function find(rows, symbol) {
  const row = rows.findIndex((own) => own.includes(symbol));
  return row < 0 ? undefined : [row + 1, (rows[row]?.indexOf(symbol) ?? 0) + 1];
}

/**
 * @param {number} across
 * @param {number} down
 * @returns {Way}
 */
function wayAlong(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "d" : "a";
  return down > 0 ? "s" : "w";
}

/** @extends {Component<BoardProps>} */
export class Maze extends Component {
  /** @type {{ x: number, y: number } | undefined} */
  start;
  /** The last step that is known to have led here. @type {Way | undefined} */
  facing;

  here() {
    return find(this.props.position.board, "@") ?? /** @type {Cell} */ ([1, 1]);
  }

  /** @param {Way} way */
  beside(way) {
    return /** @type {Cell} */ ([this.here()[0] + STEPS[way][0], this.here()[1] + STEPS[way][1]]);
  }

  openWays() {
    return ALL_WAYS.filter(
      (way) => (symbolAt(this.props.position.board, this.beside(way)) ?? "#") !== "#",
    );
  }

  /**
   * A wall is answer enough, so a refusal is not shown.
   * @param {Way} way
   * @param {boolean} runs
   */
  walk(way, runs) {
    this.facing = runs ? undefined : way;
    this.props.play?.({ move: runs ? `run ${way}` : way, isQuiet: true });
  }

  /** Straight on, or else the one way that is new, or that there is. */
  onward() {
    const open = this.openWays();
    const ahead = open.filter((way) =>
      this.facing
        ? way !== WAYS[this.facing].back
        : symbolAt(this.props.trail, this.beside(way)) !== ".",
    );
    const ways = ahead.length > 0 ? ahead : open;
    return ways.length === 1 ? ways[0] : ways.find((way) => way === this.facing);
  }

  /** @type {import("../keys.js").KeyHandler} */
  onKey = (key, event) => {
    const isOnward = key === " " || key === "enter";
    const way = isOnward ? this.onward() : wayOf(key);
    if (way) this.walk(way, isOnward || event.shiftKey);
    return Boolean(way) || isOnward;
  };

  /**
   * A swipe runs its way, and a click runs towards it.
   * @param {PointerEvent & { currentTarget: HTMLElement }} event
   */
  onPointerUp = ({ clientX: x, clientY: y, currentTarget }) => {
    const [start, walker] = [
      this.start,
      currentTarget.querySelector(".walker")?.getBoundingClientRect(),
    ];
    this.start = undefined;
    if (!start || !walker) return;
    const isSwipe = Math.hypot(x - start.x, y - start.y) >= SHORTEST_SWIPE;
    const from = isSwipe
      ? start
      : { x: walker.x + walker.width / 2, y: walker.y + walker.height / 2 };
    this.walk(wayAlong(x - from.x, y - from.y), true);
  };

  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  onPointerDown = (event) => {
    // A second finger makes it a pinch.
    this.start = event.isPrimary ? { x: event.clientX, y: event.clientY } : undefined;
    event.currentTarget.setPointerCapture(event.pointerId);
  };

  render() {
    const { position, marks, trail = [], play, label, isPicture } = this.props;
    const [rows, [row, column], goal] = [position.board, this.here(), find(position.board, "+")];
    const marked = [...marksByCell(marks).values()];
    const tones = [...new Set(marked.map((mark) => mark.tone))].map((tone) => {
      const cells = marked
        .filter((mark) => mark.tone === tone)
        .map(({ cell }) => `M${cell[1] - 1} ${cell[0] - 1}h1v1h-1z`);
      return h("path", { class: `tone-${tone}`, d: cells.join("") });
    });
    const picture = drawing(
      rows,
      h("path", { class: "trail", d: cover(trail, /\.+/g) }),
      tones,
      h("path", { class: "fog", d: cover(rows, /\?+/g) }),
      h("path", { class: "walls", d: cover(rows, /#+/g) }),
      goal &&
        h("path", {
          class: "goal",
          d: `M${goal[1] - 0.5} ${goal[0] - 0.95}l.13 .3 .33.03-.25.22.08.32-.29-.17-.29.17.08-.32-.25-.22.33-.03z`,
        }),
      h("circle", {
        class: "walker",
        r: 0.4,
        style: { translate: `${column - 0.5}px ${row - 0.5}px` },
      }),
    );
    const ways = this.openWays()
      .map((way) => WAYS[way].name())
      .join(", ");
    const whereabouts = say("maze_whereabouts", {
      here: say("cell", { row, column }),
      ways,
      goal: goal ? say("cell", { row: goal[0], column: goal[1] }) : "?",
    });
    const key = (/** @type {Way} */ way) =>
      control(
        () => this.walk(way, true),
        { class: "button for-touch", "aria-label": WAYS[way].name() },
        WAYS[way].sign,
      );
    const handlers = play && { onPointerDown: this.onPointerDown, onPointerUp: this.onPointerUp };
    const surface = {
      role: /** @type {"application" | "img"} */ (play ? "application" : "img"),
      "aria-label": label,
      tabIndex: isPicture ? undefined : 0,
    };
    return h(
      Viewport,
      {
        rows,
        kind: "maze",
        follows: [row, column],
        tools: play && box("arrows", ALL_WAYS.map(key)),
        canZoom: !isPicture,
      },
      h("div", { class: "surface", ...surface, ...handlers }, picture),
      play && [
        h("p", { class: "unseen", role: "status" }, whereabouts),
        h(Keys, { on: this.onKey }),
      ],
    );
  }
}
