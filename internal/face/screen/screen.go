// Package screen is the game's full-screen face: a Bubble Tea model, and a driver
// that runs it on a client's terminal and sends only the cells that changed.
package screen

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/internal/face/screen/noquery"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func init() { noquery.Restore() }

// The alternate screen, with bracketed paste and without wrapping, so that a
// character drawn wider than expected can never push a row down.
const (
	enter = "\x1b[?1049h\x1b[?2004h\x1b[?7l"
	leave = "\x1b[m\x1b[2J\x1b[H\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l"
)

// maxReport bounds the command output that a screen holds for scrolling.
const maxReport = 256 << 10

// Screen runs one session's program. Its methods belong to the session's
// goroutine, which also does all the reading and writing: the program is sent
// one message at a time and is waited for, so keys keep their order and nothing
// runs while the player is idle.
type Screen struct {
	conn    *term.Conn
	program *tea.Program
	replies chan reply
	done    chan struct{}
	crash   error // set before done closes

	entries    []view.Entry // put since the last message
	reportSize int          // of the reports among them
	painter    painter
	opened     bool

	// While the last picture stands, the model has said in advance whether an
	// arrow is a move. That saves most keys one of their two trips to the program.
	arrowsMove bool
	arrowMoved bool
}

// New starts a screen, which draws nothing until it is first shown.
func New(conn *term.Conn, editor *term.Editor, mayNeedEncoding bool) *Screen {
	s := &Screen{conn: conn, replies: make(chan reply, 1), done: make(chan struct{})}
	d := &driven{replies: s.replies, wake: conn.Wake}
	d.model = newModel(editor, func(outcome term.Outcome) { d.outcome = outcome })
	d.model.mayNeedEncoding = mayNeedEncoding
	d.model.stopped = s.done
	s.program = tea.NewProgram(d,
		tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics())
	go s.run()
	return s
}

func (s *Screen) run() {
	defer close(s.done)
	defer func() {
		if cause := recover(); cause != nil {
			s.crash = fmt.Errorf("%v\n%s", cause, debug.Stack())
			s.program.Kill()
		}
	}()
	_, s.crash = s.program.Run()
}

// Put keeps an entry for the next paint. It refuses more of a report that is too long.
func (s *Screen) Put(entry view.Entry) error {
	if isReport(entry) {
		if s.reportSize >= maxReport {
			return text.ReportCut
		}
		s.reportSize += len(entry.Words(s.conn.Terminal().Width))
	}
	s.entries = append(s.entries, entry)
	return nil
}

// ReadLine returns the next answer: a line ended by Enter, or an arrow's U or D.
// It paints whenever it has to wait.
func (s *Screen) ReadLine(ctx context.Context, state *view.State) (string, error) {
	show := func() error { return s.Show(state) }
	for {
		key, err := s.conn.ReadKey(ctx, true, show)
		switch {
		case err != nil:
			s.arrowsMove = false
			return "", err
		case key.Code == term.KeyRedraw:
			s.painter = painter{}
		case s.arrowsMove && len(s.entries) == 0 && arrowMove(key) != "":
			s.arrowsMove = false
			s.arrowMoved = true
			return arrowMove(key), nil
		}
		if outcome := s.exchange(state, key).outcome; outcome.Done {
			return outcome.Line, outcome.Err
		}
	}
}

// exchange brings the model up to date and gives it a key, or with the zero
// Key asks for its picture. A panic in the program goes on in the caller.
func (s *Screen) exchange(state *view.State, key term.Key) reply {
	s.program.Send(batch{arrowMoved: s.arrowMoved, terminal: s.conn.Terminal(), state: state, entries: s.entries, key: key})
	s.entries = nil
	s.reportSize = 0
	s.arrowMoved = false
	select {
	case r := <-s.replies:
		s.arrowsMove = r.arrowsMove
		return r
	case <-s.done:
		panic(s.crash)
	}
}

// Show paints what has changed.
func (s *Screen) Show(state *view.State) error {
	if !s.opened {
		s.opened = true
		_, _ = io.WriteString(s.conn, enter) // Flush reports an error
	}
	s.painter.paint(s.conn, s.exchange(state, term.Key{}).picture)
	return s.conn.Flush()
}

// Close stops the program and gives the terminal back as it was.
func (s *Screen) Close() {
	s.program.Quit()
	<-s.done
	if s.opened {
		_, _ = io.WriteString(s.conn, leave) // the next Flush reports an error
	}
}
