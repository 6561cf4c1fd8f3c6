// Package answer reads what players type at a prompt, as they really type it.
// Its errors wrap game.ErrArgument and never repeat the input.
package answer

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// maxNumber is the longest spelling of a length, sign and leading zeros included.
const maxNumber = 8

// Wrong marks a message as the refusal of an answer.
func Wrong(message error) error { return fmt.Errorf("%w: %w", game.ErrArgument, message) }

// Trim removes white space of any script, and byte order marks, around a line.
func Trim(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}

// Fold trims a word and turns full-width letters and digits into ASCII.
func Fold(word string) string {
	word = Trim(word)
	if utf8.RuneCountInString(word) == len(word) {
		return word // most answers are ASCII, and folding allocates
	}
	return width.Fold.String(word)
}

// Command returns what follows the slash, if the line is a command.
func Command(line string) (string, bool) {
	if rest, ok := strings.CutPrefix(Trim(line), "／"); ok {
		return rest, true
	}
	return strings.CutPrefix(Trim(line), "/")
}

// Length reads the length of a bridge.
func Length(line string) (int, error) {
	word := Fold(line)
	size, err := strconv.Atoi(word)
	if err != nil || len(word) > maxNumber || size < game.MinSize || size > game.MaxSize {
		return 0, Wrong(i18n.BadLength)
	}
	return size, nil
}

// Letter reads one of the allowed capitals. The error offers choices.
func Letter(line, allowed string, choices *i18n.Message) (byte, error) {
	word := Fold(line)
	if len(word) == 1 && strings.Contains(allowed, word) {
		return word[0], nil
	}
	switch word {
	case "u", "d", "r", "q":
		return 0, Wrong(i18n.LowerCase.With(choices))
	case "ㅕ", "ㅇ", "ㄱ", "ㄲ", "ㅂ", "ㅃ": // the same keys with Korean input on
		return 0, Wrong(i18n.HangulKey.With(choices))
	}
	return 0, Wrong(i18n.BadChoice.With(choices))
}
