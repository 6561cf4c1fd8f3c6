// Copying and sharing, which also work on plain http, where there is no clipboard API.

import { html } from "./dom.js";
import { say } from "./language.js";

/**
 * Shows a text with a button that copies it.
 * @param {string} text
 */
export function copyable(text) {
  return html(
    "div.copyable",
    {},
    html("code", {}, text),
    html("button.small", { type: "button", "data-copy": true }, say("copy")),
  );
}

/**
 * Shows the lines that share a result, with a button that sends or copies them.
 * @param {string} text
 */
export function shareable(text) {
  const button = html("button.primary", { type: "button", "data-copy": "share" }, say("share"));
  return html("div.copyable.share", {}, button, html("code", {}, text.trimEnd()));
}

/** Makes every such button of the page work, those of templates too. */
export function handleCopying() {
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("[data-copy]") : null;
    const source = button?.parentElement?.querySelector("code");
    if (button && source) {
      void copy(button, source);
    }
  });
}

/**
 * @param {Element} button
 * @param {Element} source
 */
async function copy(button, source) {
  const text = source.textContent;
  if (button.getAttribute("data-copy") === "share" && (await share(text))) {
    return;
  }
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = say("copied");
  } catch {
    getSelection()?.selectAllChildren(source);
    button.textContent = say(document.execCommand("copy") ? "copied" : "selected");
  }
}

/**
 * Offers a phone's own share sheet, and reports whether it opened.
 * @param {string} text
 */
async function share(text) {
  if (!("share" in navigator) || !matchMedia("(pointer: coarse)").matches) {
    return false;
  }
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}
