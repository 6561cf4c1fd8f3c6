// The way back to this tab's game or seat, which is all that the page keeps over a reload.

import { linkedCode, recall, remember, root } from "./site.js";

/** @import { Action, State } from "./types.js" */

const query = new URLSearchParams(location.search);
/** @type {Action | null} */
const stored = JSON.parse(recall("back") || "null");

/** The way back to the room of this page's address, if this tab was in it. */
export const seatInLinkedRoom = linkedCode && stored?.code?.startsWith(linkedCode) ? stored : null;

let back = firstAction();

/** The action that a new socket starts with. */
export function wayBack() {
  return back;
}

/**
 * Notes where the session is. The address follows, so that it can be sent to a friend.
 * @param {State} state
 */
export function notePlace({ back_action, room, prompt, notices, player, lang }) {
  back = back_action;
  remember("back", JSON.stringify(back));
  if (prompt === "name" || notices.some(({ kind }) => kind === "deadend")) {
    return; // While joining a room, keep its link in the address.
  }
  const path = room?.code && !room.public ? `${root}r/${room.code}` : root;
  // The server remembers a player's language, but not a guest's.
  const keepsLanguage = query.has("lang") || (player.guest && lang !== document.body.dataset.lang);
  const address = keepsLanguage ? `${path}?lang=${lang}` : path;
  if (location.href !== location.origin + address) {
    history.replaceState(null, "", address);
  }
}

/** @returns {Action | null} */
function firstAction() {
  const [arrival] = performance.getEntriesByType("navigation");
  const isFresh = arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate" && !query.has("back");
  if (linkedCode) {
    // A link opened afresh may be the next pupil on a shared device. A guest has only their PIN to go by.
    const returns = seatInLinkedRoom && (!isFresh || seatInLinkedRoom.pin);
    return returns ? seatInLinkedRoom : { type: "JoinRoom", code: linkedCode, ask_who: true };
  }
  if (query.has("ghost")) {
    return { type: "RaceGhosts", id: query.get("ghost") ?? "" };
  }
  // A link to the first screen leads there. A reload or the Back button returns to the game.
  return isFresh ? null : stored;
}
