// The area under the bridge: the question, and the buttons that answer it.

import { shareable } from "./copy.js";
import { html, icon } from "./dom.js";
import { say } from "./language.js";
import { askForm, offerButton, send, take } from "./offers.js";
import { linkedCode, root } from "./site.js";
import { champions, turnWords } from "./standings.js";
import { deadEnd, isPlaying, offersOf } from "./state.js";
import { beatHint } from "./survival.js";
import { lengthField, lengthIn, map, withFields } from "./widgets.js";

/** @import { Game, Offer, Result, State } from "./types.js" */

/**
 * @param {State} state
 * @param {number} length what the length field holds at first
 */
export function dock(state, length) {
  if (isPlaying(state)) {
    return pad(state);
  }
  const refusal = deadEnd(state);
  if (refusal) {
    const home = { label: say("home"), action: { type: "Dismiss", kind: refusal.kind } };
    const mayRetry = refusal.offers.some(({ action }) => action.code);
    return html(
      "div.stack",
      { "data-key": "refusal" },
      html("p.code.centred", {}, linkedCode.split("-")[0]),
      question(refusal.text),
      mayRetry && html("p.muted.centred", {}, say("askHost")),
      ...refusal.offers.map((offer) => offerButton(offer, ".primary.large")),
      offerButton(home),
    );
  }
  if (state.prompt === "length") {
    return lengthForm(state, length);
  }
  const { prompt, result, game, room, progress, hint } = state;
  const elsewhere = result?.share ? ["ShowShare", "ShowReplay"] : ["ShowReplay"];
  const offers = state.offers.filter(({ action }) => !elsewhere.includes(action.type));
  const first = offers.find((offer) => offer.default);
  const field = prompt === "name" && !first ? offers.find(({ ask }) => ask) : undefined;
  return html(
    "div.stack",
    { "data-key": result ? "result" : prompt, class: Boolean(result) && "late" },
    state.champions?.length ? champions(state.champions) : null,
    result && game && resultBlock(result, game),
    field
      ? askForm({ ...field, ask: state.question }, say("join"), { id: "seat-name", "data-focus": true })
      : question(prompt === "name" ? say("whoIsIt") : (progress?.status ?? "")),
    html("p.muted.centred", {}, room?.state === "waiting" ? room.about : hint),
    first && offerButton(first, ".primary.large"),
    html(
      "div.row.even",
      {},
      ...offers.filter((offer) => offer !== field && offer !== first).map((offer) => offerButton(offer)),
    ),
    result?.share && shareable(result.share),
    result?.id && html("a.aside", { href: `${root}g/${result.id}` }, say("replay")),
  );
}

/** @param {string} words */
function question(words) {
  return html("p.question", { tabindex: -1, "data-focus": true }, words);
}

/** @param {State} state */
function pad(state) {
  const { game, progress, beat } = state;
  const [retry] = offersOf(state, "Retry");
  const [giveUp] = offersOf(state, "GiveUp");
  const [wait] = offersOf(state, "Wait");
  const steps = offersOf(state, "Step");
  /**
   * @param {string} name of the icon and the words
   * @param {string} letter
   * @param {Offer | undefined} offer
   */
  const key = (name, letter, offer = steps.find(({ action }) => action.side === letter)) => {
    const attributes = {
      class: beat?.choice === letter && "chosen",
      "data-key": name,
      // In survival the second tap could land in the next beat.
      "data-repeats": !beat && offer?.action.type === "Step",
      "aria-disabled": !offer && "true",
      "aria-keyshortcuts": letter,
      onclick: () => offer && take(offer),
    };
    return html(`button.${name}`, attributes, icon(name), say(name), html("kbd", { "aria-hidden": "true" }, letter));
  };
  const keys = retry ? [key("retry", "R", retry)] : [key("up", "U"), key("down", "D")];
  return html(
    "div.stack",
    { "data-key": "pad" },
    game && map(game),
    progress?.turn && html("p.turn", { class: progress.may_move && "own" }, turnWords(progress)),
    // Give up is kept away from the large buttons, so that a hasty tap cannot hit it.
    html(
      "div.asking",
      {},
      question(beat ? beatHint(state, beat) : state.question || (progress?.status ?? "")),
      giveUp && offerButton(giveUp, ".small"),
    ),
    html("div.pad", { class: Boolean(beat) && "three" }, ...keys, beat && key("wait", "W", wait)),
  );
}

/**
 * @param {State} state
 * @param {number} length
 */
function lengthForm(state, length) {
  return html(
    "form.stack.length",
    { "data-key": "length", onsubmit: withFields((fields) => send({ type: "NewGame", length: lengthIn(fields) })) },
    html("label.question", { for: "length", tabindex: -1, "data-focus": true }, state.question),
    html("div.row", {}, lengthField("length", length), html("button.primary.large", {}, say("cross"))),
  );
}

/**
 * @param {Result} result
 * @param {Game} game
 */
function resultBlock({ heading, outcome, attempts, details }, game) {
  return html(
    "section.result",
    { class: game.success && "success" },
    html("h2", {}, heading),
    map(game),
    html("p.outcome", {}, outcome),
    html("p", {}, attempts),
    ...details.map((line) => html("p.muted", {}, line)),
  );
}
