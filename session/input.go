package session

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// inputBuffer is small because a server has a view for each player, and answers are short.
const inputBuffer = 128

// InputView reads a player's answers, one line for each call.
//
// A line ends with LF, CR LF, CR NUL, CR or the end of the input. White space
// around an answer, a byte order mark and full-width forms are accepted. A wrong
// answer, or a line over 1,024 bytes, gives an error that wraps game.ErrArgument.
// The reader's own errors come back as they are, and a later call continues the
// line that was half read.
type InputView struct {
	lines lineReader
}

// NewInputView returns a view that reads from r.
func NewInputView(r io.Reader) *InputView {
	return &InputView{lines: lineReader{source: bufio.NewReaderSize(r, inputBuffer)}}
}

// ReadBridgeSize reads a length from 3 to 20.
func (v *InputView) ReadBridgeSize() (int, error) { return read(v, ParseBridgeSize) }

// ReadMoving reads U or D.
func (v *InputView) ReadMoving() (game.Side, error) { return read(v, ParseMoving) }

// ReadGameCommand reads R or Q.
func (v *InputView) ReadGameCommand() (GameCommand, error) { return read(v, ParseGameCommand) }

// ReadLine reads a line as it was typed.
func (v *InputView) ReadLine() (string, error) {
	line, err := v.lines.next()
	if errors.Is(err, i18n.LineTooLong) {
		return "", fmt.Errorf("%w: %w", game.ErrArgument, err)
	}
	return line, err
}

func read[T any](v *InputView, parse func(string) (T, error)) (answer T, err error) {
	line, err := v.ReadLine()
	if err != nil {
		return answer, err
	}
	if command, ok := CutCommand(line); ok {
		return answer, &CommandError{Line: command}
	}
	return parse(line)
}
