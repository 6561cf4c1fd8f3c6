package screen

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/room"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

const (
	// maxReport bounds the command output that a screen holds for scrolling.
	maxReport = 256 << 10
	keptNews  = 8
	// newsLife is how many answers a line of news outlasts outside a room.
	newsLife = 8

	// An effect is a first picture that gives way to a still one.
	effectTime = 250 * time.Millisecond
)

// part is a piece of the dialogue's text.
type part struct {
	kind  text.Part
	words string
}

// update is the session's message to the program, and reply the answer to it.
type update struct {
	stepped  bool // an arrow was taken as a move, before parts were written
	parts    []part
	terminal term.Terminal
	key      term.Key
}

type reply struct {
	stepping bool // the next key is a move if it is an arrow
	answered bool
	line     string
	err      error
	picture  picture
}

// effectOver ends the effect with this number.
type effectOver int

type news struct {
	part
	answers int // given when it came
}

// phase is kept apart from the frame, whose view of a room changes in place.
type phase struct {
	state   room.State
	mayMove bool
}

type model struct {
	editor  *term.Editor
	replies chan<- reply
	closing <-chan struct{}
	wake    func()
	source  func() Frame // may be called only while the session waits for a reply

	frame    Frame
	phase    phase
	terminal term.Terminal

	// What the dialogue wrote.
	title, prompt, failure, warning string
	lanes, result, details          []string
	report                          string
	news                            []news

	heard   int // pieces of news so far
	answers int
	paging  bool // the report fills the screen
	scroll  int
	effect  bool
	effects int // started so far
	picture picture
	kept    kept
}

func (*model) Init() tea.Cmd { return nil }

// View is empty, since Bubble Tea calls it after every message and has no
// renderer to give it to. The view is draw, which runs only when there is a paint.
func (m *model) View() string { return "" }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case update:
		if msg.stepped {
			m.answer("", nil)
		}
		cmd := m.follow()
		if m.terminal != msg.terminal {
			m.terminal, m.kept = msg.terminal, kept{}
		}
		m.absorb(msg.parts)
		if msg.key.Code != 0 {
			m.replies <- m.press(msg.key)
			return m, cmd
		}
		m.picture = m.draw()
		m.replies <- reply{picture: m.picture, stepping: m.moving() && !m.paging}
		return m, cmd
	case effectOver:
		if int(msg) == m.effects && m.effect {
			m.effect = false
			m.wake()
		}
	}
	return m, nil
}

// follow takes a new frame, and starts the effect of a fall or a win.
func (m *model) follow() tea.Cmd {
	next, last := m.source(), m.frame
	m.frame = next
	var now phase
	if next.Room != nil {
		now = phase{next.Room.State, next.Room.MayMove}
	}
	if now.state != m.phase.state || now.mayMove && !m.phase.mayMove {
		m.report, m.failure, m.paging = "", "", false // nothing may hide a start or a turn
	}
	m.phase = now
	if next.Room == nil && last.Room != nil {
		m.news = nil
	}
	if next.Game.Moves == last.Game.Moves && next.Game.State == last.Game.State {
		return nil
	}
	m.effect = next.Game.Moves > last.Game.Moves && (next.Game.State == game.Fallen || next.Game.State == game.Won)
	if !m.effect {
		return nil
	}
	m.effects++
	number, closing := m.effects, m.closing
	return func() tea.Msg {
		select {
		case <-time.After(effectTime):
			return effectOver(number)
		case <-closing:
			return nil
		}
	}
}

func (m *model) absorb(parts []part) {
	var report strings.Builder
	for _, p := range parts {
		words := strings.Trim(p.words, "\n")
		switch p.kind {
		case text.PartTitle:
			m.title = words
		case text.PartPrompt:
			m.prompt = words
		case text.PartMap:
			m.lanes = strings.Split(words, "\n")
		case text.PartResult:
			m.result, m.details = strings.Split(words, "\n"), nil
			m.lanes = m.result[1:3]
		case text.PartDetails:
			m.details = append(m.details, words)
		case text.PartError:
			m.failure = words
		case text.PartWarning:
			m.warning = words
		case text.PartReport:
			report.WriteString(p.words)
		case text.PartNews, text.PartChat:
			m.heard++
			m.news = append(m.news[max(0, len(m.news)-keptNews+1):], news{part{p.kind, words}, m.answers})
		}
	}
	if report.Len() > 0 {
		m.report, m.scroll = strings.TrimRight(report.String(), "\n"), 0
		// On a projector the host code may be in it, so it must not linger unnoticed.
		m.paging = len(m.reportLines()) > max(3, m.terminal.Height/6) || m.projector() && strings.HasPrefix(m.report, "{")
	}
}

// moving reports whether arrows are moves. They answer nothing else, so leaning
// on one after a fall does no harm, nor does reaching for a shell's history.
func (m *model) moving() bool {
	if before, after := m.editor.Text(); strings.HasPrefix(before+after, "/") {
		return false
	}
	return m.frame.Asking == AskingMove || m.frame.Asking == AskingNothing && m.frame.Room != nil && m.frame.Room.Playing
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

func (m *model) press(key term.Key) reply {
	if m.warning = ""; m.paging && m.page(key) {
		return reply{}
	}
	switch {
	case key.Code == term.KeyEnter:
		return m.answer(m.editor.Take())
	case arrowMove(key) != "" && m.moving():
		return m.answer(arrowMove(key), nil)
	}
	if choices := m.editor.Edit(key); choices != nil {
		m.report, m.paging = strings.Join(choices, "  "), false
	}
	return reply{}
}

func (m *model) answer(line string, err error) reply {
	m.answers++
	m.failure, m.warning, m.report, m.paging = "", "", "", false
	if m.frame.Room == nil {
		m.news = slices.DeleteFunc(m.news, func(n news) bool { return m.answers-n.answers >= newsLife })
	}
	return reply{answered: true, line: line, err: err}
}

// page reports whether the pager used the key. Answers can be typed under it.
func (m *model) page(key term.Key) bool {
	page := max(1, m.terminal.Height-6)
	switch empty := m.editor.Empty(); {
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
		m.report, m.paging = "", false
	default:
		return false
	}
	m.scroll = max(0, m.scroll)
	return true
}
