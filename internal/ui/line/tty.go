package line

import (
	"context"
	"io"
	"strings"

	"glassbridge/internal/ui/term"
)

// tty does for a connection what a terminal driver does for a local program: it
// echoes and edits what is typed, and is read a line at a time.
type tty struct {
	ctx    context.Context
	conn   *term.Conn
	editor *term.Editor
	echo   *term.Echo
	echoes bool
	onKey  func()
	unread string // the rest of a line that did not fit the last Read
}

// Read never reads past a line end, so that what was typed ahead stays with the
// connection when the UI changes. It returns term.ErrWoken when the session has news.
func (t *tty) Read(p []byte) (int, error) {
	if t.unread == "" {
		line, err := t.readLine()
		if err != nil {
			return 0, err
		}
		t.unread = line + "\n"
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *tty) readLine() (string, error) {
	for {
		key, err := t.conn.ReadKey(t.ctx, t.echoes, t.flush)
		if err != nil {
			return "", err
		}
		t.onKey()
		if key.Code == term.KeyEnter && t.echoes {
			t.echo.Finish(t.editor)
		}
		if key.Code == term.KeyRedraw {
			t.echo.Restart()
		}
		outcome := t.editor.Press(key)
		if outcome.Done {
			return outcome.Line, outcome.Err
		}
		if outcome.Choices != nil {
			_, _ = io.WriteString(t, strings.Join(outcome.Choices, "  ")+"\n") // the next flush reports an error
		}
	}
}

// Write queues text in place of the half-typed line, which flush puts back below it.
func (t *tty) Write(p []byte) (int, error) {
	t.echo.Hide()
	return t.conn.Write(p)
}

func (t *tty) flush() error {
	if t.echoes {
		t.echo.Show(t.editor)
	}
	return t.conn.Flush()
}
