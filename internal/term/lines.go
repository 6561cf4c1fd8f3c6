package term

import (
	"errors"
	"io"
	"slices"
)

// ErrQuit is the player's wish to leave: Ctrl+C, Ctrl+D or the quit command.
var ErrQuit = errors.New("the player left")

// Quits reports whether key leaves the game. As in a shell, Ctrl+D only does so
// on an empty line.
func (e *Editor) Quits(key Key) bool {
	return key.Code == KeyInterrupt || key.Code == KeyEOF && e.Empty()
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
		switch {
		case err != nil:
			return "", err
		case key.Code == KeyEnter:
			return r.editor.Take()
		case r.editor.Quits(key):
			return "", ErrQuit
		case key.Code != 0:
			r.editor.Edit(key)
		default:
			if err := r.fill(); err != nil {
				return "", err
			}
		}
	}
}

func (r *LineReader) fill() error {
	if err := r.held; err != nil {
		r.held, r.decoder.ended = nil, false
		return err
	}
	n, err := r.source.Read(r.buffer[:])
	r.decoder.feed(slices.Clone(r.buffer[:n]))
	r.held, r.decoder.ended = err, errors.Is(err, io.EOF)
	return nil
}

// LineSource is the reverse of LineReader: it makes an io.Reader of a function
// that returns lines. One Read never goes past the end of one line.
type LineSource struct {
	Next func() (string, error)
	rest string
}

func (s *LineSource) Read(p []byte) (int, error) {
	if s.rest == "" {
		line, err := s.Next()
		if err != nil {
			return 0, err
		}
		s.rest = line + "\n"
	}
	n := copy(p, s.rest)
	s.rest = s.rest[n:]
	return n, nil
}
