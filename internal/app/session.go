package app

import (
	"context"
	"errors"
	"strings"

	"golang.org/x/time/rate"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/admin"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/session"
)

// A client whose actions are refused faster than this is disconnected.
const (
	refusalBurst      = 1000
	refusalsPerSecond = 10
)

// place is where a session is: at home, in a game, at a result, at a room's name prompt or in a room.
type place interface {
	// poll catches up with what has happened without the player.
	poll(*Session)
	// fill adds the place to a state, with the offers that belong to it.
	fill(*Session, *model.State)
	// recap sends the events that describe the place, for a UI that has shown nothing yet.
	recap(*Session)
	// busy reports whether ending the session now would interrupt a game.
	busy(*Session) bool
	// leave releases what the place holds. Why is the reason that the session ends, or nil if it goes on.
	leave(s *Session, why error)
}

// Session implements model.Session. Other goroutines see only its presence.
type Session struct {
	service  *Service
	client   Client
	ui       UI
	ctx      context.Context
	id       string // tells a room that a guest who comes back is the same one
	login    *account.Login
	presence *admin.Session

	lang         i18n.Lang
	settings     model.Settings // its View is 0 until one is chosen in this session
	prefersPlain bool
	place        place // nil until play begins
	agenda       agenda
	notices      []notice
	idle         idleWatch

	pins       map[string]string // a guest's PINs by room, for reading their results after it has closed
	lastResult *result           // of the latest game that ended
	lastShare  string

	events   []model.Event
	prompt   model.Prompt // of the latest update
	asked    bool         // the prompt was sent, and has not been answered
	more     bool         // another update follows the one being built
	hadMore  bool         // the previous update had more set
	wrong    int          // wrong answers in a row
	refusals *rate.Limiter
	ended    error
}

// Do implements model.Session.
func (s *Session) Do(action model.Action) {
	s.Touch()
	s.asked = false
	err := s.apply(action)
	if err == nil {
		if isAnswer(action) {
			s.wrong = 0
		}
		return
	}
	if s.ctx.Err() != nil {
		return // the next update ends the session
	}
	wrongAnswer := errors.Is(err, game.ErrArgument) || errors.Is(err, game.ErrState)
	if wrongAnswer && s.prompt != model.NoPrompt {
		if s.wrong++; s.wrong >= session.MaxWrong {
			s.end(i18n.TooManyWrong)
			return
		}
	}
	s.emit(model.Failure{Err: err, Text: s.describe(err), Answer: wrongAnswer, Narration: s.shownAsNotice(err)})
	if !s.refusals.Allow() {
		s.service.Metrics.Refused(metrics.Refusals)
		s.end(i18n.TooManyRefusals)
	}
}

// Update implements model.Session.
func (s *Session) Update() model.Update {
	s.hadMore, s.more = s.more, false
	if s.ctx.Err() != nil {
		s.end(context.Cause(s.ctx))
	}
	if s.ended == nil {
		s.poll()
	}
	state := s.state()
	if state.Prompt != s.prompt {
		s.prompt, s.asked = state.Prompt, false
	}
	if !s.asked && state.Prompt != model.NoPrompt && s.ended == nil {
		s.emit(model.Question{Prompt: state.Prompt, Text: state.Question})
		s.asked = true
	}
	update := model.Update{State: state, Events: s.events, More: s.more && s.ended == nil, Ended: s.ended != nil}
	s.events = nil
	return update
}

func (s *Session) poll() {
	s.pollNotices()
	s.place.poll(s)
	if !s.more {
		s.agenda.poll(s)
	}
	_, inRoom := s.place.(*roomPlace) // a room plays its round to the end
	if s.service.Admin.Online.Draining() && !inRoom && !s.place.busy(s) {
		s.end(i18n.Stopped)
	}
	s.idle.poll(s)
}

// showFirst lets the UI show what is ready before a wait for the disk. If it returns
// true, the caller must return, and do its waiting in the next poll, where it returns false.
func (s *Session) showFirst() bool {
	s.more = !s.hadMore
	return s.more
}

func (s *Session) state() model.State {
	state := model.State{
		Now:      s.service.Clock.Now(),
		Lang:     s.lang,
		Player:   model.Player{Guest: s.guest(), Bot: s.login.Bot()},
		Settings: s.settings,
	}
	state.Settings.View = s.view()
	if !s.service.local() {
		state.Player.Name = s.login.Name()
	}
	if s.place == nil {
		return state
	}
	s.place.fill(s, &state)
	if question := questions[state.Prompt]; question != nil {
		state.Question = s.say(question)
	}
	state.Notices = s.currentNotices()
	return state
}

