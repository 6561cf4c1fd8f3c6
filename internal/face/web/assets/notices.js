// Gives each entry of the server's text its place: a notice, the chat, or the room's news.

import { find, html, icon, update } from "./dom.js";
import { say } from "./language.js";
import { speak } from "./voice.js";
import { entry, sendButton, withoutBullet } from "./widgets.js";

/** @import { Entry } from "./types.js" */

const MAX_CHAT_LINES = 100;
const MAX_NEWS_LINES = 3;
const MAX_NOTICES = 2;
/** Long enough to read two lines. Errors and warnings stay until the player acts. */
const NOTICE_MS = 6000;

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
 * @param {string} room the code of the session's room, or ""
 */
export function fileEntries(entries, room) {
  if (room !== feed.room) {
    Object.assign(feed, { room, chat: [], news: [], latest: "" });
  }
  for (const each of entries) {
    const words = withoutBullet(each.text);
    if (each.kind === "message") {
      feed.message = words;
    } else if (each.kind === "chat") {
      feed.chat = [...feed.chat, words].slice(-MAX_CHAT_LINES);
      announce(words);
    } else if (each.kind === "news" && room && !each.cause) {
      feed.news = [...feed.news, words].slice(-MAX_NEWS_LINES);
      announce(words);
    } else if (["error", "report", "news", "warning"].includes(each.kind)) {
      notify(each);
    }
  }
}

/** @param {string} words */
function announce(words) {
  feed.latest = words;
  speak(words);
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

/** @param {Entry[]} shown */
function show(shown) {
  notices = shown;
  const dismiss = { type: "button", "data-do": "dismiss", "aria-label": say("close") };
  const boxes = notices.map((notice) =>
    html(
      "div.notice",
      { class: notice.kind },
      entry(notice),
      // Any line answers the idle warning, and an empty one would start a round or a game.
      notice.kind === "warning"
        ? sendButton(say("stay"), "/who", ".small")
        : html("button.quiet", dismiss, icon("close")),
    ),
  );
  update(find("#notices"), boxes);
}
