// What stands around the first prompt: the daily, the races, and the way into a room.

import { copyable } from "./copy.js";
import { html, icon } from "./dom.js";
import { say, stopwatch } from "./language.js";
import { isInApp, linkedCode, root } from "./site.js";
import { card, dialogButton, lineForm, sendButton } from "./widgets.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Home, State } from "./types.js" */

/**
 * The cards stay through a reconnection, and with them a code that is half typed.
 * @type {Home | null}
 */
let latest = null;

/**
 * Returns no cards until it is known which, since one that came late would move the others under a thumb.
 * @param {State} state
 */
export function homeCards(state) {
  const home = state.home ?? latest;
  latest = home;
  if (!home) {
    return [];
  }
  return [
    home.unfinished && home.daily !== "started" && sendButton(say("resume"), "/resume", ".resume"),
    daily(home),
    html(
      "div.card.entry",
      {},
      lineForm("/join", say("haveCode"), say("join"), {
        id: "code",
        name: "code",
        value: linkedCode, // so that one who was turned away can try again
        autocapitalize: "characters",
        placeholder: say("code"),
      }),
      dialogButton(say("watchRoom"), "watch", undefined, ".quiet.small"),
    ),
    html(
      "div.tiles",
      {},
      tile("race", { "data-send": "/race" }),
      tile("ghostRace", { "data-send": "/ghost" }),
      tile("openRoom", { "data-open": "host" }),
    ),
    html(
      "div.row.even",
      {},
      dialogButton(say(home.named ? "myRecord" : "takeName"), home.named ? "me" : "name"),
      dialogButton(say("top"), "top"),
      dialogButton(say("rules"), "rules"),
    ),
    elsewhere(state.player.guest),
  ];
}

/**
 * Tells someone whose browser keeps nothing how to open the page in another.
 * @param {boolean} isGuest
 */
export function elsewhere(isGuest) {
  const why = html("p", {}, say(isInApp ? "inApp" : "noCookies"));
  return (isInApp || isGuest) && card(say("openElsewhere"), why, copyable(location.href));
}

/** @param {Home} home */
function daily(home) {
  const state = home.daily || "open";
  const leader = home.leader;
  const words = { open: "dailyOpen", started: "dailyStarted", done: "dailyDone" }[state];
  const action = { open: "dailyPlay", started: "dailyResume", done: "dailyPractise" }[state];
  const minutes = Math.ceil(home.next_daily / 60);
  return html(
    "section.card.daily",
    {},
    html(
      "div.row.apart",
      {},
      html("h2", {}, say("daily")),
      Boolean(home.streak) && html("span.chip.streak", {}, icon("flame"), say("streak", home.streak)),
    ),
    html("p", {}, say(words)),
    html(
      "ul.facts",
      {},
      html(
        "li",
        {},
        leader
          ? html(
              "a",
              { href: `${root}g/${leader.id}` },
              say("leader", leader.name, leader.slips, stopwatch(leader.millis)),
            )
          : say("noLeader"),
      ),
      html("li", {}, `${say("nextDaily", Math.floor(minutes / 60), minutes % 60)} · ${say("online", home.online)}`),
    ),
    html(
      "div.row.even",
      {},
      sendButton(say(action), "/daily", state === "done" ? "" : ".warm"),
      state === "done" && dialogButton(say("share"), "share", undefined, ".warm"),
    ),
  );
}

/**
 * @param {string} name of the tile's icon and words
 * @param {Attributes} action
 */
function tile(name, action) {
  return html(
    "button.tile",
    { type: "button", ...action },
    icon(name),
    html("b", {}, say(name)),
    html("small", {}, say(`tile.${name}`)),
  );
}
