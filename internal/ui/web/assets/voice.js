// What a screen reader hears: each step, each question, and the news.

import { find, html } from "./dom.js";
import { say } from "./language.js";

/** @import { State } from "./types.js" */

/** Lines stay for a while, since a reader may be behind. */
const MAX_LINES = 8;

/** What was last said of each subject. */
const said = new Map();

/** @param {string} words */
export function speak(words) {
  const voice = find("#voice");
  voice.append(html("p", {}, words));
  if (voice.childElementCount > MAX_LINES) {
    voice.firstElementChild?.remove();
  }
}

/**
 * Says what has changed since the last state.
 * @param {State} state
 */
export function narrate({ game, result, question, progress }) {
  const step = game?.steps.at(-1);
  const lane = say(step?.input === "U" ? "upperLane" : "lowerLane");
  const subjects = {
    step: game && step && say(step.held ? "paneHeld" : "paneBroke", game.steps.length, lane),
    result: result && [...result.lines.slice(-2), ...result.details].join(". "),
    turn: progress?.may_move && progress.turn && say("yourTurn"),
    start: progress?.starts_in && say("seconds", progress.starts_in),
    question,
  };
  for (const [subject, words] of Object.entries(subjects)) {
    if (words && words !== said.get(subject)) {
      speak(words);
    }
    said.set(subject, words);
  }
}
