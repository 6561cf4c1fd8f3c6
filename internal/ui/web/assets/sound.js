// Sounds made in the browser, and the button that mutes them.

import { html, icon, update } from "./dom.js";
import { say } from "./language.js";
import { recall, remember } from "./site.js";

/** @import { State } from "./types.js" */

/** Each note is its pitch in hertz, its start and its length in seconds. */
const SOUNDS = {
  step: [[880, 0, 0.09]],
  tick: [[587, 0, 0.12]],
  turn: [
    [659, 0, 0.1],
    [988, 0.1, 0.18],
  ],
  prize: [
    [988, 0.4, 0.1],
    [1319, 0.48, 0.3],
  ],
  win: [
    [523, 0, 0.15],
    [659, 0.12, 0.15],
    [784, 0.24, 0.15],
    [1047, 0.36, 0.5],
  ],
  shatter: [
    [140, 0.1, 0.2],
    [3136, 0.15, 0.2],
    [4435, 0.18, 0.25],
    [2489, 0.23, 0.3],
    [3729, 0.3, 0.3],
    [5274, 0.38, 0.2],
  ],
};
const VOLUME = 0.12;

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, string>} The choices made here, for a browser that stores nothing. */
const chosen = new Map();

// A browser allows sound only after a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    void audio.resume();
  });
}

/**
 * A class has its own setting, which starts off, so that thirty phones stay quiet.
 * @param {State} state
 */
function settingFor({ room }) {
  const isPupil = room?.led === true && room.you !== "" && !room.host;
  const key = isPupil ? "classSound" : "sound";
  const value = chosen.get(key) ?? recall(key, "localStorage");
  return { key, isOn: value ? value === "on" : !isPupil };
}

/**
 * @param {Sound} sound
 * @param {State} state
 */
export function playSound(sound, state) {
  if (audio?.state !== "running" || !settingFor(state).isOn) {
    return;
  }
  for (const [frequency = 0, start = 0, length = 0] of SOUNDS[sound]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const envelope = new GainNode(audio);
    envelope.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** @param {State} state */
export function soundButton(state) {
  const { key, isOn } = settingFor(state);
  /** @param {Event} event */
  const onclick = ({ currentTarget }) => {
    chosen.set(key, isOn ? "off" : "on");
    remember(key, isOn ? "off" : "on", "localStorage");
    if (currentTarget instanceof Element && currentTarget.parentElement) {
      update(currentTarget.parentElement, [...soundButton(state).childNodes]);
    }
  };
  const attributes = { "aria-label": say("sound"), "aria-pressed": String(isOn), onclick };
  return html("span", {}, html("button.quiet", attributes, icon(isOn ? "sound" : "silent")));
}
