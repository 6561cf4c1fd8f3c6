// Small parts that several views use.

import { html, icon } from "./dom.js";
import { say } from "./language.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Game, Side } from "./types.js" */

export const MIN_LENGTH = 3;
export const MAX_LENGTH = 20;

/**
 * @param {string} heading
 * @param {...Child} children
 */
export function card(heading, ...children) {
  return html("section.card", { "data-key": heading }, html("h2", {}, heading), ...children);
}

/**
 * A figure with its name.
 * @param {string} label
 * @param {Child} value
 */
export function chip(label, value) {
  return html("span.chip", {}, label, html("b", {}, value));
}

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return html("button.quiet", { type: "button", "aria-label": label, onclick }, icon(name));
}

/**
 * The two rows of an attempt's map, with room for the columns to come.
 * @param {Pick<Game, "length" | "steps">} game
 */
export function map({ length, steps }) {
  /** @param {Side} side */
  const cells = (side) =>
    Array.from({ length }, (_, column) => {
      const step = steps[column];
      if (step?.input !== side) {
        return html("span");
      }
      return step.held ? html("span.held", {}, "O") : html("span.broken", {}, "X");
    });
  const label = say("position", { Position: steps.filter((step) => step.held).length, Count: length });
  const attributes = { role: "img", "aria-label": label, style: `--length: ${length}` };
  return html("div.map", attributes, ...cells("U"), ...cells("D"));
}

/**
 * Makes the handler of a form, which passes its fields to submit.
 * @param {(fields: FormData, form: HTMLFormElement) => unknown} submit
 * @returns {(event: Event) => void}
 */
export function withFields(submit) {
  return (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) {
      submit(new FormData(event.target), event.target);
    }
  };
}

/**
 * A form of one field. It is emptied at once, so that typing can continue, and a refused text is put back.
 * @param {string} label
 * @param {string} button
 * @param {Attributes} attributes of the field, with an id
 * @param {(text: string) => Promise<boolean>} submit reports whether the text was accepted
 */
export function textForm(label, button, attributes, submit) {
  const onsubmit = withFields(async (_, form) => {
    const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    const text = field.value.trim();
    field.value = "";
    if (!text || !(await submit(text))) {
      field.value ||= text;
      field.focus();
    }
  });
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go" };
  return html(
    "form.line",
    { "data-key": attributes.id, onsubmit },
    html("label", { for: attributes.id }, label),
    html("input", { ...plain, ...attributes }),
    html("button.primary", {}, button),
  );
}

/**
 * A field for a bridge's length, between two buttons that change it.
 * @param {string} id
 * @param {number} length
 */
export function lengthField(id, length) {
  /**
   * @param {string} name of the icon
   * @param {string} label
   * @param {number} change
   */
  const stepper = (name, label, change) => {
    const onclick = () => {
      const field = /** @type {HTMLInputElement} */ (document.getElementById(id));
      field.value = String(Math.max(MIN_LENGTH, Math.min(MAX_LENGTH, (Number(field.value) || length) + change)));
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return html("button", { type: "button", "aria-label": label, "data-repeats": true, onclick }, icon(name));
  };
  return html(
    "div.stepper",
    {},
    stepper("minus", say("shorter"), -1),
    html("input", { id, name: "length", value: length, inputmode: "numeric", autocomplete: "off", enterkeyhint: "go" }),
    stepper("plus", say("longer"), 1),
  );
}

/**
 * Reads a length field. Anything but a whole number becomes a length that the server refuses in its own words.
 * @param {FormData} fields
 */
export function lengthIn(fields) {
  const typed = String(fields.get("length")).normalize("NFKC").trim();
  return (/^\+?\d{1,6}$/.test(typed) && Number(typed)) || -1;
}
