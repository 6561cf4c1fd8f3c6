package screen

import (
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/game"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

// effectTime is how long the first picture of a fall or a win stands before a still one.
const effectTime = 250 * time.Millisecond

// model is the screen as a tea.Model. Besides keys and sizes it takes two
// messages from a session: a view.State, and the []view.Entry that follow it.
type screenModel struct {
	look
	editor          *term.Editor
	answer          func(term.Outcome) // is given each line that the player ends
	mayNeedEncoding bool

	state view.State
	room  *view.Room // a copy of the state's, since the session reuses its own
	// justEntered says that the last state was the first of this room.
	justEntered bool
	linkCode    linkCode // of the room

	// What the entries said.
	title, prompt, failure, warning string
	details                         []string
	report                          *report   // or nil
	playback                        *playback // or nil; it covers the report
	secret                          string    // a teacher's way back, on a page of its own
	news                            feed

	now        time.Time // of the last message
	effectEnds time.Time
	tickDue    time.Time
}

// tick tells the model that time has passed.
type tick struct{}

func newModel(editor *term.Editor, answer func(term.Outcome)) *screenModel {
	m := &screenModel{editor: editor, answer: answer}
	m.terminal = m.terminal.Resized(0, 0)
	return m
}

func (*screenModel) Init() tea.Cmd { return nil }

func (m *screenModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.setTime(time.Now())
	switch msg := msg.(type) {
	case tea.KeyMsg:
		m.pressTeaKey(msg)
	case tea.WindowSizeMsg:
		m.terminal = m.terminal.Resized(msg.Width, msg.Height)
	case view.State:
		m.follow(&msg)
	case []view.Entry:
		m.absorb(msg)
	}
	return m, m.nextTick()
}

// View returns the picture as text, in the terminal's colours.
func (m *screenModel) View() string {
	drawn := m.draw()
	defer drawn.release()
	return drawn.String()
}

func (m *screenModel) setTime(now time.Time) {
	m.now = now
	if m.playback != nil {
		m.playback.advance(now)
	}
}

// nextChange returns how soon the picture changes by itself, or 0 if it does not.
func (m *screenModel) nextChange() time.Duration {
	if m.playback != nil {
		return m.playback.nextChange(m.now)
	}
	if m.inEffect() {
		return m.effectEnds.Sub(m.now)
	}
	return 0
}

func (m *screenModel) nextTick() tea.Cmd {
	delay := m.nextChange()
	due := m.now.Add(delay)
	comesInTime := m.tickDue.After(m.now) && !m.tickDue.After(due)
	if delay == 0 || comesInTime {
		return nil
	}
	m.tickDue = due
	return tea.Tick(delay, func(time.Time) tea.Msg { return tick{} })
}

func (m *screenModel) inEffect() bool { return m.now.Before(m.effectEnds) }

// follow takes a new state.
func (m *screenModel) follow(next *view.State) {
	if interrupts(m.room, next.Room) {
		m.failure = ""
		m.report = nil
		m.playback = nil
	}
	sameRoom := m.room != nil && next.Room != nil && m.room.Code == next.Room.Code
	m.justEntered = next.Room != nil && !sameRoom
	if m.room != nil && !sameRoom {
		m.news = feed{}
		m.secret = ""
	}
	m.followGame(m.state.Game, next.Game)
	m.lang = next.Lang
	m.state = *next
	m.state.Room = nil
	if next.Room == nil {
		m.room = nil
		return
	}
	if m.room == nil {
		m.room = new(view.Room)
	}
	*m.room = *next.Room
	if m.secret != "" && len(m.room.Players) > 0 { // a student has seen the room's code, perhaps on this screen
		m.dismissSecret()
	}
}

// followGame starts the effect of a fall or a win.
func (m *screenModel) followGame(before, after game.Status) {
	switch {
	case after.Moves > before.Moves && (after.State == game.Fallen || after.State == game.Won):
		m.effectEnds = m.now.Add(effectTime)
	case after.Moves != before.Moves || after.State != before.State:
		m.effectEnds = time.Time{}
	}
}

// interrupts reports whether a room has changed in a way that nothing may hide: a start or a turn.
func interrupts(before, after *view.Room) bool {
	if before == nil || after == nil {
		return before != after
	}
	return before.Phase != after.Phase || after.MayMove && !before.MayMove
}

// onProjector reports whether the screen is a class's, for all to look at.
func (m *screenModel) onProjector() bool {
	return m.room != nil && m.room.Mode.Led && (m.room.Teacher || m.room.You == "")
}

// absorb gives each entry its place.
func (m *screenModel) absorb(entries []view.Entry) {
	for i := range entries {
		if !entries[i].Narration {
			m.place(&entries[i])
		}
	}
}

func (m *screenModel) place(entry *view.Entry) {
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
	case view.NewsEntry:
		m.news.add(&m.news.notices, words)
	case view.ChatEntry:
		m.news.add(&m.news.chat, words)
	case view.WithdrawalEntry:
		m.news.withdraw(words)
	case view.ReplayEntry:
		m.playback = startPlayback(entry.Replay, m.now)
	case view.SecretEntry:
		m.placeSecret(entry)
	default:
		if isReport(*entry) {
			m.addToReport(entry)
		}
	}
}

func (m *screenModel) addToReport(entry *view.Entry) {
	if m.report == nil || m.report.choices {
		m.report = &report{}
	}
	m.report.add(entry)
	if m.report.hasGames && !m.expectsMove() {
		m.report.alwaysPaged = true // so that the arrows choose
	}
	// On a projector the host code may be in JSON, so that must not linger unnoticed.
	if m.onProjector() && strings.HasPrefix(entry.Text, "{") {
		m.report.alwaysPaged = true
	}
}

// paging reports whether a report fills the screen.
func (m *screenModel) paging() bool {
	return m.playback == nil && m.report != nil && m.report.paged(&m.look)
}
