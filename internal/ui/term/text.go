package term

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// narrow ignores the server's own locale, which says nothing about a client.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

// FixedWidth reports whether every terminal agrees on the width of r.
func FixedWidth(r rune) bool { return r >= ' ' && r < del || r >= '가' && r <= '힣' }

// RuneWidth returns the cells that r takes on a UTF-8 terminal: 0, 1 or 2.
func RuneWidth(r rune) int {
	switch {
	case FixedWidth(r) && r < utf8.RuneSelf:
		return 1
	case FixedWidth(r):
		return 2
	case r >= 0x1160 && r <= 0x11ff: // vowels and finals join the syllable before them
		return 0
	case unicode.In(r, unicode.Mn, unicode.Me):
		return 0
	case unicode.Is(unicode.Mc, r): // a vowel sign that stands beside its letter
		return 1
	}
	return min(narrow.RuneWidth(r), 2)
}

// RuneWidth returns the cells that r takes on a terminal with this encoding. A
// CP949 terminal gives each byte a cell, so ★ and ─ are wide there.
func (e Encoding) RuneWidth(r rune) int {
	if e == CP949 && !FixedWidth(r) && len(encodeCP949(r)) == 2 {
		return 2
	}
	return RuneWidth(r)
}

// Width returns the cells that s takes on a terminal with this encoding.
func (e Encoding) Width(s string) (cells int) {
	for _, r := range s {
		cells += e.RuneWidth(r)
	}
	return cells
}

// Wrap breaks unstyled text into lines, at spaces where it can. The rest of a
// broken line is indented, so a player's words never start a line of their own.
func (e Encoding) Wrap(s string, width int) (lines []string) {
	for rest := range strings.SplitSeq(s, "\n") {
		for indent := ""; ; indent = "  " {
			size := e.fitting(rest, max(width-len(indent), 2))
			if size == len(rest) {
				lines = append(lines, indent+rest)
				break
			}
			size = breakAt(rest, size)
			lines = append(lines, indent+rest[:size])
			rest = strings.TrimLeft(rest[size:], " ")
		}
	}
	return lines
}

// fitting returns how many bytes of s fit a width.
func (e Encoding) fitting(s string, width int) int {
	for i, r := range s {
		width -= e.RuneWidth(r)
		if width < 0 {
			return i
		}
	}
	return len(s)
}

// breakAt returns the best place to end a line of which size bytes fit.
func breakAt(s string, size int) int {
	bracket := strings.LastIndex(s[:size], " (")
	space := strings.LastIndexByte(s[:size+1], ' ')
	comma := strings.LastIndexByte(s[:size], ',')
	switch {
	case bracket > size/3 && !strings.Contains(s[bracket:size], ")"):
		return bracket // a prompt's choices stay together
	case space > size/3:
		return space
	case comma > size/3:
		return comma + 1 // JSON has no spaces
	}
	return size
}
