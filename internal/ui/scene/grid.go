package scene

import (
	"hash/crc32"
	"image"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Attr is a set of text attributes.
type Attr uint8

// The text attributes.
const (
	Bold Attr = 1 << iota
	Faint
	Underline
	Reverse
)

// Style is how a cell is coloured. The zero value is the terminal's default.
type Style struct {
	Fg, Bg Color
	Attr   Attr
}

// Cell is one character cell of a terminal, in eight bytes.
type Cell struct {
	// Rune is 0 in the right half of a wide character, and negative for a character with
	// combining marks. [Grid.AppendGlyph] handles both.
	Rune rune
	Style
}

// Grid is a terminal's window, row by row.
type Grid struct {
	Width, Height int
	Cells         []Cell
	// AmbiguousWide is set for a terminal that draws characters such as ● two cells wide.
	AmbiguousWide bool

	clusters map[rune]string // characters with combining marks, by their negated hash
}

// Reset makes the grid blank at a size, and reuses its memory. The zero Grid is ready for it.
func (g *Grid) Reset(width, height int) {
	if cap(g.Cells) < width*height {
		g.Cells = make([]Cell, width*height)
	}
	g.Width, g.Height, g.Cells, g.clusters = width, height, g.Cells[:width*height], nil
	g.Fill(image.Rect(0, 0, width, 1), Cell{Rune: ' '})
	for y := 1; y < height; y++ {
		copy(g.Row(y), g.Row(0))
	}
}

// Bounds returns the rectangle of all cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

// Row returns the cells of row y.
func (g *Grid) Row(y int) []Cell { return g.Cells[y*g.Width : (y+1)*g.Width] }

// Set writes a narrow cell, unless it is outside the grid. It blanks what is left of a wide
// character that it covers.
func (g *Grid) Set(x, y int, cell Cell) {
	if x >= 0 && x < g.Width && y >= 0 && y < g.Height {
		claim(g.Row(y), x, x+1)[0] = cell
	}
}

// claim returns some cells of a row for overwriting, and blanks the other half
// of any wide character that they cut through.
func claim(row []Cell, from, to int) []Cell {
	if from > 0 && row[from].Rune == 0 {
		row[from-1].Rune = ' '
	}
	if to < len(row) && row[to].Rune == 0 {
		row[to].Rune = ' '
	}
	return row[from:to]
}

// Fill writes a narrow cell all over a rectangle.
func (g *Grid) Fill(area image.Rectangle, cell Cell) {
	area = area.Intersect(g.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		cells := claim(g.Row(y), area.Min.X, area.Max.X)
		for x := range cells {
			cells[x] = cell
		}
	}
}

// Text writes one line from column x, and returns the column after it. It leaves out control
// characters and whatever is outside the grid.
func (g *Grid) Text(x, y int, text string, style Style) int {
	var row []Cell
	if y >= 0 && y < g.Height {
		row = g.Row(y)
	}
	var last *Cell
	for _, r := range text {
		width := g.runeWidth(r)
		switch {
		case width == 0:
			if last != nil && unicode.In(r, unicode.Mark, unicode.Letter) {
				g.combine(last, r)
			}
		case x >= 0 && x+width <= len(row):
			cells := claim(row, x, x+width)
			cells[width-1] = Cell{0, style} // the right half, if it is wide
			cells[0] = Cell{r, style}
			last = &cells[0]
		default:
			last = nil
		}
		x += width
	}
	return x
}

// TextWidth returns the number of cells that [Grid.Text] needs for text.
func (g *Grid) TextWidth(text string) int {
	width := 0
	for _, r := range text {
		width += g.runeWidth(r)
	}
	return width
}

// AppendGlyph appends the UTF-8 text of one of the grid's cells.
func (g *Grid) AppendGlyph(out []byte, cell Cell) []byte {
	if cell.Rune <= 0 {
		return append(out, g.clusters[cell.Rune]...)
	}
	return utf8.AppendRune(out, cell.Rune)
}

func (g *Grid) runeWidth(r rune) int {
	switch { // the first two cases cover nearly every cell, and need no table
	case ' ' <= r && r <= '~', !g.AmbiguousWide && (r == '·' || '←' <= r && r <= '↓' || '─' <= r && r <= '▟'):
		return 1
	case '가' <= r && r <= '힣':
		return 2
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me):
		return 0
	}
	condition := runewidth.Condition{EastAsianWidth: g.AmbiguousWide, StrictEmojiNeutral: true}
	return condition.RuneWidth(r)
}

// combine adds a mark to a cell. The hash lets cells of different frames be compared with ==.
func (g *Grid) combine(cell *Cell, mark rune) {
	cluster := append(g.AppendGlyph(nil, *cell), string(mark)...)
	if g.clusters == nil {
		g.clusters = map[rune]string{}
	}
	cell.Rune = -1 - rune(crc32.ChecksumIEEE(cluster)>>1)
	g.clusters[cell.Rune] = string(cluster)
}
