package records

import (
	"errors"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// Home returns what the records have to say on a player's first screen.
func (s *Service) Home(login *account.Login) (view.Home, error) {
	now := s.Clock.Now().In(s.Zone)
	midnight := time.Date(now.Year(), now.Month(), now.Day()+1, 0, 0, 0, 0, s.Zone)
	home := view.Home{Daily: view.DailyOpen, NextDaily: midnight.Sub(now), Named: !model.IsGeneratedName(login.Name())}
	leaders, errLeaders := s.Store.Board(store.OnDay(s.Today()), store.People).First(1)
	if len(leaders) > 0 {
		first := leaders[0]
		home.Leader = &view.Crossing{Name: first.Name, ID: first.ID, Slips: first.Slips, Millis: first.Millis}
	}
	if !login.HasRecords() {
		return home, errLeaders
	}
	home.Returning = true
	if login.Player().Guest() {
		unfinished, _ := login.Unfinished() // they are in memory
		home.Unfinished = len(unfinished) > 0
		return home, errLeaders
	}
	overview, err := s.Store.Overview(login.Player().ID, s.Today())
	if err == nil {
		home.Streak = overview.Streak
		home.Daily = view.DailyState(overview.Daily)
		home.Unfinished = overview.Unfinished
	}
	return home, errors.Join(errLeaders, err)
}
