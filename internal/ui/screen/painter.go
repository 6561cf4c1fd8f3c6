package screen

import (
	"io"

	"glassbridge/internal/ui/term"
)

// picture is a whole screen.
type picture struct {
	*block     // has a row for each of the terminal's
	x, y   int // the cursor
	// still says that the picture is likely to stand for long, as the first screen does.
	still bool
}

// painter sends the difference between one picture and the next. Bubble Tea's
// own renderer would wake on a ticker and resend whole lines.
//
// Between paints the terminal wraps lines and has no colour set, so a link
// that drops leaves a usable shell behind.
type painter struct {
	terminal term.Terminal
	encoding term.Encoding
	x, y     int // the terminal's cursor

	// sums has a checksum of each row that the terminal shows, so that a row
	// which stays the same is not even read from memory.
	sums []uint64
	// shown has the rows themselves. It is nil under a still picture, on which most sessions idle.
	shown []trimmedRow
}

func (p *painter) isFresh() bool { return p.sums == nil }

func (p *painter) paint(w io.Writer, next picture) {
	u := updates.Get().(*update)
	defer updates.Put(u)
	*u = update{out: u.out[:0], palette: &palettes()[next.terminal.Colors], width: next.width, x: p.x, y: p.y}
	if next.terminal != p.terminal || next.encoding != p.encoding {
		*p = painter{terminal: next.terminal, encoding: next.encoding, sums: make([]uint64, len(next.rows))}
		u.clear()
	}
	for y, r := range next.rows {
		p.paintRow(u, y, trim(r))
	}
	p.changeMemory(next)
	u.finish(next.x, next.y)
	p.x, p.y = next.x, next.y
	_, _ = w.Write(u.out) // the caller's Flush reports an error
}

// paintRow sends the cells that have changed, or the whole row if it is not known which.
func (p *painter) paintRow(u *update, y int, after trimmedRow) {
	sum := after.sum()
	if sum == p.sums[y] {
		return
	}
	var before trimmedRow
	if p.shown != nil {
		before = p.shown[y]
	}
	known := p.shown != nil || p.sums[y] == 0
	if known && !before.irregular && !after.irregular {
		u.changeCells(y, before, after)
	} else {
		u.replaceRow(y, after)
	}
	p.sums[y] = sum
	if p.shown != nil {
		p.shown[y].set(after, u.width)
	}
}

// changeMemory drops the rows or takes them up again, as the picture that was just painted asks.
func (p *painter) changeMemory(painted picture) {
	switch {
	case painted.still:
		p.shown = nil
	case p.shown == nil:
		p.shown = make([]trimmedRow, len(painted.rows))
		for y, r := range painted.rows {
			p.shown[y].set(trim(r), painted.width)
		}
	}
}

// trimmedRow is a row without the blanks at its end, as a session remembers it.
type trimmedRow struct {
	cells     []cell
	indent    int32
	irregular bool
}

func trim(r *row) trimmedRow {
	t := trimmedRow{cells: r.cells, indent: int32(r.indent), irregular: r.irregular}
	for len(t.cells) > 0 && t.cells[len(t.cells)-1] == blank {
		t.cells = t.cells[:len(t.cells)-1]
	}
	if len(t.cells) == 0 {
		return trimmedRow{}
	}
	return t
}

func (t trimmedRow) end() int { return int(t.indent) + len(t.cells) }

func (t trimmedRow) at(x int) cell {
	if i := x - int(t.indent); i >= 0 && i < len(t.cells) {
		return t.cells[i]
	}
	return blank
}

// set copies another row, whose cells go back to the pool with their sheet. It
// takes room for the window's width at once, since append would take up to twice that.
func (t *trimmedRow) set(other trimmedRow, width int) {
	if t.cells == nil && len(other.cells) > 0 {
		t.cells = make([]cell, 0, width)
	}
	t.cells = append(t.cells[:0], other.cells...)
	t.indent = other.indent
	t.irregular = other.irregular
}

// sum returns a checksum in the manner of FNV-1a, which is 0 for an empty row.
func (t trimmedRow) sum() uint64 {
	const prime = 1099511628211
	sum := uint64(t.indent) * prime
	for _, c := range t.cells {
		sum = (sum ^ uint64(c)) * prime
	}
	return sum
}
