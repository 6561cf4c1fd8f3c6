package play

import (
	"errors"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/command"
	"glassbridge/internal/player"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const dailyLength = 15

func daily(s *Session, _ command.Args) (view.Report, error) {
	today := s.service.Records.Today()
	if report, err := resumeGame(s, func(r run.Record) bool { return r.Day == today }); err == nil {
		return report, nil
	}
	secret, err := run.Fair(s.service.maker, dailyLength)
	if err != nil {
		return nil, text.Internal
	}
	if s.login.Player().Guest() {
		practice(s, secret)
		return view.Say(s.out.say(text.DailyGuest)), nil
	}
	now := s.service.Clock.Now()
	ranked, _ := run.Resume(run.Record{ID: run.NewID(), Mode: run.Daily, Day: today, Secret: secret, Started: now, Updated: now}) // the secret is sound
	held, err := s.login.HoldRanked(s.ctx, ranked)
	if err == nil {
		playSolo(s, held)
		return view.Say(s.out.say(text.DailyBegins, today, dailyLength)), nil
	}
	practice(s, secret)
	if errors.Is(err, store.ErrDailyUsed) {
		return view.Say(s.out.say(text.DailyDone)), nil
	}
	s.out.fail(text.DailyUnsaved)
	return nil, nil
}

func practice(s *Session, secret run.Secret) {
	played, _ := run.New(run.Practice, secret, s.service.Clock.Now()) // the secret is sound
	playSolo(s, s.login.Hold(played))
}

// details are what a person is shown after the closing block of a game of their own.
func details(s *Session, finished *player.Game, onDisk bool) []error {
	record := finished.Record()
	lines := []error{text.Details.With(record.Slips, text.Stopwatch(record.Elapsed()))}
	if record.Mode == run.Solo {
		return lines
	}
	attempts, moves := game.Par(record.Length)
	lines = append(lines, text.ParLine.With(attempts, moves, finished.Status().Moves))
	if record.Mode != run.Daily || !onDisk {
		return lines
	}
	result, err := s.service.Records.DailyResult(s.login.Player().ID, record.Day)
	if err != nil {
		_ = s.service.StoreFailed(err)
		return lines
	}
	if result.Own.Rank > 0 {
		lines = slices.Insert(lines, 1, text.RankLine.With(result.Own.Rank, result.Own.Of, result.Streak))
	}
	if result.Best.Rank > 0 {
		lines = append(lines, text.BestLine.With(result.Best.Slips, text.Stopwatch(time.Duration(result.Best.Millis)*time.Millisecond)))
	}
	return append(lines, result.Share(record, finished.Status()))
}
