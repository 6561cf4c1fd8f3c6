package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"github.com/charmbracelet/x/vt"
)

const (
	cellWidth, cellHeight = 9, 18
	baseline              = 14
	margin                = 12
	boldAttribute         = 1
)

// theme is a terminal's own colours.
type theme struct{ name, text, background string }

var dark, light = theme{"dark", "#d8dee4", "#14181f"}, theme{"light", "#1f2328", "#ffffff"}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// draw places each character in its own cell, so that the viewer's fonts cannot shift the columns.
func draw(e *vt.Emulator, t theme) string {
	var fills, letters strings.Builder
	for y := range e.Height() {
		drawBackgrounds(&fills, e, y)
		for x := range e.Width() {
			cell := e.CellAt(x, y)
			left, top := margin+x*cellWidth, margin+y*cellHeight
			ink := hex(cell.Style.Fg, t.text)
			if cell.Content == "▄" { // a font would leave gaps in a QR code
				drawBox(&fills, left, top+cellHeight/2, cellWidth, cellHeight/2, ink)
				continue
			}
			if strings.TrimSpace(cell.Content) == "" {
				continue
			}
			weight := ""
			if cell.Style.Attrs&boldAttribute != 0 {
				weight = ` font-weight="bold"`
			}
			middle := float64(left) + float64(cell.Width*cellWidth)/2
			fmt.Fprintf(&letters, `<text x="%g" y="%d" fill="%s"%s>%s</text>`, middle, top+baseline, ink, weight, html.EscapeString(cell.Content))
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
<g shape-rendering="crispEdges">%s</g>
<g font-family="'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans Mono CJK KR',monospace" font-size="15" text-anchor="middle">%s</g>
</svg>
`, 2*margin+e.Width()*cellWidth, 2*margin+e.Height()*cellHeight, t.background, fills.String(), letters.String())
}

// drawBackgrounds draws one box for each run of a row's cells that have the same background.
func drawBackgrounds(out *strings.Builder, e *vt.Emulator, y int) {
	for x := 0; x < e.Width(); {
		start := x
		shade := hex(e.CellAt(x, y).Style.Bg, "")
		for x < e.Width() && hex(e.CellAt(x, y).Style.Bg, "") == shade {
			x += max(e.CellAt(x, y).Width, 1)
		}
		if shade != "" {
			drawBox(out, margin+start*cellWidth, margin+y*cellHeight, (x-start)*cellWidth, cellHeight, shade)
		}
	}
}

func drawBox(out *strings.Builder, left, top, width, height int, shade string) {
	fmt.Fprintf(out, `<path d="M%d %dh%dv%dh-%[3]dz" fill="%[5]s"/>`, left, top, width, height, shade)
}