var questions = map[model.Prompt]*i18n.Message{
	model.LengthPrompt: i18n.AskLength,
	model.MovePrompt:   i18n.AskMove,
	model.RetryPrompt:  i18n.AskRetry,
	model.AgainPrompt:  i18n.AskAgain,
	model.NamePrompt:   i18n.AskName,
}

// prompts has the question that a game asks in each state. A game that is over asks none.
var prompts = map[game.State]model.Prompt{game.Crossing: model.MovePrompt, game.Fallen: model.RetryPrompt}

// enter leaves the current place for another. Entering the first one greets the player.
func (s *Session) enter(next place) {
	if s.place == nil {
		s.greet()
	} else {
		s.place.leave(s, nil)
		s.notices = nil
	}
	s.place = next
	s.asked = false
	s.agenda.stale = true
	s.presence.SetPlaying(false)
}

func (s *Session) greet() {
	s.emit(model.Text{Role: model.Opening, Text: s.say(i18n.Start), Narration: true})
	s.emit(model.Text{Role: model.Welcome, Text: s.say(i18n.Rules) + "\n" + s.say(i18n.PlainHint), Narration: true})
	if motd := *s.service.motd.Load(); motd != "" {
		s.notices = append(s.notices, notice{kind: model.MessageOfTheDay, message: i18n.Verbatim.With(motd)})
		s.emit(model.Text{Role: model.Motd, Text: motd, Narration: true, Notice: model.MessageOfTheDay})
	}
}

func (s *Session) recap() {
	s.emit(model.Text{Role: model.Opening, Text: s.say(i18n.Start), Narration: true})
	s.place.recap(s)
}

// end ends the session at its next update. The first reason counts.
func (s *Session) end(why error) {
	if s.ended == nil {
		s.ended = why
	}
}

func (s *Session) guest() bool { return s.login.Player().Guest() }

// onPage reports whether the player has buttons, and should not be told to type commands.
func (s *Session) onPage() bool {
	device := s.ui.Device()
	return device == model.Browser || device == model.Projector
}

// view returns the UI that was chosen, or else the best that the device and the player's preference allow.
func (s *Session) view() model.View {
	switch device := s.ui.Device(); {
	case s.settings.View != 0:
		return s.settings.View
	case device == model.Teletype, device == model.Display && s.prefersPlain:
		return model.PlainView
	case device == model.Display:
		return model.ScreenView
	}
	return model.LineView
}

// limited returns the key of the session's rate limits.
func (s *Session) limited() limit.Client { return limit.ClientOf(s.login.Player(), s.client.Address) }

func (s *Session) say(message *i18n.Message, args ...any) string { return message.In(s.lang, args...) }

// describe translates a message or an error into the player's language.
func (s *Session) describe(message error) string {
	words, _ := i18n.Describe(message, s.lang)
	return words
}

// suggest adds the commands for some actions to a message, for a player who types.
func (s *Session) suggest(message error, actions ...model.Action) error {
	if s.onPage() || len(actions) == 0 {
		return message
	}
	commands := make([]string, len(actions))
	for i, action := range actions {
		commands[i] = lineFor(action)
	}
	return i18n.Suggestion.With(message, strings.Join(commands, ", "))
}

func (s *Session) emit(event model.Event) { s.events = append(s.events, event) }

// reply answers the player's action.
func (s *Session) reply(words string) { s.emit(model.ReplyText(words)) }

// narrate is a reply that only line UIs need, because the state already shows it.
func (s *Session) narrate(words string) {
	s.emit(model.Text{Role: model.Reply, Text: words, Narration: true})
}

// news tells the player something that they did not ask for.
func (s *Session) news(words string) { s.emit(model.Text{Role: model.News, Text: words}) }

// narrateNews is news that only line UIs need. It skips an empty text.
func (s *Session) narrateNews(words string) {
	if words != "" {
		s.emit(model.Text{Role: model.News, Text: words, Narration: true})
	}
}

// fail reports an error that did not stop the action.
func (s *Session) fail(err error) { s.emit(model.Failure{Err: err, Text: s.describe(err)}) }

// showMap sends the map of an attempt that has begun.
func (s *Session) showMap(status game.Status) {
	if len(status.Steps) > 0 {
		s.emit(model.Moved{Steps: status.Steps})
	}
}
