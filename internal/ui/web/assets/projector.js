// The page for the wall. It watches a room, and shows the way in, the round, and then its result.

import { Bridge } from "./bridge.js";
import { chart } from "./chart.js";
import { Connection } from "./connection.js";
import { roomStatus } from "./dock.js";
import { find, html, update } from "./dom.js";
import { say } from "./language.js";
import { linkedCode } from "./site.js";
import { countdown, scene } from "./stage.js";
import { isInRoom, lanes, podium, totalsTable } from "./standings.js";
import { linkStatus, map, withoutBullet } from "./widgets.js";

/** @import { Entry, RoomState, Standing } from "./types.js" */

/** As many rows as can be read from the back of a hall. The others are dots. */
const MAX_ROWS = 8;
const MAX_TOTALS = 5;
/** The latest to join are named, so that each sees that they are in. */
const MAX_NAMES = 24;

/** Why the room cannot be watched, if the server has said. */
let refusal = "";
const bridge = new Bridge();
const connection = new Connection({
  query: { projector: "1" },
  opening: () => `/watch ${linkedCode}`,
  onChange,
});

document.addEventListener("click", ({ target }) => {
  const action = target instanceof Element && target.closest("[data-do]")?.getAttribute("data-do");
  if (action === "reconnect") {
    connection.connect();
  } else if (action === "fullscreen") {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  }
});

/** @param {Entry[]} entries */
function onChange(entries) {
  const state = connection.state;
  refusal = entries.findLast(({ kind }) => kind === "error" || kind === "news")?.text ?? refusal;
  update(find("#link"), linkStatus(connection));
  if (!state) {
    return;
  }
  if (!isInRoom(state)) {
    document.body.dataset.layout = "closed";
    update(find("#headline"), [withoutBullet(refusal)]);
    update(find("#wall"), []);
    return;
  }
  const { room, progress } = state;
  const showsBridge = room.team && room.state !== "waiting";
  document.body.dataset.layout = showsBridge ? "team" : room.state;
  update(find("#room"), [say("roomLine", room.mode_title, room.length), room.locked && ` · ${say("locked")}`]);
  update(find("#headline"), [headline(state)]);
  update(find("#wall"), wall(state));
  update(find("#countdown"), [countdown(progress.starts_in)]);
  bridge.show(scene(state, room.length));
}

/** @param {RoomState} state */
function headline(state) {
  const { room, progress, game, standings } = state;
  if (room.state === "waiting") {
    return say("joined", progress.seats);
  }
  if (room.team && room.state === "playing") {
    return roomStatus(state);
  }
  if (room.team && game?.success) {
    return say("teamCrossed", game.attempts);
  }
  const across = (standings ?? []).filter((player) => player.success).length;
  return say(room.state === "playing" ? "roundAcross" : "roundEnded", room.round, across, progress.entrants);
}

/** @param {RoomState} state */
function wall({ room, seats, standings, totals, game, chart: histogram }) {
  const players = standings ?? [];
  if (room.state === "waiting") {
    const names = (seats ?? []).slice(-MAX_NAMES).reverse();
    return [html("ul.seats", {}, ...names.map(({ name }) => html("li.chip", {}, name)))];
  }
  if (room.team) {
    return [game && map(game)];
  }
  const leaders = lanes(players.slice(0, MAX_ROWS), room);
  if (room.state === "playing") {
    return [leaders, players.length > MAX_ROWS && crowd(players, room.length)];
  }
  if (room.led && histogram) {
    return [chart(histogram)];
  }
  const scores = html("section", {}, html("h2", {}, say("scores")), totalsTable((totals ?? []).slice(0, MAX_TOTALS)));
  return [podium(players) || leaders, Boolean(totals?.length) && scores];
}

/**
 * Everyone as a dot, piled on the column where they stand.
 * @param {Standing[]} players
 * @param {number} length
 */
function crowd(players, length) {
  const counts = Array.from(
    { length: length + 1 },
    (_, column) => players.filter(({ position = 0 }) => position === column).length,
  );
  const piles = counts.map((count, column) => {
    const dots = Array.from({ length: count }, () => html("i"));
    return html("div.pile", {}, html("b", {}, count > 0 && count), html("div", {}, ...dots), html("span", {}, column));
  });
  // The dots are as large as the tallest pile allows. Its size is rounded up, so that they seldom change.
  const tallest = 10 * Math.ceil(Math.max(...counts) / 10);
  const style = `--dot: ${Math.sqrt(1 / (piles.length * tallest))}; --piles: ${piles.length}`;
  return html("div.crowd", { role: "img", "aria-label": say("crowd"), style }, ...piles);
}
