package screen

import (
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"glassbridge/internal/ui/scene"
	"glassbridge/internal/ui/term"
)

const (
	clearScreen = "\x1b[m\x1b[H\x1b[2J"
	clearToEnd  = "\x1b[K"
	hideCursor  = "\x1b[?25l"
	showCursor  = "\x1b[?25h"
	mouseOn     = "\x1b[?1000h\x1b[?1006h"
	mouseOff    = "\x1b[?1000l\x1b[?1006l"

	enterScreen = "\x1b[?1049h" + // the alternate screen
		"\x1b[?1007s" // save the wheel's mode

	// setModes sets all that the screen relies on, whatever an earlier program left.
	setModes = "\x1b[?1007l" + // the wheel sends no arrows, which would be moves
		"\x1b[?1002l\x1b[?1003l" + mouseOff +
		"\x1b[?2004h" + // a paste is marked as one
		"\x1b[?6l\x1b[r" + // rows count from the top of the window
		"\x1b[4l" + // a character replaces the one under it
		"\x1b(B\x0f" + // letters are letters, not line drawing
		showCursor

	leaveScreen = clearScreen + mouseOff +
		"\x1b[?1007h\x1b[?1007r" + // the wheel's saved mode, or else the usual one
		"\x1b[?2004l\x1b[?1049l"

	// askBlockWidth draws a half block on probeRow and asks where the cursor is. The first
	// frame erases it. On the top row, the answer would look like F3 with a modifier.
	askBlockWidth = "\x1b[2H▄\x1b[6n"
	probeRow      = 1
	askBackground = "\x1b]11;?\a"

	// longPaint is the output size above which the cursor's movement could be visible.
	longPaint = 400
)

// painter sends the difference between one frame and the next. Bubble Tea's own
// renderer would wake on a ticker and resend whole lines.
//
// Between frames no colour is set and the cursor shows, so a link that drops
// leaves a usable shell behind. Write errors are left to the connection's next Flush.
type painter struct {
	out io.Writer

	// What the terminal shows. The rows are nil if that is not known.
	rows   [][]cellRun
	look   scene.Look
	cursor image.Point
	mouse  bool
}

// cellRun is a stretch of equal cells. Every session keeps a screen of them, in a third of the memory that cells take.
type cellRun struct {
	glyph rune
	style scene.Style
	count uint8
}

func appendRuns(runs []cellRun, cells []scene.Cell) []cellRun {
	for len(cells) > 0 {
		first, count := cells[0], 1
		for count < min(len(cells), math.MaxUint8) && cells[count] == first {
			count++
		}
		runs, cells = append(runs, cellRun{first.Rune, first.Style, uint8(count)}), cells[count:]
	}
	return runs
}

func appendCells(cells []scene.Cell, runs []cellRun) []scene.Cell {
	for _, r := range runs {
		for range r.count {
			cells = append(cells, scene.Cell{Rune: r.glyph, Style: r.style})
		}
	}
	return cells
}

func (p *painter) open(terminal term.Terminal, encoding term.Encoding) {
	start := enterScreen
	if encoding == term.UTF8 {
		start += askBlockWidth
	}
	if terminal.Colors >= term.Colors256 { // older terminals may print the question
		start += askBackground
	}
	_, _ = io.WriteString(p.out, start)
}

func (p *painter) close() { _, _ = io.WriteString(p.out, leaveScreen) }

func (p *painter) forget() { p.rows = nil }

// paint sends a frame, which must not be used again.
func (p *painter) paint(next *frame) {
	w := sparePens.Get().(*pen)
	defer sparePens.Put(w)
	defer spareFrames.Put(next)
	w.frame, w.out = next, append(w.out[:0], hideCursor...)
	if p.rows == nil || p.look != next.look {
		w.out = append(w.out, setModes+clearScreen...)
		*p = painter{out: p.out, rows: make([][]cellRun, next.Height), look: next.look}
	}
	w.at = p.cursor
	if next.mouse != p.mouse {
		w.out = append(w.out, map[bool]string{true: mouseOn, false: mouseOff}[next.mouse]...)
	}
	for y, shown := range p.rows {
		if w.runs = appendRuns(w.runs[:0], next.Row(y)); !slices.Equal(w.runs, shown) {
			w.changeRow(y, shown)
			p.rows[y] = append(shown[:0], w.runs...)
		}
	}
	w.use(scene.Style{})
	w.move(next.cursor)
	p.cursor, p.mouse = next.cursor, next.mouse
	if len(w.out) > longPaint {
		w.out = append(w.out, showCursor...)
		_, _ = p.out.Write(w.out)
	} else {
		_, _ = p.out.Write(w.out[len(hideCursor):])
	}
}

