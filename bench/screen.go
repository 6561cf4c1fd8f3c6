//go:build linux

package main

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"glassbridge/internal/ui/term"
)

const (
	screenWidth  = 80
	screenHeight = 24
)

// screenDisplay keeps a screen's characters, and reads only the rows that
// change. A full terminal emulator for each client would take a core.
type screenDisplay struct {
	parser ansi.Parser
	rows   [screenHeight]screenRow
	x, y   int
}

type screenRow struct {
	cells   [screenWidth]rune // 0 is blank, and rightHalf follows a wide character
	changed bool
	shown   shown
}

const rightHalf = -1

func newScreenDisplay() *screenDisplay {
	d := &screenDisplay{}
	d.parser.SetParamsSize(32)
	d.parser.SetDataSize(64)
	d.parser.SetHandler(ansi.Handler{Print: d.print, Execute: d.control, HandleCsi: d.sequence})
	return d
}

func (d *screenDisplay) update(output []byte) (all shown) {
	for _, b := range output {
		d.parser.Advance(b)
	}
	for y := range d.rows {
		row := &d.rows[y]
		if row.changed {
			row.read()
		}
		all.ready = all.ready || row.shown.ready
		all.moving = all.moving || row.shown.moving
		all.fallen = all.fallen || row.shown.fallen
		all.ended = all.ended || row.shown.ended
		all.position = max(all.position, row.shown.position)
		all.typed += row.shown.typed
	}
	return all
}

func (r *screenRow) String() string {
	var text strings.Builder
	text.Grow(2 * screenWidth)
	for _, cell := range r.cells {
		if cell != rightHalf {
			text.WriteRune(max(cell, ' '))
		}
	}
	return strings.TrimSpace(text.String())
}

// mayMatter reports whether a row can be the input line or hold the game's
// Korean. The lanes of a race, which change most, are neither.
func (r *screenRow) mayMatter() bool {
	first := slices.IndexFunc(r.cells[:], func(cell rune) bool { return cell > ' ' })
	return first >= 0 && r.cells[first] == '>' || slices.Contains(r.cells[:], rightHalf)
}

func (r *screenRow) read() {
	r.changed = false
	r.shown = shown{}
	if !r.mayMatter() {
		return
	}
	text := r.String()
	r.shown = readText(text)
	// The player's own lane in a race begins like the input line, but is longer than any answer.
	if typed, ok := strings.CutPrefix(text, "> "); ok && len(typed) <= len(bridgeLength) {
		r.shown.typed = typed
	}
}

func (d *screenDisplay) String() string {
	var text strings.Builder
	for y := range d.rows {
		text.WriteString(d.rows[y].String() + "\n")
	}
	return text.String()
}

func (d *screenDisplay) print(r rune) {
	row := &d.rows[d.y]
	row.changed = true
	row.cells[d.x] = r
	width := term.RuneWidth(r)
	if width == 2 && d.x+1 < screenWidth {
		row.cells[d.x+1] = rightHalf
	}
	d.moveTo(d.x+width, d.y)
}

func (d *screenDisplay) control(b byte) {
	switch b {
	case '\b':
		d.moveTo(d.x-1, d.y)
	case '\r':
		d.moveTo(0, d.y)
	case '\n':
		d.moveTo(d.x, d.y+1)
	}
}

// sequence knows the movements and erasures that Glassbridge and Bubble Tea's renderer send.
func (d *screenDisplay) sequence(cmd ansi.Cmd, params ansi.Params) {
	first, _, _ := params.Param(0, 1)
	second, _, _ := params.Param(1, 1)
	const whole = 2
	switch cmd.Final() {
	case 'H':
		d.moveTo(second-1, first-1)
	case 'A':
		d.moveTo(d.x, d.y-first)
	case 'B':
		d.moveTo(d.x, d.y+first)
	case 'C':
		d.moveTo(d.x+first, d.y)
	case 'D':
		d.moveTo(d.x-first, d.y)
	case 'K':
		d.eraseRow(d.y, first == whole)
	case 'J':
		for y := range d.rows {
			if y >= d.y || first == whole {
				d.eraseRow(y, y > d.y || first == whole)
			}
		}
	}
}

func (d *screenDisplay) moveTo(x, y int) {
	d.x = min(max(x, 0), screenWidth-1)
	d.y = min(max(y, 0), screenHeight-1)
}

// eraseRow erases a whole row, or what is right of the cursor.
func (d *screenDisplay) eraseRow(y int, whole bool) {
	row := &d.rows[y]
	row.changed = true
	if whole {
		clear(row.cells[:])
	} else {
		clear(row.cells[d.x:])
	}
}
