package screen

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// A student's place in the grid is at least a position and a gap.
	minSeatWidth, maxSeatWidth = 3, 60
)

// drawProjector shows a class's round on the wall.
func drawProjector(b *block, room *view.Room) {
	if room.Phase == view.Playing || b.height > minHeight {
		drawLateInvite(b, room)
	}
	if room.Phase == view.Playing {
		b.add(decor)
		drawStudents(b, room.Snapshot, max(1, b.left(spare)))
		return
	}
	if b.height > minHeight {
		drawTotalsLine(b, wanted, room)
		drawComing(b, room)
	}
	if room.Chart != nil {
		b.add(useful)
		drawChart(b, room.Chart, 0)
	}
}

// drawLateInvite keeps the ways to join in sight, on one row if both fit.
func drawLateInvite(b *block, room *view.Room) {
	var invite string
	if len(room.Invites) > 0 {
		invite = room.Invites[0]
	}
	if both := strings.TrimSpace(invite + "   " + room.Link); b.fitsRow(both) {
		b.centered(vital, goldPen, both)
		return
	}
	b.centered(vital, goldPen, invite)
	b.centered(vital, goldPen, room.Link)
}

// drawStudentsChart shows a student where they stand in the class, in words alone if there is little room.
func drawStudentsChart(b *block, room *view.Room) {
	drawTotalsLine(b, wanted, room)
	if room.Own > 0 {
		b.centered(vital, goldPen, i18n.ChartOwn.In(b.lang, room.Own))
	}
	if b.left(wanted) >= minChartRows {
		drawChart(b, room.Chart, room.Own)
	} else if room.Chart.Finished > 0 {
		b.centered(wanted, plainPen, i18n.HistogramMeans.In(b.lang, room.Chart.Mean, room.Chart.ExpectedMean))
	}
}

// drawStudents adds a grid in seat order, whose places shrink as the class
// grows: from a name and a track down to the position alone.
func drawStudents(b *block, class *view.Snapshot, rows int) {
	columns := max(1, (len(class.Players)+rows-1)/rows)
	columns = min(columns, b.width/minSeatWidth)
	seatWidth := min(b.width/columns, maxSeatWidth)
	for students := range slices.Chunk(class.Players, columns) {
		r := b.add(vital)
		r.indent = (b.width - seatWidth*columns) / 2
		for i, student := range students {
			r.padTo(i * seatWidth)
			writeStudent(r, student, class.Length, seatWidth)
		}
	}
}

func writeStudent(r *row, student *view.Player, length, width int) {
	p := accentPen
	switch {
	case student.Success:
		p = heldPen
		r.write(p, "OK")
	case student.Finished:
		p = brokenPen
		r.write(p, " X")
	case student.Away:
		p = dimPen
		r.write(p, " -")
	default:
		r.number(p, student.Position, 2)
	}
	nameWidth := min(width-4, 16, max(6, width/2-2))
	if nameWidth < 2 {
		return
	}
	r.skip(1)
	r.field(plainPen, student.Name, nameWidth)
	if trackWidth := width - nameWidth - 6; trackWidth >= 4 {
		done := trackWidth * student.Position / length
		r.skip(1)
		r.repeat(p, '=', done)
		r.repeat(dimPen, '.', trackWidth-done)
	}
}
