// What each dialog holds. dialog.js opens and closes them.

import { copyable, shareable } from "./copy.js";
import { lengthField } from "./dock.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { root } from "./site.js";
import { dialogButton, entry, lineForm, sendButton } from "./widgets.js";

/** @import { Connection } from "./connection.js" */
/** @import { Child } from "./dom.js" */
/** @import { Entry, State } from "./types.js" */

/**
 * @typedef {object} Context
 * @property {State} state
 * @property {string} subject from the button that opened the dialog
 * @property {Entry[]} answer to the dialog's command, once it has come
 */

/**
 * @typedef {object} Content
 * @property {string} title a key of the catalogue
 * @property {(subject: string, connection: Connection) => string | Promise<string>} [command] returns the line whose answer is shown
 * @property {(context: Context) => Child[]} body
 */

const ROOM_MODES = ["race", "relay", "class"];
const ROOM_LENGTH = 10;
const SPANS = ["today", "yesterday", "week", "all"];
const FIRST_BOARD = "today people";

/** @type {Record<string, Content>} */
export const dialogs = {
  menu: { title: "menu", body: menu },
  rules: { title: "rules", body: () => ["rulesText", "fairText", "keysText"].map((key) => html("p", {}, say(key))) },
  name: { title: "changeName", body: nameForm },
  me: {
    title: "myRecord",
    command: () => "/me",
    body: ({ answer }) => [...answer.map(entry), dialogButton(say("history"), "history")],
  },
  history: { title: "history", command: () => "/history", body: ({ answer }) => answer.map(entry) },
  top: { title: "top", command: (board) => `/top ${board || FIRST_BOARD}`, body: boards },
  share: { title: "share", command: shareDaily, body: ({ answer }) => answer.map(({ text }) => shareable(text)) },
  watch: {
    title: "watchRoom",
    body: () => [lineForm("/watch", say("code"), say("watch"), { id: "watch", name: "code", autofocus: true })],
  },
  host: { title: "openRoom", body: () => [modeForm("/host", "race", ROOM_LENGTH, say("openRoom"))] },
  next: { title: "changeMode", body: nextForm },
  seat: { title: "seat", body: seat },
  rooms: { title: "myRooms", command: () => "/rooms --json", body: rooms },
  devices: { title: "devices", command: () => "/devices --json", body: devices },
  link: {
    title: "linkDevice",
    command: () => "/link",
    body: ({ answer }) => [html("p", {}, say("linkHow")), ...answer.map(entry)],
  },
  forget: { title: "forget", body: forget },
};

/**
 * Without an ID, the latest game would be shared, which may be another.
 * @param {string} _subject
 * @param {Connection} connection
 */
async function shareDaily(_subject, connection) {
  const report = (await connection.send("/history --json"))?.find(({ kind }) => kind === "report");
  /** @type {{id: string, mode: string}[]} */
  const games = report ? JSON.parse(report.text) : [];
  return `/share ${games.find(({ mode }) => mode === "daily")?.id ?? ""}`;
}

/** @param {Context} context */
function menu({ state }) {
  const { player } = state;
  return [
    html(
      "div.grid",
      {},
      html("button", { type: "button", "data-do": "home" }, say("home")),
      sendButton(say("daily"), "/daily"),
      dialogButton(say("top"), "top"),
      dialogButton(say("rules"), "rules"),
    ),
    html("h3", {}, player.name),
    html(
      "div.grid",
      {},
      dialogButton(say("changeName"), "name"),
      dialogButton(say("myRecord"), "me"),
      dialogButton(say("history"), "history"),
      dialogButton(say("myRooms"), "rooms"),
      dialogButton(say("devices"), "devices"),
      player.bot && sendButton(say("botOff"), "/bot off"),
    ),
    dialogButton(say("forget"), "forget", undefined, ".quiet.danger"),
  ];
}

/** @param {Context} context */
function nameForm({ state }) {
  const current = state.room?.you || state.player.name;
  return [
    lineForm("/name", say("name"), say("save"), { id: "name", placeholder: current, autofocus: true }),
    html("p.muted", {}, say("nameRule")),
  ];
}

