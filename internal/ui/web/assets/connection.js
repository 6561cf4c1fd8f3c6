// The dialogue with the server, across as many sockets as it takes.

import { chosenLanguage, say, setLanguage } from "./language.js";
import { recall, remember } from "./site.js";
import { Socket } from "./socket.js";

/** @import { End, Entry, Message, State } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {Record<string, string>} query for the socket's URL
 * @property {() => string} opening returns the first line of a new socket, or ""
 * @property {(entries: Entry[]) => void} onChange is given the entries that no caller of send waits for
 */

const FIRST_RETRY_MS = 200;
/** Short enough that a class is back soon after a restart. */
const LONGEST_RETRY_MS = 4000;
/** About ten minutes, which is how long a room waits. */
const MAX_RETRIES = 200;
/** A server that is full is not pressed for long. */
const MAX_BUSY_RETRIES = 5;

/** The kinds of entry that answer a line. */
const ANSWERS = ["error", "report", "table", "chart", "link", "share"];

export class Connection {
  /**
   * What to show. It stays while the link is down.
   * @type {State | null}
   */
  state = null;
  /** @type {"connecting" | "open" | "retrying" | "ended"} */
  status = "connecting";
  /**
   * Why the server closed the last socket, if it said.
   * @type {End | null}
   */
  end = null;

  #owner;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Partial<State>} */
  #received = {};
  #sent = 0;
  /** @type {{number: number, resolve: (answer: Entry[] | null) => void}[]} */
  #waiting = [];
  /** @type {Entry[]} */
  #answer = [];
  #retries = 0;
  #retryTimer = 0;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", () => this.#wake());
    for (const event of ["online", "pageshow", "focus"]) {
      addEventListener(event, () => this.#wake());
    }
    // A page in the back-forward cache must not keep a seat.
    addEventListener("pagehide", () => this.#lose());
    this.connect();
  }

  /** Opens a new socket in place of the present one. */
  connect() {
    this.#hangUp();
    const query = new URLSearchParams(this.#owner.query);
    if (chosenLanguage) {
      query.set("lang", chosenLanguage);
    }
    if (this.status === "ended") {
      this.status = "connecting";
      this.end = null;
      this.#retries = 0;
    }
    this.#socket = new Socket(
      query,
      (message) => this.#receive(message),
      () => this.#lose(),
    );
  }

  /**
   * Sends a line and returns its answer, or null if the link is down. A line is never
   * sent again, so no move is made twice: the next state shows whether it arrived.
   * @param {string} line
   * @returns {Promise<Entry[] | null>}
   */
  send(line) {
    if (this.status !== "open") {
      return Promise.resolve(null);
    }
    this.#socket?.send(line);
    this.#sent++;
    return new Promise((resolve) => this.#waiting.push({ number: this.#sent, resolve }));
  }

  /** @param {Message} message */
  #receive({ text, end, ...changes }) {
    const isFirst = this.#received.ack === undefined;
    Object.assign(this.#received, changes);
    if (end) {
      this.end = end;
      this.#lose();
      return;
    }
    if (isFirst) {
      this.#begin();
    }
    const state = /** @type {State} */ (this.#received);
    // Where the opening line has led is plain to see, so its report is left out too.
    const isOpening = this.status !== "open";
    const entries = (text ?? []).filter(({ kind, narration }) => !narration && !(isOpening && kind === "report"));
    const unasked = this.#settle(entries, state.ack);
    // A new socket starts at the length prompt, which is not shown on the way back to a game.
    if (this.status === "open" || state.ack === this.#sent) {
      this.state = state;
      this.status = "open";
      this.end = null;
      this.#retries = 0;
    }
    if (state.lang !== document.documentElement.lang) {
      setLanguage(state.lang);
    }
    this.#owner.onChange(unasked);
  }

  #begin() {
    const version = this.#received.version ?? "";
    // Once for each version, in case a cache in between holds on to the old page.
    if (version !== document.body.dataset.version && recall("version") !== version && remember("version", version)) {
      location.reload();
    }
    const opening = this.#owner.opening();
    if (opening) {
      this.#socket?.send(opening);
      this.#sent++;
    }
  }

  /**
   * Hands answers to those who wait for them, and returns the other entries.
   * @param {Entry[]} entries
   * @param {number} ack
   */
  #settle(entries, ack) {
    if (this.#waiting.length === 0) {
      return entries;
    }
    this.#answer.push(...entries.filter((entry) => ANSWERS.includes(entry.kind)));
    for (const line of this.#waiting.filter(({ number }) => number <= ack)) {
      line.resolve(line.number === ack ? this.#answer.splice(0) : []);
    }
    this.#waiting = this.#waiting.filter(({ number }) => number > ack);
    return entries.filter((entry) => !ANSWERS.includes(entry.kind));
  }

  #wake() {
    // Someone who comes back to a tab that was left idle wants to go on.
    const isRefused = this.status === "ended" && !["idle", "unreachable"].includes(this.end?.reason ?? "");
    if (document.hidden || isRefused) {
      return;
    }
    if (this.#socket) {
      this.#socket.wake();
    } else {
      this.connect();
    }
  }

  #lose() {
    this.#hangUp();
    const allowed = this.end?.reason === "busy" ? MAX_BUSY_RETRIES : MAX_RETRIES;
    if (this.end?.retry === false || this.#retries >= allowed) {
      this.status = "ended";
      this.end ??= { reason: "unreachable", text: say("unreachable"), retry: false };
    } else {
      this.status = "retrying";
      // The spread keeps a whole class from knocking at the same moment.
      const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#retries) * (0.5 + Math.random() / 2);
      this.#retries++;
      this.#retryTimer = setTimeout(() => this.connect(), pause);
    }
    this.#owner.onChange([]);
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    this.#socket = null;
    this.#received = {};
    this.#sent = 0;
    this.#answer = [];
    for (const line of this.#waiting.splice(0)) {
      line.resolve(null);
    }
  }
}
