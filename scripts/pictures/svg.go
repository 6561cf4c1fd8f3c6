package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"github.com/charmbracelet/x/vt"
)

const (
	cellWidth, cellHeight = 9, 19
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
		for x := range e.Width() {
			cell := e.CellAt(x, y)
			left, top, width := margin+x*cellWidth, margin+y*cellHeight, cell.Width*cellWidth
			if cell.Style.Bg != nil && width > 0 {
				fmt.Fprintf(&fills, `<path d="M%d %dh%dv%dh-%[3]dz" fill="%[5]s"/>`, left, top, width, cellHeight, hex(cell.Style.Bg, ""))
			}
			if strings.TrimSpace(cell.Content) == "" {
				continue
			}
			weight := ""
			if cell.Style.Attrs&boldAttribute != 0 {
				weight = ` font-weight="bold"`
			}
			fmt.Fprintf(&letters, `<text x="%g" y="%d" fill="%s"%s>%s</text>`,
				float64(left)+float64(width)/2, top+14, hex(cell.Style.Fg, t.text), weight, html.EscapeString(cell.Content))
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
<g shape-rendering="crispEdges">%s</g>
<g font-family="'DejaVu Sans Mono',Menlo,Consolas,'Noto Sans Mono CJK KR',monospace" font-size="15" text-anchor="middle">%s</g>
</svg>
`, 2*margin+e.Width()*cellWidth, 2*margin+e.Height()*cellHeight, t.background, fills.String(), letters.String())
}
