// A window on a board, which pans and zooms where the board does not fit.
/** @import { ComponentChildren } from "../vendor/preact.js" */
/** @import { Cell } from "../protocol.js" */
import { Component, createRef, h } from "../vendor/preact.js";
import { box, classes, control } from "../widgets.js";
import { say } from "../words.js";

const LARGEST_CELL = 72;
const ZOOM_STEP = 1.3;

/** @param {TouchList} touches */
function spread({ 0: one, 1: other }) {
  if (!one || !other) return undefined;
  const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
  return { x, y, distance: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
}

/**
 * The style sheet sizes the cells until the player zooms. `follows` is kept in view.
 * @extends {Component<{ rows: string[], kind: string, follows?: Cell, tools?: ComponentChildren, canZoom?: boolean }>}
 */
export class Viewport extends Component {
  /** @type {import("../vendor/preact.js").RefObject<HTMLDivElement>} */
  element = createRef();
  /** @type {ReturnType<typeof spread>} */
  pinch;
  zoomed = 0;

  cellSize() {
    return (this.element.current?.firstElementChild?.clientHeight ?? 0) / this.props.rows.length;
  }

  /**
   * Keeps the board still under a point of the screen, or else in the middle.
   * @param {number} factor
   * @param {{ x: number, y: number }} [around]
   */
  zoom(factor, around) {
    const [view, before] = [this.element.current, this.cellSize()];
    if (!view) return;
    const { left, top, width, height } = view.getBoundingClientRect();
    const [x, y] = around ? [around.x - left, around.y - top] : [width / 2, height / 2];
    const [across, down] = [view.scrollLeft + x, view.scrollTop + y];
    // Cells are whole pixels, so a slow pinch has to add up apart from them.
    const from = Math.abs(this.zoomed - before) < 2 ? this.zoomed : before;
    this.zoomed = Math.min(from * factor, LARGEST_CELL);
    view.style.setProperty("--least", `${this.zoomed}px`);
    const ratio = this.cellSize() / before;
    view.scrollTo(across * ratio - x, down * ratio - y);
  }

  /** @param {TouchEvent} event */
  onTouch = (event) => {
    const [before, now] = [this.pinch, spread(event.touches)];
    this.pinch = now;
    if (!before || !now || !this.props.canZoom) return;
    if (event.cancelable) event.preventDefault();
    this.zoom(now.distance / before.distance, now);
  };

  /** @param {number} margin The share of the window to keep clear on each side. */
  follow(margin) {
    const [view, cell, size] = [this.element.current, this.props.follows, this.cellSize()];
    if (!view || !cell) return;
    const within = (
      /** @type {number} */ place,
      /** @type {number} */ start,
      /** @type {number} */ length,
    ) => {
      const [middle, gap] = [(place - 0.5) * size, Math.max(length * margin, size)];
      return Math.min(Math.max(start, middle + gap - length), middle - gap);
    };
    view.scrollTo(
      within(cell[1], view.scrollLeft, view.clientWidth),
      within(cell[0], view.scrollTop, view.clientHeight),
    );
  }

  componentDidMount() {
    if (this.props.canZoom) this.follow(0.5);
  }

  /** @param {Viewport["props"]} before */
  componentDidUpdate(before) {
    if (String(before.follows) !== String(this.props.follows)) this.follow(0.25);
  }

  render() {
    const { rows, kind, children, tools, canZoom } = this.props;
    const columns = rows[0]?.length ?? 1;
    const zoom = (
      /** @type {number} */ factor,
      /** @type {string} */ label,
      /** @type {string} */ sign,
    ) => control(() => this.zoom(factor), { class: "button", "aria-label": label }, sign);
    const touches = {
      onTouchStart: this.onTouch,
      onTouchMove: this.onTouch,
      onTouchEnd: this.onTouch,
    };
    const zooms =
      canZoom &&
      columns > 12 &&
      box("zooms", zoom(1 / ZOOM_STEP, say("zoom_out"), "−"), zoom(ZOOM_STEP, say("zoom_in"), "+"));
    return h(
      "div",
      {
        class: classes("board", kind, (columns > 32 || rows.length > 24) && "large"),
        style: { "--rows": rows.length, "--columns": columns },
      },
      h("div", { class: "viewport", ref: this.element, ...touches }, children),
      (tools || zooms) && box("tools", tools, zooms),
    );
  }
}
