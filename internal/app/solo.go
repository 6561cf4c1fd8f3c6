package app

import (
	"cmp"
	"errors"
	"fmt"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/answer"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// prompts names the console game's questions for the faces.
var prompts = [...]view.Prompt{
	session.LengthPrompt: view.LengthPrompt,
	session.MovePrompt:   view.MovePrompt,
	session.RetryPrompt:  view.RetryPrompt,
}

// soloActivity is a game of one's own, from its first move to the offer of
// another. It is the session.Game that the dialogue plays.
type soloActivity struct {
	session *Session
	game    *account.Game
	race    *ghostRace // nil unless there are ghosts
	title   string
	saved   *store.Pending
	closed  bool // the closing block has been shown
	stored  bool // and the result is on disk
	share   string
}

// beginSolo starts a game on a random bridge.
func beginSolo(s *Session, size int) error {
	secret, err := model.RandomSecret(s.service.maker, size)
	if err != nil {
		return fmt.Errorf("%w (%s)", i18n.Internal, err.Error())
	}
	played, err := model.NewRun(model.Solo, secret, s.service.Clock.Now())
	if err != nil {
		return err
	}
	playSolo(s, s.login.Hold(played), nil)
	return nil
}

// playSolo leaves whatever the session was doing for a game that it holds.
func playSolo(s *Session, held *account.Game, ghosts []*view.Replay) *soloActivity {
	a := &soloActivity{session: s, game: held}
	a.refresh()
	s.enter(a)
	held.MakeLatest()
	if ghosts != nil {
		a.race = newGhostRace(s, held, ghosts)
	}
	return a
}

func (a *soloActivity) refresh() {
	out := &a.session.out
	switch record := a.game.Record(); record.Mode {
	case model.Daily:
		a.title = out.say(i18n.DailyTitle, record.Day)
	case model.Practice:
		a.title = out.say(i18n.PracticeTitle)
	case model.Ghost:
		a.title = out.say(i18n.GhostTitle)
	default:
	}
}

func (a *soloActivity) Prompt() session.Prompt { return session.PromptFor(a.game.Status()) }

func (a *soloActivity) Begin(size int) error { return beginSolo(a.session, size) }

func (a *soloActivity) Move(side game.Side) (game.Status, error) {
	err := a.play(model.Input(side))
	return a.game.Status(), err
}

func (a *soloActivity) Decide(command session.GameCommand) error { return a.play(model.Input(command)) }

func (a *soloActivity) play(input model.Input) (err error) {
	a.saved, err = a.game.Play(input)
	return err
}

func (a *soloActivity) step() error {
	s := a.session
	if a.closed {
		return s.dialogue.Ask(s.out.say(i18n.AskAgain), a.again)
	}
	s.setPlaying(true)
	if a.race != nil {
		a.race.advance()
	}
	err := account.ErrTaken
	if !a.game.Taken() {
		err = s.dialogue.Step(a)
	}
	switch {
	case errors.Is(err, account.ErrTaken):
		s.askLength()
		s.out.notice(i18n.TakenOver)
		return nil
	case a.Prompt() == 0:
		a.conclude()
	}
	return err
}

func (a *soloActivity) conclude() {
	s := a.session
	record := a.game.Record()
	s.service.Metrics.Finished(string(record.Mode), record.Success)
	s.conclude(a.game.Status(), a.saved, func(onDisk bool) []error {
		a.stored = onDisk && !s.login.Player().Guest()
		return a.details()
	})
	a.closed = true
	if a.share != "" {
		s.out.put(view.Line(view.DetailsEntry, s.out.say(i18n.ShareOffer)).Narrated())
	}
}

// details are what a person is shown after the closing block.
func (a *soloActivity) details() []error {
	record := a.game.Record()
	lines := []error{i18n.Details.With(record.Slips, i18n.Stopwatch(record.Millis))}
	if a.race != nil {
		lines = append(lines, a.race.finish())
	}
	if record.Mode == model.Solo {
		return lines
	}
	attempts, moves := game.Par(record.Length)
	par := i18n.ParLine.With(attempts, moves, a.game.Status().Moves)
	if record.Mode != model.Daily || !a.stored {
		return append(lines, par)
	}
	a.share = shareDaily(a.session, record)
	lines = append(lines, dailyStandings(a.session, record)...)
	return append(lines, par)
}

// again takes R, Q, or at once the next bridge's length.
func (a *soloActivity) again(line string) error {
	if size, err := answer.Length(line); err == nil {
		return a.Begin(size)
	}
	letter, err := answer.Letter(cmp.Or(line, "R"), "RQ", i18n.AgainChoices)
	switch {
	case err != nil:
		return err
	case letter == 'Q':
		return errOver
	}
	a.session.askLength()
	return nil
}

func (a *soloActivity) asks() view.Prompt {
	if a.closed {
		return view.AgainPrompt
	}
	return prompts[a.Prompt()]
}

func (a *soloActivity) describe(state *view.State) {
	state.Title = a.title
	state.Game = a.game.Status()
	state.Mode = a.game.Mode()
	state.GameID = a.game.ID()
	state.Closed = a.closed
	state.Stored = a.stored
	state.Share = a.share
	if state.Mode != model.Solo && !state.Game.Over() {
		state.Timed = true
		state.Millis = a.session.service.Clock.Now().Sub(a.game.Record().Started).Milliseconds()
	}
	if a.race != nil {
		a.race.describe(state)
	}
}

func (a *soloActivity) recap() {
	if a.closed {
		a.session.out.repeatClosing()
		return
	}
	a.session.out.showMap(a.game.Status())
}

func (a *soloActivity) busy() bool { return !a.closed }

func (a *soloActivity) leave(disconnected bool) {
	if a.race != nil {
		a.race.stop()
	}
	if a.game.PutAway() && a.game.Mode() == model.Daily {
		tellDailyRunsOn(a.session, disconnected)
	}
}
