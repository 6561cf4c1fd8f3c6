package answer

import (
	"errors"
	"strings"
	"testing"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

func FuzzAnswers(f *testing.F) {
	for _, line := range []string{"\ufeff +03\u3000", "Ｕ", "ㅕ", "／help", "\x1b[2J"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		size, errSize := Length(line)
		letter, errLetter := Letter(line, "UD", i18n.MoveChoices)
		_, command := Command(line)
		if errSize == nil && (size < game.MinSize || size > game.MaxSize || errLetter == nil || command) ||
			errLetter == nil && (letter != 'U' && letter != 'D' || command) {
			t.Errorf("%q is %d, %c and a command: %v", line, size, letter, command)
		}
		for _, err := range []error{errSize, errLetter} {
			if err != nil && (!errors.Is(err, game.ErrArgument) || strings.ContainsFunc(err.Error(), i18n.Invisible)) {
				t.Errorf("%q gave %q", line, err)
			}
		}
	})
}
