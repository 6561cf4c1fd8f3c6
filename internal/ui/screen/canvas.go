package screen

import (
	"image"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/scene"
	"glassbridge/internal/ui/term"
)

const (
	// maxColumnWidth keeps text together in the middle of a large window.
	maxColumnWidth = 110
	margin         = 1
)

// frame is one drawing of the whole window.
type frame struct {
	scene.Grid
	look     scene.Look
	lang     i18n.Lang
	encoding term.Encoding // whose widths the text has
	cursor   image.Point
	mouse    bool // mouse reports are wanted

	copyable bool // there is text that someone may want to select with the mouse
	page     page
	targets  []target
}

// spareFrames holds frames that have been painted. Their cells would be most of the server's garbage.
var spareFrames = sync.Pool{New: func() any { return &frame{} }}

func newFrame(width, height int) *frame {
	f := spareFrames.Get().(*frame)
	*f = frame{Grid: scene.Grid{Cells: f.Cells}, targets: f.targets[:0]}
	f.Reset(width, height)
	return f
}

// target is a place that answers a click.
type target struct {
	area image.Rectangle
	run  func()
}

func (f *frame) click(x, y int) {
	for _, t := range f.targets {
		if image.Pt(x, y).In(t.area) {
			t.run()
			return
		}
	}
}

// tone is a text style by its purpose.
type tone uint8

const (
	plain tone = iota
	strong
	muted
	accent
	warm
	good
	bad
	highlight // the selection
	banner
	alert
)

// span is text in one tone, which may answer a click.
type span struct {
	text  string
	tone  tone
	click func()
}

func (t tone) of(text string) span { return span{text: text, tone: t} }
func (t tone) number(n int) span   { return t.of(strconv.Itoa(n)) }

// row is one line of text.
type row []span

// canvas is a rectangle of a frame. Layout takes strips off its edges.
type canvas struct {
	*frame
	area   image.Rectangle
	floor  int         // the row under the picture, whose lower part text may cover
	ground scene.Style // of plain text
}

func (c canvas) width() int  { return c.area.Dx() }
func (c canvas) height() int { return c.area.Dy() }

func (c *canvas) takeTop(rows int) canvas {
	strip := *c
	c.area.Min.Y += clamp(rows, 0, c.height())
	strip.area.Max.Y = c.area.Min.Y
	return strip
}

func (c *canvas) takeBottom(rows int) canvas {
	strip := *c
	c.area.Max.Y -= clamp(rows, 0, c.height())
	strip.area.Min.Y = c.area.Max.Y
	return strip
}

func (c *canvas) takeLeft(columns int) canvas {
	strip := *c
	c.area.Min.X += clamp(columns, 0, c.width())
	strip.area.Max.X = c.area.Min.X
	return strip
}

func (c *canvas) takeRight(columns int) canvas {
	strip := *c
	c.area.Max.X -= clamp(columns, 0, c.width())
	strip.area.Min.X = c.area.Max.X
	return strip
}

// middle returns the columns in the middle.
func (c canvas) middle(columns int) canvas {
	c.takeLeft((c.width() - columns) / 2)
	return c.takeLeft(columns)
}

// column returns the part that running text may use.
func (c canvas) column() canvas { return c.middle(min(c.width(), maxColumnWidth) - 2*margin) }

func (c canvas) fill(style scene.Style) { c.Fill(c.area, scene.Cell{Rune: ' ', Style: style}) }

// repeat fills the canvas with a narrow character.
func (c canvas) repeat(t tone, character string) {
	r, _ := utf8.DecodeRuneInString(character)
	c.Fill(c.area, scene.Cell{Rune: r, Style: c.style(t)})
}

// panel fills the canvas with the panel colour, and returns it ready for text.
func (c canvas) panel() canvas {
	c.ground = scene.Style{Fg: c.look.Color(scene.OnPanel), Bg: c.look.Color(scene.Panel)}
	c.fill(c.ground)
	return c
}

var inks = [...]scene.Ink{
	muted: scene.Muted, accent: scene.Accent, warm: scene.Warm, good: scene.Good, bad: scene.Bad,
	highlight: scene.Accent, banner: scene.Warm, alert: scene.Bad,
}

