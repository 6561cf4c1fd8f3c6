package room

import (
	"math/rand/v2"
	"strings"
)

// A code has no look-alikes, and its first digit tells it from a login name.
const (
	codeLength = 6
	digits     = "23456789"
	alphabet   = digits + "ABCDEFGHJKLMNPQRSTUVWXYZ"
)

// NewCode draws a code from the runtime's unpredictable generator.
func NewCode() string {
	code := []byte{digits[rand.IntN(len(digits))]}
	for len(code) < codeLength {
		code = append(code, alphabet[rand.IntN(len(alphabet))])
	}
	return string(code)
}

// SplitCode reads a code or a host code, in any case. It reports whether word
// was meant as one, which it also was if it has a look-alike in it.
func SplitCode(word string) (code, token string, ok bool) {
	code, token, _ = strings.Cut(strings.ToUpper(word), "-")
	ok = len(code) == codeLength && code[0] >= '0' && code[0] <= '9' && strings.Trim(code, alphabet+"01IO") == ""
	return code, token, ok
}
