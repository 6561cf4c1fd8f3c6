package screen

import (
	"strconv"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// memberRows is what a lobby has besides its code and invitations, when there is room.
	memberRows = 6
	// bannerMargin is the cells on each side of a projected invitation.
	bannerMargin = 2
	// minColumnWidth holds any room's code in large letters, beside the QR code.
	minColumnWidth = 40
	// chatRows are kept from the QR code for those who only wait.
	chatRows = 6
)

// lobby is a room before a round: how to join it or the countdown, and who is there.
type lobby struct {
	*view.Room
	projected bool
	linkCode  *linkCode
}

func (l lobby) draw(b *block) {
	if l.StartsIn == 0 && l.drawWithQRCode(b) {
		return
	}
	invites := b.newBlock(b.width, 0)
	l.drawInvites(invites)
	b.addMargin()
	l.drawColumn(b, invites)
}

// drawWithQRCode reports whether there was room for that.
func (l lobby) drawWithQRCode(b *block) bool {
	below := b.newBlock(b.width, 0)
	l.drawInvites(below)
	height := b.most - below.count(vital)
	if !l.projected && !l.Host {
		height -= chatRows
	}
	code := l.linkCode.draw(b.sheet, l.Link, b.width-minColumnWidth-2*qrGap, height)
	if code == nil {
		return false
	}
	column := b.newBlock(min(b.width-2*qrGap-code.width, maxLaneWidth), len(code.rows))
	invites := b.newBlock(column.width, 0)
	// A line that is to be typed or copied is not broken if it fits the window.
	if column.fitsRow(l.Link) && (len(l.Invites) == 0 || column.fitsRow(l.Invites[0])) {
		l.drawInvites(invites)
		below.rows = below.rows[:0]
	}
	column.add(decor)
	l.drawColumn(column, invites)
	b.extendTo((b.height - len(code.rows) - len(below.rows)) / 3)
	b.besideCode(column, code)
	b.append(below)
	return true
}

func (l lobby) drawColumn(b, invites *block) {
	switch {
	case l.StartsIn > 0:
		l.drawHeadline(b, strconv.Itoa(l.StartsIn), invites)
	case isPrivate(l.Room):
		l.drawHeadline(b, l.Code, invites)
	}
	b.add(decor)
	b.append(invites)
	l.drawMembers(b)
}

// drawHeadline adds a word as large as leaves room for the rest of a lobby.
// On a projector, its smallest size goes before all but the vital invitations.
func (l lobby) drawHeadline(b *block, word string, invites *block) {
	roomy := min(b.height-len(invites.rows)-memberRows, b.height*2/3)
	tight := b.height - invites.count(vital)
	if l.projected {
		tight = b.most - invites.count(vital)
	} else if l.StartsIn == 0 {
		tight -= 2 // who is there matters more
	}
	letters := b.newBlock(b.width-2*bannerMargin, 0)
	drawLarge(letters, vital, word, max(roomy, min(tight, glyphHeight)))
	b.append(letters)
}

// drawInvites adds the ways to join: the best line for a terminal, the link, and the other lines.
func (l lobby) drawInvites(b *block) {
	if len(l.Invites) > 0 && l.projected {
		drawBanner(b, l.Invites[0])
	} else if len(l.Invites) > 0 {
		b.centered(vital, goldPen, l.Invites[0])
	}
	b.centered(vital, accentPen, l.Link)
	for _, invite := range l.Invites[min(1, len(l.Invites)):] {
		b.centered(useful, dimPen, invite)
	}
}

// drawBanner adds words that stand out, on a field of colour if they fit one.
func drawBanner(b *block, words string) {
	width := b.widthOf(words) + 2*bannerMargin
	if width > b.width {
		b.centered(vital, goldPen, words)
		return
	}
	lines := []string{words}
	if b.isLarge() {
		lines = []string{"", words, ""}
	}
	for _, line := range lines {
		r := b.add(vital)
		r.repeat(bannerPen, ' ', bannerMargin)
		r.write(bannerPen, line)
		r.repeat(bannerPen, ' ', width-r.width)
		r.center()
	}
}

// drawMembers adds what a room plays and who is in it.
func (l lobby) drawMembers(b *block) {
	if l.Mode.About != nil {
		b.centered(useful, dimPen, b.say(l.Mode.About))
	}
	b.add(decor)
	count := i18n.RoomCount.In(b.lang, len(l.Players), l.Watchers)
	if l.Locked {
		count += " (" + b.say(i18n.MarkLocked) + ")"
	}
	if l.ChatOff {
		count += " (" + b.say(i18n.MarkChatOff) + ")"
	}
	countNeed := wanted
	if l.projected {
		countNeed = vital // it sums up the news that it may push out
	}
	if l.Code != "" { // ghosts are not counted as people
		b.centered(countNeed, strongPen, count)
	}
	drawTotalsLine(b, useful, l.Room)
	drawRoster(b, l.Players, "", b.left(decor))
}
