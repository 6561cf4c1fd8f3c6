// Package names checks, compares and generates the names that players see.
package names

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"glassbridge/internal/text"
)

// The length of a name, in characters.
const (
	minLength = 2
	maxLength = 16
)

// No word has more than five letters, so that a generated name fits maxLength.
var (
	moods = strings.Fields(`bold brave brisk calm cool cozy deft eager fair fond free glad happy hardy jolly keen
		kind light lucky merry mild neat noble perky proud quick quiet shy spry sunny swift witty`)
	animals = strings.Fields(`bear bee bison cat crane crow deer dove duck eagle elk finch fox frog gecko goat
		hare heron koala lark lion lynx mole moose otter owl panda robin seal swan tiger whale`)
)

// Parse returns a typed name in the form in which it is shown.
func Parse(typed string) (string, error) {
	name := norm.NFC.String(width.Fold.String(typed))
	for _, r := range name {
		switch {
		case text.Invisible(r):
			return "", text.NameInvisible
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-':
			return "", text.NameCharacters
		}
	}
	if n := utf8.RuneCountInString(name); n < minLength || n > maxLength {
		return "", text.NameLength
	}
	return name, nil
}

// Key returns the form in which two names that count as one are equal.
func Key(name string) string { return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name))) }

// Generate makes a name of at least eight random bytes.
func Generate(random []byte) string {
	n := binary.BigEndian.Uint64(random)
	return fmt.Sprintf("%s-%s-%04d", moods[n%32], animals[n/32%32], n/1024%10000)
}

// Generated reports whether Generate could have made name. Nobody may choose
// such a name, since its owner may not have been stored yet.
func Generated(name string) bool {
	parts := strings.Split(Key(name), "-")
	return len(parts) == 3 && slices.Contains(moods, parts[0]) && slices.Contains(animals, parts[1]) &&
		len(parts[2]) == 4 && strings.Trim(parts[2], "0123456789") == ""
}

// WithSuffix returns name with a number after it, shortened to make room.
func WithSuffix(name string, n int) string {
	suffix, letters := fmt.Sprintf("-%d", n), []rune(name)
	return string(letters[:min(len(letters), maxLength-len(suffix))]) + suffix
}
