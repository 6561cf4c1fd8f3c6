// How a room's players stand: in the round, on the podium, and over all rounds.

import { html } from "./dom.js";
import { say, stopwatch } from "./language.js";
import { table } from "./widgets.js";

/** @import { Room, RoomState, Standing, State, Total } from "./types.js" */

const PODIUM_PLACES = 3;

/**
 * @param {State} state
 * @returns {state is RoomState}
 */
export function isInRoom(state) {
  return Boolean(state.room && state.progress);
}

/**
 * A player's name, with a mark if they are not a person who is here.
 * @param {Standing} player
 */
export function markedName({ name, ghost, bot, away, finished }) {
  const mark = (ghost && "ghost") || (bot && "bot") || (away && !finished && "away");
  return mark ? `${name} (${say(mark)})` : name;
}

/**
 * A bar for each player, which grows as they cross.
 * @param {Standing[]} players
 * @param {Room} room
 */
export function lanes(players, room) {
  const rows = players.map((player) =>
    html(
      "li",
      {
        class: [player.name === room.you && !player.ghost ? "own" : "", player.success ? "across" : ""].join(" "),
        style: `--share: ${(player.position ?? 0) / room.length}`,
      },
      html("b", {}, player.rank ?? player.place),
      html("span.name", {}, markedName(player)),
      html("span.figure", {}, outcome(player, room)),
    ),
  );
  return html("ol.lanes", {}, ...rows);
}

/**
 * @param {Standing} player
 * @param {Room} room
 */
function outcome(player, room) {
  if (player.success) {
    return room.led ? say("attemptCount", player.attempts ?? 0) : stopwatch(player.millis ?? 0);
  }
  return player.finished ? say("unfinished") : `${player.position ?? 0}/${room.length}`;
}

/**
 * The first three across, or nothing if nobody crossed.
 * @param {Standing[]} players
 */
export function podium(players) {
  const steps = players
    .filter((player) => player.success)
    .slice(0, PODIUM_PLACES)
    .map((player) =>
      html(
        "li",
        { style: `--ems: ${roughWidth(player.name)}` },
        html("span.name", {}, markedName(player)),
        html("div", {}, html("b", {}, player.rank ?? player.place), stopwatch(player.millis ?? 0)),
      ),
    );
  return steps.length > 0 && html("ol.podium", {}, ...steps);
}

/**
 * About how many ems a bold name takes, so that it can be set small enough for one line.
 * @param {string} name
 */
function roughWidth(name) {
  return [...name].reduce((sum, letter) => sum + (/[a-z\d_-]/.test(letter) ? 0.65 : 1), 0);
}

/** @param {Total[]} totals */
export function totalsTable(totals) {
  return table({
    columns: [
      { title: say("rank"), numeric: true },
      { title: say("name") },
      { title: say("points"), numeric: true },
      { title: say("wins"), numeric: true },
    ],
    rows: totals.map(({ rank, name, points = 0, wins = 0 }) => ({ cells: [rank, name, points, wins].map(String) })),
  });
}
