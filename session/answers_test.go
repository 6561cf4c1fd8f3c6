package session

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

func FuzzAnswers(f *testing.F) {
	for _, line := range []string{"\ufeff +03\u3000", "Ｕ", "ㅕ", "／help", "\x1b[2J"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		size, errSize := ParseBridgeSize(line)
		letter, errLetter := ParseLetter(line, "UD", i18n.MoveChoices)
		_, command := CutCommand(line)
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

func FuzzLines(f *testing.F) {
	f.Add("3\r\nU\r\x00\rD")
	f.Fuzz(func(t *testing.T, input string) {
		want := regexp.MustCompile("\r\n|\r\x00|\r|\n").Split(input, -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		in := NewInputView(iotest.OneByteReader(strings.NewReader(input)))
		for _, line := range want {
			got, err := in.ReadLine()
			if tooLong := len(line) > maxLine; tooLong != errors.Is(err, i18n.LineTooLong) || !tooLong && got != line {
				t.Fatalf("got %q, %v; want %q", got, err, line)
			}
		}
		if _, err := in.ReadLine(); !errors.Is(err, io.EOF) {
			t.Fatalf("after the last line: %v", err)
		}
	})
}
