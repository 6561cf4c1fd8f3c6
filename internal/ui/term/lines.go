package term

import (
	"errors"
	"io"
)

// ErrQuit is the player's wish to leave: Ctrl+C, Ctrl+D or the quit command.
var ErrQuit = errors.New("the player left")

// Outcome is what a key did to the line that is being typed.
type Outcome struct {
	Done    bool // the read is over, with Line or Err
	Line    string
	Err     error
	Choices []string // the meanings of a Tab that has several
}

// Press applies a key. It is the one place where keys become a line. As in a
// shell, Ctrl+D leaves only on an empty line.
func (e *Editor) Press(key Key) Outcome {
	switch {
	case key.Code == KeyInterrupt, key.Code == KeyEOF && e.Empty():
		return Outcome{Done: true, Err: ErrQuit}
	case key.Code == KeyEnter:
		line, err := e.Take()
		return Outcome{Done: true, Line: line, Err: err}
	}
	return Outcome{Choices: e.Edit(key)}
}

// LineReader cuts an io.Reader into lines. It reads only when it has no whole
// line left, and after an error it carries on with what was half typed.
type LineReader struct {
	source  io.Reader
	buffer  [128]byte
	held    error // came with bytes that are yet to be decoded
	decoder decoder
	editor  Editor
}

// NewLineReader returns a reader of source's lines.
func NewLineReader(source io.Reader) *LineReader { return &LineReader{source: source} }

// ReadLine returns the next line without its end.
func (r *LineReader) ReadLine() (string, error) {
	for {
		key, err := r.decoder.next(false)
		if err == nil && key.Code == 0 {
			err = r.fill()
		}
		if err != nil {
			return "", err
		}
		if outcome := r.editor.Press(key); outcome.Done {
			return outcome.Line, outcome.Err
		}
	}
}

func (r *LineReader) fill() error {
	if err := r.held; err != nil {
		r.held = nil
		r.decoder.ended = false
		return err
	}
	n, err := r.source.Read(r.buffer[:])
	r.decoder.feed(r.buffer[:n])
	r.held = err
	r.decoder.ended = errors.Is(err, io.EOF)
	return nil
}
