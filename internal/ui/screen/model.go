package screen

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

// maxNews is how many lines of one update's news are shown.
const maxNews = 3

// The model's messages, besides keys and window sizes.
type (
	// refreshMsg says that the session has news, or that time has passed.
	refreshMsg struct{}
	displayMsg struct {
		terminal term.Terminal
		encoding term.Encoding
	}
)

// screen is the tea.Model.
type screen struct {
	Config
	wake  func() // brings a refreshMsg, from any goroutine
	alarm clock.Timer

	display    displayMsg
	light      bool // the terminal's background
	wideBlocks bool // it draws half blocks two cells wide

	state model.State
	more  bool          // another update is due before the next action
	last  *model.Update // ends the screen
	now   time.Time

	// These last until the player's next action.
	failure string
	replies []string
	news    []string

	selected  choiceID  // in the main list; the zero value follows the default
	overlays  []overlay // only the last is shown
	field     *field    // takes the place of the prompt
	animation animation
	calmUntil time.Time // no animation starts before it
}

func newScreen(config Config, wake func(), first model.Update) *screen {
	s := &screen{Config: config, wake: wake, now: config.Clock.Now(), state: first.State}
	s.display.terminal = term.Describe("xterm-256color", nil)
	s.Editor.Complete = s.Session.Complete
	s.show(first)
	return s
}

// Init implements tea.Model.
func (s *screen) Init() tea.Cmd { return s.next() }

// Update implements tea.Model. It calls the session directly, so that a key is
// answered before the next is read, and each applies to the state in which it was typed.
func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	frameDue := s.animation.nextFrame(s.now)
	s.now = s.Clock.Now()
	switch msg := msg.(type) {
	case term.Key:
		s.press(msg)
	case tea.KeyMsg:
		for _, key := range keysOf(msg) {
			s.press(key)
		}
	case tea.WindowSizeMsg:
		s.display.terminal = s.display.terminal.Resized(msg.Width, msg.Height)
	case displayMsg:
		s.display = msg
	case refreshMsg:
		s.calmIfLate(frameDue)
		s.refresh()
	}
	return s, s.next()
}

// View implements tea.Model.
func (s *screen) View() string { return s.draw().String() }

// next sets the alarm for the next frame, and returns what must happen before the next key.
func (s *screen) next() tea.Cmd {
	switch due := s.nextChange(); {
	case due.IsZero():
		s.stopAlarm()
	case s.alarm == nil:
		s.alarm = s.Clock.AfterFunc(due.Sub(s.now), s.wake)
	default:
		s.alarm.Reset(due.Sub(s.now))
	}
	switch {
	case s.last != nil:
		return tea.Quit
	case s.more:
		return func() tea.Msg { return refreshMsg{} }
	}
	return nil
}

func (s *screen) stopAlarm() {
	if s.alarm != nil {
		s.alarm.Stop()
	}
}

// nextChange returns when the frame changes by itself, or the zero time if it does not.
func (s *screen) nextChange() time.Time {
	times := []time.Time{s.animation.nextFrame(s.now)}
	if origin := s.clockOrigin(); !origin.IsZero() {
		intoSecond := (s.now.Sub(origin.Add(s.tickDelay()))%time.Second + time.Second) % time.Second
		times = append(times, s.now.Add(time.Second-intoSecond))
	}
	if replay := s.replay(); replay != nil {
		times = append(times, replay.nextMove(s.now))
	}
	if times = slices.DeleteFunc(times, time.Time.IsZero); len(times) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(times, time.Time.Compare)
}

// tickDelay spreads the ticks of a room's clock over a quarter of a second, since
// drawing all its screens at once would hold up every key on the server.
func (s *screen) tickDelay() time.Duration {
	const slots, slot = 50, 5 * time.Millisecond
	if room := s.state.Room; room != nil {
		return time.Duration(room.You.ID%slots) * slot
	}
	return 0
}

// clockOrigin returns the time that the clock on the screen counts from, or down to in survival.
func (s *screen) clockOrigin() time.Time {
	room := s.state.Room
	switch {
	case room != nil && room.Phase == model.PhasePlaying && room.Beat != nil:
		return room.Beat.Ends
	case room != nil && room.Phase == model.PhasePlaying:
		return room.Started
	case s.state.Game != nil:
		return s.state.Game.ClockStart
	}
	return time.Time{}
}

// act sends the player's action.
func (s *screen) act(action model.Action) {
	s.failure, s.replies, s.news = "", nil, nil
	s.send(action)
}

func (s *screen) send(action model.Action) {
	if s.catchUp(); s.last == nil {
		s.Session.Do(action)
		s.refresh()
	}
}

// catchUp takes the updates that the session has announced.
func (s *screen) catchUp() {
	for s.more && s.last == nil {
		s.refresh()
	}
}

func (s *screen) refresh() {
	if s.last != nil {
		return
	}
	update := s.Session.Update()
	if update.Ended || s.Leave(update) {
		s.last = &update
		return
	}
	s.show(update)
	if replay := s.replay(); replay != nil {
		replay.advance(s)
	}
}

func (s *screen) show(update model.Update) {
	before := s.state
	s.state, s.more = update.State, update.More
	if placeOf(before) != placeOf(s.state) {
		s.overlays, s.selected, s.failure, s.news = nil, choiceID{}, "", nil
	}
	if before.Prompt != s.state.Prompt {
		s.selected = choiceID{}
	}
	if s.replay() == nil {
		s.animate(effectBetween(before, s.state))
	}
	var news []string
	for _, event := range update.Events {
		switch event := event.(type) {
		case model.Failure:
			if !event.Narration {
				s.failure = errorPrefix + event.Text
			}
		case model.Report:
			s.openReport(event)
		case model.Withdrawal:
			s.news, news = nil, nil
		case model.Text:
			news = append(news, s.read(event)...)
		}
	}
	if news != nil {
		s.news = news[max(0, len(news)-maxNews):]
	}
}

// read shows a text if it is a reply to the player, and returns it if it is news.
func (s *screen) read(text model.Text) (news []string) {
	words := strings.Trim(text.Text, "\n")
	switch {
	case text.Narration, text.Notice != "", text.Role == model.Opening, text.Role == model.Welcome:
	case text.Role == model.Private:
		// The host's screen may be projected.
		s.replies = append(s.replies, s.say(i18n.ScreenHostCodeHint))
	case text.Role == model.News, text.Role == model.Warning:
		return []string{words}
	default:
		s.replies = append(s.replies, words)
	}
	return nil
}

// place is where a player is. When it changes, nothing may hide that.
type place struct {
	game, room     string
	phase          model.Phase
	counting, turn bool
}

func placeOf(state model.State) (p place) {
	if state.Game != nil {
		p.game = state.Game.ID
	}
	if room := state.Room; room != nil {
		p.room, p.phase, p.counting = room.Code, room.Phase, room.StartsIn > 0
		p.turn = room.Mode == model.Relay && room.You.MayMove
	}
	return p
}

func (s *screen) say(message *i18n.Message, args ...any) string {
	return message.In(s.state.Lang, args...)
}
