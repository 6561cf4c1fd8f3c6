// The picture of the bridge: its panes, the walker, the rivals or the crowd, and a camera that follows.

import { crowdFigures } from "./crowd.js";
import { find, svg, update } from "./dom.js";
import { COLUMN, mountains, pane, spot, structure } from "./scenery.js";

/** @import { Crowd } from "./crowd.js" */
/** @import { Side, Step } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {number} length
 * @property {Step[]} steps of this attempt
 * @property {boolean} [mayMove] the next panes can be tapped
 * @property {boolean} [restarts] after a fall the walker goes back unasked, as a team does
 * @property {boolean} [hasNoWalker] the camera follows the best rival
 * @property {string} [name] of the walker, if that is someone else
 * @property {Crowd} [crowd] takes the walker's place in survival
 * @property {{name: string, position: number}[]} [rivals]
 */

/** The least that the camera shows, in the scenery's units. */
const VIEW_WIDTH = 470;
const VIEW_HEIGHT = 370;
/** How much of each cliff is shown. */
const SHORE = 150;
/** The whole bridge is shown if a column is then at least this many pixels wide. */
const MIN_COLUMN_PIXELS = 56;
/** How long the style sheet takes to show a fall. */
const FALL_MS = 1100;
/** @type {Side[]} */
const SIDES = ["U", "D"];

export class Bridge {
  #picture = find("#bridge");
  #walker = find("#walker");
  /** @type {Scene} */
  #scene = { length: 0, steps: [] };
  /** The steps as last given, to tell when they change. */
  #trail = "";
  #restartTimer = 0;
  #restarted = false;
  #onStep;

  /** @param {(side: Side) => unknown} [onStep] is called for a tap on a pane */
  constructor(onStep) {
    this.#onStep = onStep;
    find("#far-peaks").append(mountains(1, -185));
    find("#near-peaks").append(mountains(5, -100));
    new ResizeObserver(() => this.#aim()).observe(find(".stage"));
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.length !== this.#scene.length) {
      update(find("#structure"), structure(scene.length));
    }
    const trail = JSON.stringify(scene.steps);
    this.#scene = scene;
    if (trail !== this.#trail) {
      this.#trail = trail;
      this.#noteStep();
    }
    this.#draw();
  }

  get #steps() {
    return this.#restarted ? [] : this.#scene.steps;
  }

  /** The column and lane in which the walker is. The cliffs are columns -1 and length. */
  get #place() {
    if (this.#scene.hasNoWalker) {
      return spot(Math.max(0, ...(this.#scene.rivals ?? []).map(({ position }) => position)) - 1);
    }
    const last = this.#steps.at(-1);
    if (this.#scene.crowd?.isAcross || (last?.held && this.#steps.length === this.#scene.length)) {
      return spot(this.#scene.length + 0.1);
    }
    return last ? spot(this.#steps.length - 1, last.input) : spot(-1.1);
  }

  #noteStep() {
    const last = this.#scene.steps.at(-1);
    clearTimeout(this.#restartTimer);
    this.#restarted = false;
    if (last?.held === false && this.#scene.restarts) {
      this.#restartTimer = setTimeout(() => {
        this.#restarted = true;
        this.#draw();
      }, FALL_MS);
    }
  }

  #draw() {
    const { length, crowd, rivals = [] } = this.#scene;
    const panes = Array.from({ length }, (_, column) =>
      SIDES.map((side) => pane(column, side, this.#paneState(column, side), () => this.#onStep?.(side))),
    );
    update(find("#panes"), panes.flat());
    update(find("#crowd"), crowd ? crowdFigures(crowd, this.#steps, length) : []);
    update(
      find("#rivals"),
      rivals.map((racer, index) => rival(racer, index, length)),
    );
    this.#drawWalker();
    this.#aim();
  }

  /**
   * @param {number} column
   * @param {Side} side
   */
  #paneState(column, side) {
    const step = this.#steps[column];
    if (step?.input === side) {
      return step.held ? "held" : "broken";
    }
    if (step && this.#scene.crowd) {
      return "broken";
    }
    const standing = this.#steps.at(-1)?.held !== false;
    return this.#scene.mayMove && standing && column === this.#steps.length ? "next" : "whole";
  }

  #drawWalker() {
    const steps = this.#steps;
    let pose = steps.length === 0 ? "ready" : "walking";
    if (steps.at(-1)?.held === false) {
      pose = "fallen";
    } else if (steps.length === this.#scene.length) {
      pose = "across";
    }
    const { hasNoWalker, crowd, name } = this.#scene;
    this.#picture.dataset.pose = (crowd && "crowd") || (hasNoWalker && "absent") || pose;
    this.#walker.style.transform = translate(this.#place);
    // A new key makes a new element, whose animation starts over.
    update(this.#walker, [
      svg("g.figure", { "data-key": steps.length }, svg("use", { href: "#figure" })),
      name && svg("text.tag", { y: -70, "text-anchor": "middle" }, name),
    ]);
  }

  #aim() {
    const { width, height } = this.#picture.getBoundingClientRect();
    if (width === 0 || height === 0) {
      return;
    }
    const whole = this.#scene.length * COLUMN + 2 * SHORE;
    let scale = Math.min(width / VIEW_WIDTH, height / VIEW_HEIGHT);
    const isCloseUp = this.#scene.crowd || this.#scene.name;
    if (!isCloseUp && (width / whole) * COLUMN >= MIN_COLUMN_PIXELS) {
      scale = Math.min(scale, width / whole);
    }
    const shown = width / scale;
    const spare = whole - shown;
    const following = Math.max(0, Math.min(spare, this.#place.x + SHORE - shown * (this.#scene.crowd ? 0.5 : 0.36)));
    const left = (spare > 0 ? following : spare / 2) - SHORE;
    this.#picture.setAttribute("viewBox", `0 ${(-height / scale) * 0.6} ${shown} ${height / scale}`);
    this.#picture.style.setProperty("--camera", `${-left}px`);
  }
}

/** @param {{x: number, y: number}} point */
function translate({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * Draws another racer behind the deck, since their panes are not this bridge's.
 * @param {{name: string, position: number}} racer
 * @param {number} index
 * @param {number} length
 */
function rival({ name, position }, index, length) {
  const { x } = spot(position - 1);
  return svg(
    "g.rival",
    { style: `transform: ${translate({ x: x + 16 - index * 16, y: -80 })}` },
    svg("use", { href: "#figure", transform: "scale(.6)" }),
    position <= length &&
      svg("text.tag", { y: -50 - index * 17, "text-anchor": position < 2 ? "start" : "middle" }, name),
  );
}
