// Announces changes: in words for a screen reader, and with a sound.

import { find, html } from "./dom.js";
import { say } from "./language.js";
import { playSound } from "./sound.js";
import { isPlaying } from "./state.js";
import { beatHint } from "./survival.js";

/** @import { Sound } from "./sound.js" */
/** @import { State } from "./types.js" */

/** @typedef {{words: string, sound?: Sound | false, key?: string | number}} Cue The key tells equal words apart. */

/** Lines stay for a while, since a screen reader may be behind. */
const MAX_LINES = 8;

/** @type {Map<string, string>} What was last said about each subject. */
const said = new Map();

/** @param {State} state */
export function announce(state) {
  const isFirst = said.size === 0;
  for (const [subject, cue] of Object.entries(cuesOf(state))) {
    const latest = cue ? `${cue.key} ${cue.words}` : "";
    if (cue && latest !== said.get(subject)) {
      speak(cue.words);
      if (cue.sound && !isFirst) {
        playSound(cue.sound, state);
      }
    }
    said.set(subject, latest);
  }
}

/**
 * @param {State} state
 * @returns {Record<string, Cue | false | null | undefined>}
 */
function cuesOf(state) {
  const { game, result, question, room, progress, beat, reveal, champions } = state;
  const step = room?.mode === "survival" ? undefined : game?.steps.at(-1);
  const lane = say(step?.input === "U" ? "upperLane" : "lowerLane");
  const crowned = champions?.map(({ name }) => name) ?? [];
  return {
    step: step && {
      words: say(step.held ? "paneHeld" : "paneBroke", { Column: game?.steps.length ?? 0, Lane: lane }),
      sound: step.held ? "step" : "shatter",
      key: game?.attempts,
    },
    reveal: reveal && { words: reveal.text, sound: reveal.fallen.count > 0 ? "shatter" : "prize" },
    beat: beat &&
      isPlaying(state) && { words: beatHint(state, beat), sound: beat.choice !== "" && "step", key: beat.column },
    result: result && {
      words: [result.outcome, result.attempts, ...result.details].join(". "),
      sound: game?.success && "win",
    },
    turn: progress?.may_move === true && progress.turn !== "" && { words: say("yourTurn"), sound: "turn" },
    countdown: progress &&
      progress.starts_in > 0 && { words: say("seconds", { Count: progress.starts_in }), sound: "tick" },
    status: progress && !progress.starts_in && room?.state !== "playing" && { words: progress.status },
    question: !beat && state.prompt !== "again" && { words: question },
    champion: crowned.length > 0 && { words: `${say("champion")}: ${crowned.join(", ")}`, sound: "win" },
  };
}

/** @param {string} words */
export function speak(words) {
  const voice = find("#voice");
  if (words) {
    voice.append(html("p", {}, words));
  }
  if (voice.childElementCount > MAX_LINES) {
    voice.firstElementChild?.remove();
  }
}
