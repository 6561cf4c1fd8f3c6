package term

import (
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/encoding/korean"
)

// Encoding is how a client writes characters as bytes.
type Encoding uint8

// The encodings. CP949 is for the telnet client of Korean Windows.
const (
	UTF8 Encoding = iota
	CP949
)

func (e Encoding) String() string { return [...]string{UTF8: "utf-8", CP949: "cp949"}[e] }

// decode returns the first character of p and its size, which is 0 when the
// rest of the character may still come.
func (e Encoding) decode(p []byte, ended bool) (rune, int) {
	switch {
	case p[0] < utf8.RuneSelf:
		return rune(p[0]), 1
	case e == UTF8 && (ended || utf8.FullRune(p)):
		return utf8.DecodeRune(p)
	case e == CP949 && len(p) >= 2:
		decoded, _ := korean.EUCKR.NewDecoder().Bytes(p[:2]) // bad bytes decode as RuneError
		if r, _ := utf8.DecodeRune(decoded); r != utf8.RuneError {
			return r, 2
		}
		return utf8.RuneError, 1
	case ended:
		return utf8.RuneError, 1
	}
	return 0, 0
}

// append encodes s. A character that the encoding lacks becomes a question mark
// for each of its cells, which keeps columns aligned.
func (e Encoding) append(dst []byte, s []byte) []byte {
	if e == UTF8 {
		return append(dst, s...)
	}
	encoder := korean.EUCKR.NewEncoder()
	for len(s) > 0 {
		r, size := utf8.DecodeRune(s)
		var encoded [utf8.UTFMax]byte
		n, _, err := encoder.Transform(encoded[:], s[:size], true)
		if err != nil {
			n = copy(encoded[:], "??"[:RuneWidth(r)])
		}
		dst, s = append(dst, encoded[:n]...), s[size:]
	}
	return dst
}

// narrow ignores the server's own locale, which says nothing about a client.
var narrow = &runewidth.Condition{StrictEmojiNeutral: true}

// FixedWidth reports whether every terminal agrees on the width of r.
func FixedWidth(r rune) bool { return r >= ' ' && r < 0x7f || r >= '가' && r <= '힣' }

// RuneWidth returns the cells that r takes: 0, 1 or 2.
func RuneWidth(r rune) int {
	switch {
	case FixedWidth(r) && r < utf8.RuneSelf:
		return 1
	case FixedWidth(r):
		return 2
	case r >= 0x1160 && r <= 0x11ff: // vowels and finals join the syllable before them
		return 0
	}
	return min(narrow.RuneWidth(r), 2)
}

// Width returns the cells that s takes.
func Width(s string) (cells int) {
	for _, r := range s {
		cells += RuneWidth(r)
	}
	return cells
}
