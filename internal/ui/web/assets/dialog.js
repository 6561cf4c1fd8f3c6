// The page's one modal dialog.

import { dialogs } from "./dialogs.js";
import { find, html, icon, update } from "./dom.js";
import { say } from "./language.js";
import { entry } from "./widgets.js";

/** @import { Connection } from "./connection.js" */
/** @import { Entry } from "./types.js" */

export class Dialog {
  #element = /** @type {HTMLDialogElement} */ (find("dialog"));
  #connection;
  /** @type {{name: string, subject: string, answer: Entry[], errors: Entry[]} | null} */
  #shown = null;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#element.addEventListener("close", () => {
      if (!this.isOpen) {
        this.#shown = null;
        update(this.#element, []);
      }
    });
    // The content covers the element, so only a press on the backdrop reaches it.
    this.#element.addEventListener("mousedown", (event) => {
      if (event.target === this.#element) {
        this.close();
      }
    });
  }

  get isOpen() {
    return this.#element.open;
  }

  /**
   * @param {string} name of one of the dialogs
   * @param {string} subject
   */
  async open(name, subject) {
    const isSame = this.#shown?.name === name;
    const shown = { name, subject, answer: isSame ? (this.#shown?.answer ?? []) : [], errors: [] };
    this.#shown = shown;
    this.draw();
    if (!isSame) {
      // Opening it again puts the focus on the new content.
      this.#element.close();
      this.#element.showModal();
    }
    const command = await dialogs[name]?.command?.(subject, this.#connection);
    const answer = command ? await this.#connection.send(command) : [];
    if (this.#shown === shown) {
      shown.answer = (answer ?? []).filter(({ kind }) => kind !== "error");
      this.fail(
        answer ? answer.filter(({ kind }) => kind === "error") : [{ kind: "error", text: say("reconnecting") }],
      );
    }
  }

  close() {
    this.#element.close();
  }

  /** @param {Entry[]} errors to show at the top */
  fail(errors) {
    if (this.#shown) {
      this.#shown.errors = errors;
      this.draw();
    }
  }

  draw() {
    const state = this.#connection.state;
    const content = dialogs[this.#shown?.name ?? ""];
    if (!this.#shown || !state || !content) {
      return;
    }
    const { name, subject, answer, errors } = this.#shown;
    const close = html(
      "button.quiet",
      { type: "button", "data-do": "close", "aria-label": say("close") },
      icon("close"),
    );
    update(this.#element, [
      html(
        "div.stack",
        { "data-key": name },
        html("div.row.apart", {}, html("h2", { id: "dialog-title" }, say(content.title)), close),
        html("div", { role: "alert" }, ...errors.map(entry)),
        ...content.body({ state, subject, answer }),
      ),
    ]);
  }
}
