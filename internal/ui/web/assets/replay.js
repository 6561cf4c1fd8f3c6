// Plays a finished game back at its own pace.

import { Bridge } from "./bridge.js";
import { find, html, icon, update } from "./dom.js";
import { say, stopwatch } from "./language.js";
import { chip, map } from "./widgets.js";

/** @import { Replay, Step } from "./types.js" */

/** Longer pauses between moves are cut to this. */
const LONGEST_PAUSE_MS = 3000;

/** @type {Replay} */
const replay = JSON.parse(find("main").dataset.replay ?? "");
const bridge = new Bridge();
const slider = /** @type {HTMLInputElement} */ (find("#moment"));
const button = find("#pause");
let timer = 0;

slider.max = String(replay.moves.length);
slider.addEventListener("input", () => show(slider.valueAsNumber, false));
button.addEventListener("click", () => show(slider.valueAsNumber % Math.max(1, replay.moves.length), !timer));

const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
show(isStill ? replay.moves.length : 0, !isStill);

/**
 * Shows the game after some of its moves.
 * @param {number} count
 * @param {boolean} playing
 */
function show(count, playing) {
  const played = replay.moves.slice(0, count);
  const millis = played.at(-1)?.millis ?? 0;
  const attempt = played.slice(played.map(({ input }) => input).lastIndexOf("R") + 1);
  /** @type {Step[]} */
  const steps = attempt.flatMap(({ input, held }) => (input === "U" || input === "D" ? { input, held } : []));
  const attempts = 1 + played.filter(({ input }) => input === "R").length;

  clearTimeout(timer);
  timer = 0;
  const next = replay.moves[count];
  if (playing && next) {
    timer = setTimeout(() => show(count + 1, true), Math.min(LONGEST_PAUSE_MS, next.millis - millis));
  }

  bridge.show({ length: replay.length, steps });
  slider.valueAsNumber = count;
  slider.setAttribute("aria-valuetext", stopwatch(millis));
  button.setAttribute("aria-label", say(timer ? "pause" : "play"));
  update(button, [icon(timer ? "pause" : "play")]);
  update(find("#map"), [map({ length: replay.length, steps })]);
  update(find("#overlay"), [
    html("div.chips", {}, chip(say("attempts"), attempts), chip(say("time"), stopwatch(millis))),
  ]);
}
