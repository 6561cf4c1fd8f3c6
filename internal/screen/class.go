package screen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/room"
	"glassbridge/internal/text"
)

// class is the view for a projector.
func (m *model) class(b block, height int) block {
	view, width := m.frame.Room, m.width()
	switch view.State {
	case room.Waiting:
		return m.lobby(b, height)
	case room.Playing:
		b = m.invites(b)
		b.fit(b.count(vital))
		b.add(decor, "")
		b.add(vital, m.students(max(1, height-len(b)))...)
	case room.Finished:
		if height > 12 {
			b = m.invites(b)
			b.fit(b.count(vital))
		}
		chartWidth := min(width, 120)
		for _, row := range Chart(view.Snapshot, m.frame.Lang, chartWidth, height-len(b)) {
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
	p, view := m.palette(), m.frame.Room
	columns := max(1, (len(view.Players)+rows-1)/rows)
	size := min(m.width()/columns, 42)
	if size < 3 {
		size, columns = 3, m.width()/3
	}
	nameWidth := min(size-4, 16, max(6, size/2-2))
	track := size - nameWidth - 5
	for chunk := range slices.Chunk(view.Players, columns) {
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
			if done := track * player.Position / view.Length; track >= 4 {
				cell += " " + color.on(repeat("=", done)) + p.dim.on(repeat(".", track-done))
			}
			row.WriteString(pad(cell, size))
		}
		lines = append(lines, spaces((m.width()-size*columns)/2)+row.String())
	}
	return lines
}

// Chart draws a class's histogram as plain text, in about the given size. Each
// bar of # is what happened, and the o on its row is what theory expects.
func Chart(snapshot *room.Snapshot, lang text.Lang, width, height int) []string {
	h, width := snapshot.Histogram(), max(width, minWidth)
	head := wrap(text.HistogramTitle.In(lang, snapshot.Length), width)
	foot := []string{text.HistogramRest.In(lang, h.Finished, h.Unfinished)}
	if h.Finished == 0 {
		return foot
	}
	foot = append(foot, text.HistogramMeans.In(lang, h.Mean, h.ExpectedMean))
	bins, most := merge(h.Bins, max(1, height-len(head)-len(foot))), 0.0
	for _, bin := range bins {
		most = max(most, float64(bin.Count), bin.Expected)
	}
	scale := float64(width-19) / most
	for _, bin := range bins {
		label := strconv.Itoa(bin.From)
		if bin.To > bin.From {
			label += "-" + strconv.Itoa(bin.To)
		}
		bar := []byte(pad(repeat("#", int(math.Ceil(float64(bin.Count)*scale-1e-9))), width-19))
		bar[max(int(math.Round(bin.Expected*scale))-1, 0)] = 'o'
		head = append(head, fmt.Sprintf("%5s |%s %3d (%4.1f)", label, bar, bin.Count, bin.Expected))
	}
	return append(head, foot...)
}

// merge joins neighbouring bins until there are at most rows.
func merge(bins []room.Bin, rows int) (merged []room.Bin) {
	for chunk := range slices.Chunk(bins, (len(bins)+rows-1)/rows) {
		sum := room.Bin{From: chunk[0].From, To: chunk[len(chunk)-1].To}
		for _, bin := range chunk {
			sum.Count += bin.Count
			sum.Expected += bin.Expected
		}
		merged = append(merged, sum)
	}
	return merged
}
