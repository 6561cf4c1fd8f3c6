// Survival's text over the bridge: the beat's timer and count, and the reveal.

import { html } from "./dom.js";
import { say } from "./language.js";
import { hearts } from "./standings.js";
import { ageOf, ownStanding } from "./state.js";
import { chip } from "./widgets.js";

/** @import { Beat, Jumpers, Reveal, RoomState, State } from "./types.js" */

const BEAT_MS = 6000;
/** More names than this cannot be read before the next reveal. */
const MAX_NAMES = 3;

/**
 * The line above a player's buttons. In the first beat it teaches the game.
 * @param {State} state
 * @param {Beat} beat
 */
export function beatHint({ room }, { choice, column, prize, pushed }) {
  if (choice) {
    return say(`chose.${choice}`);
  }
  if (column === 1) {
    return say("survivalLesson", { Prize: prize });
  }
  return pushed.id === room?.your_id ? say("youArePushed") : say("survivalAsk", { Prize: prize });
}

/** @param {RoomState} state */
export function survivalOverlay(state) {
  const { beat, reveal, room } = state;
  const own = ownStanding(state);
  return [
    html(
      "div.chips",
      {},
      beat && html("span.chip", {}, say("column", { Column: beat.column, Length: room.length })),
      own && html("span.chip", {}, hearts(own.lives ?? 0)),
      own && chip(say("prize"), own.prize),
      own && reveal && chip(say("rank"), `${own.rank ?? own.place}/${state.progress.entrants}`),
    ),
    reveal && revealBanner(reveal, room.your_id),
    beat && beatBar(beat, Math.max(0, beat.left - ageOf(state, "beat")), room.your_id),
  ];
}

/**
 * @param {Beat} beat
 * @param {number} left in milliseconds
 * @param {number} ownID
 */
function beatBar({ column, chosen, alive, pushed }, left, ownID) {
  return html(
    "div.beat",
    { "data-key": column, class: left < BEAT_MS / 3 && "ending", style: `--left: ${Math.min(1, left / BEAT_MS)}` },
    html("b", { role: "timer" }, Math.ceil(left / 1000)),
    html(
      "p",
      {},
      html("strong", {}, say("chosen", { Chosen: chosen, Count: alive })),
      pushed.id === ownID ? say("youArePushed") : say("wouldBePushed", { Name: pushed.name }),
    ),
  );
}

/**
 * @param {Reveal} reveal
 * @param {number} ownID
 */
function revealBanner({ column, winners, fallen, share, pushed }, ownID) {
  /**
   * @param {Jumpers} jumpers
   * @param {string} classes
   * @param {string} badge
   */
  const line = ({ count, named }, classes, badge) => {
    const isOwn = named.some(({ id }) => id === ownID);
    const shown = [...named].sort((a, b) => Number(b.id === ownID) - Number(a.id === ownID)).slice(0, MAX_NAMES);
    const names = shown.map(({ name, lives }) => (lives > 0 ? name : say("nameOut", { Name: name }))).join(", ");
    const rest = count > shown.length && html("small", {}, say("more", { Count: count - shown.length }));
    return (
      count > 0 && html(`p${classes}`, { class: isOwn && "own" }, html("b", {}, badge), html("span", {}, names), rest)
    );
  };
  return html(
    "div.reveal",
    { "data-key": column, "aria-hidden": "true" },
    pushed && html("p", {}, html("span", {}, say("pushed"))),
    line(winners, ".won", `+${share}`),
    line(fallen, ".fell", say("fell")),
  );
}
