// The game's page. It draws the server's state, and turns taps into lines.
//
// An element says what a tap on it does: data-send holds a line, data-open the name of
// a dialog, and data-do the name of one of the actions below.

import { Bridge } from "./bridge.js";
import { Connection } from "./connection.js";
import { handleCopying } from "./copy.js";
import { Dialog } from "./dialog.js";
import { dock, isPlaying, MAX_LENGTH, MIN_LENGTH } from "./dock.js";
import { find, html, update } from "./dom.js";
import { handleForms } from "./forms.js";
import { homeCards } from "./home.js";
import { handleKeys } from "./keys.js";
import { say } from "./language.js";
import { clearLobbyNotices, clearNotices, feed, fileEntries } from "./notices.js";
import { notePlace, wayBack } from "./place.js";
import { roomCards } from "./room.js";
import { recall, remember } from "./site.js";
import { overlay, scene } from "./stage.js";
import { isInRoom } from "./standings.js";
import { narrate } from "./voice.js";
import { card, linkStatus } from "./widgets.js";

/** @import { Entry, State } from "./types.js" */

/** A newcomer's first bridge is over in half a minute. */
const FIRST_LENGTH = 5;

let length = Number(recall("length")) || FIRST_LENGTH;
const bridge = new Bridge();
const connection = new Connection({ query: {}, opening: wayBack, onChange });
const dialog = new Dialog(connection);

/** @type {Record<string, (button: Element) => void>} */
const actions = {
  home: () => void send("/home"),
  language: () => void connection.send(document.documentElement.lang === "ko" ? "/lang en" : "/lang ko"),
  shorter: (button) => stepLength(button, -1),
  longer: (button) => stepLength(button, 1),
  close: () => dialog.close(),
  dismiss: clearNotices,
  reconnect: () => {
    connection.connect();
    onChange([]);
  },
};

bridge.show({ length, steps: [] });
handleKeys((line) => void send(line));
handleForms(send);
handleCopying();
document.addEventListener("click", onClick);
document.addEventListener("input", ({ target }) => previewLength(target));

/** @param {Entry[]} entries */
function onChange(entries) {
  const { state, status } = connection;
  document.body.dataset.link = status;
  update(find("#link"), linkStatus(connection));
  fileEntries(entries, state?.room?.code || (state?.room?.mode ?? ""));
  if (state && status === "open") {
    notePlace(state, connection);
    draw(state);
    narrate(state);
  }
}

/** @param {State} state */
function draw(state) {
  const layout = isPlaying(state) ? "playing" : state.prompt || "waiting";
  const layoutChanged = layout !== document.body.dataset.layout;
  const focused = document.activeElement;
  document.body.dataset.layout = layout;
  document.title = [state.title, say("gameName")].filter(Boolean).join(" · ");

  bridge.show(scene(state, length));
  update(find("#overlay"), overlay(state, feed.latest));
  update(find("#dock"), [dock(state, length)]);
  update(find("#cards"), cards(state));
  dialog.draw();

  if (layoutChanged && layout === "playing") {
    dialog.close(); // A round has started behind it.
    clearLobbyNotices();
  }
  if (layoutChanged) {
    scrollTo(0, 0);
  }
  // Focus goes to the question when its element has gone, and when the arrows are needed.
  if (!focused?.isConnected || (layoutChanged && (layout === "playing" || layout === "name"))) {
    const target = document.querySelector("#dock [data-focus]");
    if (target instanceof HTMLElement) {
      target.focus({ preventScroll: true });
    }
  }
}

/** @param {State} state */
function cards(state) {
  const message = feed.message && card(say("notice"), html("p.words", {}, feed.message));
  if (isInRoom(state)) {
    return [state.room.state === "waiting" && message, ...roomCards(state, feed)];
  }
  return state.prompt === "length" ? [message, ...homeCards(state)] : [];
}

/** @param {MouseEvent} event */
function onClick(event) {
  const element = event.target instanceof Element && event.target.closest("[data-send], [data-open], [data-do]");
  if (!element || element.getAttribute("aria-disabled")) {
    return;
  }
  event.preventDefault();
  const line = element.getAttribute("data-send");
  const name = element.getAttribute("data-open");
  if (line) {
    void send(line);
  } else if (name) {
    clearNotices();
    void dialog.open(name, element.getAttribute("data-subject") ?? "");
  } else {
    actions[element.getAttribute("data-do") ?? ""]?.(element);
  }
}

/**
 * Sends a line, shows its answer, and reports whether it was accepted.
 * @param {string} line
 */
async function send(line) {
  const isFromDialog = dialog.isOpen;
  clearNotices();
  const answer = await connection.send(line);
  if (!answer) {
    dialog.close(); // It would hide the banner that says why.
    return false;
  }
  const errors = answer.filter(({ kind }) => kind === "error");
  if (isFromDialog && dialog.isOpen && errors.length > 0) {
    dialog.fail(errors);
    return false;
  }
  if (isFromDialog) {
    dialog.close();
  }
  // A quick tap that arrives just after a fall or the last step is no mistake worth telling.
  const isTap = /^[UDR]$/.test(line);
  onChange(answer.filter(({ cause }) => !(isTap && cause === "answer")));
  return errors.length === 0;
}

/**
 * @param {Element} button beside a length field
 * @param {number} change
 */
function stepLength(button, change) {
  const field = button.parentElement?.querySelector("input");
  if (field) {
    const stepped = (Number(field.value) || length) + change;
    field.value = String(Math.max(MIN_LENGTH, Math.min(MAX_LENGTH, stepped)));
    previewLength(field);
  }
}

/**
 * Shows the bridge that the first prompt's field asks for.
 * @param {EventTarget | null} field
 */
function previewLength(field) {
  const typed = field instanceof HTMLInputElement && field.id === "length" ? Number(field.value) : 0;
  if (Number.isInteger(typed) && typed >= MIN_LENGTH && typed <= MAX_LENGTH) {
    length = typed;
    remember("length", String(length));
    bridge.show({ length, steps: [] });
  }
}
