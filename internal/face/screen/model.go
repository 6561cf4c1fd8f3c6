package screen

import (
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	maxNews = 8
	// newsLife is how many answers a line of news outlasts outside a room.
	newsLife = 8

	// An effect is a first picture that gives way to a still one.
	effectTime = 250 * time.Millisecond
)

// effectOver ends the effect with this number.
type effectOver int

type news struct {
	words   string
	chat    bool
	answers int // given when it came
}

// model is the screen as a tea.Model. Besides keys and sizes it takes two
// messages from a session: a view.State, and the []view.Entry that follow it.
type model struct {
	editor          *term.Editor
	answer          func(term.Outcome) // is given each line that the player ends
	stopped         <-chan struct{}    // ends the timers with the program
	mayNeedEncoding bool

	terminal term.Terminal
	state    view.State
	ownRoom  view.Room   // what state.Room points at, since the session reuses its own
	ownSteps []game.Step // likewise for state.Game.Steps

	// What the entries said.
	title, prompt, failure, warning string
	details                         []string
	report                          []view.Entry
	news                            []news

	heard   int // pieces of news so far
	reports int // likewise
	answers int
	paging  bool // the report fills the screen
	scroll  int
	effect  bool
	effects int // started so far
	rows    []string
	cache   rowCache
}

func newModel(editor *term.Editor, answer func(term.Outcome)) *model {
	return &model{editor: editor, answer: answer, terminal: term.Terminal{}.Resized(0, 0)}
}

func (*model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyMsg:
		m.pressTeaKey(msg)
	case tea.WindowSizeMsg:
		m.resize(m.terminal.Resized(msg.Width, msg.Height))
	case view.State:
		return m, m.follow(&msg)
	case []view.Entry:
		m.absorb(msg)
	case effectOver:
		m.effect = m.effect && int(msg) != m.effects
	}
	return m, nil
}

func (m *model) View() string { return strings.Join(m.draw().rows, "\n") }

func (m *model) resize(terminal term.Terminal) {
	if terminal != m.terminal {
		m.terminal = terminal
		m.cache = rowCache{}
	}
}

// follow takes a new state, and starts the effect of a fall or a win.
func (m *model) follow(next *view.State) tea.Cmd {
	if interrupts(m.state.Room, next.Room) {
		m.failure = ""
		m.closeReport()
	}
	if next.Room == nil && m.state.Room != nil {
		m.news = nil
	}
	before := m.state.Game
	m.copyState(next)
	if next.Game.Moves == before.Moves && next.Game.State == before.State {
		return nil
	}
	m.effect = next.Game.Moves > before.Moves && (next.Game.State == game.Fallen || next.Game.State == game.Won)
	if !m.effect {
		return nil
	}
	m.effects++
	return m.after(effectTime, effectOver(m.effects))
}

// interrupts reports whether a room has changed in a way that nothing may hide: a start or a turn.
func interrupts(before, after *view.Room) bool {
	if before == nil || after == nil {
		return before != after
	}
	return before.Phase != after.Phase || after.MayMove && !before.MayMove
}

func (m *model) copyState(next *view.State) {
	m.state = *next
	m.ownSteps = append(m.ownSteps[:0], next.Game.Steps...)
	m.state.Game.Steps = m.ownSteps
	m.ownRoom = view.Room{}
	if next.Room != nil {
		m.ownRoom = *next.Room
		m.state.Room = &m.ownRoom
	}
}

// after is tea.Tick, except that it does not outlive the program.
func (m *model) after(delay time.Duration, msg tea.Msg) tea.Cmd {
	stopped := m.stopped
	return func() tea.Msg {
		select {
		case <-time.After(delay):
			return msg
		case <-stopped:
			return nil
		}
	}
}

// isReport reports whether an entry is a part of a command's answer.
func isReport(entry view.Entry) bool {
	switch entry.Kind {
	case view.ReportEntry, view.TableEntry, view.ChartEntry, view.AttemptEntry, view.SecretEntry:
		return !entry.Narration && !entry.Unasked
	default:
		return false
	}
}

// absorb gives each entry its place. The reports among them are one command's answer.
func (m *model) absorb(entries []view.Entry) {
	var report []view.Entry
	for _, entry := range entries {
		if entry.Kind == view.SecretEntry {
			entry = m.withheld(entry)
		}
		if isReport(entry) {
			report = append(report, entry)
		} else if !entry.Narration {
			m.place(entry)
		}
	}
	if report != nil {
		m.openReport(report)
	}
}

// withheld stands in for a secret, since a screen may be on a wall.
func (m *model) withheld(secret view.Entry) view.Entry {
	if secret.Unasked {
		return view.News(m.say(text.HostCodeHint))
	}
	return view.Line(view.ReportEntry, m.say(text.HostCodeHint))
}

func (m *model) place(entry view.Entry) {
	words := strings.Trim(entry.Text, "\n")
	switch entry.Kind {
	case view.TitleEntry:
		m.title = words
	case view.PromptEntry:
		m.prompt = words
	case view.ResultEntry:
		m.details = nil
	case view.DetailsEntry:
		m.details = append(m.details, words)
	case view.ErrorEntry, view.FailureEntry:
		m.failure = words
	case view.WarningEntry:
		m.warning = words
	case view.NewsEntry, view.ChatEntry:
		m.heard++
		latest := m.news[max(0, len(m.news)-maxNews+1):]
		m.news = append(latest, news{words: words, chat: entry.Kind == view.ChatEntry, answers: m.answers})
	default: // the state shows the rest
	}
}

func (m *model) openReport(report []view.Entry) {
	m.report = report
	m.reports++
	m.scroll = 0
	// On a projector the host code may be in JSON, so that must not linger unnoticed.
	mayBeSecret := m.projector() && strings.HasPrefix(report[0].Text, "{")
	m.paging = mayBeSecret || len(m.reportLines()) > max(3, m.terminal.Height/6)
}

func (m *model) closeReport() {
	m.report = nil
	m.paging = false
}
