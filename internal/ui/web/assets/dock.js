// What lies under the bridge: the question that stands, and the buttons that answer it.

import { shareable } from "./copy.js";
import { html, icon } from "./dom.js";
import { say } from "./language.js";
import { root } from "./site.js";
import { isInRoom } from "./standings.js";
import { dialogButton, lineForm, map, sendButton, withoutCommands } from "./widgets.js";

/** @import { Game, Result, RoomState, State } from "./types.js" */

export const MIN_LENGTH = 3;
export const MAX_LENGTH = 20;
/** The lines of a closing block that are its map, which the page draws from the steps. */
const MAP_LINES = 2;

/**
 * Whether the two buttons are up. In a relay they stay between turns.
 * @param {State} state
 */
export function isPlaying({ prompt, progress }) {
  return prompt === "move" || prompt === "retry" || Boolean(progress?.playing);
}

/**
 * @param {State} state
 * @param {number} length what the length field holds at first
 */
export function dock(state, length) {
  if (isPlaying(state)) {
    return pad(state);
  }
  if (state.prompt === "length") {
    return lengthForm(state, length);
  }
  if (state.prompt === "name") {
    const form = lineForm("", state.question, say("join"), { id: "seat-name", "data-focus": true });
    return html("div.stack", { "data-key": "name" }, form, html("p.muted", {}, state.hint));
  }
  return html(
    "div.stack",
    { "data-key": state.result ? "result" : "waiting", class: Boolean(state.result) && "late" },
    state.result && state.game && closingBlock(state.result, state.game),
    state.result?.share && shareable(state.result.share),
    ...(isInRoom(state) ? roomActions(state) : soloActions(state, state.game?.length ?? length)),
    state.result?.id && html("a.aside", { href: `${root}g/${state.result.id}` }, say("replay")),
  );
}

/** @param {string} words */
function question(words) {
  return html("p.question", { tabindex: -1, "data-focus": true }, words);
}

/** @param {State} state */
function pad(state) {
  const { prompt, game, progress, room } = state;
  const fell = prompt === "retry";
  const turn = room?.team && progress?.turn ? turnWords(state) : "";
  /**
   * @param {string} line
   * @param {string} name of the icon and the words
   */
  const key = (line, name) =>
    html(
      `button.${name}`,
      {
        type: "button",
        "data-send": line,
        "data-key": name,
        "aria-disabled": !prompt && "true",
        "aria-keyshortcuts": line,
      },
      icon(name),
      say(name),
      html("kbd", { "aria-hidden": "true" }, line),
    );
  return html(
    "div.stack",
    { "data-key": "pad" },
    game && map(game),
    turn && html("p.turn", { class: prompt === "move" && "own" }, turn),
    // Giving up lies away from the two buttons, where no hasty tap lands.
    html(
      "div.asking",
      {},
      question(state.question || (progress?.status ?? "")),
      fell && sendButton(say("giveUp"), "Q", ".small"),
    ),
    html("div.pad", {}, fell ? key("R", "retry") : key("U", "up"), !fell && key("D", "down")),
  );
}

/** @param {State} state */
export function turnWords({ progress }) {
  if (!progress) {
    return "";
  }
  const whose = progress.may_move ? say("yourTurn") : say("turn", progress.turn, progress.next);
  return `${whose} · ${say("seconds", progress.turn_left)}`;
}

/**
 * @param {State} state
 * @param {number} length
 */
function lengthForm(state, length) {
  return html(
    "form.stack.length",
    { "data-command": "", "data-key": "length" },
    html("label.question", { for: "length", tabindex: -1, "data-focus": true }, state.question),
    html("div.row", {}, lengthField("length", length), html("button.primary.large", {}, say("cross"))),
  );
}

/**
 * A field for a bridge's length, between two buttons that change it.
 * @param {string} id
 * @param {number} length
 */
export function lengthField(id, length) {
  return html(
    "div.stepper",
    {},
    html("button", { type: "button", "data-do": "shorter", "aria-label": say("shorter") }, icon("minus")),
    html("input", { id, name: "length", value: length, inputmode: "numeric", autocomplete: "off", enterkeyhint: "go" }),
    html("button", { type: "button", "data-do": "longer", "aria-label": say("longer") }, icon("plus")),
  );
}

/**
 * @param {Result} result
 * @param {Game} game
 */
function closingBlock({ lines, details }, game) {
  const [heading, ...rest] = lines.filter((line) => line !== "");
  const [outcome, ...figures] = rest.slice(MAP_LINES);
  return html(
    "section.closing",
    { class: game.success && "success" },
    html("h2", {}, heading),
    map(game),
    html("p.outcome", {}, outcome),
    ...figures.map((line) => html("p", {}, line)),
    ...details.map((line) => html("p.muted", {}, withoutCommands(line))),
  );
}

/**
 * @param {State} state
 * @param {number} length
 */
function soloActions({ question: words, mode, prompt }, length) {
  const isSolo = mode === "solo";
  return [
    question(words),
    prompt === "again" &&
      html(
        "div.row.even",
        {},
        isSolo ? sendButton(say("again", length), String(length), ".primary.large") : dialogButton(say("top"), "top"),
        sendButton(say("newGame"), "R"),
        !isSolo && sendButton(say("ghostRace"), "/ghost"),
      ),
  ];
}

/** @param {RoomState} state */
function roomActions(state) {
  const { room, progress } = state;
  const isGhost = room.mode === "ghost";
  const isResting = room.state !== "playing" && !progress.starts_in;
  const isAlone = room.public && isResting && progress.seats === 1;
  const start = room.state === "finished" ? "nextRound" : "start";
  return [
    question(state.question || roomStatus(state)),
    html(
      "div.row.even",
      {},
      room.host && isResting && sendButton(say(start), "/start", ".primary.large"),
      isAlone && sendButton(say("ghostMeanwhile"), "/ghost", ".primary"),
      isGhost && Boolean(state.result) && sendButton(say("ghostAgain"), "/ghost", ".primary.large"),
      state.prompt === "again" && sendButton(say("newGame"), "R"),
      !room.you && Boolean(room.code) && !room.public && sendButton(say("takeSeat"), `/join ${room.code}`),
    ),
  ];
}

/**
 * What someone who cannot move is waiting for. Between rounds the server's status
 * names commands to type, for which the page has buttons.
 * @param {RoomState} state
 */
export function roomStatus(state) {
  const { room, progress } = state;
  if (room.state === "playing" || progress.starts_in) {
    return room.team && progress.turn ? turnWords(state) : withoutCommands(progress.status);
  }
  if (room.public) {
    return say("waitForRacers");
  }
  if (room.state === "finished") {
    return say(room.host ? "roundOver" : "waitForNext", room.round);
  }
  return say(room.host ? "startWhenReady" : "waitForHost");
}
