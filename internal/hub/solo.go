package hub

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"glassbridge/game"
	"glassbridge/internal/answer"
	"glassbridge/internal/run"
	"glassbridge/internal/screen"
	"glassbridge/internal/text"
	"glassbridge/session"
)

// errTaken interrupts a move in a game that another connection has taken.
var errTaken = errors.New("the game has another holder")

// solo is a game of one's own, from the length prompt to the offer of another.
type solo struct {
	visit  *visit
	run    *run.Run // nil at the length prompt
	saved  receipt
	closed bool // the closing block has been shown
}

func (s *solo) Prompt() session.Prompt {
	if s.run == nil {
		return session.LengthPrompt
	}
	return session.PromptFor(s.run.Status())
}

func (s *solo) Begin(size int) error {
	v := s.visit
	secret, err := run.Random(v.hub.maker, size)
	if err != nil {
		return fmt.Errorf("%w (%s)", text.Internal, err.Error())
	}
	played, err := run.New(run.Solo, secret, v.hub.Clock.Now())
	if err == nil {
		v.account.take(played, v)
		v.begin(played)
	}
	return err
}

// begin leaves whatever the session was doing for a game that it holds, which
// so becomes the latest.
func (v *visit) begin(played *run.Run) {
	v.enter(&solo{visit: v, run: played})
	_ = v.account.holding(played, func() error { // if not, the next step says so
		v.account.ledger.save(v.touched(played))
		return nil
	})
}

// touched returns a game's record as the account's latest, even within the
// store's millisecond of the one before. The caller has the account's lock.
func (v *visit) touched(played *run.Run) run.Record {
	a, record := v.account, played.Record()
	a.touchedAt = max(v.hub.Clock.Now().UnixMilli(), a.touchedAt+1)
	record.Updated = time.UnixMilli(a.touchedAt)
	return record
}

func (s *solo) Move(side game.Side) (game.Status, error) {
	err := s.play(run.Input(side))
	return s.run.Status(), err
}

func (s *solo) Decide(command session.GameCommand) error { return s.play(run.Input(command)) }

func (s *solo) play(input run.Input) error {
	a := s.visit.account
	return a.holding(s.run, func() error {
		if err := s.run.Play(input, s.visit.hub.Clock.Now()); err != nil {
			return err
		}
		record := s.run.Record()
		if s.saved = a.ledger.save(record); record.Finished {
			delete(a.holders, record.ID)
		}
		return nil
	})
}

func (s *solo) step() (err error) {
	v := s.visit
	if s.closed {
		return v.dialogue.Ask(v.say(text.AskAgain), s.again)
	}
	if s.run != nil {
		v.countPlaying(true)
		err = v.account.holding(s.run, func() error { return nil })
	}
	if err == nil {
		err = v.dialogue.Step(s)
	}
	switch {
	case errors.Is(err, errTaken):
		v.enter(&solo{visit: v})
		v.news(v.say(text.TakenOver))
		return nil
	case s.Prompt() != 0:
		return err
	}
	if s.conclude(); v.mode == lineMode {
		return cmp.Or(err, errOver)
	}
	return err
}

func (s *solo) conclude() {
	record := s.run.Record()
	s.visit.hub.Metrics.Finished(string(record.Mode), record.Success)
	s.visit.conclude(s.run.Status(), s.saved, s.details)
	s.closed = true
}

// again takes R, Q, or at once the next bridge's length.
func (s *solo) again(line string) error {
	v := s.visit
	if size, err := answer.Length(line); err == nil {
		return s.Begin(size)
	}
	letter, err := answer.Letter(cmp.Or(line, "R"), "RQ", text.AgainChoices)
	switch {
	case err != nil:
		return err
	case letter == 'Q':
		return errOver
	}
	v.enter(&solo{visit: v})
	return nil
}

func (s *solo) frame() screen.Frame {
	v := s.visit
	if s.run == nil {
		hint := text.LengthHint
		if v.hub.Store == nil {
			hint = text.LengthRange
		}
		return screen.Frame{Asking: screen.AskingLength, Hint: v.say(cmp.Or(v.hint, hint))}
	}
	frame := screen.Frame{Game: s.run.Status(), Closed: s.closed, Asking: asking(s.Prompt())}
	if s.closed {
		frame.Asking = screen.AskingAgain
	}
	switch record := s.run.Record(); record.Mode {
	case run.Daily:
		frame.Title = v.say(text.DailyTitle, record.Day)
	case run.Practice:
		frame.Title = v.say(text.PracticeTitle)
	default:
	}
	return frame
}

func asking(prompt session.Prompt) screen.Asking {
	switch prompt {
	case session.MovePrompt:
		return screen.AskingMove
	case session.RetryPrompt:
		return screen.AskingRetry
	default:
		return screen.AskingNothing
	}
}

func (s *solo) recap() {
	switch {
	case s.closed:
		s.visit.printClosing(true)
	case s.run != nil:
		s.visit.printMap(s.run.Status())
	}
}

func (v *visit) printMap(status game.Status) {
	if len(status.Steps) > 0 {
		_ = v.out.PrintMap(status.Steps)
	}
}

// busy counts the first length prompt as part of the first game.
func (s *solo) busy() bool { return !s.closed && (s.run != nil || s.visit.closing == nil) }

func (s *solo) leave(bool) {
	if s.run == nil {
		return
	}
	a := s.visit.account
	_ = a.holding(s.run, func() error { // a finished or taken game needs no saving
		a.ledger.park(s.visit.touched(s.run))
		delete(a.holders, s.run.ID())
		return nil
	})
}