// pen writes a frame's cells, and remembers where the cursor is and which style is set.
type pen struct {
	*frame
	out   []byte
	at    image.Point
	style scene.Style

	// Space for one row.
	runs   []cellRun
	before []scene.Cell
}

var sparePens = sync.Pool{New: func() any { return &pen{} }}

// lost marks the cursor's position as unknown, where terminals disagree on it.
var lost = image.Pt(-1, -1)

var blank = scene.Cell{Rune: ' '}

// alike reports whether two cells look the same.
func alike(a, b scene.Cell) bool {
	return a == b || a.Rune == ' ' && b.Rune == ' ' && a.Bg == b.Bg && (a.Attr|b.Attr)&(scene.Reverse|scene.Underline) == 0
}

// changeRow writes the cells of a row that differ from those shown. A row with no runs is blank.
func (w *pen) changeRow(y int, shown []cellRun) {
	w.before = appendCells(w.before[:0], shown)
	for len(w.before) < w.Width {
		w.before = append(w.before, blank)
	}
	before, after := w.before, w.Row(y)
	end := len(after)
	for end > 0 && alike(after[end-1], blank) {
		end--
	}
	for x, cell := range after[:end] {
		isLastCell := y == w.Height-1 && x == w.Width-1 // writing it would scroll some terminals
		if cell.Rune == 0 || alike(cell, before[x]) || isLastCell {
			continue
		}
		w.move(image.Pt(x, y))
		w.put(cell, x+1 < len(after) && after[x+1].Rune == 0)
	}
	if slices.ContainsFunc(before[end:], func(cell scene.Cell) bool { return !alike(cell, blank) }) {
		w.move(image.Pt(end, y))
		w.use(scene.Style{})
		w.out = append(w.out, clearToEnd...)
	}
}

func (w *pen) put(cell scene.Cell, wide bool) {
	if cell.Rune == ' ' && cell.Attr&(scene.Reverse|scene.Underline) == 0 {
		cell.Fg = w.style.Fg
	}
	w.use(cell.Style)
	disputed := !term.FixedWidth(cell.Rune) && !strings.ContainsRune(narrowSymbols, cell.Rune)
	if wide && disputed {
		w.out = append(w.out, "  \b\b"...) // in case it covers only one cell
	}
	w.out = w.AppendGlyph(w.out, cell)
	w.at.X++
	if wide {
		w.at.X++
	}
	if w.at.X >= w.Width || disputed {
		w.at = lost
	}
}

// narrowSymbols are drawn only once the terminal is taken to give each one cell.
const narrowSymbols = "▄━─·"

func (w *pen) use(next scene.Style) {
	if next == w.style {
		return
	}
	w.out = append(w.out, "\x1b["...)
	code := func(parameters string) { w.out = append(append(w.out, parameters...), ';') }
	if w.style.Attr&^next.Attr != 0 || next == (scene.Style{}) {
		code("0")
		w.style = scene.Style{}
	}
	for i, attribute := range [...]string{"1", "2", "4", "7"} {
		if (next.Attr&^w.style.Attr)&(1<<i) != 0 {
			code(attribute)
		}
	}
	if next.Fg != w.style.Fg {
		code(w.look.Foreground(next.Fg))
	}
	if next.Bg != w.style.Bg {
		code(w.look.Background(next.Bg))
	}
	w.out[len(w.out)-1] = 'm' // in place of the last separator
	w.style = next
}

func (w *pen) move(to image.Point) {
	switch {
	case to == w.at:
	case to.Y == w.at.Y && to.X > w.at.X:
		w.out = append(strconv.AppendInt(append(w.out, "\x1b["...), int64(to.X-w.at.X), 10), 'C')
	default:
		w.out = fmt.Appendf(w.out, "\x1b[%d;%dH", to.Y+1, to.X+1)
	}
	w.at = to
}

// String returns the frame as Bubble Tea's renderer takes it: lines with their colours.
func (f *frame) String() string {
	w := pen{frame: f}
	for y := range f.Height {
		for _, cell := range f.Row(y) {
			if cell.Rune != 0 {
				w.put(cell, false)
			}
		}
		w.use(scene.Style{})
		w.out = append(w.out, '\n')
	}
	return strings.TrimSuffix(string(w.out), "\n")
}
