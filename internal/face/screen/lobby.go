package screen

import (
	"strconv"

	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	// lobbyRows is what a lobby has besides its code and invitations, when there is room.
	lobbyRows = 6
	// bannerMargin is the cells on each side of a projected invitation.
	bannerMargin = 4
)

// drawLobby shows a room before a round: how to join it or the countdown, and who is there.
func drawLobby(b *block, room *view.Room, projected bool) {
	invites := b.newBlock(b.width, 0)
	drawInvites(invites, room, projected)
	b.add(spare)
	switch {
	case room.StartsIn > 0:
		drawHeadline(b, strconv.Itoa(room.StartsIn), invites)
	case isPrivate(room):
		drawHeadline(b, room.Code, invites)
	}
	b.add(decor)
	b.append(invites)
	drawMembers(b, room)
}

// drawHeadline adds a word as large as leaves room for the rest of a lobby.
// At its smallest it goes before all but the first invitation.
func drawHeadline(b *block, word string, invites *block) {
	roomy := min(b.height-len(invites.rows)-lobbyRows, b.height*2/3)
	tight := min(b.most-invites.count(vital), glyphHeight)
	drawLarge(b, vital, word, max(roomy, tight))
}

// drawInvites adds the lines that join a room. Only the first is vital.
func drawInvites(b *block, room *view.Room, projected bool) {
	for i, invite := range room.Invites {
		switch {
		case i > 0:
			b.centered(useful, dimPen, invite)
		case projected && b.widthOf(invite)+2*bannerMargin <= b.width:
			drawBanner(b, invite)
		default:
			b.centered(vital, goldPen, invite)
		}
	}
}

func drawBanner(b *block, words string) {
	width := b.widthOf(words) + 2*bannerMargin
	for _, n := range [...]need{decor, vital, decor} {
		r := b.add(n)
		if n == vital {
			r.repeat(bannerPen, ' ', bannerMargin)
			r.write(bannerPen, words)
		}
		r.repeat(bannerPen, ' ', width-r.width)
		r.center()
	}
}

// drawMembers adds what a room plays and who is in it.
func drawMembers(b *block, room *view.Room) {
	if room.Mode.About != nil {
		b.centered(useful, dimPen, b.say(room.Mode.About))
	}
	b.add(decor)
	count := text.RoomCount.In(b.lang, len(room.Players), room.Watchers)
	if room.Locked {
		count += " (" + b.say(text.MarkLocked) + ")"
	}
	if room.ChatOff {
		count += " (" + b.say(text.MarkChatOff) + ")"
	}
	b.centered(wanted, strongPen, count)
	drawTotalsLine(b, useful, room)
	drawRoster(b, room.Players, "", b.left(useful))
}
