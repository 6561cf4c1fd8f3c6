package room

import (
	"math/rand/v2"
	"strings"

	"glassbridge/internal/model"
)

// A code has no look-alikes, and its first digit tells it from a login name.
const (
	codeLength = 6
	digits     = model.CodeDigits
	alphabet   = model.CodeAlphabet
)

// NewCode draws a code from the runtime's unpredictable generator.
func NewCode() string {
	code := []byte{digits[rand.IntN(len(digits))]}
	for len(code) < codeLength {
		code = append(code, alphabet[rand.IntN(len(alphabet))])
	}
	if DigitsAlone(string(code)) {
		return NewCode()
	}
	return string(code)
}

// DigitsAlone reports whether word could be a student number or a length. No
// such code is issued, but stored results may have one.
func DigitsAlone(word string) bool { return strings.Trim(word, "01"+digits) == "" }

// SplitCode reads a code or a host code, in any case. It reports whether word
// was meant as one, which it also was if it has a look-alike in it.
func SplitCode(word string) (code, token string, ok bool) {
	code, token, _ = strings.Cut(strings.ToUpper(word), "-")
	ok = len(code) == codeLength && DigitsAlone(code[:1]) && strings.Trim(code, alphabet+"01IO") == ""
	return code, token, ok
}
