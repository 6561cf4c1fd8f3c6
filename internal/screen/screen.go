// Package screen is the game's full-screen face: a Bubble Tea program that is
// the io.Reader of the dialogue's InputView and the io.Writer of its OutputView.
package screen

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/room"
	"glassbridge/internal/screen/quiet"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

func init() { quiet.Restore() }

// The alternate screen, with bracketed paste and without wrapping, so that a
// character drawn wider than expected can never push a row down.
const (
	enter = "\x1b[?1049h\x1b[?2004h\x1b[?7l"
	leave = "\x1b[m\x1b[2J\x1b[H\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l"
)

// Asking is the kind of question that stands.
type Asking uint8

// The questions.
const (
	AskingNothing Asking = iota
	AskingLength
	AskingMove
	AskingRetry
	AskingAgain
	AskingName
)

// Frame is what the screen shows beside the dialogue's own text.
type Frame struct {
	Lang    text.Lang
	Player  string
	Title   string // of the game or room, if it has one
	Asking  Asking
	Game    game.Status // zero before there is one
	Closed  bool        // the last closing block is Game's
	Hint    string      // for the first screen
	Legacy  bool        // the client may need another encoding
	Room    *room.View
	Status  string   // what a room is waiting for
	Invites []string // lines that join the room
}

// Screen runs one session's program. Its methods belong to the session's
// goroutine, which also does all the reading and writing: the program is sent
// one message at a time and is waited for, so keys keep their order and nothing
// runs while the player is idle.
type Screen struct {
	conn    *term.Conn
	editor  *term.Editor
	program *tea.Program
	replies chan reply
	closing chan struct{}
	done    chan struct{}
	crash   error // set before done closes
	parts   []part
	size    int // of the report in parts
	painter painter
	opened  bool

	// While the last picture stands, the model has said in advance whether an
	// arrow is a move. That saves most keys one of their two trips to the program.
	stepping, stepped bool
}

// New starts a screen, which draws nothing until the first ReadLine. It calls
// frame whenever it needs the state of the game.
func New(conn *term.Conn, editor *term.Editor, frame func() Frame) *Screen {
	s := &Screen{
		conn: conn, editor: editor,
		replies: make(chan reply, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	s.program = tea.NewProgram(&model{editor: editor, source: frame, replies: s.replies, closing: s.closing, wake: conn.Wake},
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

// WritePart keeps a piece of the dialogue's text for the next paint.
func (s *Screen) WritePart(kind text.Part, words string) error {
	if kind == text.PartReport {
		if s.size >= maxReport {
			return text.ReportCut
		}
		s.size += len(words)
	}
	s.parts = append(s.parts, part{kind, words})
	return nil
}

// ReadLine returns the next answer: a line ended by Enter, or an arrow's U or D.
// It paints whenever it has to wait.
func (s *Screen) ReadLine(ctx context.Context) (string, error) {
	for {
		key, err := s.conn.ReadKey(ctx, true, s.Show)
		switch {
		case err != nil:
			s.stepping = false
			return "", err
		case s.editor.Quits(key):
			return "", term.ErrQuit
		case key.Code == term.KeyRedraw:
			s.painter = painter{}
		case s.stepping && len(s.parts) == 0 && arrowMove(key) != "":
			s.stepping, s.stepped = false, true
			return arrowMove(key), nil
		}
		if r := s.exchange(key); r.answered {
			return r.line, r.err
		}
	}
}

// exchange brings the model up to date and gives it a key, or with the zero
// Key asks for its view. A panic in the program goes on in the caller.
func (s *Screen) exchange(key term.Key) reply {
	s.program.Send(update{stepped: s.stepped, parts: s.parts, terminal: s.conn.Terminal(), key: key})
	s.parts, s.size, s.stepped = nil, 0, false
	select {
	case r := <-s.replies:
		s.stepping = r.stepping
		return r
	case <-s.done:
		panic(s.crash)
	}
}

// Show paints what has changed.
func (s *Screen) Show() error {
	if !s.opened {
		s.opened = true
		_, _ = io.WriteString(s.conn, enter) // Flush reports an error
	}
	s.painter.paint(s.conn, s.exchange(term.Key{}).picture)
	return s.conn.Flush()
}

// Close stops the program and gives the terminal back as it was.
func (s *Screen) Close() {
	close(s.closing)
	s.program.Quit()
	<-s.done
	if s.opened {
		_, _ = io.WriteString(s.conn, leave) // the next Flush reports an error
	}
}
