// The first screen's cards: the ways to play, drawn from the offers.

import { copyable } from "./copy.js";
import { html, icon } from "./dom.js";
import { say, stopwatch } from "./language.js";
import { openRules } from "./menu.js";
import { askForm, offerButton, take, withOnePlan } from "./offers.js";
import { isInApp, root } from "./site.js";
import { ageOf, offersOf } from "./state.js";
import { card } from "./widgets.js";

/** @import { Home, Offer, State } from "./types.js" */

/**
 * Returns no cards until the news has come, since a late one would move the others under a thumb.
 * @param {State} state
 */
export function homeCards(state) {
  if (!state.home) {
    return [];
  }
  const joins = offersOf(state, "JoinRoom");
  const join = joins.find(({ ask }) => ask);
  const unfinished = [...offersOf(state, "Resume"), ...joins.filter(({ ask }) => !ask)];
  return [
    html("div.stack", {}, ...unfinished.map((offer) => tile(offer, "play", ".resume"))),
    html(
      "div.tiles",
      {},
      ...withOnePlan(offersOf(state, "JoinPublic", "RaceGhosts", "OpenRoom")).map((offer) => {
        const { type, mode = "" } = offer.action;
        return tile(
          offer,
          type === "JoinPublic" ? mode : type,
          type === "JoinPublic" && mode === "survival" ? ".featured" : "",
        );
      }),
    ),
    daily(state, state.home),
    join &&
      html(
        "div.card.entry",
        {},
        askForm({ ...join, ask: say("haveCode") }, say("join"), { id: "code", placeholder: say("code") }),
        offerButton({ ...join, label: say("watchRoom"), action: { ...join.action, watch: true } }, ".quiet.small"),
      ),
    html(
      "div.row.even",
      {},
      ...offersOf(state, "ShowProfile", "ShowTop").map((offer) => offerButton(offer)),
      html("button", { onclick: openRules }, say("rules")),
    ),
    otherBrowser(state),
  ];
}

/**
 * Tells someone whose browser keeps nothing how to open the page in another.
 * @param {State} state
 */
export function otherBrowser({ player }) {
  const why = html("p", {}, say(isInApp ? "inApp" : "noCookies"));
  return (isInApp || player.guest) && card(say("openElsewhere"), why, copyable(location.href));
}

/**
 * @param {State} state
 * @param {Home} home
 */
function daily(state, home) {
  const { leader, streak } = home;
  const minutes = Math.max(0, Math.ceil((home.next_daily - ageOf(state, "home") / 1000) / 60));
  const next = say("nextDaily", { Hours: Math.floor(minutes / 60), Minutes: minutes % 60 });
  const lead = leader && say("leader", { Name: leader.name, Count: leader.slips, Time: stopwatch(leader.millis) });
  const offers = offersOf(state, "PlayDaily", "PlayPractice", "ShowShare");
  return html(
    "section.card.daily",
    {},
    html(
      "div.row.apart",
      {},
      html("h2", {}, say("daily")),
      streak > 0 && html("span.chip.streak", {}, icon("flame"), say("streak", { Count: streak })),
    ),
    html("p", {}, say(`daily.${home.daily}`)),
    html(
      "ul.facts",
      {},
      html("li", {}, leader ? html("a", { href: `${root}g/${leader.id}` }, lead) : say("noLeader")),
      html("li", {}, `${next} · ${say("online", { Count: home.online })}`),
    ),
    html("div.row.even", {}, ...offers.map((offer, index) => offerButton(offer, index ? "" : ".warm"))),
  );
}

/**
 * @param {Offer} offer
 * @param {string} name of the icon
 * @param {string} classes
 */
function tile(offer, name, classes) {
  return html(
    `button.tile${classes}`,
    { "data-action": offer.action.type, onclick: () => take(offer) },
    icon(name),
    html("b", {}, offer.label),
    html("small", {}, offer.detail),
  );
}
