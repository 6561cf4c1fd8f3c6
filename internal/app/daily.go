package app

import (
	"errors"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

const dailyLength = 15

func daily(s *Session, _ command.Args) (view.Report, error) {
	today := s.service.Records.Today()
	if report, err := resumeGame(s, func(r model.Record) bool { return r.Day == today }); err == nil {
		return report, nil
	}
	secret, err := model.FairSecret(s.service.maker, dailyLength)
	if err != nil {
		return nil, i18n.Internal
	}
	if s.login.Player().Guest() {
		practice(s, secret)
		return view.Say(s.out.say(i18n.DailyGuest)), nil
	}
	now := s.service.Clock.Now()
	ranked, _ := model.ResumeRun(model.Record{ID: model.NewGameID(), Mode: model.Daily, Day: today, Secret: secret, Started: now, Updated: now}) // the secret is sound
	held, err := s.login.HoldRanked(s.ctx, ranked)
	if err == nil {
		playSolo(s, held, nil)
		return view.Say(s.out.say(i18n.DailyBegins, today, dailyLength)), nil
	}
	practice(s, secret)
	if errors.Is(err, store.ErrDailyUsed) {
		return view.Say(s.out.say(i18n.DailyDone)), nil
	}
	s.out.fail(i18n.DailyUnsaved)
	return nil, nil
}

func practice(s *Session, secret model.Secret) {
	played, _ := model.NewRun(model.Practice, secret, s.service.Clock.Now()) // the secret is sound
	playSolo(s, s.login.Hold(played), nil)
}

// dailyStandings says where a stored ranked run leaves its player.
func dailyStandings(s *Session, record model.Record) (lines []error) {
	result, err := s.service.Records.DailyResult(s.login.Player().ID, record)
	if err != nil {
		_ = s.service.StoreFailed(err)
		return nil
	}
	if result.Own.Rank > 0 {
		rank := i18n.RankLine
		if record.Bot {
			rank = i18n.RankLineOfBots
		}
		lines = append(lines, rank.With(result.Own.Rank, result.Own.Of, result.Streak))
	}
	if best := result.Best; best.Rank > 0 {
		lines = append(lines, i18n.BestLine.With(best.Slips, i18n.Stopwatch(best.Millis)))
	}
	return lines
}

// shareDaily returns the lines to pass on about a stored ranked run, and keeps them for the scrollback.
func shareDaily(s *Session, record model.Record) string {
	lines, err := shareLines(s, store.Game{Record: record, Player: s.login.Player().ID})
	if err != nil {
		_ = s.service.StoreFailed(err)
	}
	s.out.shared = lines
	return lines
}

// tellDailyRunsOn says that leaving does not stop the clock, and how to come back.
func tellDailyRunsOn(s *Session, disconnected bool) {
	if !disconnected {
		s.out.tell(s.out.say(i18n.DailyRunsOn, "/daily"))
		return
	}
	way := "/daily"
	if addresses := s.client.Addresses(); !s.client.Credential.Browser() && addresses.SSH != 0 {
		way = addresses.sshPlaying("daily")
	}
	s.out.parting = append(s.out.parting, s.out.say(i18n.DailyRunsOn, way))
}
