// What the stage shows of a state: the bridge's scene, and the text over it.

import { html } from "./dom.js";
import { clockTime, say } from "./language.js";
import { markedName } from "./standings.js";
import { ageOf, isInRoom, offersOf } from "./state.js";
import { survivalOverlay } from "./survival.js";
import { chip } from "./widgets.js";

/** @import { Scene } from "./bridge.js" */
/** @import { RoomState, Side, State, Step } from "./types.js" */

/** More name tags than this would hide each other. */
const MAX_RIVALS = 3;
/** How often a running clock is drawn. */
export const TICK_MS = 200;

/**
 * @param {State} state
 * @param {number} length of the bridge to show before there is a game
 * @returns {Scene}
 */
export function scene(state, length) {
  const { game, room, path, standings, progress } = state;
  const base = { length: game?.length ?? room?.length ?? length, mayMove: offersOf(state, "Step").length > 0 };
  if (isInRoom(state) && room?.mode === "survival") {
    return { ...base, length: room.length, steps: stepsOf(path), crowd: crowdOf(state) };
  }
  // Those who have no game of their own watch the leader's.
  const leader = !game && path ? standings?.[0] : undefined;
  const others = room?.team
    ? []
    : (standings ?? []).filter((player) => player.place !== progress?.place && player !== leader);
  const rivals = others
    .slice(0, MAX_RIVALS)
    .map((player) => ({ name: markedName(player), position: (player.position ?? 0) + (player.success ? 1 : 0) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return {
    ...base,
    steps: game?.steps ?? stepsOf(path),
    name: leader && markedName(leader),
    restarts: room?.team === true && room.state === "playing",
    rivals,
    hasNoWalker: !game && !leader && rivals.length > 0,
  };
}

/**
 * @param {State["path"]} path
 * @returns {Step[]}
 */
function stepsOf(path) {
  const sides = /** @type {Side[]} */ ([...(path?.sides ?? "")]);
  return sides.map((input, index) => ({ input, held: !(path?.fell && index === sides.length - 1) }));
}

/** @param {RoomState} state */
function crowdOf({ room, progress, seats, standings, beat, reveal }) {
  const isWaiting = room.state === "waiting";
  const known = isWaiting ? seats : standings.filter(({ lives }) => lives !== 0);
  return {
    ids: known.map(({ id = 0 }) => id),
    count: isWaiting ? progress.seats : (beat?.alive ?? known.length),
    own: room.your_id,
    pushed: beat?.pushed.id,
    reveal,
    isAcross: room.state === "finished",
  };
}

/**
 * Whether the overlay has a clock that runs between messages.
 * @param {State} state
 */
export function isTicking({ clock, round_clock, beat }) {
  return (clock ?? round_clock ?? beat) !== null;
}

/** @param {State} state */
export function overlay(state) {
  const { prompt, title, game, room, progress } = state;
  if (prompt === "length") {
    return [html("div.hero", {}, html("p.title", {}, say("gameName")), html("p", {}, say("tagline")))];
  }
  const countdown =
    room?.state === "waiting" &&
    progress &&
    progress.starts_in > 0 &&
    html("p.countdown", { "aria-hidden": "true" }, progress.starts_in);
  if (isInRoom(state) && room?.mode === "survival" && room.state !== "waiting") {
    return survivalOverlay(state);
  }
  const field = state.clock === null ? "round_clock" : "clock";
  const millis = room?.led ? null : state[field];
  const isRacing = room && !room.team && !room.led && progress?.playing && progress.place > 0;
  const chips = html(
    "div.chips",
    {},
    title && !(room && game) && html("span.chip.heading", {}, title),
    room?.locked && html("span.chip", {}, say("locked")),
    game && chip(say("attempts"), game.attempts),
    game && chip(say("slips"), game.slips),
    millis !== null && chip(say("time"), html("span", { role: "timer" }, clockTime(millis + ageOf(state, field)))),
    isRacing && chip(say("rank"), `${progress.place}/${progress.entrants}`),
  );
  return [countdown, chips];
}
