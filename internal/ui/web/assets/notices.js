// Gives each entry of the server's text its place: a notice, the chat, or the room's news.

import { find, html, icon, update } from "./dom.js";
import { say } from "./language.js";
import { speak } from "./voice.js";
import { dialogButton, entry, sendButton, withoutBullet, withoutCommands } from "./widgets.js";

/** @import { Entry } from "./types.js" */

const MAX_CHAT_LINES = 100;
const MAX_NEWS_LINES = 3;
const MAX_NOTICES = 2;
/** Long enough to read two lines. Errors and warnings stay until the player acts. */
const NOTICE_MS = 6000;
/** A command that a terminal is told to type. Here a button does that. */
const OFFER = / (\/(?:race|resume|daily|name))\b/;

/** What has been said in the room, the oldest first, and the host's message of the day. */
export const feed = {
  room: "",
  /** @type {string[]} */
  chat: [],
  /** @type {string[]} */
  news: [],
  latest: "",
  message: "",
};

/** @type {Entry[]} */
let notices = [];

/**
 * @param {Entry[]} entries
 * @param {string} room names the session's room, and is "" outside one
 */
export function fileEntries(entries, room) {
  if (room !== feed.room) {
    Object.assign(feed, { room, chat: [], news: [], latest: "" });
  }
  for (const each of entries) {
    const words = withoutBullet(each.text);
    if (each.kind === "message") {
      feed.message = words;
    } else if (each.kind === "withdrawal") {
      Object.assign(feed, { chat: [], news: [], latest: "" });
    } else if (each.kind === "chat") {
      feed.chat = [...feed.chat, words].slice(-MAX_CHAT_LINES);
      feed.latest = words;
      speak(words);
    } else if (each.kind === "news" && room && !each.cause && !OFFER.test(words)) {
      addNews(withoutCommands(words));
    } else if (["error", "report", "news", "warning"].includes(each.kind)) {
      notify(each);
    }
  }
}

/** @param {string} words */
function addNews(words) {
  feed.news = [...feed.news, words].slice(-MAX_NEWS_LINES);
  feed.latest = words;
  // While a player moves, a screen reader has the steps to say.
  if (document.body.dataset.layout !== "playing") {
    speak(words);
  }
}

/** @param {Entry} notice */
function notify(notice) {
  show([...notices, notice].slice(-MAX_NOTICES));
  if (notice.kind === "report") {
    setTimeout(() => show(notices.filter((other) => other !== notice)), NOTICE_MS);
  }
}

export function clearNotices() {
  show([]);
}

/** Takes away what was said before play began, unless the server announced it. */
export function clearLobbyNotices() {
  show(notices.filter(({ cause }) => cause === "announcement"));
}

/** @param {Entry[]} shown */
function show(shown) {
  notices = shown;
  update(find("#notices"), notices.map(box));
}

/** @param {Entry} notice */
function box(notice) {
  const isVerbatim = notice.kind === "error" || notice.cause === "announcement";
  const offered = !isVerbatim && notice.text.match(OFFER)?.[1];
  const dismiss = { type: "button", "data-do": "dismiss", "aria-label": say("close") };
  return html(
    "div.notice",
    { class: notice.kind },
    entry(isVerbatim ? notice : { ...notice, text: withoutCommands(notice.text) }),
    offered && offerButton(offered),
    // Any line answers the idle warning, and this one changes nothing.
    notice.kind === "warning"
      ? sendButton(say("stay"), "/who", ".small")
      : html("button.quiet", dismiss, icon("close")),
  );
}

/** @param {string} command */
function offerButton(command) {
  if (command === "/name") {
    return dialogButton(say("takeName"), "name", undefined, ".small.primary");
  }
  return sendButton(say(command === "/race" ? "join" : "go"), command, ".small.primary");
}
