package term

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// Echo keeps a terminal's input line, which starts in the first column, in step
// with an Editor. Within a row it needs nothing but backspace. A longer line
// wraps on a display, and scrolls sideways on a teletype, which cannot go up.
// The Conn's next Flush reports any error.
type Echo struct {
	conn   *Conn
	grid   grid   // on which shown was drawn
	start  int    // of shown in the editor's line
	shown  []byte // as much of the line as the cursor can reach
	cursor int    // in shown
}

// NewEcho returns an Echo that has shown nothing on conn.
func NewEcho(conn *Conn) *Echo { return &Echo{conn: conn} }

// Show brings the terminal up to date with editor.
func (e *Echo) Show(editor *Editor) {
	e.followResize()
	e.scroll(editor.line, editor.cursor)
	rest := editor.line[e.start:]
	e.draw(rest[:e.grid.fitting(rest, e.grid.capacity)], editor.cursor-e.start)
}

// Hide erases the line, so that other text can be written before the next Show.
func (e *Echo) Hide() {
	e.followResize()
	e.draw(nil, 0)
	e.forget()
}

// Finish leaves the whole of editor's line on the terminal, and starts the next row.
func (e *Echo) Finish(editor *Editor) {
	e.followResize()
	e.draw(editor.line, len(editor.line))
	end := e.grid.end(e.shown)
	if end == 0 || end%e.grid.width != 0 {
		e.conn.writeRune('\n')
	}
	e.forget()
}

// Restart gives up what is shown, which something else may have written over.
// The next Show draws the line again below it.
func (e *Echo) Restart() {
	if len(e.shown) == 0 {
		return
	}
	lastRow := e.grid.end(e.shown) / e.grid.width
	cursorRow := e.grid.end(e.shown[:e.cursor]) / e.grid.width
	e.repeat('\n', lastRow-cursorRow+1)
	e.forget()
}

func (e *Echo) forget() {
	e.start = 0
	e.shown = nil
	e.cursor = 0
}

// followResize restarts a line that a resize may have moved, since some
// terminals then wrap their rows again and others do not.
func (e *Echo) followResize() {
	next := gridOf(e.conn.Terminal(), e.conn.Encoding())
	if next == e.grid {
		return
	}
	if len(e.shown) > 0 && e.grid.end(e.shown) >= min(e.grid.width, next.width) {
		e.Restart()
	}
	e.grid = next
}

// scroll chooses where the shown part of line starts. It moves by half of what
// fits, so that a screen reader is not given the line again at every key.
func (e *Echo) scroll(line []byte, cursor int) {
	fits := func(part []byte, cells int) bool { return e.grid.fitting(part, cells) == len(part) }
	if fits(line, e.grid.capacity) {
		e.start = 0
		return
	}
	if e.start < cursor && startsCharacter(line, e.start) && fits(line[e.start:cursor], e.grid.capacity) {
		return
	}
	e.start = cursor
	for cells := 0; e.start > 0; {
		earlier := previous(line, e.start)
		cells += e.grid.encoding.Width(string(line[earlier:e.start]))
		if cells > e.grid.capacity/2 {
			return
		}
		e.start = earlier
	}
}

// draw changes what is shown into line. Places count cells from the line's start.
func (e *Echo) draw(line []byte, cursor int) {
	place := e.grid.end(e.shown[:e.cursor])
	if cursor > e.cursor || !bytes.Equal(line, e.shown) {
		kept := sharedStart(e.shown[:e.cursor], line)
		for !startsCharacter(line, kept) || !startsCharacter(e.shown, kept) {
			kept--
		}
		from := e.grid.end(line[:kept])
		e.moveBack(place, from)
		place = e.overwrite(from, line[kept:], e.grid.end(e.shown))
	}
	e.moveBack(place, e.grid.end(line[:cursor]))
	e.shown = append(e.shown[:0], line...)
	e.cursor = cursor
}

// overwrite writes text at a place and blanks up to oldEnd, and returns the cursor's place.
func (e *Echo) overwrite(from int, text []byte, oldEnd int) int {
	place := from
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		gap, cells := e.grid.measure(place, r)
		e.repeat(' ', gap)
		e.conn.writeRune(r)
		place += gap + cells
		text = text[size:]
	}
	e.repeat(' ', oldEnd-place)
	place = max(place, oldEnd)
	if place > from && place%e.grid.width == 0 {
		// Most terminals wrap only when the next character comes.
		_, _ = e.conn.WriteString(" \b")
	}
	return place
}

func (e *Echo) moveBack(from, to int) {
	rows := from/e.grid.width - to/e.grid.width
	columns := from%e.grid.width - to%e.grid.width
	if rows > 0 {
		_, _ = fmt.Fprintf(e.conn, "\x1b[%dA", rows)
	}
	if columns < 0 {
		_, _ = fmt.Fprintf(e.conn, "\x1b[%dC", -columns)
	}
	e.repeat('\b', columns)
}

func (e *Echo) repeat(r rune, count int) {
	for range count {
		e.conn.writeRune(r)
	}
}

// sharedStart returns how many bytes a and b both start with.
func sharedStart(a, b []byte) int {
	size := 0
	for size < min(len(a), len(b)) && a[size] == b[size] {
		size++
	}
	return size
}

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
