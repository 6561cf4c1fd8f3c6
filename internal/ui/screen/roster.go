package screen

import (
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	itemGap = 2
	// moreWidth holds i18n.MoreUnlisted for the largest room.
	moreWidth = 14
)

// drawList adds short items side by side on at most some rows, and at least
// one. Where they do not all fit, it ends by saying how many are left out.
func drawList(b *block, n need, count, rows int, write func(item *row, index int)) {
	if count == 0 {
		return
	}
	line := b.add(n)
	item := b.newRow(b.width - moreWidth)
	for i := range count {
		item.clear()
		write(item, i)
		needed := itemGap + item.width
		if rows <= 1 && i < count-1 {
			needed += moreWidth
		}
		switch {
		case i == 0:
		case needed <= line.free():
			line.skip(itemGap)
		case rows > 1:
			line.center()
			line = b.add(n)
			rows--
		default:
			line.skip(itemGap)
			line.write(dimPen, i18n.MoreUnlisted.In(b.lang, count-i))
			line.center()
			return
		}
		line.join(item)
	}
	line.center()
}

// drawRoster lists names, and marks the one whose turn it is.
func drawRoster(b *block, players []*view.Player, turn string, rows int) {
	drawList(b, wanted, len(players), rows, func(r *row, i int) {
		player := players[i]
		switch {
		case markOf(player) != nil:
			writeMarked(r, plainPen, player.Name, markOf(player))
		case player.Away:
			writeMarked(r, dimPen, player.Name, i18n.MarkAway)
		case player.Name == turn:
			r.write(bannerPen, "[")
			r.write(bannerPen, player.Name)
			r.write(bannerPen, "]")
		case player.Host:
			writeMarked(r, accentPen, player.Name, i18n.MarkHost)
		case player.Muted:
			writeMarked(r, plainPen, player.Name, i18n.MarkMuted)
		default:
			r.write(plainPen, player.Name)
		}
	})
}

// markOf returns the word for a rival that is not a person playing now, or nil.
func markOf(player *view.Player) *i18n.Message {
	switch {
	case player.Ghost:
		return i18n.ScreenGhost
	case player.Bot:
		return i18n.MarkBot
	}
	return nil
}

// writeName writes a rival's name, with its mark if it has one.
func writeName(r *row, p pen, player *view.Player) {
	if mark := markOf(player); mark != nil {
		writeMarked(r, p, player.Name, mark)
		return
	}
	r.write(p, player.Name)
}

// writeMarked writes a name with a word in brackets after it, and cuts the name if both do not fit.
func writeMarked(r *row, p pen, name string, mark *i18n.Message) {
	word := r.sheet.say(mark)
	r.writeAtMost(p, name, r.free()-r.sheet.widthOf(word)-len(" ()"))
	r.write(p, " (")
	r.write(p, word)
	r.write(p, ")")
}
