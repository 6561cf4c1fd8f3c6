package screen

import (
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"glassbridge/internal/term"
)

// picture is a whole screen: every row as styled text, none wider than width.
// The model's next picture reuses the slice, so the painter keeps a copy.
type picture struct {
	rows  []string
	width int
	x, y  int // the cursor
}

// painter sends the difference between one picture and the next. Bubble Tea's
// own renderer would wake on a ticker and resend whole lines.
type painter struct {
	shown picture
	x, y  int // the terminal's cursor; x is -1 when it is not known
	pen   pen
}

// pen is a style as the terminal holds it.
type pen struct {
	parameters string
	fills      bool // it shows on a blank cell
}

// cell is one column. The second of a wide character has no rune.
type cell struct {
	r   rune
	pen pen
}

var blank = cell{r: ' '}

// canvas is the memory of one paint, which sessions share.
type canvas struct {
	*painter
	out           []byte
	before, after []cell
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

func (p *painter) paint(w io.Writer, next picture) {
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.painter, c.out = p, c.out[:0]
	if next.width != p.shown.width || len(next.rows) != len(p.shown.rows) {
		c.out = append(c.out, reset+"\x1b[H\x1b[2J"...)
		*p = painter{shown: picture{rows: make([]string, len(next.rows)), width: next.width}}
	}
	for y, row := range next.rows {
		if row != p.shown.rows[y] {
			c.row(y, p.shown.rows[y], row)
		}
	}
	copy(p.shown.rows, next.rows)
	c.move(next.x, next.y)
	_, _ = w.Write(c.out) // the caller's Flush reports an error
	c.painter = nil
}

func (c *canvas) row(y int, old, row string) {
	var fixedBefore, fixedAfter bool
	c.before, fixedBefore = parse(c.before[:0], old)
	c.after, fixedAfter = parse(c.after[:0], row)
	if !fixedBefore || !fixedAfter {
		// Terminals disagree on where this row's cells are, so it is written whole.
		c.move(0, y)
		c.use(pen{})
		c.out = append(append(c.out, "\x1b[K"...), row...)
		c.x = -1
		return
	}
	for x, want := range c.after {
		have := blank
		if x < len(c.before) {
			have = c.before[x]
		}
		if want != have && want.r != 0 {
			c.reach(x, y)
			c.put(want)
		}
	}
	if end := len(c.after); end < len(c.before) {
		c.reach(end, y)
		c.ready(blank)
		c.out = append(c.out, "\x1b[K"...)
	}
}

// reach moves the cursor, by writing what is there anyway if that is shorter.
func (c *canvas) reach(x, y int) {
	if c.y == y && c.x >= 0 && c.x < x && x-c.x <= 3 {
		for c.x >= 0 && c.x < x && c.after[c.x].r >= ' ' && c.after[c.x].r < utf8.RuneSelf && c.suits(c.after[c.x]) {
			c.put(c.after[c.x])
		}
	}
	c.move(x, y)
}

func (c *canvas) suits(want cell) bool { return want.pen == c.pen || want == blank && !c.pen.fills }

func (c *canvas) ready(want cell) {
	if !c.suits(want) {
		c.use(want.pen)
	}
}

func (c *canvas) put(want cell) {
	c.ready(want)
	c.out = utf8.AppendRune(c.out, want.r)
	if c.x += term.RuneWidth(want.r); c.x >= c.shown.width {
		c.x = -1
	}
}

func (c *canvas) use(next pen) {
	if next == c.pen {
		return
	}
	c.out = append(c.out, "\x1b["...)
	if c.pen.parameters != "" && next.parameters != "" {
		c.out = append(c.out, "0;"...)
	}
	c.out, c.pen = append(append(c.out, next.parameters...), 'm'), next
}

func (c *canvas) move(x, y int) {
	switch dx := x - c.x; {
	case c.x < 0 || y != c.y:
		c.out = strconv.AppendInt(append(c.out, "\x1b["...), int64(y+1), 10)
		if x > 0 {
			c.out = strconv.AppendInt(append(c.out, ';'), int64(x+1), 10)
		}
		c.out = append(c.out, 'H')
	case dx > 0:
		c.out = append(strconv.AppendInt(append(c.out, "\x1b["...), int64(dx), 10), 'C')
	case dx < -3:
		c.out = append(strconv.AppendInt(append(c.out, "\x1b["...), int64(-dx), 10), 'D')
	default:
		c.out = append(c.out, "\b\b\b"[:-dx]...)
	}
	c.x, c.y = x, y
}

// parse appends a row's cells, without blanks at the end. It reports false if
// some character's width is not the same on every terminal.
func parse(row []cell, s string) ([]cell, bool) {
	var current pen
	for len(s) > 0 {
		if rest, ok := strings.CutPrefix(s, "\x1b["); ok {
			current.parameters, s, _ = strings.Cut(rest, "m")
			current.fills = fills(current.parameters)
			continue
		}
		r, size := utf8.DecodeRuneInString(s)
		switch s = s[size:]; {
		case !term.FixedWidth(r):
			return row, false
		case r == ' ' && !current.fills:
			row = append(row, blank)
		case size == 1:
			row = append(row, cell{r, current})
		default:
			row = append(row, cell{r, current}, cell{0, current})
		}
	}
	for len(row) > 0 && row[len(row)-1] == blank {
		row = row[:len(row)-1]
	}
	return row, true
}

// fills reports whether SGR parameters set a background.
func fills(parameters string) bool {
	skip := 0
	for p := range strings.SplitSeq(parameters, ";") {
		switch {
		case skip < 0 && p == "2":
			skip = 3
		case skip < 0:
			skip = 1
		case skip > 0:
			skip--
		case p == "38": // a foreground, whose own numbers follow
			skip = -1
		case len(p) == 2 && p[0] == '4', len(p) == 3:
			return true
		}
	}
	return false
}
