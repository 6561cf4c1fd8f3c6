// The latest answer or news that is not part of the state. It goes by itself, or with the next action.

import { find, html, update } from "./dom.js";
import { say } from "./language.js";
import { iconButton } from "./widgets.js";

/** @import { Entry } from "./types.js" */

/** Long enough to read two lines, and longer for an error. */
const SHOWN_MS = 5000;
const ERROR_SHOWN_MS = 12_000;

let timer = 0;

/** @param {Entry[]} entries */
export function showToast(entries) {
  const shown = entries.filter(({ kind }) => ["error", "report", "news"].includes(kind));
  if (shown.length === 0) {
    return;
  }
  const isError = shown.some(({ kind }) => kind === "error");
  const words = html("p.words", {}, shown.map(({ plain, text }) => plain ?? text).join("\n"));
  update(find("#toast"), [
    html("div.notice", { class: isError && "error" }, words, iconButton("close", say("close"), clearToast)),
  ]);
  clearTimeout(timer);
  timer = setTimeout(clearToast, isError ? ERROR_SHOWN_MS : SHOWN_MS);
}

export function clearToast() {
  update(find("#toast"), []);
}
