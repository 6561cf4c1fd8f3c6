package app

import (
	"errors"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// maxChallenges bounds the ghost races whose chosen rival is remembered for a resume.
const maxChallenges = 1 << 14

func raceGhosts(s *Session, args command.Args) (view.Report, error) {
	id := args.Words[0]
	ghosts, err := findGhosts(s, id, room.DefaultLength, dailyLength)
	if err != nil {
		return nil, err
	}
	secret, err := model.FairSecret(s.service.maker, ghosts[0].Length)
	if err != nil {
		return nil, i18n.Internal
	}
	here, inRoom := s.activity.(*roomActivity)
	waiting := inRoom && here.seen.Public && !here.seen.Playing
	played, _ := model.NewRun(model.Ghost, secret, s.service.Clock.Now()) // the secret is sound
	if id != "" {
		s.service.challenges.Add(played.ID(), id)
	}
	a := playSolo(s, s.login.Hold(played), ghosts)
	if waiting {
		a.race.stopWatching = s.service.Rooms.WatchForRival(func() { s.presence.Notify(i18n.RivalCame) })
	}
	return view.Say(a.race.introduction()), nil
}

// findGhosts returns the game with an ID, or else some of one of the lengths
// near the player's level. There is at least one.
func findGhosts(s *Session, id string, lengths ...int) ([]*view.Replay, error) {
	reports, player := s.service.Records, s.login.Player().ID
	var games []store.Game
	var err error
	if id == "" {
		games, err = reports.Ghosts(player, lengths...)
	} else {
		games = make([]store.Game, 1)
		games[0], err = reports.FindGame(s.login, id)
	}
	switch {
	case err != nil:
		return nil, err
	case len(games) == 0:
		return reports.PaceSetters(player, lengths[0], s.service.maker, s.out.lang)
	}
	var ghosts []*view.Replay
	for _, finished := range games {
		ghost, err := records.PlayBack(finished)
		if err != nil {
			return nil, err
		}
		if !ghost.CanRace {
			return nil, i18n.NotAGhost
		}
		ghosts = append(ghosts, ghost)
	}
	return ghosts, nil
}

// ghostsOf finds the ghosts of a race that is resumed. If they are gone, others take their place.
func ghostsOf(s *Session, resumed model.Record) []*view.Replay {
	if resumed.Mode != model.Ghost {
		return nil
	}
	id, _ := s.service.challenges.Get(resumed.ID)
	ghosts, err := findGhosts(s, id, resumed.Length)
	if errors.Is(err, i18n.NoSuchGame) {
		ghosts, _ = findGhosts(s, "", resumed.Length)
	}
	return ghosts // with a failing store, the player runs alone
}
