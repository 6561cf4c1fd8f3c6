// Turns offers into buttons, and a tap on one into an action: it asks or confirms first
// where the offer says so, and shows the answer.

import { chart } from "./chart.js";
import { copyable, shareable } from "./copy.js";
import { closeDialog, openDialog, showDialogError, shownDialog } from "./dialog.js";
import { html } from "./dom.js";
import { say } from "./language.js";
import { root } from "./site.js";
import { table } from "./table.js";
import { clearToast, showToast } from "./toast.js";
import { lengthField, lengthIn, textForm, withFields } from "./widgets.js";

/** @import { Connection } from "./connection.js" */
/** @import { Child } from "./dom.js" */
/** @import { Action, Answer, Entry, Offer, Row, Table } from "./types.js" */

const ROOM_MODES = ["survival", "race", "relay", "class"];
const ROOM_LENGTH = 10;
/** The actions that a form completes with a mode and a length. */
const PLANS = ["OpenRoom", "SetPlan"];
const DESTRUCTIVE = ["Kick", "ErasePerson", "EraseRound", "EraseRoom", "Forget", "Unlink", "StopRound"];
const MOVES = ["Step", "Retry", "Wait"];

/** @type {Connection} */
let connection;
/** The actions that are still to be answered, as JSON. */
const pending = new Set();

/** @param {Connection} opened */
export function sendOver(opened) {
  connection = opened;
}

/**
 * @param {Offer} offer
 * @param {string} [classes] as in ".primary"
 */
export function offerButton(offer, classes = "") {
  const { type } = offer.action;
  const attributes = { type: "button", class: DESTRUCTIVE.includes(type) && "danger", "data-action": type };
  return html(`button${classes}`, { ...attributes, onclick: () => take(offer) }, offer.label);
}

/**
 * Leaves one offer for each form, in place of one for each mode.
 * @param {Offer[]} offers
 */
export function withOnePlan(offers) {
  return offers.flatMap((offer) => {
    const { type } = offer.action;
    if (!PLANS.includes(type)) {
      return offer;
    }
    const isFirst = offers.find(({ action }) => action.type === type) === offer;
    return isFirst ? { ...offer, label: say(`plan.${type}`), detail: say("planDetail") } : [];
  });
}

/** @param {Offer} offer */
export function take(offer) {
  const { action, label, ask, confirm } = offer;
  /** @param {() => Child[]} body */
  const open = (body) =>
    openDialog({ key: JSON.stringify(action), title: label, body, refresh: shownDialog()?.refresh });
  if (PLANS.includes(action.type)) {
    open(() => [confirm && html("p.words", {}, confirm), planForm(action, label)]);
  } else if (ask) {
    open(() => [confirm && html("p.words", {}, confirm), askForm(offer, say("ok"), { id: "answer", autofocus: true })]);
  } else if (confirm) {
    const yes = { ...offer, confirm: "" };
    const no = () => html("button", { onclick: closeDialog, autofocus: true }, say("cancel"));
    open(() => [html("p.words", {}, confirm), html("div.grid", {}, no(), offerButton(yes, ".warm"))]);
  } else {
    void send(action);
  }
}

/**
 * The form that asks an offer's question.
 * @param {Offer} offer
 * @param {string} button
 * @param {import("./dom.js").Attributes} attributes of the field, with an id
 */
export function askForm({ action, ask, label }, button, attributes) {
  const wantsCode = action.type === "UseLink" || (action.type === "JoinRoom" && !action.code);
  const field = { autocapitalize: wantsCode ? "characters" : "none", ...attributes };
  return textForm(ask || label, button, field, (text) => send({ ...action, fill: wantsCode ? codeIn(text) : text }));
}

/**
 * Returns the code in what was typed with spaces, or pasted as a link.
 * @param {string} typed
 */
