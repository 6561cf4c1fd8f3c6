package app

import (
	"context"
	"errors"
	"slices"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/session"
)

// result is a finished game, solo or in a room, and what a person is told about it.
type result struct {
	record  model.Record
	status  game.Status
	details []error // messages, not translated yet
	stored  bool    // anyone can replay it
	share   string
}

// awaitSave waits for a result to reach the disk, and returns what the player must know if it did not.
func (s *Session) awaitSave(saved *store.Pending) error {
	// A shutdown must not cut the wait short, or a saved result would be reported as lost.
	return s.saveProblem(saved.Wait(context.WithoutCancel(s.ctx)))
}

func (s *Session) saveProblem(err error) error {
	switch {
	case err == nil, store.Refused(err): // a forgotten player's result is refused
		return nil
	case errors.Is(err, account.ErrNotStored):
		s.service.Metrics.Refused(metrics.StoredGames)
		return i18n.GameNotStored
	case errors.Is(err, store.ErrBacklog):
		return i18n.ResultDropped
	}
	return i18n.NotSaved
}

// resultOf describes a finished game of one's own.
func (s *Session) resultOf(record model.Record, status game.Status, saved bool) *result {
	r := &result{record: record, status: status, stored: saved && !s.guest()}
	r.details = append(r.details, i18n.Details.With(record.Slips, i18n.Stopwatch(record.Millis)))
	if record.Mode == model.Daily && r.stored {
		r.details = append(r.details, s.dailyStandings(record)...)
		share, err := s.shareText(store.Game{Record: record, Player: s.login.Player().ID})
		s.service.logFailure(err)
		r.share, s.lastShare = share, share
	}
	if record.Secret.Fair() {
		attempts, moves := game.Par(record.Length)
		r.details = append(r.details, i18n.ParLine.With(attempts, moves, status.Moves))
	}
	return r
}

// dailyStandings describes the player's standing after a ranked run.
func (s *Session) dailyStandings(record model.Record) (lines []error) {
	standings, err := s.service.Records.DailyResult(s.login.Player().ID, record)
	if err != nil {
		s.service.logFailure(err)
		return nil
	}
	if own := standings.Own; own.Rank > 0 {
		rank := i18n.RankLine
		if record.Bot {
			rank = i18n.RankLineOfBots
		}
		lines = append(lines, rank.With(own.Rank, own.Of, standings.Streak))
	}
	if best := standings.Best; best.Rank > 0 {
		lines = append(lines, i18n.BestLine.With(best.Slips, i18n.Stopwatch(best.Millis)))
	}
	return lines
}

// showResult makes r the session's last result and sends it, with any problem in saving it.
func (s *Session) showResult(r *result, problem error) {
	s.lastResult = r
	s.sendResult(r)
	if problem != nil {
		s.fail(problem)
	}
	if r.share != "" {
		s.emit(model.Text{Role: model.Details, Text: s.describe(s.suggest(i18n.ShareOffer, model.ShowShare{})), Narration: true})
	}
}

// sendResult sends a result and its details. R may be nil.
func (s *Session) sendResult(r *result) {
	if r == nil {
		return
	}
	s.emit(model.Finished{Game: r.status})
	for _, detail := range r.details {
		s.emit(model.Text{Role: model.Details, Text: s.describe(detail), Narration: true})
	}
}

func (r *result) summary(s *Session) *model.Summary {
	summary := &model.Summary{Lines: session.ResultLines(r.status, session.Language(s.lang)), Share: r.share}
	for _, detail := range r.details {
		summary.Details = append(summary.Details, s.describe(detail))
	}
	if r.stored {
		summary.ID = r.record.ID
	}
	return summary
}

// canShow reports whether the game can be replayed and shared. A guest's is in memory.
func (r *result) canShow(s *Session) bool { return !s.service.local() && (r.stored || s.guest()) }

// resultPlace is a solo game's result, and the offer of another game.
type resultPlace struct {
	*result
	ghosts *ghostRace // nil unless the game was a ghost race in this session
}

// showResultOf returns to the result of one of the player's solo games.
func (s *Session) showResultOf(id string) error {
	found, err := s.service.Records.FindGame(s.login, id)
	if errors.Is(err, i18n.NoSuchGame) || err == nil && (found.Player != s.login.Player().ID || slices.Contains(model.RoomModes(), found.Mode)) {
		return i18n.NothingToResume
	}
	if err != nil {
		return err
	}
	run, err := model.ResumeRun(found.Record)
	if err != nil {
		return err
	}
	next := &resultPlace{result: s.resultOf(found.Record, run.Status(), true)}
	s.enter(next)
	s.showResult(next.result, nil)
	return nil
}

// rematch returns the action that plays the same kind of game again.
func (p *resultPlace) rematch() model.Action {
	switch p.record.Mode {
	case model.Daily, model.Practice:
		return model.PlayPractice{}
	case model.Ghost:
		if len(p.record.Rivals) == 1 {
			return model.RaceGhosts{ID: p.record.Rivals[0]}
		}
		return model.RaceGhosts{}
	default:
		return model.NewGame{Length: p.record.Length}
	}
}

func (p *resultPlace) fill(s *Session, state *model.State) {
	id := p.record.ID
	state.Prompt = model.AgainPrompt
	state.Title = s.titleOf(p.record)
	state.Game = &model.Game{Status: p.status, ID: id, Mode: p.record.Mode}
	state.Summary = p.summary(s)
	if p.ghosts != nil {
		state.Room = p.ghosts.room
	}
	if p.stored {
		state.Back = back(model.Resume{ID: id})
	}
	again := i18n.OfferAgain
	if p.record.Mode == model.Daily {
		again = i18n.OfferPractice
	}
	add(state, byDefault(s.offer(model.MainGroup, p.rematch(), again)))
	if p.canShow(s) {
		add(state,
			s.offer(model.MainGroup, model.ShowShare{ID: id}, i18n.OfferShare),
			s.offer(model.MainGroup, model.ShowReplay{ID: id}, i18n.OfferReplay))
	}
	if p.record.Mode == model.Daily {
		add(state, s.offer(model.MainGroup, model.ShowTop{}, i18n.OfferTop))
	}
	add(state, s.offer(model.MainGroup, model.GoHome{}, i18n.OfferHome))
}

func (p *resultPlace) poll(s *Session) {
	if p.ghosts != nil {
		p.ghosts.advance(s, p.record, p.status)
	}
}

func (p *resultPlace) recap(s *Session) { s.sendResult(p.result) }

func (*resultPlace) busy(*Session) bool { return false }

func (p *resultPlace) leave(*Session, error) {
	if p.ghosts != nil {
		p.ghosts.stop()
	}
}
