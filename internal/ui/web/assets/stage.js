// What the stage shows of a state: the bridge's scene, and the words that lie over it.

import { clockChip } from "./clock.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { markedName } from "./standings.js";

/** @import { Scene } from "./bridge.js" */
/** @import { State } from "./types.js" */

/** More name tags than this would hide each other. */
const MAX_RIVALS = 3;

/**
 * @param {State} state
 * @param {number} length of the bridge to show before there is a game
 * @returns {Scene}
 */
export function scene({ game, room, standings, prompt }, length) {
  const others = room?.team ? [] : (standings ?? []).filter((player) => player.ghost || player.name !== room?.you);
  const rivals = others
    .slice(0, MAX_RIVALS)
    .map((player) => ({ name: markedName(player), position: (player.position ?? 0) + (player.success ? 1 : 0) }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return {
    length: game?.length ?? room?.length ?? length,
    steps: game?.steps ?? [],
    mayMove: prompt === "move",
    restarts: room?.team === true && room.state === "playing",
    rivals,
    onlyWatches: Boolean(room && !room.team && !game && (room.teacher || !room.you) && rivals.length > 0),
  };
}

/**
 * @param {State} state
 * @param {string} latest the room's last line of news or chat
 */
export function overlay({ prompt, title, game, clock, room, progress }, latest) {
  const time = clockChip(clock);
  if (prompt === "length") {
    return [html("div.hero", {}, html("p.title", {}, say("gameName")), html("p", {}, say("tagline")))];
  }
  const isRacing = room && !room.team && !room.led && progress?.playing;
  return [
    html(
      "div.figures",
      {},
      title && html("span.chip.heading", {}, title),
      room?.locked && html("span.chip", {}, say("locked")),
      game && html("span.chip", {}, say("attempts"), html("b", {}, game.attempts)),
      game && html("span.chip", {}, say("slips"), html("b", {}, game.slips)),
      time,
      isRacing &&
        progress.place > 0 &&
        html("span.chip", {}, say("rank"), html("b", {}, `${progress.place}/${progress.entrants}`)),
    ),
    countdown(progress?.starts_in ?? 0),
    latest && html("p.ticker", { "data-key": latest, "aria-hidden": "true" }, latest),
  ];
}

/** @param {number} seconds */
export function countdown(seconds) {
  return seconds > 0 && html("p.countdown", { "data-key": seconds, "aria-hidden": "true" }, seconds);
}
