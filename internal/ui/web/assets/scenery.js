// The shapes of the bridge's picture. The origin is where the middle beam leaves the near cliff.

import { svg } from "./dom.js";

/** @import { Side } from "./types.js" */

/** The width of a column. All other lengths are in the same unit. */
export const COLUMN = 100;
/** How far the deck leans for each unit of depth, as seen from the side and above. */
const LEAN = 0.28;
const PANE_WIDTH = 88;
const PANE_DEPTH = 62;
const LANE_TOP = { U: -68, D: 6 };
const DECK_EDGE = 74;
const TOWER_TOP = -185;
/** Further than any window shows. */
const FAR = 4000;

/** The pane's outline, as the points that its cracks run to from the middle. */
const RIM = ["0,0", "30,0", "62,0", "88,0", "88,34", "88,62", "52,62", "22,62", "0,62", "0,26"];
const REMAINS =
  "M0 0h34L17 8l-4 13-7-5-6 14zM88 0v27l-8-14-9 2-11-15zM88 62H50l19-8 6-12 6 7 7-9zM0 62V42l9 9 9-2 9 13z";

/**
 * Returns where feet stand in a column: on a pane, or else on the middle beam.
 * @param {number} column
 * @param {Side} [side]
 */
export function spot(column, side) {
  const y = side ? LANE_TOP[side] + PANE_DEPTH * 0.6 : 0;
  return { x: (column + 0.5) * COLUMN - y * LEAN, y };
}

/**
 * Draws the cliffs, towers, cable and beams of a bridge.
 * @param {number} length
 */
export function structure(length) {
  const span = length * COLUMN;
  const lean = DECK_EDGE * LEAN;
  const beams = [-DECK_EDGE, 0, DECK_EDGE].map((y) => `M${-y * LEAN} ${y}h${span}`);
  return [
    cable(length),
    svg("path.beam", { d: beams.join("") }),
    cliff(0, -1),
    cliff(span, 1),
    svg("path.tower", { d: `M${lean} ${-DECK_EDGE}V${TOWER_TOP}M${span + lean} ${-DECK_EDGE}V${TOWER_TOP}` }),
    ...[-62, -128, -215, -340].map((x, index) => svg("use", { href: "#pine", x, y: -70 + (index % 2) * 16 })),
    ...[175, 250, 380].map((x, index) => svg("use", { href: "#pine", x: span + x, y: -70 + (index % 2) * 16 })),
    svg("use", { href: "#flag", x: span + 122, y: 40 }),
  ];
}

/** @param {number} length */
function cable(length) {
  const left = DECK_EDGE * LEAN;
  const span = length * COLUMN;
  const sag = Math.min(90, 25 + length * 10);
  let path = `M${left - 260} ${-DECK_EDGE}L${left} ${TOWER_TOP}q${span / 2} ${2 * sag} ${span} 0l260 ${-DECK_EDGE - TOWER_TOP}`;
  for (let column = 1; column < length; column++) {
    const along = column / length;
    path += `M${left + column * COLUMN} ${-DECK_EDGE}V${TOWER_TOP + 4 * sag * along * (1 - along)}`;
  }
  return svg("path.cable", { d: path });
}

/**
 * @param {number} edge where the cliff meets the deck
 * @param {-1 | 1} inland the direction away from the bridge
 */
function cliff(edge, inland) {
  const depth = DECK_EDGE + 12;
  const back = edge + depth * LEAN;
  const front = edge - depth * LEAN;
  const far = inland * FAR;
  const ledges = `l${inland * 10} 44l${inland * -6} 26l${inland * 26} 50l${inland * -4} 60l${inland * 30} 90V${FAR}`;
  return svg(
    "g",
    {},
    inland < 0 &&
      svg("path.rock.shaded", { d: `M${back} ${-depth}l-6 120l-12 60l4 70l-30 110l-26 90V${FAR}H${far}V0z` }),
    svg("path.rock", { d: `M${front} ${depth}${ledges}H${far}V${depth}z` }),
    svg("path.turf.shaded", { d: `M${front} ${depth - 1}v11H${far}v-11z` }),
    svg("path.turf", { d: `M${back} ${-depth}L${front} ${depth}H${far}V${-depth}z` }),
  );
}

/**
 * Draws one pane.
 * @param {number} column
 * @param {Side} side
 * @param {"whole" | "next" | "held" | "broken"} state
 * @param {() => void} onclick
 */
export function pane(column, side, state, onclick) {
  const top = LANE_TOP[side];
  const left = column * COLUMN + (COLUMN - PANE_WIDTH) / 2 - top * LEAN;
  const attributes = {
    class: state,
    transform: `matrix(1 0 ${-LEAN} 1 ${left} ${top})`,
    onclick: state === "next" && onclick,
  };
  if (state === "broken") {
    return svg("g.pane", attributes, svg("path.remains", { d: REMAINS }), ...RIM.map(shard));
  }
  return svg(
    "g.pane",
    attributes,
    svg("use", { href: "#pane" }),
    state === "held" && svg("use.mark", { href: "#held" }),
  );
}

/**
 * @param {string} point
 * @param {number} index
 */
function shard(point, index) {
  const next = RIM[(index + 1) % RIM.length];
  const scatter = Math.sin(index * 2.4 + 1);
  return svg("polygon.shard", { points: `42,34 ${point} ${next}`, style: `--scatter: ${scatter.toFixed(2)}` });
}

/**
 * Draws a range of mountains. The same seed gives the same range.
 * @param {number} seed
 * @param {number} height
 */
export function mountains(seed, height) {
  let path = `M${-FAR} ${FAR}`;
  for (let x = -FAR; x <= FAR; x += 55) {
    const ridge = Math.abs(Math.sin(x / 190 + seed)) * 90 + Math.sin(x / 43 + seed * 3) * 16;
    path += `L${x} ${Math.round(height + ridge)}`;
  }
  return svg("path", { d: `${path}V${FAR}z` });
}
