// How a room's players stand: in the round, on the podium, and over all rounds.

import { html, icon } from "./dom.js";
import { say, stopwatch } from "./language.js";
import { table } from "./table.js";

/** @import { Progress, Room, RoomState, Standing, Total } from "./types.js" */

const PODIUM_PLACES = 3;
const LIVES = 2;

/**
 * A player's name, with a mark if they are not a person who is here. A computer player's name has its own.
 * @param {Standing} player
 */
export function markedName({ name, ghost, bot, away, finished, computer }) {
  const mark = (ghost && "ghost") || (bot && !computer && "bot") || (away && !finished && "away");
  return mark ? `${name} (${say(mark)})` : name;
}

/** @param {Progress} progress of a relay */
export function turnWords({ may_move, turn, next, turn_left }) {
  const whose = may_move ? say("yourTurn") : say("turn", { Name: turn, Next: next });
  return `${whose} · ${say("seconds", { Count: turn_left })}`;
}

/** @param {number} lives */
export function hearts(lives) {
  const each = Array.from({ length: LIVES }, (_, index) =>
    html("span", { class: index >= lives && "lost" }, icon("heart")),
  );
  return html("span.hearts", { role: "img", "aria-label": say("lives", { Count: lives }) }, ...each);
}

/**
 * A bar for each player, which grows as they cross. A paler one marks their furthest column, which the order follows.
 * @param {Standing[]} players
 * @param {RoomState} state
 */
export function lanes(players, { room, progress }) {
  const rows = players.map((player) => {
    const { position = 0, reached = position, lives } = player;
    const classes = [player.place === progress.place && "own", player.success && "across", lives === 0 && "out"];
    const bars = `--now: ${position / room.length}; --furthest: ${reached / room.length}`;
    return html(
      "li",
      { class: classes.filter(Boolean).join(" "), style: lives === undefined && bars },
      html("b", {}, player.rank ?? player.place),
      html("span.name", { translate: "no" }, markedName(player)),
      lives !== undefined && hearts(lives),
      html("span.score", {}, player.prize ?? outcome(player, room)),
    );
  });
  return html("ol.lanes", {}, ...rows);
}

/**
 * @param {Standing} player
 * @param {Room} room
 */
function outcome({ success, finished, attempts = 1, millis = 0, position = 0, reached = position }, { led, length }) {
  if (success) {
    return led ? say("attemptCount", { Count: attempts }) : stopwatch(millis);
  }
  const falls = !finished && attempts > 1 ? `${say("falls", { Count: attempts - 1 })} · ` : "";
  return `${finished ? `${say("unfinished")} · ` : falls}${reached}/${length}`;
}

/**
 * The first three across, or nothing if nobody crossed.
 * @param {Standing[]} players
 */
export function podium(players) {
  const places = players
    .filter((player) => player.success)
    .slice(0, PODIUM_PLACES)
    .map((player) =>
      html(
        "li",
        {},
        html("span.name", { translate: "no" }, markedName(player)),
        html("div", {}, html("b", {}, player.rank ?? player.place), player.prize ?? stopwatch(player.millis ?? 0)),
      ),
    );
  return places.length > 0 && html("ol.podium", {}, ...places);
}

/** @param {Total[]} winners more than one if they tie */
export function champions(winners) {
  return html(
    "div.champion",
    {},
    icon("crown"),
    html("h2", {}, say("champion")),
    html("p", { translate: "no" }, winners.map(({ name }) => name).join(", ")),
    html("span", {}, say("pointCount", { Count: winners[0]?.points ?? 0 })),
  );
}

/** @param {Total[]} totals */
export function totalsTable(totals) {
  return table({
    columns: [
      { title: say("rank"), numeric: true },
      { title: say("name"), name: true },
      { title: say("points"), numeric: true },
      { title: say("wins"), numeric: true },
    ],
    rows: totals.map(({ rank, name, points, wins }) => ({ cells: [rank, name, points, wins].map(String) })),
  });
}
