package screen

import (
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

// teaKeys translates the keys of Bubble Tea's own parser, for a stock tea.Program.
var teaKeys = map[tea.KeyType]term.KeyCode{
	tea.KeyEnter: term.KeyEnter, tea.KeyTab: term.KeyTab, tea.KeyEsc: term.KeyEscape,
	tea.KeyCtrlC: term.KeyInterrupt, tea.KeyCtrlD: term.KeyEOF,
	tea.KeyBackspace: term.KeyBackspace, tea.KeyDelete: term.KeyDelete,
	tea.KeyUp: term.KeyUp, tea.KeyDown: term.KeyDown, tea.KeyLeft: term.KeyLeft, tea.KeyRight: term.KeyRight,
	tea.KeyHome: term.KeyHome, tea.KeyEnd: term.KeyEnd, tea.KeyPgUp: term.KeyPageUp, tea.KeyPgDown: term.KeyPageDown,
}

func keysOf(msg tea.KeyMsg) (keys []term.Key) {
	if code, known := teaKeys[msg.Type]; known {
		return []term.Key{{Code: code}}
	}
	for _, r := range msg.Runes {
		keys = append(keys, term.Key{Code: term.KeyRune, Rune: r})
	}
	return keys
}

func (s *screen) press(key term.Key) {
	switch key.Code {
	case term.KeyCursorReport:
		if key.Y == probeRow {
			s.wideBlocks = key.X > 1
		}
		return
	case term.KeyLightBackground:
		s.light = true
		return
	default:
	}
	s.catchUp()
	s.Session.Touch()
	s.animation = animation{}
	switch top := s.overlay(); {
	case key.Code == term.KeyClick:
		s.draw().click(key.X, key.Y)
	case s.field != nil:
		s.field.press(s, key)
	case top != nil && s.Editor.Empty() && top.press(s, key):
	case top == nil && s.shortcut(key):
	default:
		s.edit(key)
	}
}

// shortcut handles a key that acts by itself, and reports whether it was one.
func (s *screen) shortcut(key term.Key) bool {
	side, isArrow := map[term.KeyCode]game.Side{term.KeyUp: game.Up, term.KeyDown: game.Down}[key.Code]
	before, after := s.Editor.Text()
	retrying := s.state.Prompt == model.RetryPrompt
	switch {
	case isArrow && s.moving() && !strings.HasPrefix(before+after, "/"):
		s.act(model.Step{Side: side})
	case key.Code == term.KeyEscape && s.dismissal() != nil:
		s.send(s.dismissal())
	case !s.Editor.Empty():
		return false
	case retrying && (key.Code == term.KeyEnter || key.Code == term.KeyRight || key.Rune == ' '):
		s.act(model.Retry{})
	case key.Code == term.KeyRight && s.moving():
		if s.state.Room != nil && s.state.Room.Mode == model.Survival {
			s.act(model.Wait{})
		}
	case key.Code == term.KeyLeft, key.Code == term.KeyRight, key.Code == term.KeyTab:
		s.openMenu()
	default:
		return s.pressOnList(key)
	}
	return true
}

// dismissal returns the action that dismisses the first dismissible notice, or nil.
func (s *screen) dismissal() model.Action {
	for _, notice := range s.state.Notices {
		if notice.Kind != model.ServerStopping {
			return model.Dismiss{Kind: notice.Kind}
		}
	}
	return nil
}

// moving reports whether the arrows are moves. Out of turn they still are, and get an error.
func (s *screen) moving() bool {
	waitsInRound := s.state.Prompt == model.NoPrompt && s.state.Room != nil && s.state.Room.You.Playing
	return s.state.Prompt == model.MovePrompt || waitsInRound
}

// edit applies a key to the line, and sends the line when it ends.
func (s *screen) edit(key term.Key) {
	if _, inMenu := s.overlay().(*menu); inMenu && key.Code == term.KeyRune {
		s.close()
	}
	outcome := s.Editor.Press(key)
	if outcome.Choices != nil {
		s.failure, s.replies = "", []string{strings.Join(outcome.Choices, "  ")}
	}
	if !outcome.Done {
		return
	}
	s.overlays = nil
	switch {
	case errors.Is(outcome.Err, term.ErrQuit):
		s.act(model.Quit{})
	case outcome.Err != nil:
		s.act(model.Invalid{Err: outcome.Err, Answer: true})
	default:
		s.act(s.Session.Parse(outcome.Line))
	}
}

// field is the text that an offer asks for. It keeps what is typed through any change of state.
type field struct {
	offer  model.Offer
	editor term.Editor
}

func (f *field) press(s *screen, key term.Key) {
	before, after := f.editor.Text()
	switch {
	case key.Code == term.KeyInterrupt:
		s.act(model.Quit{})
	case key.Code == term.KeyEscape, f.editor.Empty() && (key.Code == term.KeyEnter || key.Code == term.KeyEOF):
		s.field, s.failure = nil, ""
	case key.Code == term.KeyEnter:
		s.actFromOverlay(model.Fill(f.offer.Action, strings.TrimSpace(before+after)))
		if s.catchUp(); s.failure == "" {
			s.field = nil
		}
	default:
		f.editor.Edit(key)
	}
}

// direction returns -1 for a key that goes up a list, 1 for one that goes down, and otherwise 0.
func direction(key term.Key) int {
	return map[term.KeyCode]int{term.KeyUp: -1, term.KeyWheelUp: -1, term.KeyDown: 1, term.KeyWheelDown: 1}[key.Code]
}

// closes reports whether a key closes any overlay.
func closes(key term.Key) bool { return key.Code == term.KeyEscape || key.Rune == 'q' }
