package screen

import (
	"strconv"
	"sync"
	"unicode/utf8"
)

const (
	clearScreen = "\x1b[m\x1b[H\x1b[2J"
	clearToEnd  = "\x1b[K"
	wrapOff     = "\x1b[?7l"
	wrapOn      = "\x1b[?7h"

	// shortHop is the most columns that are cheaper to walk than to jump.
	shortHop = 3
	// unknown stands for the cursor's column where terminals disagree on it.
	unknown = -1
)

// update is the bytes of one paint, and the state that they leave the terminal in.
type update struct {
	out       []byte
	palette   *palette
	width     int
	x, y      int
	pen       pen
	unwrapped bool
}

var updates = sync.Pool{New: func() any { return new(update) }}

func (u *update) clear() {
	u.out = append(u.out, clearScreen...)
	u.x, u.y = 0, 0
	u.stopWrapping() // the window may have shrunk again by now
}

// stopWrapping keeps a character at or past the right edge from pushing rows down.
func (u *update) stopWrapping() {
	if !u.unwrapped {
		u.unwrapped = true
		u.out = append(u.out, wrapOff...)
	}
}

func (u *update) finish(x, y int) {
	u.use(plainPen)
	if u.unwrapped {
		u.out = append(u.out, wrapOn...)
	}
	u.move(x, y)
}

// replaceRow writes a row whole, since terminals disagree on where its cells are.
func (u *update) replaceRow(y int, after trimmedRow) {
	u.stopWrapping()
	u.move(0, y)
	u.clearToEnd()
	u.move(int(after.indent), y)
	for _, c := range after.cells {
		if c.char() != 0 {
			u.put(c)
		}
	}
	u.x = unknown
}

func (u *update) changeCells(y int, before, after trimmedRow) {
	for x := int(min(before.indent, after.indent)); x < after.end(); x++ {
		if want := after.at(x); want != before.at(x) && want.char() != 0 {
			if x != u.x || y != u.y {
				u.reach(x, y, after)
			}
			u.put(want)
		}
	}
	if after.end() < before.end() {
		u.reach(after.end(), y, after)
		u.clearToEnd()
	}
}

// clearToEnd avoids a pen that fills, whose colour some terminals would erase with.
func (u *update) clearToEnd() {
	if u.pen.fills() {
		u.use(plainPen)
	}
	u.out = append(u.out, clearToEnd...)
}

// reach moves the cursor, by writing what is there anyway if that is shorter.
func (u *update) reach(x, y int, r trimmedRow) {
	for u.y == y && u.x != unknown && u.x < x && x-u.x <= shortHop {
		passed := r.at(u.x)
		if passed.char() == 0 || passed.char() >= utf8.RuneSelf || !u.suits(passed) {
			break
		}
		u.put(passed)
	}
	u.move(x, y)
}

func (u *update) suits(c cell) bool { return c.pen() == u.pen || c == blank && !u.pen.fills() }

func (u *update) put(c cell) {
	if !u.suits(c) {
		u.use(c.pen())
	}
	u.x++
	if c.char() >= utf8.RuneSelf { // in a regular row, a Hangul syllable
		u.x++
	}
	if u.x >= u.width {
		u.stopWrapping()
		u.x = unknown
	}
	u.out = utf8.AppendRune(u.out, c.char())
}

func (u *update) use(next pen) {
	from, to := u.palette[u.pen], u.palette[next]
	u.pen = next
	if from == to {
		return
	}
	u.out = append(u.out, "\x1b["...)
	if from != "" && to != "" {
		u.out = append(u.out, "0;"...)
	}
	u.out = append(u.out, to...)
	u.out = append(u.out, 'm')
}

func (u *update) move(x, y int) {
	distance := x - u.x
	switch {
	case u.x == unknown || y != u.y:
		u.parameter("\x1b[", y+1)
		if x > 0 {
			u.parameter(";", x+1)
		}
		u.out = append(u.out, 'H')
	case distance > 0:
		u.parameter("\x1b[", distance)
		u.out = append(u.out, 'C')
	case distance < -shortHop:
		u.parameter("\x1b[", -distance)
		u.out = append(u.out, 'D')
	default:
		u.out = append(u.out, "\b\b\b"[:-distance]...)
	}
	u.x, u.y = x, y
}

func (u *update) parameter(prefix string, n int) {
	u.out = append(u.out, prefix...)
	u.out = strconv.AppendInt(u.out, int64(n), 10)
}
