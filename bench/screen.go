//go:build linux

package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	screenWidth  = 80
	screenHeight = 24
)

// view is all that a player needs to know of the screen. Other players' moves
// and later frames of an animation do not change it.
type view struct {
	ready                 bool // the input line has been drawn
	moving, fallen, ended bool
	steps                 int    // on the map
	column                int    // of survival
	typed                 string // on the input line
}

// screen keeps a terminal's characters and nothing else. A full emulator for
// each client would take more CPU than the server does.
type screen struct {
	rows     [screenHeight]row
	x, y     int
	pending  []byte // an unfinished sequence or character
	painting bool   // the cursor is hidden, as it is during a long frame
}

type row struct {
	cells   [screenWidth]rune // 0 is blank, and rightHalf follows a wide character
	changed bool
	view    view
}

const rightHalf = -1

func (s *screen) update(output []byte) (all view) {
	if len(s.pending) > 0 {
		output = append(s.pending, output...)
	}
	for size := 1; size > 0 && len(output) > 0; output = output[size:] {
		size = s.consume(output)
	}
	s.pending = slices.Clone(output)

	for y := range s.rows {
		r := &s.rows[y]
		if r.changed {
			r.view, r.changed = r.read(), false
		}
		all.ready = all.ready || r.view.ready
		all.moving = all.moving || r.view.moving
		all.fallen = all.fallen || r.view.fallen
		all.ended = all.ended || r.view.ended
		all.steps = max(all.steps, r.view.steps)
		all.column = max(all.column, r.view.column)
		all.typed += r.view.typed
	}
	return all
}

// consume acts on the first character or sequence, and returns its size, or 0 if it is unfinished.
func (s *screen) consume(output []byte) int {
	switch {
	case output[0] != '\x1b':
		if !utf8.FullRune(output) {
			return 0
		}
		r, size := utf8.DecodeRune(output)
		s.print(r)
		return size
	case len(output) < 3:
		return 0
	case output[1] == ']':
		return bytes.IndexByte(output, '\a') + 1
	case output[1] != '[':
		return 3 // the choice of a character set
	}
	for i := 2; i < len(output); i++ {
		if output[i] >= '@' {
			s.control(output[2:i], output[i])
			return i + 1
		}
	}
	return 0
}

func (s *screen) print(r rune) {
	if r < ' ' {
		return
	}
	current := &s.rows[s.y]
	current.changed = true
	current.cells[s.x] = r
	width := 1
	if r >= '가' && r <= '힣' && s.x+1 < screenWidth {
		width = 2
		current.cells[s.x+1] = rightHalf
	}
	s.moveTo(s.x+width, s.y)
}

// control knows the movements and erasures that the game's painter sends.
func (s *screen) control(parameters []byte, final byte) {
	number := func(digits []byte) int {
		n, _ := strconv.Atoi(string(digits))
		return max(n, 1)
	}
	switch final {
	case 'H':
		y, x, _ := bytes.Cut(parameters, []byte(";"))
		s.moveTo(number(x)-1, number(y)-1)
	case 'C':
		s.moveTo(s.x+number(parameters), s.y)
	case 'K':
		clear(s.rows[s.y].cells[s.x:])
		s.rows[s.y].changed = true
	case 'l', 'h':
		if string(parameters) == "?25" {
			s.painting = final == 'l'
		}
	case 'J':
		s.rows = [screenHeight]row{}
	}
}

func (s *screen) moveTo(x, y int) {
	s.x = min(max(x, 0), screenWidth-1)
	s.y = min(max(y, 0), screenHeight-1)
}

func (s *screen) String() string {
	var text strings.Builder
	for y := range s.rows {
		text.WriteString(s.rows[y].String() + "\n")
	}
	return text.String()
}

func (r *row) String() string {
	text := make([]byte, 0, 3*screenWidth)
	for _, cell := range r.cells {
		if cell != rightHalf {
			text = utf8.AppendRune(text, max(cell, ' '))
		}
	}
	return strings.TrimSpace(string(text))
}

func (r *row) read() (v view) {
	// Most changes are to the picture, whose rows have no Hangul and are not the map or the input line.
	if !slices.ContainsFunc(r.cells[:], func(cell rune) bool { return cell == rightHalf || cell == ']' || cell == '>' }) {
		return v
	}
	text := r.String()
	if typed, ok := strings.CutPrefix(text, ">"); ok && len(typed) <= len(" "+bridgeLength) {
		v.ready, v.typed = true, typed
	}
	if end := strings.Index(text, " ]"); end > 0 && text[0] == '[' {
		v.steps = strings.Count(text[:end], "|") + 1
	}
	if strings.Contains(text, "번째 칸") {
		_, _ = fmt.Sscanf(text, "%d/", &v.column) // other rows leave it 0
	}
	v.moving = strings.Contains(text, "아래: D)")
	v.fallen = strings.Contains(text, "재시도: R")
	v.ended = strings.Contains(text, "시도한 횟수")
	return v
}