function codeIn(typed) {
  return typed.replace(/\s/g, "").replace(/.*\/(?:r|link)\/([^/?#]*).*/, "$1");
}

/**
 * @param {Action} action
 * @param {string} label
 */
function planForm(action, label) {
  const room = action.type === "SetPlan" ? connection.state?.room : null;
  const chosen = room?.next_mode ?? ROOM_MODES[0];
  const choices = ROOM_MODES.map((mode) =>
    html(
      "label.choice",
      {},
      html("input", { type: "radio", name: "mode", value: mode, checked: mode === chosen }),
      html("b", {}, say(`mode.${mode}`)),
      html("small", {}, say(`about.${mode}`)),
    ),
  );
  const onsubmit = withFields((fields) =>
    send({ ...action, mode: String(fields.get("mode")), length: lengthIn(fields) }),
  );
  const length = lengthField("room-length", room?.next_length ?? ROOM_LENGTH);
  return html(
    "form.stack",
    { onsubmit },
    html("fieldset.stack", {}, html("legend.unseen", {}, say("mode")), ...choices),
    html("div.row.apart", {}, html("label", { for: "room-length" }, say("length")), length),
    html("button.primary.large", {}, label),
  );
}

/**
 * Sends an action, shows its answer, and reports whether it was accepted.
 * @param {Action} action
 */
export async function send(action) {
  // On a slow link, an impatient second tap comes before the answer to the first.
  const key = JSON.stringify(action);
  if (pending.has(key) && action.type !== "Step") {
    return true;
  }
  const dialog = shownDialog();
  const place = JSON.stringify(connection.state?.back_action);
  clearToast();
  pending.add(key);
  const answer = await connection.send(action);
  pending.delete(key);
  if (!answer) {
    closeDialog(); // It would hide the banner that says why.
    return false;
  }
  const error = answer.entries.find(({ kind }) => kind === "error");
  // An error may also follow something that worked, as when a result cannot be saved.
  const worked = answer.entries.some((entry) => entry !== error && (entry.in_report || entry.kind === "result"));
  if (error && !worked) {
    showError(error, action);
    return false;
  }
  if (answer.report) {
    showReport(answer);
  } else if (dialog?.refresh && place === JSON.stringify(connection.state?.back_action)) {
    await send(dialog.refresh);
  } else {
    if (dialog) {
      closeDialog();
    }
    showToast(answer.entries);
  }
  return true;
}

/**
 * @param {Entry} error
 * @param {Action} action that was refused
 */
function showError(error, action) {
  if (shownDialog()) {
    showDialogError(error.plain ?? "");
  } else if (action.type === "NewGame" && error.cause === "answer") {
    showToast([{ ...error, plain: error.text }]); // The game's own prompt keeps its [ERROR].
  } else if (!MOVES.includes(action.type)) {
    // A quick tap that arrives just after a fall or the last step is not worth a message.
    showToast([error]);
  }
}

/** @param {Answer} answer */
function showReport({ entries, report }) {
  const replay = entries.find((entry) => entry.replay)?.replay;
  if (replay) {
    location.assign(`${root}g/${replay.id}`);
    return;
  }
  const { title = "", action = null, offers = [] } = report ?? {};
  /** @param {Offer} offer */
  const button = (offer) => {
    const isCurrent = JSON.stringify(offer.action) === JSON.stringify(action);
    return offerButton(offer, isCurrent ? ".small.primary" : ".small");
  };
  const parts = joinTables(entries.filter((entry) => entry.in_report));
  openDialog({
    key: action?.type ?? title,
    title,
    refresh: action,
    body: () => [html("div.row.even", {}, ...offers.map(button)), ...parts.map(reportPart)],
  });
}

/**
 * A long list arrives as a series of tables with the same columns.
 * @param {Entry[]} entries
 */
function joinTables(entries) {
  /** @type {Entry[]} */
  const joined = [];
  for (const entry of entries) {
    const last = joined.at(-1)?.table;
    if (last && entry.table && JSON.stringify(last.columns) === JSON.stringify(entry.table.columns)) {
      last.rows.push(...entry.table.rows);
    } else {
      joined.push(entry);
    }
  }
  return joined;
}

/** @param {Entry} entry */
function reportPart({ kind, text, plain, table: rows, chart: histogram, link }) {
  if (rows?.rows.length === 1 && rows.rows[0]?.offers && !rows.rows[0].game) {
    return html("div.stack", {}, table(rows), rowButtons(rows.rows[0].offers));
  }
  if (rows) {
    return table(rows, (row) => openRow(rows, row));
  }
  if (histogram) {
    return chart(histogram);
  }
  if (link) {
    return html(
      "div.stack",
      {},
      html("p", {}, say("linkHow")),
      link.qr && html("img.qr", { src: link.qr, alt: say("qr") }),
      html("p.code.centred", {}, link.code),
      ...[link.url, link.ssh].filter(Boolean).map(copyable),
    );
  }
  return kind === "share" ? shareable(text) : html("p.words", { class: kind === "error" && "error" }, plain ?? text);
}

/**
 * Shows all of a row, which a narrow table may not, and what can be done with it.
 * @param {Table} table
 * @param {Row} row
 */
function openRow({ columns }, { cells, offers = [] }) {
  const facts = columns.map(({ title }, index) => ({ cells: [title, cells[index] ?? ""] }));
  openDialog({
    key: "row",
    title: cells[columns.findIndex(({ name }) => name)] ?? cells[0] ?? "",
    refresh: shownDialog()?.refresh,
    body: () => [
      table({ columns: [{ title: "" }, { title: "" }], rows: facts.filter((fact) => fact.cells[1]) }),
      rowButtons(offers),
    ],
  });
}

/** @param {Offer[]} offers */
function rowButtons(offers) {
  return html("div.grid", {}, ...offers.map((offer) => offerButton(offer)));
}
