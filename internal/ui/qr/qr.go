// Package qr draws a link as a QR code, for a page or for a terminal.
package qr

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

const (
	// margin is the quiet zone in a terminal, in modules. The standard's four
	// would not fit 24 rows, and scanners manage with two.
	margin = 2
	// pixelsPerModule keeps a PNG sharp on a projector.
	pixelsPerModule = 16
)

// Code is a square of dark and light modules.
type Code struct{ modules *qr.Code }

// New encodes a link with the least error correction, which makes the smallest
// code: a screen is never torn or stained.
func New(link string) (Code, error) {
	modules, err := qr.Encode(link, qr.L)
	if err != nil {
		return Code{}, fmt.Errorf("make a QR code: %w", err)
	}
	modules.Scale = pixelsPerModule
	return Code{modules}, nil
}

// Size returns the modules along a side, with the margin.
func (c Code) Size() int { return c.modules.Size + 2*margin }

// Dark reports whether a module is dark. The margin, and all beyond it, is light.
func (c Code) Dark(x, y int) bool { return c.modules.Black(x-margin, y-margin) }

// PNG returns the code in black on white, with the standard's margin.
func (c Code) PNG() []byte { return c.modules.PNG() }

// Rows returns the code as text, Size cells wide, with two modules to a cell.
// The blocks are the light modules, which suits light text on a dark background.
func (c Code) Rows() []string {
	var rows []string
	for y := 0; y < c.Size(); y += 2 {
		var row strings.Builder
		for x := range c.Size() {
			row.WriteRune(halfBlock(!c.Dark(x, y), !c.Dark(x, y+1)))
		}
		rows = append(rows, row.String())
	}
	return rows
}

func halfBlock(upper, lower bool) rune {
	switch {
	case upper && lower:
		return '█'
	case upper:
		return '▀'
	case lower:
		return '▄'
	}
	return ' '
}
