package term

import (
	"slices"
	"strings"
	"unicode/utf8"

	"glassbridge/internal/text"
)

// MaxLine is the longest line in bytes. The longest useful one is 200 characters of chat.
const MaxLine = 1024

// Errors about lines. Only ErrEndlessLine is final.
var (
	ErrLineTooLong error = text.LineTooLong
	ErrEndlessLine error = text.EndlessLine
)

// Editor holds the line that is being typed.
type Editor struct {
	// Complete returns the whole lines that a command could be meant as.
	Complete func(line string) []string

	line     []rune
	cursor   int
	size     int  // bytes in line
	overflow bool // some of the line was dropped
}

// Empty reports whether nothing is typed.
func (e *Editor) Empty() bool { return len(e.line) == 0 }

// Text returns the line on each side of the cursor.
func (e *Editor) Text() (before, after string) {
	return string(e.line[:e.cursor]), string(e.line[e.cursor:])
}

// Take returns the line and starts a new one.
func (e *Editor) Take() (string, error) {
	line, overflow := string(e.line), e.overflow
	*e = Editor{Complete: e.Complete}
	if overflow {
		return "", ErrLineTooLong
	}
	return line, nil
}

// Edit applies a key. For a Tab with several meanings it returns them.
func (e *Editor) Edit(key Key) (choices []string) {
	switch key.Code {
	case KeyRune:
		e.insert(key.Rune)
	case KeyTab:
		return e.complete()
	case KeyBackspace:
		e.cut(e.previous(), e.cursor)
	case KeyDelete:
		e.cut(e.cursor, e.following())
	case KeyLeft:
		e.cursor = e.previous()
	case KeyRight:
		e.cursor = e.following()
	case KeyHome:
		e.cursor = 0
	case KeyEnd:
		e.cursor = len(e.line)
	case KeyKillStart:
		e.cut(0, e.cursor)
	case KeyKillEnd:
		e.cut(e.cursor, len(e.line))
	case KeyKillWord:
		before, _ := e.Text()
		kept := before[:strings.LastIndexByte(strings.TrimRight(before, " "), ' ')+1]
		e.cut(utf8.RuneCountInString(kept), e.cursor)
	default: // the other keys do not edit
	}
	return nil
}

func (e *Editor) insert(r rune) {
	if e.overflow = e.overflow || e.size+byteSize(r) > MaxLine; e.overflow {
		return
	}
	e.line = slices.Insert(e.line, e.cursor, r)
	e.cursor++
	e.size += byteSize(r)
}

func (e *Editor) cut(from, to int) {
	for _, r := range e.line[from:to] {
		e.size -= byteSize(r)
	}
	e.line, e.cursor = slices.Delete(e.line, from, to), from
	e.overflow = e.overflow && !e.Empty()
}

// byteSize counts a byte that was not text as the one byte that it was.
func byteSize(r rune) int {
	if r == utf8.RuneError {
		return 1
	}
	return utf8.RuneLen(r)
}

// previous and following step over a character together with its marks.
func (e *Editor) previous() int {
	i := max(e.cursor-1, 0)
	for i > 0 && RuneWidth(e.line[i]) == 0 {
		i--
	}
	return i
}

func (e *Editor) following() int {
	i := min(e.cursor+1, len(e.line))
	for i < len(e.line) && RuneWidth(e.line[i]) == 0 {
		i++
	}
	return i
}

func (e *Editor) complete() []string {
	if e.Complete == nil || e.Empty() || e.line[0] != '/' {
		e.insert(' ') // around an answer, a tab is white space
		return nil
	}
	choices := e.Complete(string(e.line))
	if len(choices) == 0 {
		return nil
	}
	common := choices[0] + " "
	for _, choice := range choices[1:] {
		common = common[:commonPrefix(common, choice)]
	}
	e.cut(0, len(e.line))
	for _, r := range common {
		e.insert(r)
	}
	if len(choices) == 1 {
		return nil
	}
	return choices
}

// commonPrefix returns the size in bytes of the characters that both start with.
func commonPrefix(a, b string) int {
	for i, r := range a {
		if !strings.HasPrefix(b[i:], string(r)) {
			return i
		}
	}
	return len(a)
}

// Echo keeps a teletype's input line in step with an Editor. It needs nothing
// but backspace, so it works where TERM is dumb.
type Echo struct{ before, after string }

// Update returns the bytes that change the shown line into the given one.
func (e *Echo) Update(before, after string) string {
	if before == e.before && after == e.after {
		return ""
	}
	same := commonPrefix(e.before, before)
	erased := max(Width(e.before+e.after)-Width(before+after), 0)
	update := strings.Repeat("\b", Width(e.before[same:])) + before[same:] + after +
		strings.Repeat(" ", erased) + strings.Repeat("\b", erased+Width(after))
	e.before, e.after = before, after
	return update
}
