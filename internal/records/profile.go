package records

import (
	"errors"

	"glassbridge/internal/command"
	"glassbridge/internal/player"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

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
func (s *Service) Profile(login *player.Login) (Profile, error) {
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
	lines := text.Me.In(asker.Lang, p.Name, p.Games, p.Wins, p.Streak)
	if p.Guest {
		lines += "\n" + text.MeGuest.In(asker.Lang)
	}
	if p.Unfinished && !asker.Playing {
		lines += "\n" + text.HasUnfinished.In(asker.Lang)
	}
	return view.Say(lines), nil
}
