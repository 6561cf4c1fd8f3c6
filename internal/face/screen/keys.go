package screen

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/term"
	"glassbridge/internal/view"
)

// teaKeys names Bubble Tea's keys as the editor knows them.
var teaKeys = map[tea.KeyType]term.KeyCode{
	tea.KeyEnter: term.KeyEnter, tea.KeyCtrlJ: term.KeyEnter, tea.KeyTab: term.KeyTab,
	tea.KeyCtrlC: term.KeyInterrupt, tea.KeyCtrlD: term.KeyEOF,
	tea.KeyBackspace: term.KeyBackspace, tea.KeyCtrlH: term.KeyBackspace, tea.KeyDelete: term.KeyDelete,
	tea.KeyUp: term.KeyUp, tea.KeyDown: term.KeyDown, tea.KeyLeft: term.KeyLeft, tea.KeyRight: term.KeyRight,
	tea.KeyHome: term.KeyHome, tea.KeyCtrlA: term.KeyHome, tea.KeyEnd: term.KeyEnd, tea.KeyCtrlE: term.KeyEnd,
	tea.KeyPgUp: term.KeyPageUp, tea.KeyPgDown: term.KeyPageDown,
	tea.KeyCtrlU: term.KeyKillStart, tea.KeyCtrlK: term.KeyKillEnd, tea.KeyCtrlW: term.KeyKillWord,
}

func (m *model) pressTeaKey(key tea.KeyMsg) {
	if code, known := teaKeys[key.Type]; known {
		m.press(term.Key{Code: code})
	}
	for _, r := range key.Runes {
		m.press(term.Key{Code: term.KeyRune, Rune: r})
	}
}

func (m *model) press(key term.Key) {
	m.warning = ""
	if m.paging && m.page(key) {
		return
	}
	outcome := term.Outcome{Done: true, Line: arrowMove(key)}
	if outcome.Line == "" || !m.moving() {
		outcome = m.editor.Press(key)
	}
	if outcome.Choices != nil {
		m.report = []view.Entry{view.Line(view.ReportEntry, strings.Join(outcome.Choices, "  "))}
		m.reports++
		m.paging = false
	}
	if outcome.Done {
		m.clearForAnswer()
		m.answer(outcome)
	}
}

// moving reports whether arrows are moves. They answer nothing else, so leaning
// on one after a fall does no harm, nor does reaching for a shell's history.
func (m *model) moving() bool {
	if before, after := m.editor.Text(); strings.HasPrefix(before+after, "/") {
		return false
	}
	awaitsTurn := m.state.Prompt == view.NoPrompt && m.state.Room != nil && m.state.Room.Playing
	return m.state.Prompt == view.MovePrompt || awaitsTurn
}

func arrowMove(key term.Key) string {
	switch key.Code {
	case term.KeyUp:
		return game.Up.String()
	case term.KeyDown:
		return game.Down.String()
	default:
		return ""
	}
}

// clearForAnswer takes away what stood only until the player's next answer.
func (m *model) clearForAnswer() {
	m.answers++
	m.failure = ""
	m.warning = ""
	m.closeReport()
	if m.state.Room == nil {
		m.news = slices.DeleteFunc(m.news, func(n news) bool { return m.answers-n.answers >= newsLife })
	}
}

// page reports whether the pager used the key. Answers can be typed under it.
func (m *model) page(key term.Key) bool {
	page := max(1, m.terminal.Height-6)
	empty := m.editor.Empty()
	switch {
	case key.Code == term.KeyUp:
		m.scroll--
	case key.Code == term.KeyDown:
		m.scroll++
	case key.Code == term.KeyPageUp:
		m.scroll -= page
	case key.Code == term.KeyPageDown:
		m.scroll += page
	case empty && key.Code == term.KeyHome:
		m.scroll = 0
	case empty && key.Code == term.KeyEnd:
		m.scroll = maxReport
	case empty && (key.Code == term.KeyEnter || key.Rune == 'q'):
		m.closeReport()
	default:
		return false
	}
	m.scroll = max(0, m.scroll)
	return true
}
