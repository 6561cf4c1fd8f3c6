// Tables, and how they fit a narrow window.

import { html, icon } from "./dom.js";
import { say } from "./language.js";
import { root } from "./site.js";
import { iconButton } from "./widgets.js";

/** @import { Row, Table } from "./types.js" */

/**
 * A row that has offers gets a button for them. Otherwise one that stands for a game links to it.
 * @param {Table} value
 * @param {(row: Row) => void} [openRow]
 */
export function table({ columns, rows }, openRow) {
  /** @param {number} index */
  const look = (index) => {
    const { numeric, name, priority } = columns[index] ?? {};
    return { class: (numeric && "numeric") || (name && "name"), "data-priority": priority };
  };
  /** @param {Row} row */
  const control = (row) => {
    if (openRow && row.offers?.some(({ action }) => action.type !== "ShowReplay")) {
      return iconButton("more", say("options"), () => openRow(row));
    }
    return row.game && html("a.open", { href: `${root}g/${row.game}`, "aria-label": say("replay") }, icon("play"));
  };
  const hasControls = rows.some(control);
  const heading = html(
    "tr",
    {},
    ...columns.map(({ title }, index) => html("th", look(index), title)),
    hasControls && html("th", {}, html("span.unseen", {}, say("options"))),
  );
  const body = rows.map((row) =>
    html(
      "tr",
      {},
      ...row.cells.map((cell, index) => html("td", look(index), columns[index]?.name ? cell : unbroken(cell))),
      hasControls && html("td.control", {}, control(row)),
    ),
  );
  const grid = html("table", {}, Boolean(columns[0]?.title) && html("thead", {}, heading), html("tbody", {}, ...body));
  return html("div.table", { tabindex: 0 }, grid);
}

/**
 * Keeps a single word, such as a date, from breaking at its hyphens.
 * @param {string} cell
 */
function unbroken(cell) {
  return /\s/.test(cell) ? cell : html("span", {}, cell);
}

/**
 * Hides the columns of each table, the lowest priority first, until it fits its box.
 * @param {ParentNode} within
 */
export function fitTables(within) {
  for (const box of within.querySelectorAll(".table")) {
    const cells = [...box.querySelectorAll("[data-priority]")];
    const priorities = cells.map((cell) => Number(cell.getAttribute("data-priority")));
    for (const limit of [...new Set([0, ...priorities])].sort((a, b) => a - b)) {
      for (const [index, cell] of cells.entries()) {
        const priority = priorities[index] ?? 0;
        cell.toggleAttribute("hidden", priority > 0 && priority <= limit);
      }
      if (box.scrollWidth <= box.clientWidth) {
        break;
      }
    }
  }
}
