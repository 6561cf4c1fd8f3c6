// A room's cards: the round, the invitation, the host's tools, the people and the chat.

import { chart } from "./chart.js";
import { copyable } from "./copy.js";
import { html } from "./dom.js";
import { otherBrowser } from "./home.js";
import { say } from "./language.js";
import { buttonsOf } from "./menu.js";
import { askForm, send } from "./offers.js";
import { root } from "./site.js";
import { lanes, podium, totalsTable } from "./standings.js";
import { offersOf } from "./state.js";
import { card } from "./widgets.js";

/** @import { Room, RoomState, Seat } from "./types.js" */

/**
 * Every card keeps its index, so that one that comes or goes leaves the text in the chat field alone.
 * @param {RoomState} state
 */
export function roomCards(state) {
  const { room, progress, totals } = state;
  if (!room.code) {
    return [round(state)]; // a ghost race
  }
  const isWaiting = room.state === "waiting";
  const invitesFirst = isWaiting && (room.host || (room.public && room.round === 0));
  return [
    state.chart && room.led && room.state === "finished" && card(say("chart"), chart(state.chart, progress.own)),
    !isWaiting && !room.team && round(state),
    invitesFirst && invitation(state),
    room.host && tools(state),
    totals.length > 0 && room.round > 1 && card(say("scores"), totalsTable(totals)),
    people(state),
    !room.public && chat(state),
    !invitesFirst && !room.public && invitation(state),
    html("div.row.even", {}, ...buttonsOf(state, "room")),
    otherBrowser(state),
  ];
}

/** @param {RoomState} state */
function invitation({ room, qr }) {
  const code = html("p.code", { translate: "no" }, html("small", {}, say("code")), room.code);
  return card(
    say("invite"),
    !room.public &&
      html(
        "div.invitation",
        {},
        qr && html("img.qr", { src: qr, alt: say("qr") }),
        html("div.stack", {}, code, room.host && pageLink(room, "projector")),
      ),
    copyable(room.link || location.origin + root),
    room.invites.length > 0 &&
      html("details", {}, html("summary", {}, say("fromTerminal")), ...room.invites.map(copyable)),
  );
}

/**
 * A host's other pages open beside the room, so that they stay in it.
 * @param {Room} room
 * @param {"projector" | "results"} page
 */
function pageLink({ code }, page) {
  const label = say(page === "results" ? "downloads" : "projector");
  return html("a.button", { href: `${root}r/${code}/${page}`, target: "_blank" }, label);
}

/** @param {RoomState} state */
function tools(state) {
  const { room } = state;
  const downloads = room.owner && room.round > 0 && pageLink(room, "results");
  return card(say("group.host"), html("div.grid", {}, ...buttonsOf(state, "host"), downloads));
}

/** @param {RoomState} state */
function round(state) {
  const { room, progress, standings } = state;
  return card(
    room.code ? say("round", { Round: room.round }) : say("people"),
    room.state === "finished" && !room.led && podium(standings),
    html("div.long", { tabindex: 0 }, lanes(standings, state)),
    more(progress.entrants - standings.length),
  );
}

/** @param {number} count of those who are not listed */
function more(count) {
  return count > 0 && html("p.muted", {}, say("more", { Count: count }));
}

/** @param {RoomState} state */
function people(state) {
  const { room, progress, seats } = state;
  const planDiffers = room.next_mode !== room.mode || room.next_length !== room.length;
  const manages = offersOf(state, "ShowPeople").length > 0;
  return card(
    say("people"),
    html("p.muted", {}, say("headcount", { Players: progress.seats, Watchers: progress.watchers })),
    planDiffers && html("p", {}, say("coming", { Mode: say(`mode.${room.next_mode}`), Count: room.next_length })),
    html("ul.seats", {}, ...seats.map((seat) => seatChip(seat, room, manages))),
    more(progress.seats - seats.length),
    room.pin && html("p.muted", {}, say("pinHow")),
    manages && seats.some(({ host }) => !host) && html("p.muted", {}, say("tapSeat")),
  );
}

/**
 * @param {Seat} seat
 * @param {Room} room
 * @param {boolean} manages
 */
function seatChip({ id, name, host, away, muted }, room, manages) {
  const isOwn = id === room.your_id;
  const marks = [isOwn && "you", host && "host", away && "away", muted && "muted"].flatMap((mark) =>
    mark ? say(mark) : [],
  );
  const label = [name, ...(isOwn && room.pin ? [say("pin", { PIN: room.pin })] : []), ...marks].join(" · ");
  const onclick = () => send({ type: "ShowPeople", only: id });
  const chip = manages && !isOwn ? html("button.chip", { onclick }, label) : html("span.chip", {}, label);
  return html("li", { class: isOwn && "own", "data-key": id }, chip);
}

/** @param {RoomState} state */
function chat(state) {
  const [offer] = offersOf(state, "Say");
  const lines = state.chat.map(({ name, watching, text }) =>
    html("p", {}, html("b", {}, name, watching && ` (${say("watching")})`), " ", text),
  );
  return card(
    say("chat"),
    // The log is laid out from the bottom, so that it stays scrolled to the latest line.
    lines.length > 0 &&
      html("div.chat", { tabindex: 0, role: "group", "aria-label": say("chat") }, html("div", {}, ...lines)),
    offer
      ? askForm({ ...offer, ask: say("message") }, say("send"), { id: "say", enterkeyhint: "send", maxlength: 200 })
      : html("p.muted", {}, say(state.room.muted ? "youAreMuted" : "chatIsOff")),
  );
}
