// The page's language, and the server's catalogue in it.

import { root } from "./site.js";
import words from "./words.js";

const COOKIE = "glassbridge_lang";
const COOKIE_SECONDS = 365 * 24 * 60 * 60;

/** The language that this browser asked for, or "" if it leaves that to the server. */
export let chosenLanguage =
  new URLSearchParams(location.search).get("lang") ?? document.cookie.match(`${COOKIE}=(ko|en)`)?.[1] ?? "";

/**
 * Returns a message of the catalogue, with its %s, %d and %[n]s filled in.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function say(key, ...values) {
  const format = words[document.documentElement.lang]?.[key] ?? key;
  let position = 0;
  return format.replace(/%(?:\[(\d)\])?[sd]/g, (_, index) => {
    position = index ? Number(index) : position + 1;
    return String(values[position - 1]);
  });
}

/**
 * Switches the page, and the pages that this browser opens later.
 * @param {string} language
 */
export function setLanguage(language) {
  chosenLanguage = language;
  document.documentElement.lang = language;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  document.cookie = `${COOKIE}=${language}; Path=${root}; Max-Age=${COOKIE_SECONDS}; SameSite=Lax`;
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = say(element.getAttribute("data-word") ?? "");
  }
}

// A language that the address asks for holds on the pages that follow.
if (chosenLanguage === document.documentElement.lang) {
  setLanguage(chosenLanguage);
}

/**
 * Writes a time as the server does: m:ss.t, or h:mm:ss from an hour on.
 * @param {number} millis
 */
export function stopwatch(millis) {
  const seconds = Math.floor(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) {
    return `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`;
  }
  return `${minutes}:${twoDigits(seconds % 60)}.${Math.floor((millis % 1000) / 100)}`;
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}
