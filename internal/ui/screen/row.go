package screen

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"glassbridge/internal/ui/term"
)

// cell is a character and its pen. A wide character is followed by a cell with no character.
type cell uint32

const (
	penShift      = 24
	blank    cell = ' '
)

func newCell(r rune, p pen) cell {
	if r == ' ' && !p.fills() {
		return blank
	}
	return cell(p)<<penShift | cell(r)
}

func (c cell) char() rune { return rune(c & (1<<penShift - 1)) }
func (c cell) pen() pen   { return pen(c >> penShift) }

// row is one line of a picture. It is written from left to right, and what
// would pass its limit is left out.
type row struct {
	sheet  *sheet
	need   need
	indent int // blank columns before the cells
	cells  []cell
	width  int // the columns that the cells take, which combining marks make fewer than their number
	limit  int // of indent and width together
	// irregular says that terminals disagree on the width of some character in it.
	irregular bool
	// continues says that it carries on the words of the row above.
	continues bool
}

func (r *row) free() int { return r.limit - r.indent - r.width }

func (r *row) write(p pen, words string) { r.writeAtMost(p, words, r.free()) }

// writeAtMost cuts words to some columns. Control characters are shown as blanks.
func (r *row) writeAtMost(p pen, words string, columns int) {
	end := r.width + min(columns, r.free())
	for _, char := range words {
		width := 1
		if char < ' ' || char >= 0x7f && char < 0xa0 {
			char = ' '
		} else if char >= utf8.RuneSelf {
			width = r.sheet.runeWidth(char)
			r.irregular = r.irregular || !term.FixedWidth(char)
		}
		if r.width+width > end {
			return
		}
		r.width += width
		r.cells = append(r.cells, newCell(char, p))
		if width == 2 {
			r.cells = append(r.cells, newCell(0, p))
		}
	}
}

// field writes words in exactly some columns.
func (r *row) field(p pen, words string, columns int) {
	end := r.width + columns
	r.writeAtMost(p, words, columns)
	r.padTo(end)
}

// number writes n at the right of at least some columns.
func (r *row) number(p pen, n, columns int) {
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	r.repeat(p, ' ', columns-len(digits))
	r.write(p, string(digits))
}

// repeat writes a character of one column n times.
func (r *row) repeat(p pen, char rune, n int) {
	n = max(min(n, r.free()), 0)
	start := len(r.cells)
	r.cells = slices.Grow(r.cells, n)[:start+n]
	r.width += n
	repeated := newCell(char, p)
	added := r.cells[start:]
	for i := range added {
		added[i] = repeated
	}
}

// solid returns what a filled cell holds: colour alone, or a character where there is none.
func (r *row) solid(withoutColor rune) rune {
	if r.sheet.terminal.Colors == term.NoColors {
		return withoutColor
	}
	return ' '
}

func (r *row) fill(p pen, n int) { r.repeat(p, r.solid('#'), n) }

func (r *row) skip(n int) { r.repeat(plainPen, ' ', n) }

// padTo moves on to a column, counted from the indent.
func (r *row) padTo(column int) { r.skip(column - r.width) }

// join appends another row, with its indent, if that fits.
func (r *row) join(other *row) {
	if other.indent+other.width > r.free() {
		return
	}
	r.skip(other.indent)
	r.cells = append(r.cells, other.cells...)
	r.width += other.width
	r.irregular = r.irregular || other.irregular
}

func (r *row) center() { r.indent = (r.limit - r.width) / 2 }

// copy replaces what the row holds with what another does.
func (r *row) copy(other *row) {
	r.cells = append(r.cells[:0], other.cells...)
	r.indent = other.indent
	r.width = other.width
	r.irregular = other.irregular
}

func (r *row) clear() {
	r.cells = r.cells[:0]
	r.indent = 0
	r.width = 0
	r.irregular = false
}

// String returns the picture as Bubble Tea's renderer takes it: styled lines.
func (p picture) String() string {
	u := update{palette: &palettes()[p.terminal.Colors]}
	for y, r := range p.rows {
		if y > 0 {
			u.out = append(u.out, '\n')
		}
		u.out = append(u.out, strings.Repeat(" ", r.indent)...)
		for _, c := range r.cells {
			if c.char() != 0 {
				u.use(c.pen())
				u.out = utf8.AppendRune(u.out, c.char())
			}
		}
		u.use(plainPen)
	}
	return string(u.out)
}
