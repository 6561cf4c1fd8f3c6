// Questions about a state that several views ask.

import { root } from "./site.js";

/** @import { RoomState, Standing, State } from "./types.js" */

/**
 * @param {State} state
 * @returns {state is RoomState}
 */
export function isInRoom(state) {
  return state.room !== null;
}

/**
 * Whether the buttons that step are up. In a relay and in survival they stay between moves.
 * @param {State} state
 */
export function isPlaying({ prompt, progress }) {
  return prompt === "move" || prompt === "retry" || progress?.playing === true;
}

/**
 * Why the room of this page's address cannot be entered, if it cannot.
 * @param {State} state
 */
export function deadEnd({ prompt, notices }) {
  return prompt === "length" && location.pathname !== root ? notices.find(({ kind }) => kind === "deadend") : undefined;
}

/**
 * The offers whose action has one of some types.
 * @param {State} state
 * @param {...string} types
 */
export function offersOf({ offers, menu }, ...types) {
  return [...offers, ...menu].filter(({ action }) => types.includes(action.type));
}

/**
 * @param {State} state
 * @returns {Standing | undefined}
 */
export function ownStanding({ standings, progress }) {
  return standings?.find(({ place }) => place === progress?.place);
}

/**
 * The milliseconds since a field arrived, by which its times are out of date.
 * @param {State} state
 * @param {keyof State} field
 */
export function ageOf({ arrived }, field) {
  return Date.now() - (arrived[field] ?? 0);
}
