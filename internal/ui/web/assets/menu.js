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
function menu(state) {
  const sections = GROUPS.map((name) => {
    const buttons = buttonsOf(state, name);
    const heading = name === "account" ? state.player.name : say(`group.${name}`);
    return (
      buttons.length > 0 &&
      html("section.stack", { "data-key": name }, html("h3", {}, heading), html("div.grid", {}, ...buttons))
    );
  });
  return [...sections, html("button", { onclick: openRules }, say("rules"))];
}

/**
 * The buttons of one group of the menu. The chat has a field of its own.
 * @param {State} state
 * @param {string} name
 */
export function buttonsOf({ menu }, name) {
  const offers = menu.filter(({ group, action }) => group === name && action.type !== "Say");
  return withOnePlan(offers).map((offer) => offerButton(offer));
}

export function openRules() {
  const body = () => ["rulesText", "fairText", "survivalText", "keysText"].map((key) => html("p", {}, say(key)));
  openDialog({ key: "rules", title: say("rules"), body });
}
