package model

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"glassbridge/internal/i18n"
)

// The length of a name, in characters. A mark above or below a letter is part of it.
const (
	minLength = 2
	maxLength = 16
	// maxRoomLength fits a pupil's full name.
	maxRoomLength = 24
)

// The most combining marks on one letter, after decomposition. More would spill into the rows around a name.
const (
	// maxAccents covers the fullest Greek and Arabic letters.
	maxAccents = 3
	// maxMarks covers scripts whose vowels and tones are marks of their own, of which Burmese has most.
	maxMarks = 5
)

// No word has more than five letters, so that a generated name fits maxLength.
var (
	moods = strings.Fields(`bold brave brisk calm cool cozy deft eager fair fond free glad happy hardy jolly keen
		kind light lucky merry mild neat noble perky proud quick quiet shy spry sunny swift witty`)
	animals = strings.Fields(`bear bee bison cat crane crow deer dove duck eagle elk finch fox frog gecko goat
		hare heron koala lark lion lynx mole moose otter owl panda robin seal swan tiger whale`)
)

// HiddenName is shown in place of a kicked participant's name. Nobody can choose it.
const HiddenName = "***"

// ParseName returns a typed name in the form in which it is shown.
func ParseName(typed string) (string, error) {
	name, err := parseCharacters(typed, "_-", i18n.NameCharacters)
	if n := len(characterStarts(name)); err == nil && (n < minLength || n > maxLength) {
		return "", i18n.NameLength
	}
	return name, err
}

// ParseRoomName is ParseName for a name in a room, which may be longer and hold
// apostrophes and full stops. Spaces become underscores, so that it stays one word of a command.
func ParseRoomName(typed string) (string, error) {
	name, err := parseCharacters(strings.Join(strings.Fields(typed), "_"), "-"+ignoredInRooms, i18n.RoomNameCharacters)
	if n := len(characterStarts(name)); err == nil && (n < minLength || n > maxRoomLength) {
		return "", i18n.RoomNameLength
	}
	// Underscores alone are a valid public name, and every public name is valid in a room.
	if strings.Trim(name, ignoredInRooms) == "" && strings.Trim(name, "_") != "" {
		return "", i18n.NameNeedsLetter
	}
	return name, err
}

// ignoredInRooms has the curly apostrophe too, which phones type.
const ignoredInRooms = "_.'’"

// RoomNameKey is NameKey for names in a room, where punctuation and spaces make no difference.
func RoomNameKey(name string) string {
	key := NameKey(name)
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(ignoredInRooms, r) {
			return -1
		}
		return r
	}, key), key)
}

func parseCharacters(typed, punctuation string, refusal error) (string, error) {
	name := norm.NFC.String(width.Fold.String(typed))
	for _, r := range name {
		switch {
		case i18n.Invisible(r):
			return "", i18n.NameInvisible
		case !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc) && !strings.ContainsRune(punctuation, r):
			return "", refusal
		}
	}
	if !marksFit(name) {
		return "", i18n.NameMarks
	}
	return name, nil
}

// marksFit reports whether every mark is on a letter, and no letter has a pile of them.
func marksFit(name string) bool {
	var base rune
	var marks []rune
	for _, r := range norm.NFD.String(name) {
		if !unicode.IsMark(r) {
			base = r
			marks = marks[:0]
			continue
		}
		limit := maxMarks
		if unicode.Is(unicode.Inherited, r) || unicode.Is(unicode.Latin, base) {
			limit = maxAccents
		}
		if !unicode.IsLetter(base) || len(marks) >= limit || slices.Contains(marks, r) {
			return false
		}
		marks = append(marks, r)
	}
	return true
}

// characterStarts returns the offset of each character that counts for a name's length.
func characterStarts(name string) (starts []int) {
	for at, r := range name {
		if !unicode.Is(unicode.Mn, r) {
			starts = append(starts, at)
		}
	}
	return starts
}

// NameKey returns the form in which two names that count as one are equal.
func NameKey(name string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// GenerateName makes a name such as brave-otter-0312 from the first eight bytes of random.
func GenerateName(random []byte) string {
	n := binary.BigEndian.Uint64(random)
	return fmt.Sprintf("%s-%s-%04d", moods[n%32], animals[n/32%32], n/1024%10000)
}

// IsGeneratedName reports whether GenerateName could have made name. Nobody may choose
// such a name, since its owner may not have been stored yet.
func IsGeneratedName(name string) bool {
	mood, rest, _ := strings.Cut(name, "-")
	animal, digits, _ := strings.Cut(rest, "-")
	return len(digits) == 4 && strings.Trim(digits, "0123456789") == "" && slices.Contains(moods, mood) && slices.Contains(animals, animal)
}

// NameWithSuffix returns a name in a room with a number after it, shortened to fit.
func NameWithSuffix(name string, n int) string {
	suffix := fmt.Sprintf("-%d", n)
	room := maxRoomLength - len(suffix)
	if starts := characterStarts(name); len(starts) > room {
		name = name[:starts[room]]
	}
	return name + suffix
}

// CodeDigits and CodeAlphabet are what the codes of rooms and links are made of.
// People copy those from a wall or a screen, so no two characters look alike.
const (
	CodeDigits   = "23456789"
	CodeAlphabet = CodeDigits + "ABCDEFGHJKLMNPQRSTUVWXYZ"
)
