// The state's notices, each for as long as the server says that it is true.

import { html } from "./dom.js";
import { say } from "./language.js";
import { offerButton, send, withOnePlan } from "./offers.js";
import { deadEnd } from "./state.js";
import { iconButton } from "./widgets.js";

/** @import { Notice, State } from "./types.js" */

/** These can wait, so they go among the cards and not over the bridge. */
const CALM = ["motd", "tip"];

/** @param {State} state */
export function urgentNotices(state) {
  return state.notices.filter((notice) => !CALM.includes(notice.kind) && notice !== deadEnd(state)).map(box);
}

/** @param {State} state */
export function calmNotices({ notices }) {
  const calm = notices.filter(({ kind }) => CALM.includes(kind));
  return calm.length > 0 && html("div.notices", {}, ...calm.map(box));
}

/** @param {Notice} notice */
function box({ kind, text, offers }) {
  return html(
    "div.notice",
    { "data-key": kind },
    html("p.words", {}, text),
    ...withOnePlan(offers).map((offer, index) => offerButton(offer, index === 0 ? ".small.primary" : ".small")),
    !offers.some(({ action }) => action.type === "Dismiss") &&
      iconButton("close", say("close"), () => send({ type: "Dismiss", kind })),
  );
}
