// One WebSocket, which finds out for itself when its link has died.

import { root } from "./site.js";

/** @import { Action, Message } from "./types.js" */

/** A socket that has said nothing for this long is asked whether it is there. */
const SILENCE_MS = 10_000;
/** How long the server may take to answer, on a slow link. */
const ANSWER_MS = 5000;
/** The same after a lock screen, where the link is likely dead and the game must be back within 3 s. */
const WAKING_MS = 1200;
/** How often silence is measured. Timers stand still while a phone sleeps, so a late tick means waking. */
const TICK_MS = 1000;

export class Socket {
  #socket;
  #onLost;
  #ticker;
  #deadline = 0;
  #heardAt = Date.now();
  #tickedAt = Date.now();

  /**
   * @param {URLSearchParams} query
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onLost is called at most once, and never after close
   */
  constructor(query, onMessage, onLost) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#onLost = onLost;
    this.#socket = new WebSocket(`${scheme}://${location.host}${root}ws?${query}`);
    this.#socket.onclose = () => this.#lose();
    this.#socket.onmessage = (event) => {
      this.#heardAt = Date.now();
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      onMessage(JSON.parse(event.data));
    };
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#expectWithin(2 * ANSWER_MS);
  }

  /** @param {Action} action */
  send(action) {
    this.#socket.send(JSON.stringify(action));
    this.#expectWithin(ANSWER_MS);
  }

  /** Checks quickly that the link has survived a sleep or a change of network. */
  wake() {
    if (this.#socket.readyState === WebSocket.OPEN) {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      this.#probe(WAKING_MS);
    }
  }

  close() {
    clearInterval(this.#ticker);
    clearTimeout(this.#deadline);
    this.#socket.onclose = null;
    this.#socket.onmessage = null;
    this.#socket.close();
  }

  #tick() {
    const now = Date.now();
    if (now - this.#tickedAt > SILENCE_MS && !document.hidden) {
      this.wake();
    } else if (now - this.#heardAt > SILENCE_MS && !this.#deadline) {
      this.#probe(ANSWER_MS);
    }
    this.#tickedAt = now;
  }

  /** @param {number} millis */
  #probe(millis) {
    this.#socket.send(new Uint8Array(0));
    this.#expectWithin(millis);
  }

  /** @param {number} millis */
  #expectWithin(millis) {
    this.#deadline ||= setTimeout(() => this.#lose(), millis);
  }

  #lose() {
    this.close();
    this.#onLost();
  }
}
