package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/coder/websocket"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// maxMessage is the longest line with a CR LF after it.
const maxMessage = term.MaxLine + len("\r\n")

var heartbeatAnswer = []byte("{}")

// line is one message of the client, or why it cannot be used.
type line struct {
	text    string
	err     error
	arrived time.Time
}

// Pump hands the client's lines to the session, which could not be woken out of
// a read of its own, and answers pings and heartbeats. It returns when the
// socket closes.
func (s *Socket) Pump() {
	defer close(s.lines)
	var reader lineReader
	for {
		kind, message, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		typed, err := reader.readLine(message)
		if err != nil && !errors.Is(err, view.ErrLineTooLong) && !errors.Is(err, i18n.EndlessLine) {
			return
		}
		if kind == websocket.MessageBinary && typed == "" && err == nil {
			s.answerHeartbeat()
			continue
		}
		select {
		case s.lines <- line{text: typed, err: err, arrived: time.Now()}:
		case <-s.finished:
			return
		}
		if errors.Is(err, i18n.EndlessLine) {
			return
		}
	}
}

// answerHeartbeat never goes before the first message, which then is the answer.
func (s *Socket) answerHeartbeat() {
	if s.greeted.Load() {
		_ = s.conn.Write(context.Background(), websocket.MessageText, heartbeatAnswer) // the next read fails too
	}
}

// lineReader has room for an answer, so that reading one allocates nothing.
type lineReader struct {
	short [16]byte
}

// readLine reads a whole message as one line, within the limits of a typed one.
func (r *lineReader) readLine(message io.Reader) (string, error) {
	read := r.short[:0]
	for len(read) <= maxMessage {
		if len(read) == cap(read) {
			read = append(make([]byte, 0, maxMessage+1), read...)
		}
		n, err := message.Read(read[len(read):cap(read)])
		read = read[:len(read)+n]
		if err == io.EOF { // a wrapped EOF is the connection's, not the message's
			return asTyped(read)
		}
		if err != nil {
			return "", err
		}
	}
	rest := int64(term.MaxUnended - len(read))
	skipped, err := io.Copy(io.Discard, io.LimitReader(message, rest))
	if err != nil {
		return "", err
	}
	if skipped == rest {
		return "", i18n.EndlessLine
	}
	return "", view.ErrLineTooLong
}

// asTyped leaves only what a keyboard could have put on one line.
func asTyped(message []byte) (string, error) {
	message = bytes.TrimRight(message, "\r\n")
	if len(message) > term.MaxLine {
		return "", view.ErrLineTooLong
	}
	typed := strings.TrimPrefix(string(message), "\ufeff")
	return strings.Map(typedRune, typed), nil
}

// typedRune keeps a control character from passing for nothing: an answer that holds one is wrong.
func typedRune(r rune) rune {
	switch {
	case r == '\t', r == '\r', r == '\n':
		return ' '
	case unicode.IsControl(r):
		return unicode.ReplacementChar
	}
	return r
}
