package term

import (
	"encoding/binary"
	"sync"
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
	if code := cp949Code(r); code != 0 {
		return binary.BigEndian.AppendUint16(dst, code)
	}
	return append(dst, "??"[:RuneWidth(r)]...)
}

// cp949Code returns the two bytes of r, or 0 if it is ASCII or not in CP949.
func cp949Code(r rune) uint16 {
	codes := cp949Codes()
	if int(r) >= len(codes) {
		return 0
	}
	return codes[r]
}

// cp949Codes is made when the first client needs it. Asking the encoder for
// each character's width would allocate.
var cp949Codes = sync.OnceValue(func() []uint16 {
	codes := make([]uint16, 1<<16)
	encoder := korean.EUCKR.NewEncoder()
	var source, encoded [utf8.UTFMax]byte
	for r := range codes {
		size, _, err := encoder.Transform(encoded[:], utf8.AppendRune(source[:0], rune(r)), true)
		if err == nil && size == 2 {
			codes[r] = binary.BigEndian.Uint16(encoded[:])
		}
	}
	return codes
})
