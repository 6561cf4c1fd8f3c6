// The running time of a game against the clock. The server says it with each move, and it runs on here.

import { html } from "./dom.js";
import { say, stopwatch } from "./language.js";

const TICK_MS = 200;

/** @type {number | null} */
let told = null;
let startedAt = 0;
let ticker = 0;

/** @param {number | null} millis the state's clock */
export function clockChip(millis) {
  if (millis !== told) {
    told = millis;
    startedAt = Date.now() - (millis ?? 0);
    clearInterval(ticker);
    ticker = millis === null ? 0 : setInterval(tick, TICK_MS);
  }
  return millis !== null && html("span.chip", {}, say("time"), html("b", { role: "timer" }, wholeSeconds()));
}

function tick() {
  const timer = document.querySelector("[role=timer]");
  const time = wholeSeconds();
  if (timer && timer.textContent !== time) {
    timer.textContent = time;
  }
}

/** Tenths would draw the eye from the bridge. */
function wholeSeconds() {
  return stopwatch(Math.max(0, Date.now() - startedAt)).replace(/\.\d$/, "");
}
