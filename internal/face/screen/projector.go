package screen

import (
	"slices"

	"glassbridge/internal/view"
)

const (
	// A student's place in the grid is at least a position and a gap.
	minSeatWidth, maxSeatWidth = 3, 42
	maxChartWidth              = 120
)

// drawProjector shows a class on the wall.
func drawProjector(b *block, room *view.Room) {
	if room.Phase == view.Waiting {
		drawLobby(b, room, true)
		return
	}
	if len(room.Invites) > 0 && (room.Phase == view.Playing || b.height > minHeight) {
		b.centered(vital, goldPen, room.Invites[0]) // for those who come late
	}
	if room.Phase == view.Playing {
		b.add(decor)
		drawStudents(b, room.Snapshot, max(1, b.left(spare)))
		return
	}
	if room.Chart != nil {
		chart := b.newBlock(min(b.width, maxChartWidth), b.left(spare))
		for _, line := range room.Chart.Lines(b.lang, chart.width, chart.height) {
			chart.add(vital).write(plainPen, line)
		}
		b.append(chart)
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
		for i := range students {
			r.padTo(i * seatWidth)
			writeStudent(r, &students[i], class.Length, seatWidth)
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
	if trackWidth := width - nameWidth - 5; trackWidth >= 4 {
		done := trackWidth * student.Position / length
		r.skip(1)
		r.repeat(p, '=', done)
		r.repeat(dimPen, '.', trackWidth-done)
	}
}
