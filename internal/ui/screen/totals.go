package screen

import (
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// totalsWidth is the table's: a rank, a name and the points.
	totalsWidth = 26
	pointsWidth = 6
)

// ownTotal returns the index of the viewer's score, or -1.
func ownTotal(room *view.Room) int {
	return slices.IndexFunc(room.Totals, func(score view.Score) bool { return score.Name == room.You })
}

// drawTotals adds a table of the leaders, whose last row is the viewer's if they are further down.
func drawTotals(b *block, room *view.Room, rows int) {
	heading := b.add(wanted)
	heading.field(goldPen, b.say(i18n.TotalsTitle), totalsWidth-pointsWidth)
	heading.skip(heading.free() - b.widthOf(b.say(i18n.ColumnPoints)))
	heading.write(dimPen, b.say(i18n.ColumnPoints))

	own := ownTotal(room)
	shown := min(rows-1, len(room.Totals))
	for i := range shown {
		if i == shown-1 {
			i = max(i, own)
		}
		p := plainPen
		if i == own {
			p = heldPen
		}
		r := b.add(wanted)
		r.number(p, room.Totals[i].Rank, 3)
		r.skip(1)
		r.field(p, room.Totals[i].Name, r.free()-pointsWidth)
		r.number(p, room.Totals[i].Points, pointsWidth)
	}
}

// drawTotalsLine is drawTotals on one row, with as many leaders as fit before the viewer.
func drawTotalsLine(b *block, n need, room *view.Room) {
	if len(room.Totals) == 0 {
		return
	}
	line := b.newBlock(min(b.width, maxTextWidth), 1)
	r := line.add(n)
	r.write(goldPen, b.say(i18n.TotalsTitle))
	own := ownTotal(room)
	ownItem := b.newRow(r.free())
	if own >= 0 {
		writeTotal(ownItem, heldPen, room.Totals[own])
	}
	item := b.newRow(b.width)
	for i, score := range room.Totals {
		if i == own {
			r.join(ownItem)
			ownItem.clear()
			continue
		}
		item.clear()
		writeTotal(item, plainPen, score)
		if item.width+ownItem.width > r.free() {
			break
		}
		r.join(item)
	}
	r.join(ownItem)
	r.center()
	b.append(line)
}

func writeTotal(r *row, p pen, score view.Score) {
	r.skip(itemGap)
	r.number(p, score.Rank, 0)
	r.write(p, ". ")
	r.writeAtMost(p, score.Name, r.free()-pointsWidth)
	r.skip(1)
	r.number(goldPen, score.Points, 0)
}
