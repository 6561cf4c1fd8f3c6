package play

import (
	"cmp"
	"errors"
	"fmt"

	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/commit"
	"glassbridge/internal/player"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
	"glassbridge/session"
)

// prompts names the console game's questions for the faces.
var prompts = [...]view.Prompt{
	session.LengthPrompt: view.LengthPrompt,
	session.MovePrompt:   view.MovePrompt,
	session.RetryPrompt:  view.RetryPrompt,
}

// soloActivity is a game of one's own, from the length prompt to the offer of
// another. It is the session.Game that the dialogue plays.
type soloActivity struct {
	session *Session
	game    *player.Game // nil at the length prompt
	saved   *commit.Pending
	closed  bool          // the closing block has been shown
	hint    *text.Message // in place of the usual one
}

// playSolo leaves whatever the session was doing for a game that it holds.
func playSolo(s *Session, held *player.Game) {
	s.enter(&soloActivity{session: s, game: held})
	held.MakeLatest()
}

func (a *soloActivity) Prompt() session.Prompt {
	if a.game == nil {
		return session.LengthPrompt
	}
	return session.PromptFor(a.game.Status())
}

func (a *soloActivity) Begin(size int) error {
	s := a.session
	secret, err := run.Random(s.service.maker, size)
	if err != nil {
		return fmt.Errorf("%w (%s)", text.Internal, err.Error())
	}
	played, err := run.New(run.Solo, secret, s.service.Clock.Now())
	if err != nil {
		return err
	}
	playSolo(s, s.login.Hold(played))
	return nil
}

func (a *soloActivity) Move(side game.Side) (game.Status, error) {
	err := a.play(run.Input(side))
	return a.game.Status(), err
}

func (a *soloActivity) Decide(command session.GameCommand) error { return a.play(run.Input(command)) }

func (a *soloActivity) play(input run.Input) (err error) {
	a.saved, err = a.game.Play(input)
	return err
}

func (a *soloActivity) step() error {
	s := a.session
	if a.closed {
		return s.dialogue.Ask(s.out.say(text.AskAgain), a.again)
	}
	s.setPlaying(a.game != nil)
	err := player.ErrTaken
	if a.game == nil || !a.game.Taken() {
		err = s.dialogue.Step(a)
	}
	switch {
	case errors.Is(err, player.ErrTaken):
		s.askLength()
		s.out.notice(text.TakenOver)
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
	s.conclude(a.game.Status(), a.saved, func(onDisk bool) []error { return details(s, a.game, onDisk) })
	a.closed = true
}

// again takes R, Q, or at once the next bridge's length.
func (a *soloActivity) again(line string) error {
	if size, err := answer.Length(line); err == nil {
		return a.Begin(size)
	}
	letter, err := answer.Letter(cmp.Or(line, "R"), "RQ", text.AgainChoices)
	switch {
	case err != nil:
		return err
	case letter == 'Q':
		return errOver
	}
	a.session.askLength()
	return nil
}

func (a *soloActivity) mentionUnfinished() {
	s := a.session
	if !s.returning {
		return
	}
	if games, _ := s.login.Unfinished(); len(games) == 0 { // with an error, only a hint is lost
		return
	}
	a.hint = text.HasUnfinished
	welcome := view.News(s.out.say(a.hint))
	welcome.Kind = view.WelcomeEntry
	s.out.put(welcome)
}

func (a *soloActivity) asks() view.Prompt {
	if a.closed {
		return view.AgainPrompt
	}
	return prompts[a.Prompt()]
}

func (a *soloActivity) describe(state *view.State) {
	out := &a.session.out
	switch {
	case a.game == nil && a.session.service.local():
		state.Hint = out.say(text.LengthRange)
		return
	case a.game == nil:
		state.Hint = out.say(cmp.Or(a.hint, text.LengthHint))
		return
	}
	state.Game = a.game.Status()
	state.Closed = a.closed
	switch record := a.game.Record(); record.Mode {
	case run.Daily:
		state.Title = out.say(text.DailyTitle, record.Day)
	case run.Practice:
		state.Title = out.say(text.PracticeTitle)
	default:
	}
}

func (a *soloActivity) recap() {
	switch {
	case a.closed:
		a.session.out.repeatClosing()
	case a.game != nil:
		a.session.out.showMap(a.game.Status())
	}
}

// busy counts the first length prompt as part of the first game.
func (a *soloActivity) busy() bool {
	return !a.closed && (a.game != nil || a.session.out.closing == nil)
}

func (a *soloActivity) leave(bool) {
	if a.game != nil {
		a.game.PutAway()
	}
}
