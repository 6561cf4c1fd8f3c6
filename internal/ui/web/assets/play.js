// The game's page. It draws the server's state, and sends the actions that the state offers.

import { announce, speak } from "./announce.js";
import { Bridge } from "./bridge.js";
import { Connection } from "./connection.js";
import { handleCopying } from "./copy.js";
import { closeDialog, drawDialog } from "./dialog.js";
import { dock } from "./dock.js";
import { find, html, update } from "./dom.js";
import { homeCards } from "./home.js";
import { guardDoubleTaps, handleKeys } from "./input.js";
import { say } from "./language.js";
import { headerTools } from "./menu.js";
import { calmNotices, urgentNotices } from "./notices.js";
import { send, sendOver, take } from "./offers.js";
import { notePlace, wayBack } from "./place.js";
import { roomCards } from "./room.js";
import { recall, remember } from "./site.js";
import { isTicking, overlay, scene, TICK_MS } from "./stage.js";
import { deadEnd, isInRoom, isPlaying, offersOf } from "./state.js";
import { clearToast, showToast } from "./toast.js";
import { MAX_LENGTH, MIN_LENGTH } from "./widgets.js";

/** @import { Entry, State } from "./types.js" */

/** A newcomer's first bridge is over in half a minute. */
const FIRST_LENGTH = 5;
/** The first screen counts down to the next daily in minutes. */
const HOME_TICK_MS = 15_000;

let length = Number(recall("length")) || FIRST_LENGTH;
const bridge = new Bridge((side) => send({ type: "Step", side }));
const connection = new Connection({ opening: wayBack, onChange });

bridge.show({ length, steps: [] });
sendOver(connection);
guardDoubleTaps();
handleKeys(connection);
handleCopying();
find("#dock").addEventListener("input", ({ target }) => previewLength(target));
for (const link of document.querySelectorAll("[data-home]")) {
  link.addEventListener("click", goHome);
}
setInterval(
  () => connection.state && isTicking(connection.state) && update(find("#overlay"), overlay(connection.state)),
  TICK_MS,
);
setInterval(() => connection.state?.home && draw(connection.state), HOME_TICK_MS);

/** @param {Entry[]} news */
function onChange(news) {
  const { state, status } = connection;
  document.body.dataset.link = status;
  update(find("#link"), [connection.banner()]);
  if (state && status === "open") {
    notePlace(state);
    draw(state);
    announce(state);
    if (state.room) {
      showTicker(news, state);
    }
    showToast(news.filter(({ kind }) => kind !== "news" || !state.room));
  }
}

/**
 * A room has news and chat all the time, so the latest passes at the foot of the stage.
 * @param {Entry[]} news
 * @param {State} state
 */
function showTicker(news, state) {
  for (const { kind, plain = "" } of news) {
    if (kind === "news" || kind === "chat" || kind === "withdrawal") {
      find("#ticker").replaceChildren(html("p", {}, plain));
      // While a player moves, a screen reader is busy announcing their steps.
      speak(kind === "news" && isPlaying(state) ? "" : plain);
    }
  }
}

/** @param {State} state */
function draw(state) {
  const layout = layoutOf(state);
  const isNewLayout = layout !== document.body.dataset.layout;
  const focused = document.activeElement;
  document.body.dataset.layout = layout;
  document.body.dataset.mode = state.mode;
  document.title = [state.title, say("gameName")].filter(Boolean).join(" · ");

  bridge.show(scene(state, length));
  update(
    find("#tools"),
    headerTools(state, () => connection.state),
  );
  update(find("#notices"), urgentNotices(state));
  update(find("#overlay"), overlay(state));
  update(find("#dock"), [dock(state, length)]);
  update(find("#cards"), cards(state));
  drawDialog();

  // Someone who is typing keeps their field, or their letters would become moves.
  const isTyping = focused?.isConnected && focused.matches("input:not([type])");
  if (isNewLayout && layout === "playing" && !isTyping) {
    closeDialog();
    clearToast();
  }
  if (isNewLayout) {
    scrollTo(0, 0);
  }
  const target = document.querySelector("#dock [data-focus]");
  const needsFocus = !focused?.isConnected || (isNewLayout && !isTyping && (layout === "playing" || layout === "name"));
  if (needsFocus && target instanceof HTMLElement) {
    target.focus({ preventScroll: true });
  }
}

/** @param {State} state */
function layoutOf(state) {
  if (isPlaying(state)) {
    return "playing";
  }
  if (state.champions?.length) {
    return "finale";
  }
  return state.room?.state === "playing" ? "watching" : state.prompt || "waiting";
}

/** @param {State} state */
function cards(state) {
  if (isInRoom(state)) {
    return [calmNotices(state), ...roomCards(state)];
  }
  return isPlaying(state) || deadEnd(state) ? [] : [calmNotices(state), ...homeCards(state)];
}

/**
 * The logo is a link until the session is open, and then asks before anything is left behind.
 * @param {Event} event
 */
function goHome(event) {
  if (connection.state && connection.status === "open") {
    event.preventDefault();
    const [offer] = offersOf(connection.state, "GoHome");
    if (offer) {
      take(offer);
    }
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
