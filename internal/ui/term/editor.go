package term

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"glassbridge/internal/i18n"
)

// MaxLine is the longest line in bytes. The longest useful one is 200 characters of chat.
const MaxLine = 1024

// Errors about lines. Only ErrEndlessLine is final.
var (
	ErrLineTooLong error = i18n.LineTooLong
	ErrEndlessLine error = i18n.EndlessLine
)

// ErrQuit is Ctrl+C, or Ctrl+D on an empty line.
var ErrQuit = errors.New("the player left")

// Editor holds the line that is being typed.
type Editor struct {
	// Complete returns the possible completions of a command, as whole lines.
	Complete func(line string) []string

	line     []byte // valid UTF-8
	cursor   int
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
	taken := *e
	*e = Editor{Complete: e.Complete}
	if taken.overflow {
		return "", ErrLineTooLong
	}
	return string(taken.line), nil
}

// Outcome is what a key did to the line that is being typed.
type Outcome struct {
	Done    bool // the read is over, with Line or Err
	Line    string
	Err     error
	Choices []string // the completions, if Tab found several
}

// Press applies a key. It is the one place where keys become a line. As in a
// shell, Ctrl+D leaves only on an empty line.
func (e *Editor) Press(key Key) Outcome {
	switch {
	case key.Code == KeyInterrupt, key.Code == KeyEOF && e.Empty():
		return Outcome{Done: true, Err: ErrQuit}
	case key.Code == KeyEnter:
		line, err := e.Take()
		return Outcome{Done: true, Line: line, Err: err}
	}
	return Outcome{Choices: e.Edit(key)}
}

// Edit applies a key. If Tab finds several completions, it returns them.
func (e *Editor) Edit(key Key) (choices []string) {
	switch key.Code {
	case KeyRune:
		e.insert(key.Rune)
	case KeyTab:
		return e.complete()
	case KeyBackspace:
		e.cut(previous(e.line, e.cursor), e.cursor)
	case KeyDelete:
		e.cut(e.cursor, following(e.line, e.cursor))
	case KeyLeft:
		e.cursor = previous(e.line, e.cursor)
	case KeyRight:
		e.cursor = following(e.line, e.cursor)
	case KeyHome:
		e.cursor = 0
	case KeyEnd:
		e.cursor = len(e.line)
	case KeyKillStart:
		e.cut(0, e.cursor)
	case KeyKillEnd:
		e.cut(e.cursor, len(e.line))
	case KeyKillWord:
		words := bytes.TrimRight(e.line[:e.cursor], " ")
		e.cut(bytes.LastIndexByte(words, ' ')+1, e.cursor)
	default: // the other keys do not edit
	}
	return nil
}

func (e *Editor) insert(r rune) {
	encoded := utf8.AppendRune(nil, r)
	e.overflow = e.overflow || sentSize(e.line)+sentSize(encoded) > MaxLine
	if e.overflow {
		return
	}
	e.line = slices.Insert(e.line, e.cursor, encoded...)
	e.cursor += len(encoded)
}

func (e *Editor) cut(from, to int) {
	e.line = slices.Delete(e.line, from, to)
	e.cursor = from
	e.overflow = e.overflow && !e.Empty()
}

// sentSize counts each byte that was not text as the one byte that it was.
func sentSize(text []byte) int {
	return len(text) - 2*bytes.Count(text, []byte(string(utf8.RuneError)))
}

// previous and following step over a character together with its marks.
func previous(line []byte, at int) int {
	for at > 0 {
		_, size := utf8.DecodeLastRune(line[:at])
		at -= size
		if startsCharacter(line, at) {
			break
		}
	}
	return at
}

func following(line []byte, at int) int {
	for at < len(line) {
		_, size := utf8.DecodeRune(line[at:])
		at += size
		if startsCharacter(line, at) {
			break
		}
	}
	return at
}

// startsCharacter reports whether the cursor may stand at a place in line.
func startsCharacter(line []byte, at int) bool {
	if at == 0 || at == len(line) {
		return true
	}
	r, _ := utf8.DecodeRune(line[at:])
	return utf8.RuneStart(line[at]) && (r < ' ' || RuneWidth(r) > 0)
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
		common = strings.ToValidUTF8(common[:sharedStart([]byte(common), []byte(choice))], "")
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
