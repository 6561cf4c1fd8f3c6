package term

import "unicode/utf8"

// minEchoWidth leaves room for a wide character and the cursor, whatever a client reports.
const minEchoWidth = 6

// grid is how a terminal lays out a line.
type grid struct {
	encoding Encoding
	width    int
	capacity int // the cells of text that stay within the cursor's reach
}

func gridOf(terminal Terminal, encoding Encoding) grid {
	terminal = terminal.Resized(terminal.Width, terminal.Height)
	width := max(terminal.Width, minEchoWidth)
	capacity := width - 1 // the cursor needs the last column
	if terminal.Kind == Display {
		// Each row may end in a gap of two cells, and the cursor may need a row of its own.
		capacity = max(capacity-1, (width-2)*(terminal.Height-1))
	}
	return grid{encoding: encoding, width: width, capacity: capacity}
}

// measure returns the blanks that go before r at a place, and the cells of r.
// Terminals disagree on what a wide character does in the last column, so it
// goes to the next row.
func (g grid) measure(place int, r rune) (gap, cells int) {
	cells = g.encoding.RuneWidth(r)
	if left := g.width - place%g.width; cells == 2 && left <= 2 {
		gap = left
	}
	return gap, cells
}

// end returns the place after text, in cells from its start.
func (g grid) end(text []byte) (place int) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		gap, cells := g.measure(place, r)
		place += gap + cells
		text = text[size:]
	}
	return place
}

// fitting returns how many bytes of text fit a number of cells.
func (g grid) fitting(text []byte, cells int) int {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		cells -= g.encoding.RuneWidth(r)
		if cells < 0 {
			return at
		}
		at += size
	}
	return len(text)
}
