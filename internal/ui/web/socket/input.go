package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/coder/websocket"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

// maxMessage is the longest line with a CR LF after it.
const maxMessage = term.MaxLine + len("\r\n")

// input is one message of the client.
type input struct {
	line    string
	tooLong bool
	fatal   error // ends the session
	arrived time.Time
}

// action reads the message as a JSON action if it starts with a brace, and as a typed line otherwise.
func (in input) action(session model.Session) model.Action {
	switch {
	case in.tooLong:
		return model.Invalid{Err: i18n.LineTooLong, Answer: true}
	case strings.HasPrefix(in.line, "{"):
		action, err := decodeAction([]byte(in.line))
		if err != nil {
			return model.Invalid{Err: err}
		}
		return action
	}
	return session.Parse(in.line)
}

// read passes messages to Run and answers heartbeats, until the socket closes.
func (s *Socket) read() {
	defer close(s.inputs)
	defer func() {
		if cause := recover(); cause != nil {
			s.deliver(input{fatal: fmt.Errorf("panic while reading a socket: %v", cause)})
		}
	}()
	for {
		kind, body, err := s.conn.Reader(context.Background())
		if err != nil {
			return
		}
		line, err := readLine(body)
		switch {
		case errors.Is(err, i18n.EndlessLine):
			s.deliver(input{fatal: err})
			return
		case err != nil && !errors.Is(err, i18n.LineTooLong):
			return
		case kind == websocket.MessageBinary && line == "" && err == nil:
			s.answerHeartbeat()
		case !s.deliver(input{line: line, tooLong: err != nil, arrived: time.Now()}):
			return
		}
	}
}

func (s *Socket) deliver(in input) bool {
	select {
	case s.inputs <- in:
		return true
	case <-s.finished:
		return false
	}
}

// answerHeartbeat sends nothing before the first message, which serves as the answer.
func (s *Socket) answerHeartbeat() {
	if s.greeted.Load() {
		_ = s.conn.Write(context.Background(), websocket.MessageText, []byte("{}")) // the next read fails too
	}
}

// readLine reads a whole message, within the limits of a typed line.
func readLine(body io.Reader) (string, error) {
	head, err := io.ReadAll(io.LimitReader(body, int64(maxMessage)+1))
	if err != nil {
		return "", err
	}
	if len(head) > maxMessage {
		rest := int64(term.MaxUnended - len(head))
		skipped, err := io.Copy(io.Discard, io.LimitReader(body, rest))
		switch {
		case err != nil:
			return "", err
		case skipped == rest:
			return "", i18n.EndlessLine
		}
		return "", i18n.LineTooLong
	}
	head = bytes.TrimRight(head, "\r\n")
	if len(head) > term.MaxLine {
		return "", i18n.LineTooLong
	}
	return asTyped(strings.TrimPrefix(string(head), "\ufeff")), nil
}

// asTyped leaves only what a keyboard could put on one line. A control character
// is replaced and not dropped, so that an answer that holds one is wrong.
func asTyped(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\r', r == '\n':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