/** @param {Context} context */
function boards({ subject, answer }) {
  const [span, who] = (subject || FIRST_BOARD).split(" ");
  /**
   * @param {string} key
   * @param {string} board
   */
  const tab = (key, board) => {
    const attributes = { type: "button", "data-open": "top", "data-subject": board };
    return html("button", { ...attributes, "aria-current": board === `${span} ${who}` && "true" }, say(key));
  };
  return [
    html("div.tabs", {}, ...SPANS.map((each) => tab(`span.${each}`, `${each} ${who}`))),
    html("div.tabs", {}, tab("boardPeople", `${span} people`), tab("boardBots", `${span} bots`)),
    ...answer.filter((part) => part.table).map(entry),
    answer.length > 0 && !answer.some((part) => part.table) && html("p.empty", {}, say("boardEmpty")),
  ];
}

/** @param {Context} context */
function nextForm({ state: { room } }) {
  return [room && modeForm("/next", room.next_mode || room.mode, room.next_length || room.length, say("save"))];
}

/**
 * @param {string} command
 * @param {string} chosen
 * @param {number} length
 * @param {string} action
 */
function modeForm(command, chosen, length, action) {
  const choices = ROOM_MODES.map((mode) =>
    html(
      "label.choice",
      {},
      html("input", { type: "radio", name: "mode", value: mode, checked: mode === chosen }),
      html("b", {}, say(`mode.${mode}`)),
      html("small", {}, say(`about.${mode}`)),
    ),
  );
  return html(
    "form.stack",
    { "data-command": command },
    html("fieldset.stack", {}, html("legend.unseen", {}, say("mode")), ...choices),
    html("div.row.apart", {}, html("label", { for: "room-length" }, say("length")), lengthField("room-length", length)),
    html("button.primary.large", {}, action),
  );
}

/** @param {Context} context */
function seat({ state, subject }) {
  const isMuted = state.seats?.some(({ name, muted }) => name === subject && muted);
  return [
    html("h3", {}, subject),
    lineForm(`/rename ${subject}`, say("newName"), say("save"), { id: "rename" }),
    html(
      "div.grid",
      {},
      isMuted ? sendButton(say("unmute"), `/unmute ${subject}`) : sendButton(say("mute"), `/mute ${subject}`),
      sendButton(say("kick"), `/kick ${subject}`, ".danger"),
    ),
  ];
}

/** @param {Context} context */
function rooms({ answer: [report] }) {
  /** @type {{code: string, mode: string, open: boolean, rounds: number}[] | undefined} */
  const list = report && JSON.parse(report.text);
  const items = (list ?? []).map(({ code, mode, open, rounds }) =>
    html(
      "li",
      {},
      html("span", {}, html("b", {}, code), html("small", {}, say("roomSummary", say(`mode.${mode}`), rounds))),
      rounds > 0 && html("a.button.small", { href: `${root}r/${code}/results` }, say("results")),
      sendButton(say(open ? "join" : "reopen"), `/join ${code}`, ".small"),
    ),
  );
  return [list?.length === 0 && html("p.empty", {}, say("noRooms")), html("ul.items", {}, ...items)];
}

/** @param {Context} context */
function devices({ answer: [report] }) {
  /** @type {{id: string, kind: "ssh" | "web", current: boolean}[]} */
  const list = report ? JSON.parse(report.text) : [];
  const items = list.map(({ id, kind, current }) =>
    html(
      "li",
      {},
      html("span", {}, html("b", {}, say(current ? "thisDevice" : `device.${kind}`)), html("small", {}, id)),
      list.length > 1 && sendButton(say("unlink"), `/unlink ${id}`, ".small.danger"),
    ),
  );
  return [
    html("ul.items", {}, ...items),
    dialogButton(say("linkDevice"), "link", undefined, ".primary"),
    // The link's own page asks first, and offers to merge.
    html(
      "form.line",
      { "data-visit": `${root}link/` },
      html("label", { for: "link-code" }, say("haveLinkCode")),
      html("input", { id: "link-code", name: "code", autocomplete: "off", spellcheck: "false" }),
      html("button", {}, say("link")),
    ),
  ];
}

/** @param {Context} context */
function forget({ state }) {
  return [
    html("p", {}, say("forgetWarning")),
    copyable(state.player.name),
    lineForm("/forget", say("forgetConfirm"), say("forgetNow"), { id: "forget" }),
  ];
}
