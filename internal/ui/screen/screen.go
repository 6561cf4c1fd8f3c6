// Package screen is the game's full-screen face: a Bubble Tea model, and a driver
// that runs it on a client's terminal and sends only the cells that changed.
//
// A picture is drawn in three steps. The views add rows of cells to blocks, each
// row with how much it is needed; the frame fits the blocks to the window; and
// the painter compares the result with what the terminal shows.
package screen

import (
	"context"
	"io"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/screen/noquery"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func init() { noquery.Restore() }

const (
	enter = "\x1b[?1049h" + // the alternate screen
		"\x1b[?1007s" // save the wheel's mode

	// setModes sets all that the screen relies on, whatever an earlier program left.
	setModes = "\x1b[?1007l" + // the wheel sends no arrows, which would be moves
		"\x1b[?1000l\x1b[?1002l\x1b[?1003l" + // the mouse selects text
		"\x1b[?2004h" + // a paste is marked as one
		"\x1b[?6l\x1b[r" + // rows count from the top of the window
		"\x1b[4l" + // a character replaces the one under it
		"\x1b(B\x0f" + // letters are letters, not line drawing
		"\x1b[?25h" // the cursor shows

	leave = clearScreen +
		"\x1b[?1007h\x1b[?1007r" + // the wheel's saved mode, or else the usual one
		wrapOn + "\x1b[?2004l\x1b[?25h\x1b[?1049l"
)

// usualEntries is as many entries as a move puts. A larger queue is not kept.
const usualEntries = 2

// Screen runs one session's program. Its methods belong to the session's
// goroutine, which also does all the reading and writing: the program is sent
// one message at a time and is waited for, so keys keep their order and nothing
// runs while the player is idle.
type Screen struct {
	conn       *term.Conn
	program    *program
	next       batch // gathers what the model is told next
	reportSize int   // of the reports in it
	painter    painter
	timer      *time.Timer // wakes the session when the picture changes by itself
	opened     bool

	// While the last picture stands, it is known in advance whether an arrow is
	// a move. That saves most keys one of their two trips to the program.
	arrowsMove bool
}

// New starts a screen, which draws nothing until it is first shown.
// The last argument says that the client may not be using UTF-8.
func New(conn *term.Conn, editor *term.Editor, mayNeedEncoding bool) *Screen {
	return &Screen{conn: conn, program: startProgram(editor, mayNeedEncoding)}
}

// Put keeps an entry for the next paint. It refuses more of a report that is too long.
func (s *Screen) Put(entry view.Entry) error {
	if entry.Narration || entry.Kind == view.MapEntry {
		return nil // the state shows it
	}
	if isReport(entry) {
		if s.reportSize >= maxReport {
			return i18n.ReportCut
		}
		s.reportSize += len(entry.Words(term.MaxWidth))
	}
	s.next.entries = append(s.next.entries, entry)
	return nil
}

// Withdraw implements view.NewsKeeper.
func (s *Screen) Withdraw(name string) {
	s.next.entries = append(s.next.entries, view.Entry{Kind: view.WithdrawalEntry, Text: name})
}

// ReadLine returns the next answer: a line ended by Enter, or what a key such
// as an arrow stands for. It paints whenever it has to wait.
func (s *Screen) ReadLine(ctx context.Context, state *view.State) (string, error) {
	show := func() error { return s.Show(state) }
	for {
		key, err := s.conn.ReadKey(ctx, true, show)
		isMove := s.arrowsMove && len(s.next.entries) == 0 && arrowMove(key) != ""
		s.arrowsMove = false
		switch {
		case err != nil:
			return "", err
		case isMove:
			s.next.arrowMoved = true
			return arrowMove(key), nil
		case key.Code == term.KeyRedraw:
			s.painter = painter{}
		}
		if outcome := s.tell(state, key); outcome.Done {
			return outcome.Line, outcome.Err
		}
	}
}

// tell brings the model up to date and gives it a key, unless that is the zero Key.
func (s *Screen) tell(state *view.State, key term.Key) term.Outcome {
	s.next.now = time.Now()
	s.next.terminal = s.conn.Terminal()
	s.next.encoding = s.conn.Encoding()
	s.next.state = state
	s.next.key = key
	outcome := s.program.send(&s.next)

	entries := s.next.entries
	clear(entries)
	s.next = batch{}
	if cap(entries) <= usualEntries {
		s.next.entries = entries[:0]
	}
	s.reportSize = 0
	return outcome
}

// Show paints what has changed.
func (s *Screen) Show(state *view.State) error {
	s.tell(state, term.Key{})
	if !s.opened {
		s.opened = true
		s.write(enter)
	}
	if s.painter.isFresh() {
		s.write(setModes)
	}
	m := s.program.model // which is at rest until the next message
	drawn := m.draw()
	s.painter.paint(s.conn, drawn)
	drawn.release()
	s.arrowsMove = m.arrowsMove()
	s.wakeAfter(m.nextChange())
	return s.conn.Flush()
}

// wakeAfter asks for another paint after a delay, or with 0 for none.
func (s *Screen) wakeAfter(delay time.Duration) {
	switch {
	case delay > 0 && s.timer == nil:
		s.timer = time.AfterFunc(delay, s.conn.Wake)
	case delay > 0:
		s.timer.Reset(delay)
	case s.timer != nil:
		s.timer.Stop()
	}
}

// Close stops the program and gives the terminal back as it was.
func (s *Screen) Close() {
	s.wakeAfter(0)
	s.program.stop()
	if s.opened {
		s.write(leave)
	}
}

func (s *Screen) write(escapes string) {
	_, _ = io.WriteString(s.conn, escapes) // the next Flush reports an error
}
