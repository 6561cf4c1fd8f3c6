package store

import (
	"encoding/json"
	"errors"
	"slices"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	// recentGames is how many games are read to estimate a player's pace.
	recentGames = 50
	// paceSamples is how many times the median is taken from. It is small, so that it follows a player who improves.
	paceSamples = 5

	ghostsQuery = `SELECT game, millis FROM ghosts WHERE length = ?1
		AND player NOT IN (SELECT value FROM json_each(?3) UNION SELECT id FROM former_players WHERE pending)`
	nearestGhost = `seq = (SELECT game FROM (
		SELECT * FROM (` + ghostsQuery + ` AND millis >= ?2 ORDER BY millis LIMIT 1) UNION ALL
		SELECT * FROM (` + ghostsQuery + ` AND millis < ?2 ORDER BY millis DESC LIMIT 1)
		) ORDER BY abs(millis - ?2) LIMIT 1)`
)

// Ghosts returns up to n crossings of fair bridges of this length, those closest
// to millis first. Each is by a different person, and none by the player or a bot.
func (s *Store) Ghosts(player model.PlayerID, length int, millis int64, n int) ([]Game, error) {
	var ghosts []Game
	taken := []model.PlayerID{player}
	for range n {
		others, err := json.Marshal(taken)
		if err != nil {
			return nil, err
		}
		ghost, err := findGame(s.reader, nearestGhost, length, millis, string(others))
		if errors.Is(err, i18n.NoSuchGame) {
			break
		}
		if err != nil {
			return nil, err
		}
		ghosts = append(ghosts, ghost)
		taken = append(taken, ghost.Player)
	}
	return ghosts, nil
}

// TypicalMillis returns how long a player takes to cross a fair bridge of this
// length: the median of their recent crossings. If there are none, it estimates
// from their time per input in other games. It is 0 if they have only played as a bot.
func (s *Store) TypicalMillis(player model.PlayerID, length int) (int64, error) {
	fields := func(r *model.Record) []any { return []any{&r.Secret, (*[]byte)(&r.Log), &r.Success, &r.Bot, &r.Millis} }
	recent, err := list(s.reader, fields,
		"SELECT secret, log, success, bot, millis FROM games WHERE player = ? AND mode <> ? ORDER BY updated_at DESC LIMIT ?",
		player, string(model.Survival), recentGames)
	attempts, moves := game.Par(length)
	parInputs := int64(moves + attempts - 1) // each attempt but the first begins with R
	var crossings, estimates []int64
	for _, played := range recent {
		inputs := int64(played.Log.Inputs())
		if played.Bot || inputs == 0 {
			continue
		}
		estimates = append(estimates, played.Millis*parInputs/inputs)
		if played.Success && played.Secret.Fair() && len(played.Secret) == length {
			crossings = append(crossings, played.Millis)
		}
	}
	if len(crossings) > 0 {
		return medianOfLatest(crossings), err
	}
	return medianOfLatest(estimates), err
}

func medianOfLatest(times []int64) int64 {
	if len(times) == 0 {
		return 0
	}
	latest := times[:min(len(times), paceSamples)]
	slices.Sort(latest)
	return latest[len(latest)/2]
}
