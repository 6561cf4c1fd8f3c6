package term

import (
	"unicode/utf8"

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

// appendRune encodes r. A character that the encoding lacks becomes a question
// mark for each of its cells, which keeps columns aligned.
func (e Encoding) appendRune(dst []byte, r rune) []byte {
	if e == UTF8 || r < utf8.RuneSelf {
		return utf8.AppendRune(dst, r)
	}
	if encoded := encodeCP949(r); encoded != "" {
		return append(dst, encoded...)
	}
	return append(dst, "??"[:RuneWidth(r)]...)
}

// encodeCP949 returns the bytes of r, or none if CP949 lacks it.
func encodeCP949(r rune) string {
	encoded, _ := korean.EUCKR.NewEncoder().String(string(r))
	return encoded
}
