package screen

import (
	"io"
	"slices"

	"glassbridge/internal/term"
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

	// What the terminal shows is in one of these. Most sessions are idle on a
	// still picture, so of that there is only a checksum of each row.
	shown []trimmedRow
	sums  []uint64
}

func (p *painter) isFresh() bool { return p.shown == nil && p.sums == nil }

func (p *painter) paint(w io.Writer, next picture) {
	u := updates.Get().(*update)
	defer updates.Put(u)
	*u = update{out: u.out[:0], palette: &palettes()[next.terminal.Colors], width: next.width, x: p.x, y: p.y}
	if next.terminal != p.terminal || next.encoding != p.encoding {
		*p = painter{terminal: next.terminal, encoding: next.encoding, sums: make([]uint64, len(next.rows))}
		u.clear()
	}
	if p.sums != nil {
		p.paintRows(u, next)
	} else {
		p.paintCells(u, next)
	}
	p.changeMemory(next)
	u.finish(next.x, next.y)
	p.x, p.y = next.x, next.y
	_, _ = w.Write(u.out) // the caller's Flush reports an error
}

// paintRows sends each row whose checksum has changed.
func (p *painter) paintRows(u *update, next picture) {
	for y, r := range next.rows {
		after := trim(r)
		sum := after.sum()
		switch {
		case sum == p.sums[y]:
		case p.sums[y] == 0 && !after.irregular:
			u.changeCells(y, trimmedRow{}, after)
		default:
			u.replaceRow(y, after)
		}
		p.sums[y] = sum
	}
}

// paintCells sends each cell that has changed.
func (p *painter) paintCells(u *update, next picture) {
	for y, r := range next.rows {
		before := p.shown[y]
		after := trim(r)
		switch {
		case before.indent == after.indent && slices.Equal(before.cells, after.cells):
			continue
		case before.irregular || after.irregular:
			u.replaceRow(y, after)
		default:
			u.changeCells(y, before, after)
		}
		p.shown[y].set(after)
	}
}

// changeMemory goes from cells to checksums or back, as the picture that was just painted asks.
func (p *painter) changeMemory(painted picture) {
	switch {
	case painted.still && p.sums == nil:
		p.shown = nil
		for _, r := range painted.rows {
			p.sums = append(p.sums, trim(r).sum())
		}
	case !painted.still && p.shown == nil:
		p.sums = nil
		p.shown = make([]trimmedRow, len(painted.rows))
		for y, r := range painted.rows {
			p.shown[y].set(trim(r))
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

// set copies another row, whose cells go back to the pool with their sheet.
func (t *trimmedRow) set(other trimmedRow) {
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
