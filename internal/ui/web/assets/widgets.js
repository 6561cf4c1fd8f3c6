// The parts that several views use. A button says what it does in an attribute: see play.js.

import { copyable } from "./copy.js";
import { html, icon } from "./dom.js";
import { say } from "./language.js";
import { root } from "./site.js";

/** @import { Connection } from "./connection.js" */
/** @import { Attributes, Child } from "./dom.js" */
/** @import { Entry, Game, Side, Table } from "./types.js" */

/**
 * A button that sends a line.
 * @param {string} label
 * @param {string} line
 * @param {string} [classes] as in ".primary"
 */
export function sendButton(label, line, classes = "") {
  return html(`button${classes}`, { type: "button", "data-send": line }, label);
}

/**
 * A button that opens a dialog.
 * @param {string} label
 * @param {string} dialog
 * @param {string} [subject] what the dialog is about, such as a seat's name
 * @param {string} [classes]
 */
export function dialogButton(label, dialog, subject, classes = "") {
  return html(`button${classes}`, { type: "button", "data-open": dialog, "data-subject": subject }, label);
}

/**
 * A form of one field, which sends the command and what was typed.
 * @param {string} command
 * @param {string} label
 * @param {string} action the button's words
 * @param {Attributes} attributes of the field, with an id
 */
export function lineForm(command, label, action, attributes) {
  const field = { name: "line", autocomplete: "off", autocapitalize: "none", spellcheck: "false", enterkeyhint: "go" };
  return html(
    "form.line",
    { "data-command": command, "data-key": attributes.id },
    html("label", { for: attributes.id }, label),
    html("input", { ...field, ...attributes }),
    html("button.primary", {}, action),
  );
}

/**
 * @param {string} heading
 * @param {...Child} children
 */
export function card(heading, ...children) {
  return html("section.card", { "data-key": heading }, html("h2", {}, heading), ...children);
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
  const label = say("position", steps.filter((step) => step.held).length, length);
  return html(
    "div.map",
    { role: "img", "aria-label": label, style: `--length: ${length}` },
    ...cells("U"),
    ...cells("D"),
  );
}

/**
 * A table as layout.html draws it. A row that stands for a game links to it.
 * @param {Table} value
 */
export function table({ columns, rows }) {
  /** @param {number} index */
  const look = (index) => ({ class: columns[index]?.numeric && "numeric", "data-priority": columns[index]?.priority });
  const hasGames = rows.some((row) => row.game);
  const heading = html(
    "tr",
    {},
    ...columns.map((column, index) => html("th", look(index), column.title)),
    hasGames && html("th", {}, html("span.unseen", {}, say("replay"))),
  );
  const body = rows.map(({ cells, game }) =>
    html(
      "tr",
      {},
      ...cells.map((cell, index) => html("td", look(index), cell)),
      hasGames &&
        html("td", {}, game && html("a.open", { href: `${root}g/${game}`, "aria-label": say("replay") }, icon("play"))),
    ),
  );
  const grid = html("table", {}, Boolean(columns[0]?.title) && html("thead", {}, heading), html("tbody", {}, ...body));
  return html("div.table", { tabindex: 0 }, grid);
}

/**
 * Shows an entry of the server's text.
 * @param {Entry} value
 */
export function entry(value) {
  if (value.table) {
    return table(value.table);
  }
  if (value.link) {
    const { code, qr, url, ssh } = value.link;
    return html(
      "div.stack",
      {},
      html("img.qr", { src: qr, alt: say("qr") }),
      html("p.code.centred", {}, code),
      copyable(url),
      ssh && copyable(ssh),
    );
  }
  return html("p.words", { class: value.kind === "error" && "error" }, withoutBullet(value.text));
}

/**
 * Drops the mark that sets news apart in a terminal.
 * @param {string} text
 */
export function withoutBullet(text) {
  return text.replace(/^\* /, "");
}

/**
 * Drops the sentences of the server's words that say what to type, since the page has buttons.
 * @param {string} text
 */
export function withoutCommands(text) {
  const kept = text
    .replace(/([.!?]) /g, "$1\n")
    .split("\n")
    .filter((sentence) => !/(^| )\/[a-z]/.test(sentence));
  return kept.join(" ") || text.replace(/: \/.*/, "");
}

/**
 * Says why the page cannot play just now, or returns nothing while it can.
 * @param {Connection} connection
 */
export function linkStatus({ status, end }) {
  if (status === "retrying") {
    return [html("p.banner", {}, html("span.spinner"), end && `${end.text} `, say("reconnecting"))];
  }
  if (status === "ended" && end) {
    const button = html("button.small", { type: "button", "data-do": "reconnect" }, say("reconnect"));
    return [html("p.banner", {}, end.text, end.reason !== "banned" && button)];
  }
  return [];
}