func (c canvas) style(t tone) scene.Style {
	ink := inks[t]
	style := c.ground
	switch {
	case t >= highlight && c.look.Depth == scene.NoColor:
		style.Attr = scene.Reverse
	case t >= highlight:
		style = scene.Style{Fg: c.look.Color(scene.OnColor), Bg: c.look.Color(ink)}
	case t == strong:
		style.Attr = scene.Bold
	case t != plain:
		style.Fg = c.look.Color(ink)
	}
	return style
}

// print writes rows from the top left, and leaves out what does not fit.
func (c canvas) print(rows ...row) {
	for i, r := range rows[:min(len(rows), c.height())] {
		x, y := c.area.Min.X, c.area.Min.Y+i
		for _, part := range r {
			end := c.Text(x, y, c.cut(part.text, c.area.Max.X-x), c.style(part.tone))
			if part.click != nil {
				c.targets = append(c.targets, target{image.Rect(x, y, end, y+1), part.click})
			}
			x = end
		}
	}
}

func (c canvas) printRight(r row) { c.takeRight(c.widthOf(r)).print(r) }

func (c canvas) printCentered(rows ...row) {
	for _, r := range rows {
		c.takeTop(1).middle(c.widthOf(r)).print(r)
	}
}

func (c canvas) widthOf(r row) (width int) {
	for _, part := range r {
		width += c.TextWidth(part.text)
	}
	return width
}

// wrap breaks text into rows, and gives none for no text.
func (c canvas) wrap(t tone, text string) (rows []row) {
	if text == "" {
		return nil
	}
	for _, part := range c.encoding.Wrap(text, c.width()) {
		rows = append(rows, row{t.of(part)})
	}
	return rows
}

// flow puts items side by side on at most some rows, and counts those that are left out.
func (c canvas) flow(items []row, separator string, limit int) (rows []row) {
	const moreWidth = 5
	gap := c.TextWidth(separator)
	free := 0
	for i, item := range items {
		width := c.widthOf(item)
		needed := gap + width
		if len(rows) >= limit && i < len(items)-1 {
			needed += gap + moreWidth
		}
		switch last := len(rows) - 1; {
		case needed <= free:
			rows[last] = append(append(rows[last], muted.of(separator)), item...)
			free -= gap + width
		case len(rows) < max(limit, 1):
			rows = append(rows, append(row{}, item...))
			free = c.width() - width
		default:
			rows[last] = append(rows[last], muted.of(separator+moreCount(len(items)-i)))
			return rows
		}
	}
	return rows
}

// glyph returns a symbol, or its ASCII stand-in for a terminal that may lack it or draw it wide.
func (c canvas) glyph(symbol, ascii string) string {
	if c.look.ASCII {
		return ascii
	}
	return symbol
}

// cut shortens text to a width, and marks that it did.
func (c canvas) cut(text string, width int) string {
	if len(text) <= width || c.TextWidth(text) <= width { // no character has more cells than bytes
		return text
	}
	if width < 1 {
		return ""
	}
	for i, r := range text {
		if width -= c.TextWidth(string(r)); width < 1 {
			return text[:i] + c.glyph("…", "~")
		}
	}
	return text
}

// pad returns text in exactly some cells.
func (c canvas) pad(text string, width int) string {
	text = c.cut(text, width)
	return text + strings.Repeat(" ", max(width-c.TextWidth(text), 0))
}

// name fits a player's name to a width. A generated name loses its digits first,
// and any other keeps a last digit, which may be all that tells two apart.
func (c canvas) name(name string, width int) string {
	if c.TextWidth(name) <= width {
		return name
	}
	if model.IsGeneratedName(name) {
		name = name[:max(strings.LastIndexByte(name, '-'), 0)]
	}
	if last := len(name) - 1; width > 3 && c.TextWidth(name) > width && name[last] >= '0' && name[last] <= '9' {
		return c.cut(name[:last], width-1) + name[last:]
	}
	return c.cut(name, width)
}

// clamp returns the number from low to high that is nearest to n, and low if there is none.
func clamp(n, low, high int) int { return max(low, min(n, high)) }
