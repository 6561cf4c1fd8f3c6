// The projector's page. It watches a room, and shows how to join, the round, and then its result.

import { announce } from "./announce.js";
import { Bridge } from "./bridge.js";
import { chart } from "./chart.js";
import { Connection } from "./connection.js";
import { find, html, update } from "./dom.js";
import { say } from "./language.js";
import { linkedCode } from "./site.js";
import { soundButton } from "./sound.js";
import { isTicking, overlay, scene, TICK_MS } from "./stage.js";
import { champions, lanes, podium, totalsTable, turnWords } from "./standings.js";
import { isInRoom } from "./state.js";
import { map } from "./widgets.js";

/** @import { Entry, RoomState, Standing } from "./types.js" */

/** As many rows as can be read from the back of a hall. */
const MAX_ROWS = 8;
const MAX_TOTALS = 5;
/** The latest to join are named, so that each sees that they are in. */
const MAX_NAMES = 24;
/** How often a refused projector retries, since nobody is at its keyboard after an unlock. */
const ASK_AGAIN_MS = 10_000;

const watch = { type: "JoinRoom", code: linkedCode, watch: true };
const bridge = new Bridge();
const connection = new Connection({ query: { projector: "1" }, opening: () => watch, onChange });
let refusal = "";
let wasLetIn = false;

find("#fullscreen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
find("#fullscreen").toggleAttribute("hidden", !document.fullscreenEnabled);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
setInterval(
  () => connection.state && isTicking(connection.state) && update(find("#overlay"), overlay(connection.state)),
  TICK_MS,
);
setInterval(() => !wasLetIn && connection.send(watch), ASK_AGAIN_MS);

/** A browser drops the lock when the tab is hidden. Without https or the API, the screen keeps its own timeout. */
function keepAwake() {
  if (!document.hidden) {
    navigator.wakeLock?.request("screen").catch(() => {});
  }
}

/** @param {Entry[]} news */
function onChange(news) {
  const { state } = connection;
  refusal = news.at(-1)?.plain ?? refusal;
  document.body.dataset.link = connection.status;
  update(find("#link"), [connection.banner()]);
  if (!state) {
    return;
  }
  if (!isInRoom(state)) {
    document.body.dataset.layout = "closed";
    update(find("#headline"), [
      state.notices.find(({ kind }) => kind === "deadend" || kind === "kicked")?.text ?? refusal,
    ]);
    update(find("#wall"), []);
    return;
  }
  wasLetIn = true;
  const { room, progress, qr } = state;
  const plan = say("roomLine", { Mode: room.mode_title, Count: room.length });
  const code = html(
    "p.code",
    { translate: "no" },
    html("small", {}, room.locked ? say("lockedOut") : say("scanOrType")),
    room.code,
  );
  document.body.dataset.layout = layoutOf(state);
  document.body.dataset.mode = room.mode;
  update(find("#room"), [plan, room.locked && ` · ${say("locked")}`]);
  update(find("#tools"), [soundButton(state)]);
  update(find("#entrance"), [qr && html("img.qr", { src: qr, alt: say("qr") }), code]);
  update(find("#address"), [room.link]);
  update(find("#headline"), [headline(state)]);
  update(find("#wall"), wall(state));
  update(find("#overlay"), overlay(state));
  update(find("#countdown"), [
    room.state === "waiting" && progress.starts_in > 0 && html("p.countdown", {}, progress.starts_in),
  ]);
  bridge.show(scene(state, room.length));
  announce(state);
}

/** @param {RoomState} state */
function layoutOf({ room, champions }) {
  if (champions?.length) {
    return "result";
  }
  if (room.state === "waiting") {
    return "waiting";
  }
  if (room.team) {
    return "team";
  }
  // Survival stays on the bridge at its end, where the last reveal is still playing.
  return room.mode === "survival" || (room.state === "playing" && !room.led) ? "bridge" : "result";
}

/** @param {RoomState} state */
function headline({ room, progress, game, standings, beat, champions }) {
  if (champions?.length) {
    return say("finale");
  }
  if (room.state === "waiting") {
    return say("joined", { Count: progress.seats });
  }
  if (beat) {
    const column = say("column", { Column: beat.column, Length: room.length });
    return beat.column === 1
      ? say("survivalLesson", { Prize: beat.prize })
      : `${column}\n${say("survivalAsk", { Prize: beat.prize })}`;
  }
  if (room.team && room.state === "playing") {
    return turnWords(progress);
  }
  if (room.team && game?.success) {
    return say("teamCrossed", { Count: game.attempts });
  }
  const counts = {
    Round: room.round,
    Count: standings.filter(({ success }) => success).length,
    Players: progress.entrants,
  };
  return say(room.state === "playing" ? "roundAcross" : "roundEnded", counts);
}

/** @param {RoomState} state */
function wall(state) {
  const { room, seats, standings, totals, game } = state;
  const scores =
    totals.length > 0 && html("section", {}, html("h2", {}, say("scores")), totalsTable(totals.slice(0, MAX_TOTALS)));
  if (state.champions?.length) {
    return [champions(state.champions), scores];
  }
  if (room.state === "waiting") {
    const names = seats.slice(-MAX_NAMES).map(({ name }) => html("li.chip", { translate: "no" }, name));
    return [html("div.stack", {}, html("p", {}, room.about), html("ul.seats", {}, ...names.reverse()))];
  }
  if (room.team) {
    return [game && map(game)];
  }
  const leaders = lanes(standings.slice(0, MAX_ROWS), state);
  if (layoutOf(state) === "bridge") {
    return [leaders];
  }
  if (room.state === "playing") {
    return [leaders, standings.length > MAX_ROWS && piles(standings, room.length)];
  }
  return room.led && state.chart ? [chart(state.chart)] : [podium(standings) || leaders, scores];
}

/**
 * Everyone as a dot, piled on the column where they stand.
 * @param {Standing[]} players
 * @param {number} length
 */
function piles(players, length) {
  const counts = Array.from(
    { length: length + 1 },
    (_, column) => players.filter(({ position = 0 }) => position === column).length,
  );
  const each = counts.map((count, column) => {
    const dots = Array.from({ length: count }, () => html("i"));
    return html("div.pile", {}, html("b", {}, count > 0 && count), html("div", {}, ...dots), html("span", {}, column));
  });
  // The dots are as large as the tallest pile allows. Its size is rounded up, so that they seldom change.
  const tallest = 10 * Math.ceil(Math.max(...counts) / 10);
  const style = `--dot: ${Math.sqrt(1 / (each.length * tallest))}; --piles: ${each.length}`;
  return html("div.piles", { role: "img", "aria-label": say("crowd"), style }, ...each);
}
