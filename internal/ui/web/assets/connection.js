// The session with the server, across as many sockets as it takes.

import { html } from "./dom.js";
import { language, say, setLanguage } from "./language.js";
import { recall, remember, root } from "./site.js";
import { Socket } from "./socket.js";

/** @import { Action, Answer, End, Entry, Message, State } from "./types.js" */

/**
 * @typedef {object} Owner
 * @property {Record<string, string>} [query] for the socket's URL
 * @property {() => Action | null} opening returns the first action of a new socket
 * @property {(news: Entry[]) => void} onChange is given the entries that answer no call of send
 */

const FIRST_RETRY_MS = 200;
/** Short enough that a class is back soon after a restart. */
const LONGEST_RETRY_MS = 4000;
/** About ten minutes, which is how long a room waits. */
const MAX_RETRIES = 200;
const MAX_BUSY_RETRIES = 5;
/** After this many failures, the page checks whether plain HTTP gets through. */
const RETRIES_BEFORE_PROBE = 3;
const UPGRADE_REQUIRED = 426;
const UNASKED = ["news", "chat", "withdrawal"];

export class Connection {
  /** @type {State | null} It stays while the link is down. */
  state = null;
  /** @type {"connecting" | "open" | "retrying" | "ended"} */
  status = "connecting";

  #owner;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {State | null} What this socket has said so far. */
  #received = null;
  #sent = 0;
  /** @type {{number: number, resolve: (answer: Answer | null) => void}[]} */
  #waiting = [];
  /** @type {Entry[]} The answer so far, since a long table comes in parts. */
  #entries = [];
  /** @type {End | null} Why the server closed the last socket, if it said. */
  #end = null;
  #retries = 0;
  #retryTimer = 0;
  /** How often in a row the server answered HTTP just after a socket had failed. */
  #blocked = 0;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
    document.addEventListener("visibilitychange", () => this.#wake());
    for (const event of ["online", "pageshow", "focus"]) {
      addEventListener(event, () => this.#wake());
    }
    // A page in the back-forward cache must not keep a seat.
    addEventListener("pagehide", () => this.#lose());
    this.#connect();
  }

  /** Whether an action is still to be answered. */
  get isBusy() {
    return this.#waiting.length > 0;
  }

  /**
   * Sends an action and returns its answer, or null if the link is down. An action is
   * never sent again, so no move is made twice: the next state shows whether it arrived.
   * @param {Action} action
   * @returns {Promise<Answer | null>}
   */
  send(action) {
    if (this.status !== "open") {
      return Promise.resolve(null);
    }
    this.#socket?.send(action);
    return new Promise((resolve) => this.#waiting.push({ number: ++this.#sent, resolve }));
  }

  /** Says why the page cannot play just now, if it cannot. */
  banner() {
    const cause = this.#blocked > 1 ? say("noUpgrade") : this.#end?.text;
    if (this.status === "retrying") {
      return html("p.banner", {}, html("span.spinner"), cause && `${cause} `, say("reconnecting"));
    }
    const button = html("button.small", { onclick: () => this.#connect() }, say("reconnect"));
    const mayRetry = this.#end?.reason !== "banned";
    return this.status === "ended" && html("p.banner", {}, cause ?? say("unreachable"), mayRetry && button);
  }

  #connect() {
    this.#hangUp();
    if (this.status === "ended") {
      this.status = "retrying";
      this.#end = null;
      this.#retries = 0;
      this.#owner.onChange([]);
    }
    this.#socket = new Socket(
      new URLSearchParams({ ...this.#owner.query, lang: language }),
      (message) => this.#receive(message),
      () => this.#lose(),
    );
  }

  /** @param {Message} message */
  #receive({ text = [], chat, report, end, ...changes }) {
    if (end) {
      this.#end = end;
      this.#lose();
      return;
    }
    const before = this.#received;
    const state = /** @type {State} */ ({ ...before, ...changes, arrived: { ...before?.arrived } });
    for (const field of Object.keys(changes)) {
      state.arrived[field] = Date.now();
    }
    if (chat) {
      state.chat = [...(before && chat.keep > 0 ? before.chat.slice(-chat.keep) : []), ...chat.lines];
    }
    this.#received = state;
    if (!before) {
      this.#begin(state.version);
    }
    // A new socket starts at the first prompt, which is not shown on the way back to a game.
    const isOpening = this.status !== "open";
    if (isOpening && state.ack < this.#sent) {
      return;
    }
    this.state = state;
    this.status = "open";
    this.#end = null;
    this.#retries = this.#blocked = 0;
    setLanguage(state.lang);
    const entries = text.filter(({ kind, narration }) => !narration && (!isOpening || kind === "error"));
    this.#owner.onChange(this.#settle(entries, report, state.ack));
  }

  /** @param {string} version of the server's scripts */
  #begin(version) {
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
   * Hands answers to the callers of send, and returns the entries that nobody waits for.
   * @param {Entry[]} entries
   * @param {Answer["report"]} report
   * @param {number} ack
   */
  #settle(entries, report, ack) {
    if (!this.isBusy) {
      return entries;
    }
    this.#entries.push(...entries.filter(({ kind }) => !UNASKED.includes(kind)));
    while (this.#waiting[0] && this.#waiting[0].number <= ack) {
      this.#waiting.shift()?.resolve({ entries: this.#entries.splice(0), report });
    }
    return entries.filter(({ kind }) => UNASKED.includes(kind));
  }

  #wake() {
    // Someone who comes back to a tab that was closed for being idle wants to continue.
    const isRefused = this.status === "ended" && this.#end !== null && this.#end.reason !== "idle";
    if (document.hidden || isRefused) {
      return;
    }
    if (this.#socket) {
      this.#socket.wake();
    } else {
      this.#connect();
    }
  }

  #lose() {
    this.#hangUp();
    const allowed = this.#end?.reason === "busy" ? MAX_BUSY_RETRIES : MAX_RETRIES;
    if (this.#end?.retry === false || this.#retries >= allowed) {
      this.status = "ended";
    } else {
      this.status = "retrying";
      // The jitter keeps a whole class from connecting at the same moment.
      const pause = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#retries) * (0.5 + Math.random() / 2);
      this.#retryTimer = setTimeout(() => this.#connect(), pause);
      if (++this.#retries >= RETRIES_BEFORE_PROBE && !this.#end) {
        void this.#probe();
      }
    }
    this.#owner.onChange([]);
  }

  /** A script cannot read why a socket failed, so this finds a proxy that drops the Upgrade header. */
  async #probe() {
    const answer = await fetch(`${root}ws`).catch(() => null);
    this.#blocked = answer?.status === UPGRADE_REQUIRED && this.status !== "open" ? this.#blocked + 1 : 0;
    this.#owner.onChange([]);
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    this.#socket?.close();
    this.#socket = this.#received = null;
    this.#sent = 0;
    this.#entries = [];
    for (const { resolve } of this.#waiting.splice(0)) {
      resolve(null);
    }
  }
}
