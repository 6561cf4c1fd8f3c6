package session

import (
	"fmt"
	"strconv"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// maxNumber is the longest spelling of a length, sign and leading zeros included.
const maxNumber = 8

// GameCommand is the answer after a fall.
type GameCommand byte

// The two answers. Each is the letter that the player types.
const (
	Retry GameCommand = 'R'
	Quit  GameCommand = 'Q'
)

// AnswerError refuses a line as an answer. It wraps game.ErrArgument, and its
// text never repeats the line.
type AnswerError struct {
	Line string
	why  error
}

func (e *AnswerError) Error() string   { return fmt.Sprintf("%v: %v", game.ErrArgument, e.why) }
func (e *AnswerError) Unwrap() []error { return []error{game.ErrArgument, e.why} }

// CommandError is returned in place of an answer when the line starts with a slash.
type CommandError struct {
	Line string // what follows the slash
}

func (*CommandError) Error() string { return "session: a command in place of an answer" }

// CutCommand returns what follows the slash, if the line is a command.
func CutCommand(line string) (command string, ok bool) {
	if command, ok = strings.CutPrefix(i18n.Trim(line), "／"); ok {
		return command, true
	}
	return strings.CutPrefix(i18n.Trim(line), "/")
}

// ParseBridgeSize checks an answer to the length prompt.
func ParseBridgeSize(line string) (int, error) {
	word := i18n.Fold(line)
	size, err := strconv.Atoi(word)
	if err != nil || len(word) > maxNumber || size < game.MinSize || size > game.MaxSize {
		return 0, &AnswerError{line, i18n.BadLength}
	}
	return size, nil
}

// ParseMoving checks an answer to the move prompt.
func ParseMoving(line string) (game.Side, error) {
	letter, err := ParseLetter(line, "UD", i18n.MoveChoices)
	return game.Side(letter), err
}

// ParseGameCommand checks an answer to the retry prompt.
func ParseGameCommand(line string) (GameCommand, error) {
	letter, err := ParseLetter(line, "RQ", i18n.RetryChoices)
	return GameCommand(letter), err
}

// ParseLetter checks that a line is one of the allowed capitals. The error offers the choices.
func ParseLetter(line, allowed string, choices error) (byte, error) {
	word := i18n.Fold(line)
	if len(word) == 1 && strings.Contains(allowed, word) {
		return word[0], nil
	}
	switch word {
	case "u", "d", "r", "q", "w":
		return 0, &AnswerError{line, i18n.LowerCase.With(choices)}
	case "ㅕ", "ㅇ", "ㄱ", "ㄲ", "ㅂ", "ㅃ", "ㅈ", "ㅉ": // the same keys with Korean input on
		return 0, &AnswerError{line, i18n.HangulKey.With(choices)}
	}
	return 0, &AnswerError{line, i18n.BadChoice.With(choices)}
}
