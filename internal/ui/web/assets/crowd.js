// Survival's crowd on the bridge. Every figure is drawn where the last reveal left it,
// and the style sheet brings it there from where it stood before.

import { svg } from "./dom.js";
import { COLUMN, spot } from "./scenery.js";

/** @import { Reveal, Step } from "./types.js" */

/**
 * @typedef {object} Crowd
 * @property {number[]} ids of those who have a life left, as far as they are known
 * @property {number} count of them all
 * @property {number} own the viewer's ID
 * @property {number | undefined} pushed who is pushed if nobody steps
 * @property {Reveal | null} reveal
 * @property {boolean} isAcross
 */

/** How figures stand on a pane: a few large ones, or more and smaller. */
const FEW = { across: 3, deep: 2, scale: 0.62 };
const MANY = { across: 4, deep: 4, scale: 0.44 };
/** The camera shows three panes of the crowd. */
const MAX_FIGURES = 48;
const MAX_FALLING = 16;

/**
 * @param {Crowd} crowd
 * @param {Step[]} path
 * @param {number} length
 */
export function crowdFigures({ ids, count, own, pushed, reveal, isAcross }, path, length) {
  const grid = count > 2 * FEW.across * FEW.deep ? MANY : FEW;
  const perPane = grid.across * grid.deep;
  const winners = reveal?.winners.named.map(({ id }) => id) ?? [];
  const fallen = reveal?.fallen.named.map(({ id }) => id) ?? [];
  // On one pane everyone keeps their place. In a longer queue the winners are in front.
  const front =
    count > perPane ? [...winners, own, pushed].filter((id) => ids.includes(id ?? 0) || winners.includes(id ?? 0)) : [];
  const order = [...new Set([...front, ...[...ids].sort((a, b) => a - b)])];
  const column = path.length - 1;

  /**
   * Where the figure with an index stands when the crowd's front is in a column. The cliffs have room in both lanes.
   * @param {number} index
   * @param {number} front
   * @param {Step["input"]} [side]
   */
  const place = (index, front, side) => {
    const at = front - Math.floor(index / perPane);
    const { x, y } =
      at < 0 ? spot(-1 - Math.floor((-1 - at) / 2), at % 2 ? "D" : "U") : spot(at, side ?? path[at]?.input);
    const slot = index % perPane;
    const depth = (Math.floor(slot / grid.across) / (grid.deep - 1)) * 34 - 16;
    return { x: x + 27 - ((slot % grid.across) / (grid.across - 1)) * 54 - depth * 0.28, y: y + depth };
  };

  /**
   * @param {number | undefined} id
   * @param {number} index
   * @param {string} role
   * @param {{x: number, y: number}} to
   */
  const figure = (id, index, role, to) => {
    const from = place(index, column - 1);
    const colours = id === own ? "" : `--body: hsl(${((id ?? index * 7) * 67 + 150) % 360} 70% 76%); --scarf: #55618f`;
    const style = `--dx: ${from.x - to.x}px; --dy: ${from.y - to.y}px; --order: ${index % 8}; ${colours}`;
    const beyond = isAcross && role !== "falls" ? (length - column + 0.3) * COLUMN : 0;
    const element = svg(
      "g.footing",
      { "data-key": `${column} ${role} ${id}`, style: `--x: ${to.x}px; --y: ${to.y}px; --beyond: ${beyond}px` },
      svg(
        `g.member.${role}`,
        { style },
        svg("use", { href: "#figure", transform: `scale(${grid.scale * (id === own ? 1.2 : 1)})` }),
        id !== undefined && id === pushed && role !== "falls" && svg("text.pushed", { y: -70 * grid.scale }, "!"),
      ),
    );
    return { element, depth: to.y + (id === own ? 100 : 0) };
  };

  const standing = Array.from({ length: Math.min(count, MAX_FIGURES) }, (_, index) => {
    const id = order[index];
    const jumped = id === undefined ? index < (reveal?.winners.count ?? 0) : winners.includes(id);
    const role = (jumped && "jumps") || (fallen.includes(id ?? 0) && "returns") || "follows";
    return figure(id, index, reveal ? role : "stands", place(index, column));
  });
  const falling = Array.from({ length: Math.min(reveal?.fallen.count ?? 0, MAX_FALLING) }, (_, index) =>
    figure(fallen[index], index, "falls", place(index % perPane, column, reveal?.holds === "U" ? "D" : "U")),
  );
  return [...standing, ...falling].sort((a, b) => a.depth - b.depth).map(({ element }) => element);
}
