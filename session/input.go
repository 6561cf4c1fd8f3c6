package session

import (
	"errors"
	"io"

	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

// GameCommand is the answer after a fall.
type GameCommand byte

// The two answers. Each is the letter that the player types.
const (
	Retry GameCommand = 'R'
	Quit  GameCommand = 'Q'
)

// CommandError is returned in place of an answer when the line starts with a slash.
type CommandError struct {
	Line string // what follows the slash
}

func (*CommandError) Error() string { return "session: a command in place of an answer" }

// InputView reads a player's answers, one line for each call.
//
// A line ends with LF, CR LF, CR NUL, CR or the end of the input. White space
// around an answer, a byte order mark and full-width forms are accepted. A wrong
// answer, or a line over 1,024 bytes, gives an error that wraps game.ErrArgument.
// The reader's own errors come back as they are, and a later call carries on
// with what was half read.
type InputView struct {
	lines lineReader
}

// lineReader is a source that knows where its lines end.
type lineReader interface {
	ReadLine() (string, error)
}

// NewInputView returns a view that reads from r.
func NewInputView(r io.Reader) *InputView {
	if lines, ok := r.(lineReader); ok {
		return &InputView{lines: lines}
	}
	return &InputView{lines: term.NewLineReader(r)}
}

// ReadBridgeSize reads a length from 3 to 20.
func (v *InputView) ReadBridgeSize() (int, error) {
	line, err := v.readAnswer()
	if err != nil {
		return 0, err
	}
	return answer.Length(line)
}

// ReadMoving reads U or D.
func (v *InputView) ReadMoving() (game.Side, error) {
	letter, err := v.readLetter("UD", i18n.MoveChoices)
	return game.Side(letter), err
}

// ReadGameCommand reads R or Q.
func (v *InputView) ReadGameCommand() (GameCommand, error) {
	letter, err := v.readLetter("RQ", i18n.RetryChoices)
	return GameCommand(letter), err
}

func (v *InputView) readLetter(allowed string, choices *i18n.Message) (byte, error) {
	line, err := v.readAnswer()
	if err != nil {
		return 0, err
	}
	return answer.Letter(line, allowed, choices)
}

func (v *InputView) readAnswer() (string, error) {
	line, err := v.lines.ReadLine()
	if errors.Is(err, term.ErrLineTooLong) {
		return "", answer.Wrong(err)
	}
	if command, ok := answer.Command(line); ok {
		return "", &CommandError{Line: command}
	}
	return answer.Trim(line), err
}
