package screen

import (
	"cmp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

const retryAnswer = "R"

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

func (m *screenModel) pressTeaKey(key tea.KeyMsg) {
	if code, known := teaKeys[key.Type]; known {
		m.press(term.Key{Code: code})
	}
	for _, r := range key.Runes {
		m.press(term.Key{Code: term.KeyRune, Rune: r})
	}
}

func (m *screenModel) press(key term.Key) {
	m.warning = ""
	if m.pressOnCover(key) {
		return
	}
	if line := m.shortcut(key); line != "" {
		m.submit(term.Outcome{Done: true, Line: line})
		return
	}
	outcome := m.editor.Press(key)
	if outcome.Choices != nil {
		m.report = listChoices(outcome.Choices)
	}
	if outcome.Done {
		m.submit(outcome)
	}
}

// pressOnCover reports whether the key was for something that covers the game.
// Answers can be typed under any of them.
func (m *screenModel) pressOnCover(key term.Key) bool {
	if m.secret != "" {
		m.dismissSecret()
		return key.Code == term.KeyEnter && m.editor.Empty() || key.Rune == ' ' // what is typed is not lost
	}
	isTyping := !m.editor.Empty()
	closes := !isTyping && (key.Code == term.KeyEnter || key.Rune == 'q')
	switch {
	case m.playback != nil && closes:
		m.playback = nil
	case m.playback != nil:
		return arrowMove(key) != "" || !isTyping && m.playback.press(key, m.now)
	case !m.paging():
		return false
	case closes && key.Code == term.KeyEnter && m.report.selectedGame() != "":
		// The list stays, to come back to.
		m.answer(term.Outcome{Done: true, Line: "/replay " + m.report.selectedGame()})
	case closes:
		m.report = nil
	case isTyping && (key.Code == term.KeyHome || key.Code == term.KeyEnd):
		return false
	default:
		return m.report.press(key)
	}
	return true
}

// shortcut returns the answer that a key stands for by itself, if it does.
func (m *screenModel) shortcut(key term.Key) string {
	if m.expectsMove() {
		return arrowMove(key)
	}
	goesOn := key.Code == term.KeyEnter || key.Code == term.KeyRight || key.Rune == ' '
	if goesOn && m.state.Prompt == view.RetryPrompt && m.editor.Empty() {
		return retryAnswer
	}
	return ""
}

// expectsMove reports whether arrows would be moves. They answer nothing else, so
// leaning on one after a fall does no harm, nor does reaching for a shell's history.
func (m *screenModel) expectsMove() bool {
	before, after := m.editor.Text()
	if strings.HasPrefix(cmp.Or(before, after), "/") {
		return false
	}
	awaitsTurn := m.state.Prompt == view.NoPrompt && m.room != nil && m.room.Playing
	return m.state.Prompt == view.MovePrompt || awaitsTurn
}

// arrowsMove reports whether the next key, if it is an arrow, is a move and nothing else.
func (m *screenModel) arrowsMove() bool {
	return m.expectsMove() && !m.paging() && m.playback == nil && m.secret == ""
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

func (m *screenModel) submit(outcome term.Outcome) {
	m.clearForAnswer()
	m.answer(outcome)
}

// clearForAnswer takes away what stood only until the player's next answer.
func (m *screenModel) clearForAnswer() {
	m.failure = ""
	m.warning = ""
	m.report = nil
	m.playback = nil
	if m.room == nil {
		m.news.age()
	}
}
