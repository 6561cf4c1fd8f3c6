// The header's buttons, and the menu of everything else that is offered.

import { openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { offerButton, take, withOnePlan } from "./offers.js";
import { soundButton } from "./sound.js";
import { offersOf } from "./state.js";
import { iconButton } from "./widgets.js";

/** @import { State } from "./types.js" */

const GROUPS = ["play", "room", "host", "records", "account", "settings"];
/** These make sense only in a terminal, or have a place of their own on the page. */
export const NOT_IN_MENUS = ["Quit", "ShowHelp", "Say", "NewGame"];

/**
 * @param {State} state
 * @param {() => State | null} latest
 */
export function headerTools(state, latest) {
  const [other, ...more] = offersOf(state, "SetLanguage");
  return [
    // Someone who cannot read the page must not have to find the menu, as long as one button is enough.
    other &&
      more.length === 0 &&
      html("button.quiet.small", { lang: other.action.lang, onclick: () => take(other) }, other.label),
    soundButton(state),
    iconButton("menu", say("menu"), () =>
      openDialog({ key: "menu", title: say("menu"), body: () => menu(latest() ?? state) }),
    ),
  ];
}

/** @param {State} state */
function menu({ menu: all, player }) {
  const sections = GROUPS.map((name) => {
    const offers = withOnePlan(
      all.filter(({ group, action }) => group === name && !NOT_IN_MENUS.includes(action.type)),
    );
    const heading = name === "account" ? player.name : say(`group.${name}`);
    const buttons = html("div.grid", {}, ...offers.map((offer) => offerButton(offer)));
    return offers.length > 0 && html("section.stack", { "data-key": name }, html("h3", {}, heading), buttons);
  });
  return [...sections, html("button", { onclick: openRules }, say("rules"))];
}

export function openRules() {
  const body = () => ["rulesText", "fairText", "survivalText", "keysText"].map((key) => html("p", {}, say(key)));
  openDialog({ key: "rules", title: say("rules"), body });
}
