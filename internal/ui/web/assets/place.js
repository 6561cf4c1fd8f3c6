// The way back to this tab's game or seat, after a lost link or a reload.

import { linkedCode, recall, remember, root } from "./site.js";

/** @import { Connection } from "./connection.js" */
/** @import { State } from "./types.js" */

let line = firstLine();
/** A host with no cookie is known only by this code. */
let hostCode = recall("hostCode");
let hostCodeAskedFor = "";

/** The line that a new socket starts with, or "". */
export function wayBack() {
  const [command, code] = line.split(" ");
  return command === "/join" && code && hostCode.startsWith(code) ? `/join ${hostCode}` : line;
}

/**
 * Notes where the session is. The address follows, so that it can be sent to a friend.
 * @param {State} state
 * @param {Connection} connection
 */
export function notePlace({ back, room, prompt, player }, connection) {
  if (prompt === "name") {
    return; // The line that led to this question also leads back to it.
  }
  line = back;
  remember("back", back);
  const path = room?.code && !room.public ? `${root}r/${room.code}` : root;
  if (location.pathname + location.search !== path) {
    history.replaceState(null, "", path);
  }
  if (room?.host && player.guest && hostCodeAskedFor !== room.code) {
    hostCodeAskedFor = room.code;
    void keepHostCode(connection);
  }
}

/** @param {Connection} connection */
async function keepHostCode(connection) {
  const answer = await connection.send("/room --json");
  const report = answer?.find(({ kind }) => kind === "report");
  if (report) {
    hostCode = JSON.parse(report.text).host_code ?? "";
    remember("hostCode", hostCode);
  }
}

function firstLine() {
  const back = recall("back");
  const query = new URLSearchParams(location.search);
  if (linkedCode) {
    return back.includes(linkedCode) ? back : `/join ${linkedCode}`;
  }
  if (query.has("ghost")) {
    return `/ghost ${query.get("ghost")}`;
  }
  // A link to the first screen leads there. A reload or the Back button returns to the game.
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate" ? "" : back;
}
