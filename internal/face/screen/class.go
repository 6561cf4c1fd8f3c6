package screen

import (
	"fmt"
	"slices"
	"strings"

	"glassbridge/internal/view"
)

// class is the view for a projector.
func (m *model) class(b block, height int) block {
	room, width := m.state.Room, m.width()
	switch room.Phase {
	case view.Waiting:
		return m.lobby(b, height)
	case view.Playing:
		b = m.invites(b)
		b.fit(b.count(vital))
		b.add(decor, "")
		b.add(vital, m.students(max(1, height-len(b)))...)
	case view.Finished:
		if height > 12 {
			b = m.invites(b)
			b.fit(b.count(vital))
		}
		if room.Chart == nil {
			return b
		}
		chartWidth := min(width, 120)
		for _, row := range room.Chart.Lines(m.state.Lang, chartWidth, height-len(b)) {
			label, rest, isBar := strings.Cut(row, "|")
			if bar := len(rest) - len(strings.TrimLeft(rest, "#o")); isBar {
				row = label + "|" + m.colorBar(rest[:bar]) + strings.Replace(rest[bar:], "o", m.palette().banner.on("o"), 1)
			}
			b.add(vital, spaces((width-chartWidth)/2)+row)
		}
	}
	return b
}

func (m *model) colorBar(bar string) string {
	p := m.palette()
	before, after, marked := strings.Cut(bar, "o")
	if !marked {
		return p.glass.on(bar)
	}
	return p.glass.on(before) + p.banner.on("o") + p.glass.on(after)
}

// students is a grid in seat order, whose cells shrink as the class grows: from
// a name and a track down to the position alone.
func (m *model) students(rows int) (lines []string) {
	p, room := m.palette(), m.state.Room
	columns := max(1, (len(room.Players)+rows-1)/rows)
	size := min(m.width()/columns, 42)
	if size < 3 {
		size, columns = 3, m.width()/3
	}
	nameWidth := min(size-4, 16, max(6, size/2-2))
	track := size - nameWidth - 5
	for chunk := range slices.Chunk(room.Players, columns) {
		var row strings.Builder
		for _, player := range chunk {
			color, note := p.accent, fmt.Sprintf("%2d", player.Position)
			switch {
			case player.Success:
				color, note = p.held, "OK"
			case player.Finished:
				color, note = p.broken, " X"
			case player.Away:
				color, note = p.dim, " -"
			}
			cell := color.on(note)
			if nameWidth >= 2 {
				cell += " " + pad(player.Name, nameWidth)
			}
			if done := track * player.Position / room.Length; track >= 4 {
				cell += " " + color.on(repeat("=", done)) + p.dim.on(repeat(".", track-done))
			}
			row.WriteString(pad(cell, size))
		}
		lines = append(lines, spaces((m.width()-size*columns)/2)+row.String())
	}
	return lines
}
