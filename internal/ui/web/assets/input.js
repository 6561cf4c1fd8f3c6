// The keyboard's shortcuts, and the guard against double taps.

import { send, take } from "./offers.js";
import { isPlaying, offersOf } from "./state.js";

/** @import { Connection } from "./connection.js" */
/** @import { Side, State } from "./types.js" */

/** Two taps this close in time and place count as one, even if the first changed the button. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 40;

/** @type {Record<string, Side>} */
const SIDES = { ArrowUp: "U", U: "U", ArrowDown: "D", D: "D" };
/** @type {Record<string, string>} */
const ACTION_TYPES = { R: "Retry", Enter: "Retry", " ": "Retry", ArrowRight: "Retry", Q: "GiveUp", W: "Wait" };

/** Drops the second tap of a double tap, unless both are on controls marked data-repeats. */
export function guardDoubleTaps() {
  let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0, repeats: false };
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const { target, timeStamp: time, clientX: x, clientY: y, detail } = event;
    // A key makes a click with no detail.
    if (detail === 0 || !(target instanceof Element)) {
      return;
    }
    // A label passes its click on to its field.
    const repeats = target.closest("[data-repeats], label, input") !== null;
    const isDouble = time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (isDouble && !(repeats && last.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { time, x, y, repeats };
    }
  };
  addEventListener("click", guard, { capture: true });
}

/** @param {Connection} connection */
export function handleKeys(connection) {
  document.addEventListener("keydown", (event) => {
    const { state } = connection;
    if (!state || !isShortcut(event)) {
      return;
    }
    const act = isPlaying(state) ? move(keyOf(event), state, connection.isBusy) : choose(event.key, state);
    if (act) {
      event.preventDefault();
      // A key that is held down acts once.
      if (!event.repeat) {
        act();
      }
    }
  });
  submitAfterComposition();
}

/**
 * Whether a key is the page's, and not the browser's or the focused control's.
 * @param {KeyboardEvent} event
 */
function isShortcut({ target, key, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey || !(target instanceof Element)) {
    return false;
  }
  // The chat field keeps the focus when a round starts. The arrows type nothing, so they still step.
  if (target.id === "say") {
    return key === "ArrowUp" || key === "ArrowDown";
  }
  const presses = key === "Enter" || key === " ";
  return !target.closest(presses ? "dialog, input, a, button, summary" : "dialog, input, .chat, .table, .long");
}

/**
 * Returns a key's name, or its capital letter. With Korean input on, that is the one printed on it.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : (code.match(/^Key(.)$/)?.[1] ?? key);
}

/**
 * @param {string} key
 * @param {State} state
 * @param {boolean} isBusy
 */
function move(key, state, isBusy) {
  const side = SIDES[key];
  const type = ACTION_TYPES[key];
  if (side) {
    // A step may be typed before the answer to a retry has come.
    return () => (isBusy || offersOf(state, "Step").length > 0) && send({ type: "Step", side });
  }
  const [offer] = offersOf(state, type ?? "");
  return type ? () => offer && take(offer) : null;
}

/**
 * @param {string} key
 * @param {State} state
 */
function choose(key, { offers }) {
  const length = document.querySelector("input#length");
  if (length instanceof HTMLInputElement && /^\d$/.test(key)) {
    // The digit goes into the field, as on the console.
    length.focus();
    length.select();
    return null;
  }
  if (key !== "Enter") {
    return null;
  }
  const offer = offers.find((each) => each.default);
  return length instanceof HTMLInputElement ? () => submit(length) : offer && (() => take(offer));
}

/** @param {HTMLInputElement} field */
function submit(field) {
  const button = field.form?.querySelector("button:not([type])");
  if (button instanceof HTMLElement) {
    button.click();
  }
}

/**
 * Enter in the middle of a Korean syllable ends the syllable. Some systems then repeat
 * the key and others do not, so the form is submitted here, and a repeat finds it empty.
 */
function submitAfterComposition() {
  let entered = false;
  document.addEventListener("keydown", (event) => {
    entered = event.isComposing && (event.key === "Enter" || event.code.endsWith("Enter"));
    if (entered) {
      event.preventDefault();
    }
  });
  document.addEventListener("compositionend", ({ target, data }) => {
    // Japanese and Chinese input use Enter only to pick a word.
    if (entered && /\p{Script=Hangul}/u.test(data) && target instanceof HTMLInputElement) {
      setTimeout(() => submit(target));
    }
    entered = false;
  });
}
