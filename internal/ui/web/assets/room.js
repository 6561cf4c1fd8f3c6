// A room's cards: the invitation, the people, the results, the host's tools and the chat.

import { chart } from "./chart.js";
import { copyable } from "./copy.js";
import { html } from "./dom.js";
import { elsewhere } from "./home.js";
import { say } from "./language.js";
import { root } from "./site.js";
import { lanes, podium, totalsTable } from "./standings.js";
import { card, dialogButton, lineForm, sendButton } from "./widgets.js";

/** @import { Room, RoomState, Seat } from "./types.js" */

/** As many as a player is ever sent. A host finds the rest on the results page. */
const MAX_TOTALS = 16;

/**
 * @param {RoomState} state
 * @param {{chat: string[], news: string[]}} feed
 */
export function roomCards(state, feed) {
  const { room, progress } = state;
  const isPrivate = Boolean(room.code) && !room.public;
  const isWaiting = room.state === "waiting";
  const invites = room.mode !== "ghost" && invitation(room);
  return [
    isWaiting && (room.host || room.public) && invites,
    room.host && tools(room),
    state.chart && room.led && room.state === "finished" && card(say("chart"), chart(state.chart, progress.own)),
    !isWaiting && !room.team && round(state),
    Boolean(state.totals?.length) &&
      room.round > 1 &&
      card(say("scores"), totalsTable((state.totals ?? []).slice(0, MAX_TOTALS))),
    room.mode !== "ghost" && people(state, feed.news),
    isPrivate && chat(state, feed.chat),
    !(isWaiting && room.host) && !room.public && invites,
    html(
      "div.row.even",
      {},
      isPrivate && !room.host && room.round > 0 && resultsLink(room),
      room.mode === "ghost" ? sendButton(say("home"), "/home") : sendButton(say("leave"), "/leave"),
    ),
    elsewhere(state.player.guest),
  ];
}

/** @param {Room} room */
function invitation(room) {
  return card(
    say("invite"),
    !room.public &&
      html(
        "div.invitation",
        {},
        html("img.qr", { src: `${root}r/${room.code}/qr.png`, alt: say("qr") }),
        html(
          "div.stack",
          {},
          html("p.code", {}, html("small", {}, say("code")), room.code),
          room.host && projectorLink(room),
        ),
      ),
    copyable(room.link || location.origin + root),
    html("details", {}, html("summary", {}, say("fromTerminal")), ...(room.invites ?? []).map(copyable)),
  );
}

/** @param {Room} room */
function projectorLink({ code }) {
  return html("a.button", { href: `${root}r/${code}/projector`, target: "_blank" }, say("projector"));
}

/** @param {Room} room */
function resultsLink({ code }) {
  return html("a.button", { href: `${root}r/${code}/results` }, say("results"));
}

/** @param {RoomState} state */
function round({ room, progress, standings }) {
  const players = standings ?? [];
  return card(
    room.mode === "ghost" ? say("ghostRace") : say("round", room.round),
    room.state === "finished" && !room.led && podium(players),
    html("div.long", { tabindex: 0 }, lanes(players, room)),
    more(progress.entrants - players.length),
  );
}

/** @param {number} count of those who are not listed */
function more(count) {
  return count > 0 && html("p.muted", {}, say("more", count));
}

/**
 * @param {RoomState} state
 * @param {string[]} news
 */
function people({ room, progress, seats }, news) {
  const listed = seats ?? [];
  const comingDiffers = room.next_mode && (room.next_mode !== room.mode || room.next_length !== room.length);
  return card(
    say("people"),
    html("p.muted", {}, room.about, " ", say("headcount", progress.seats, progress.watchers)),
    comingDiffers && html("p", {}, say("coming", say(`mode.${room.next_mode}`), room.next_length)),
    html("ul.seats", {}, ...listed.map((seat) => seatChip(seat, room))),
    more(progress.seats - listed.length),
    room.host && listed.some((seat) => !seat.host) && html("p.muted", {}, say("tapSeat")),
    Boolean(room.you) &&
      !room.teacher &&
      html("div.row", {}, dialogButton(say("changeName"), "name", undefined, ".small")),
    html("ul.facts", {}, ...news.map((line) => html("li", {}, line))),
  );
}

/**
 * @param {Seat} seat
 * @param {Room} room
 */
function seatChip(seat, room) {
  const isOwn = seat.name === room.you;
  const marks = [isOwn && "you", seat.host && "host", seat.away && "away", seat.muted && "muted"];
  const label = [seat.name, ...marks.flatMap((mark) => (mark ? say(mark) : []))].join(" · ");
  const chip = room.host && !isOwn ? dialogButton(label, "seat", seat.name, ".chip") : html("span.chip", {}, label);
  return html("li", { class: isOwn && "own", "data-key": seat.name }, chip);
}

/** @param {Room} room */
function tools(room) {
  return card(
    say("hostTools"),
    html(
      "div.grid",
      {},
      dialogButton(say("changeMode"), "next"),
      room.locked ? sendButton(say("unlock"), "/unlock") : sendButton(say("lock"), "/lock"),
      room.chat_off ? sendButton(say("chatOn"), "/chat on") : sendButton(say("chatOff"), "/chat off"),
      room.kicked > 0 && sendButton(say("readmit", room.kicked), "/readmit"),
      room.state !== "waiting" && projectorLink(room),
      room.round > 0 && resultsLink(room),
      room.state === "playing" && sendButton(say("stop"), "/stop", ".danger"),
    ),
  );
}

/**
 * @param {RoomState} state
 * @param {string[]} lines
 */
function chat({ room, seats }, lines) {
  const isMuted = seats?.some(({ name, muted }) => muted && name === room.you);
  const silence = (isMuted && "youAreMuted") || (room.chat_off && !room.host && "chatIsOff");
  // The log is laid out from the bottom, so that it stays scrolled to the latest line.
  const log = html("div", {}, ...lines.map(chatLine));
  return card(
    say("chat"),
    lines.length > 0 && html("div.chat", { tabindex: 0, role: "group", "aria-label": say("chat") }, log),
    silence
      ? html("p.muted", {}, say(silence))
      : lineForm("/say", say("message"), say("send"), { id: "say", enterkeyhint: "send", "data-clear": true }),
  );
}

/** @param {string} line as "<name> words" */
function chatLine(line) {
  const nameEnd = line.indexOf(">");
  return html("p", {}, html("b", {}, line.slice(1, nameEnd)), line.slice(nameEnd + 1));
}
