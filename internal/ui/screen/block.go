package screen

import (
	"slices"
	"strings"
	"sync"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

// need says how much a row is needed. When there is too little height, the
// least needed go first.
type need int

const (
	vital need = iota
	asked      // the answer to a command
	wanted
	useful
	decor
	spare
)

// look is all that decides how the same words come out for different players.
type look struct {
	terminal term.Terminal
	encoding term.Encoding
	lang     i18n.Lang
}

func (l *look) say(message *i18n.Message) string { return message.In(l.lang) }

func (l *look) runeWidth(r rune) int { return l.encoding.RuneWidth(r) }

func (l *look) widthOf(words string) int { return l.encoding.Width(words) }

func (l *look) wrap(words string, width int) []string { return l.encoding.Wrap(words, width) }

// sheet is the memory in which one picture is drawn. Sessions take turns with
// a few of them, so drawing allocates nothing and an idle session holds none.
type sheet struct {
	look
	rows   recycled[row]
	blocks recycled[block]
}

var sheets = sync.Pool{New: func() any { return new(sheet) }}

// borrowSheet returns an empty sheet. All that is drawn on it is valid until its release.
func borrowSheet(l look) *sheet {
	s := sheets.Get().(*sheet)
	s.look = l
	s.rows.used = 0
	s.blocks.used = 0
	return s
}

func (s *sheet) release() { sheets.Put(s) }

func (s *sheet) newRow(limit int) *row {
	r := s.rows.next()
	*r = row{sheet: s, cells: r.cells[:0], limit: limit}
	return r
}

func (s *sheet) newBlock(width, height int) *block {
	b := s.blocks.next()
	*b = block{sheet: s, rows: b.rows[:0], width: width, height: height, most: height}
	return b
}

// recycled hands out the values of the last picture again, for their buffers.
type recycled[T any] struct {
	all  []*T
	used int
}

func (r *recycled[T]) next() *T {
	if r.used == len(r.all) {
		r.all = append(r.all, new(T))
	}
	r.used++
	return r.all[r.used-1]
}

// block is a part of a picture: rows, from the top down.
type block struct {
	*sheet
	rows   []*row
	width  int
	height int // the rows that are its own
	most   int // the vital rows that it can have by pushing news out
}

// add appends an empty row.
func (b *block) add(n need) *row {
	r := b.newRow(b.width)
	r.need = n
	b.rows = append(b.rows, r)
	return r
}

// append takes over the rows of a block that is no wider, and puts them in the middle.
func (b *block) append(other *block) {
	for _, r := range other.rows {
		r.indent += (b.width - other.width) / 2
		r.limit = b.width
	}
	b.rows = append(b.rows, other.rows...)
}

// beside puts the rows of another block to the right of these, from a column on.
func (b *block) beside(other *block, column int) {
	for i, right := range other.rows {
		if i == len(b.rows) {
			b.add(right.need)
		}
		left := b.rows[i]
		left.limit = b.width
		left.need = min(left.need, right.need)
		left.padTo(column - left.indent)
		left.join(right)
	}
}

// wrapped adds words on as many rows as they take, and none for no words.
func (b *block) wrapped(n need, p pen, words string) {
	switch {
	case words == "":
	case b.fitsRow(words):
		b.add(n).write(p, words)
	default:
		for i, line := range b.wrap(words, b.width) {
			r := b.add(n)
			r.continues = i > 0
			r.write(p, line)
		}
	}
}

// centered is wrapped, with each row in the middle.
func (b *block) centered(n need, p pen, words string) {
	if words == "" {
		return
	}
	lines := []string{words}
	if !b.fitsRow(words) {
		lines = b.wrap(words, b.width)
	}
	for i, line := range lines {
		r := b.add(n)
		r.continues = i > 0
		r.write(p, strings.TrimLeft(line, " "))
		r.center()
	}
}

func (b *block) fitsRow(words string) bool {
	return !strings.Contains(words, "\n") && (len(words) <= b.width || b.widthOf(words) <= b.width)
}

// count returns the rows that are needed at least as much as n.
func (b *block) count(n need) (count int) {
	for _, r := range b.rows {
		if r.need <= n {
			count++
		}
	}
	return count
}

// left returns the height that is not taken by rows needed at least as much as n.
func (b *block) left(n need) int { return b.height - b.count(n) }

// fit drops rows, the later before the earlier, until at most height are left.
// Words that can be done without go whole, and are not cut in mid-sentence.
func (b *block) fit(height int) {
	for n := spare; n >= vital; n-- {
		for i := len(b.rows) - 1; i >= 0 && len(b.rows) > height; i-- {
			if b.rows[i].need != n {
				continue
			}
			end := i + 1
			for n >= wanted && i > 0 && b.rows[i].continues {
				i--
			}
			b.rows = slices.Delete(b.rows, i, end)
		}
	}
}
