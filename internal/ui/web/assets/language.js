// The page's language, and the server's catalogue in it.

import words from "./words.js";

/** It is not read from <html lang>, which a browser's translator changes. */
export let language = document.body.dataset.lang ?? "";
let plurals = new Intl.PluralRules(language);

/**
 * Returns a message with its placeholders filled in. Count picks the plural form.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const forms = words[language]?.[key];
  const form = forms?.[plurals.select(Number(values.Count))] ?? forms?.other ?? key;
  return form.replace(/\{\{\.(\w+)\}\}/g, (_, name) => String(values[name]));
}

/** @param {string} chosen */
export function setLanguage(chosen) {
  if (chosen === language) {
    return;
  }
  language = chosen;
  plurals = new Intl.PluralRules(chosen);
  document.documentElement.lang = chosen;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = say(element.getAttribute("data-word") ?? "");
  }
}

/**
 * Writes a time as m:ss, or h:mm:ss from an hour on.
 * @param {number} millis
 */
export function clockTime(millis) {
  const seconds = Math.floor(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${head}:${twoDigits(seconds % 60)}`;
}

/**
 * Writes a result's time as the server does, with tenths under an hour.
 * @param {number} millis
 */
export function stopwatch(millis) {
  return clockTime(millis) + (millis < 3_600_000 ? `.${Math.floor((millis % 1000) / 100)}` : "");
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}
