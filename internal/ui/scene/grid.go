package scene

import (
	"hash/crc32"
	"image"
	"unicode"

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
	for i := range g.Cells {
		g.Cells[i] = Cell{Rune: ' '}
	}
}

// Bounds returns the rectangle of all cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.Width, g.Height) }

// Row returns the cells of row y.
func (g *Grid) Row(y int) []Cell { return g.Cells[y*g.Width : (y+1)*g.Width] }

// Set writes a narrow cell, unless it is outside the grid. It blanks what is left of a wide
// character that it covers.
func (g *Grid) Set(x, y int, cell Cell) {
	if !image.Pt(x, y).In(g.Bounds()) {
		return
	}
	row := g.Row(y)
	if x > 0 && row[x].Rune == 0 {
		row[x-1].Rune = ' '
	}
	if x+1 < len(row) && row[x+1].Rune == 0 {
		row[x+1].Rune = ' '
	}
	row[x] = cell
}

// Fill blanks a rectangle in a style.
func (g *Grid) Fill(area image.Rectangle, style Style) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			g.Set(x, y, Cell{' ', style})
		}
	}
}

// Text writes one line from column x, and returns the column after it. It leaves out control
// characters and whatever is outside the grid.
func (g *Grid) Text(x, y int, text string, style Style) int {
	var last *Cell
	for _, r := range text {
		width := g.runeWidth(r)
		switch {
		case width == 0:
			if last != nil && unicode.In(r, unicode.Mark, unicode.Letter) {
				g.combine(last, r)
			}
		case image.Rect(x, y, x+width, y+1).In(g.Bounds()):
			g.Set(x+width-1, y, Cell{' ', style})
			g.Set(x, y, Cell{r, style})
			last = &g.Row(y)[x]
			if width == 2 {
				g.Row(y)[x+1].Rune = 0
			}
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
	return append(out, string(cell.Rune)...)
}

func (g *Grid) runeWidth(r rune) int {
	if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me) {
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
