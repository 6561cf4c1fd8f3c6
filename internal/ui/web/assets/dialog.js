// The page's one modal dialog.

import { find, html, update } from "./dom.js";
import { say } from "./language.js";
import { fitTables } from "./table.js";
import { iconButton } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { Action } from "./types.js" */

/**
 * @typedef {object} Content
 * @property {string} key names what it is for. Content with another key takes the focus anew.
 * @property {string} title
 * @property {() => Child[]} body
 * @property {Action | null} [refresh] asks for the report to return to, after something in it was done
 */

const element = /** @type {HTMLDialogElement} */ (find("dialog"));
/** @type {Content | null} */
let content = null;
let error = "";

element.addEventListener("close", () => {
  if (!element.open) {
    content = null;
    update(element, []);
  }
});
// The content covers the element, so only a tap on the backdrop reaches it.
element.addEventListener("click", ({ target }) => target === element && closeDialog());

/** The content of the dialog, if it is open. */
export function shownDialog() {
  return element.open ? content : null;
}

/** @param {Content} next */
export function openDialog(next) {
  const isNew = shownDialog()?.key !== next.key;
  content = next;
  error = "";
  drawDialog();
  if (isNew) {
    element.close();
    element.showModal();
    fitTables(element);
  }
}

export function closeDialog() {
  element.close();
}

/** @param {string} words */
export function showDialogError(words) {
  error = words;
  drawDialog();
  element.scrollTop = 0;
}

export function drawDialog() {
  if (!content) {
    return;
  }
  update(element, [
    html(
      "div.stack",
      { "data-key": content.key },
      html(
        "div.row.apart",
        {},
        html("h2", { id: "dialog-title" }, content.title),
        iconButton("close", say("close"), closeDialog),
      ),
      html("p.error", { role: "alert" }, error),
      ...content.body(),
    ),
  ]);
  element.classList.toggle("asks", element.querySelector("form.line") !== null);
  fitTables(element);
}
