package records

import (
	"errors"
	"strconv"

	"glassbridge/internal/account"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// recentDays is how many dailies a player is shown of their own.
const recentDays = 7

// Profile is a player's own record.
type Profile struct {
	Name       string `json:"name"`
	Guest      bool   `json:"guest"`
	Games      int    `json:"games"`
	Wins       int    `json:"wins"`
	Streak     int    `json:"streak"`
	Unfinished bool   `json:"unfinished"`
}

// Profile returns the record of whoever is logged in.
func (s *Service) Profile(login *account.Login) (Profile, error) {
	unfinished, errUnfinished := login.Unfinished()
	stored, errStored := login.Profile()
	streak, errStreak := s.Store.Streak(login.Player().ID, s.Today())
	profile := Profile{
		Name: stored.Name, Guest: login.Player().Guest(), Games: stored.Games, Wins: stored.Wins,
		Streak: streak, Unfinished: len(unfinished) > 0,
	}
	return profile, errors.Join(errUnfinished, errStored, errStreak)
}

func (s *Service) me(asker Asker, args command.Args) (view.Report, error) {
	p, err := s.Profile(asker.Login)
	switch {
	case err != nil:
		return nil, err
	case args.Has("--json"):
		return view.JSON(p), nil
	}
	lines := i18n.Me.In(asker.Lang, p.Name, p.Games, p.Wins, p.Streak)
	if p.Guest {
		lines += "\n" + i18n.MeGuest.In(asker.Lang)
	}
	if p.Unfinished && !asker.Playing {
		lines += "\n" + i18n.HasUnfinished.In(asker.Lang)
	}
	best, errBest := s.Store.Board(store.AllTime, store.Everyone).Standing(asker.Login.Player().ID)
	days, errDays := s.Store.RecentDays(asker.Login.Player().ID, recentDays)
	if best.Rank > 0 {
		lines += "\n" + i18n.BestLine.In(asker.Lang, best.Slips, i18n.Stopwatch(best.Millis))
	}
	entries := []view.Entry{view.Line(view.ReportEntry, lines)}
	if len(days) > 0 {
		entries = append(entries, daysTable(days, asker.Lang).Entry())
	}
	return view.Entries(entries...), errors.Join(errBest, errDays)
}

func daysTable(days []store.DayResult, lang i18n.Lang) *view.Table {
	t := view.NewTable(lang, i18n.ColumnDay, i18n.ColumnResult, i18n.ColumnSlips, i18n.ColumnTime, i18n.ColumnGame)
	for _, day := range days {
		if !day.Finished {
			t.Add(day.Day.String(), i18n.DayUnfinished.In(lang), "", "", "")
			continue
		}
		t.AddGame(day.ID, day.Day.String(), outcomeTitle(day.Crossed).In(lang), strconv.Itoa(day.Slips), i18n.Stopwatch(day.Millis), day.ID)
	}
	return t
}
