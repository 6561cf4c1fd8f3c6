package records

import (
	"errors"
	"sort"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Home returns the records' part of a player's first screen: all but Online and
// News. With an error it returns what could be read.
func (s *Service) Home(login *account.Login) (model.Home, error) {
	now := s.Clock.Now()
	today := s.dayOf(now)
	home := model.Home{Daily: model.DailyOpen, NextDaily: s.nextDay(now), Named: !model.IsGeneratedName(login.Name())}
	leaders, errLeaders := s.Store.Board(store.OnDay(today), store.People).First(1)
	if len(leaders) > 0 {
		first := leaders[0]
		home.Leader = &model.Leader{Name: first.Name, ID: first.ID, Slips: first.Slips, Millis: first.Millis}
	}
	if !login.HasRecords() {
		return home, errLeaders
	}
	home.Returning = true
	player := login.Player().ID
	unfinished, errUnfinished := login.Unfinished()
	streak, errStreak := s.Store.Streak(player, today)
	days, errDays := s.Store.RecentDays(player, 1)
	home.Unfinished, home.Streak = len(unfinished) > 0, streak
	if len(days) > 0 && days[0].Day == today {
		home.Daily, home.DailyID = model.DailyDone, days[0].ID
	}
	for _, game := range unfinished {
		if game.Day == today {
			home.Daily = model.DailyStarted
		}
	}
	return home, errors.Join(errLeaders, errUnfinished, errStreak, errDays)
}

// nextDay returns the first second of the day after now's. It searches, since
// a zone's clock may skip midnight or pass it twice.
func (s *Service) nextDay(now time.Time) time.Time {
	const twoDays = 2 * 24 * 60 * 60
	after := func(seconds int) time.Time { return time.Unix(now.Unix()+int64(seconds), 0) }
	return after(sort.Search(twoDays, func(seconds int) bool { return s.dayOf(after(seconds)) > s.dayOf(now) }))
}
