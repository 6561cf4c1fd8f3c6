package app

import (
	"errors"
	"fmt"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const dailyLength = 15

// soloPlace is a game of one's own, from its first move until its result is on disk.
type soloPlace struct {
	game   *account.Game
	ghosts *ghostRace // nil unless there are ghosts
	saved  *store.Pending
}

func (s *Session) newGame(length int) error {
	if length < game.MinSize || length > game.MaxSize {
		return wrongAnswer(i18n.BadLength)
	}
	run, err := s.newRun(model.Record{Mode: model.Solo}, length)
	if err != nil {
		return err
	}
	s.playSolo(s.login.Hold(run), nil)
	return nil
}

// newRun starts a run of the record's mode, day and rivals. A solo game gets a random bridge, and the others a fair one.
func (s *Session) newRun(record model.Record, length int) (*model.Run, error) {
	draw := model.FairSecret
	if record.Mode == model.Solo {
		draw = model.RandomSecret
	}
	secret, err := draw(s.service.maker, length)
	if err != nil {
		s.service.logFailure(fmt.Errorf("making a bridge: %w", err))
		return nil, i18n.Internal
	}
	now := s.service.Clock.Now()
	record.ID, record.Secret, record.Started, record.Updated = model.NewGameID(), secret, now, now
	return model.ResumeRun(record)
}

func (s *Session) playSolo(held *account.Game, ghosts []*model.Replay) {
	p := &soloPlace{game: held}
	s.enter(p)
	held.MakeLatest()
	if ghosts != nil {
		p.ghosts = newGhostRace(s, ghosts)
	}
}

// playDaily starts or continues today's ranked run. If the player cannot have one, it starts a practice run and says so.
func (s *Session) playDaily(offered model.Day) error {
	today := s.service.Records.Today()
	if offered != 0 && offered != today {
		return i18n.DailyChanged
	}
	if resumed, _ := s.resumeGame(func(game model.Record) bool { return game.Day == today }); resumed {
		return nil
	}
	err := s.startDaily(today)
	if err == nil || errors.Is(err, i18n.Internal) {
		return err
	}
	if err := s.playPractice(); err != nil {
		return err
	}
	if isAny(err, i18n.DailyGuest, i18n.DailyUsed) {
		s.reply(s.describe(err))
	} else {
		s.fail(i18n.DailyUnsaved)
	}
	return nil
}

func (s *Session) startDaily(today model.Day) error {
	if s.guest() {
		return i18n.DailyGuest
	}
	run, err := s.newRun(model.Record{Mode: model.Daily, Day: today}, dailyLength)
	if err != nil {
		return err
	}
	held, err := s.login.HoldRanked(s.ctx, run)
	if err != nil {
		return err
	}
	s.playSolo(held, nil)
	s.reply(s.say(i18n.DailyBegins, today, dailyLength))
	return nil
}

func (s *Session) playPractice() error {
	run, err := s.newRun(model.Record{Mode: model.Practice}, dailyLength)
	if err == nil {
		s.playSolo(s.login.Hold(run), nil)
	}
	return err
}

// resumeGame continues the latest unfinished game that wanted accepts, which may be the current one.
func (s *Session) resumeGame(wanted func(model.Record) bool) (resumed bool, err error) {
	held, err := s.login.Claim(wanted)
	switch current := s.currentGame(); {
	case held != nil:
		s.playSolo(held, s.ghostsOf(held.Record()))
	case current != nil && wanted(current.Record()):
		held = current
	default:
		return false, err
	}
	record := held.Record()
	s.showMap(held.Status())
	s.narrate(s.say(i18n.Resumed, record.Mode.Title(), record.Length, record.Attempts))
	return true, nil
}

// currentGame returns the session's own unfinished game, or nil.
func (s *Session) currentGame() *account.Game {
	if p, playing := s.place.(*soloPlace); playing {
		return p.game
	}
	return nil
}

func (s *Session) playingDaily() bool {
	current := s.currentGame()
	return current != nil && current.Mode() == model.Daily && current.Record().Day == s.agenda.day
}

func (p *soloPlace) play(s *Session, input model.Input) error {
	saved, err := p.game.Play(input)
	switch {
	case errors.Is(err, account.ErrTaken):
		return nil // the next poll says so
	case err != nil && p.game.Status().State == game.Fallen:
		return wrongAnswer(i18n.BadChoice.With(i18n.RetryChoices))
	case err != nil:
		return wrongAnswer(i18n.BadChoice.With(i18n.MoveChoices))
	}
	p.saved = saved
	if input.Step() {
		s.showMap(p.game.Status())
	}
	return nil
}

func (p *soloPlace) poll(s *Session) {
	record := p.game.Record()
	switch {
	case record.Finished:
		if !s.showFirst() {
			p.finish(s, record)
		}
	case p.game.Taken():
		s.enter(&homePlace{})
		s.announce(model.TakenOver, i18n.TakenOver)
	default:
		s.presence.SetPlaying(true)
		if p.ghosts != nil {
			p.ghosts.advance(s, record, p.game.Status())
		}
	}
}

// finish waits for the disk, and moves on to the result.
func (p *soloPlace) finish(s *Session, record model.Record) {
	s.service.Metrics.Finished(string(record.Mode), record.Success)
	problem := s.awaitSave(p.saved)
	next := &resultPlace{result: s.resultOf(record, p.game.Status(), problem == nil), ghosts: p.ghosts}
	if p.ghosts != nil {
		p.ghosts.advance(s, record, next.status)
		next.details = append(next.details, p.ghosts.verdict())
	}
	p.ghosts = nil // they stay beside the result
	s.enter(next)
	s.showResult(next.result, problem)
	if next.status.State == game.Exhausted {
		s.end(i18n.TooManyMoves)
	}
}

func (p *soloPlace) fill(s *Session, state *model.State) {
	record, status := p.game.Record(), p.game.Status()
	state.Prompt = prompts[status.State]
	state.Title = s.titleOf(record)
	state.Game = &model.Game{Status: status, ID: record.ID, Mode: record.Mode}
	if record.Mode != model.Solo && !record.Finished {
		state.Game.ClockStart = record.Started
	}
	if p.ghosts != nil {
		state.Room = p.ghosts.room
	}
	if !s.guest() {
		state.Back = back(model.Resume{ID: record.ID})
	}
	s.offerAnswers(state)
}

func (s *Session) titleOf(game model.Record) string {
	switch game.Mode {
	case model.Daily:
		return s.say(i18n.DailyTitle, game.Day)
	case model.Practice:
		return s.say(i18n.PracticeTitle)
	case model.Ghost:
		return s.say(i18n.GhostTitle)
	default:
		return ""
	}
}

func (p *soloPlace) recap(s *Session) { s.showMap(p.game.Status()) }

func (*soloPlace) busy(*Session) bool { return true }

// leave saves the game. Leaving does not stop a daily's clock, so the player is told how to come back.
func (p *soloPlace) leave(s *Session, why error) {
	if p.ghosts != nil {
		p.ghosts.stop()
	}
	if !p.game.PutAway() || p.game.Mode() != model.Daily {
		return
	}
	switch {
	case why == nil:
		s.reply(s.describe(s.suggest(i18n.DailyRunsOn, model.PlayDaily{})))
	case errors.Is(why, i18n.Stopped):
		s.news(s.say(i18n.DailyPaused, s.wayBack(model.PlayDaily{})))
	default:
		s.news(s.say(i18n.DailyRunsOn) + " " + s.say(i18n.WayBack, s.wayBack(model.PlayDaily{})))
	}
}

// wayBack returns what this client types or opens to do an action in a new session.
func (s *Session) wayBack(action model.Action) string {
	addresses := s.client.Addresses()
	switch s.client.Protocol {
	case "ssh":
		return addresses.sshPlaying(action)
	case "telnet":
		return addresses.telnetThen(action, s.lang)
	}
	if join, ok := action.(model.JoinRoom); ok {
		return addresses.page("/r/" + roomCode(join.Code))
	}
	return addresses.page("/")
}
