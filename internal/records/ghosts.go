package records

import (
	"cmp"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	maxGhosts = 3
	// newcomerPace is the time for an input, in milliseconds, of someone who has not played yet.
	newcomerPace = 800
)

// paceSetters has each pace-setter's time, in percent of the player's usual time.
var paceSetters = [maxGhosts]int64{85, 105, 135}

// Ghosts returns up to three crossings near a player's usual time. They all have the
// same length: whichever of the given ones has the most such crossings.
func (s *Service) Ghosts(player model.PlayerID, lengths ...int) (best []store.Game, err error) {
	for _, length := range lengths {
		millis, err := s.usualMillis(player, length)
		if err != nil {
			return nil, err
		}
		ghosts, err := s.Store.Ghosts(player, length, millis, maxGhosts)
		if err != nil {
			return nil, err
		}
		if len(ghosts) > len(best) {
			best = ghosts
		}
	}
	return best, nil
}

func (s *Service) usualMillis(player model.PlayerID, length int) (int64, error) {
	millis, err := s.Store.TypicalMillis(player, length)
	return cmp.Or(millis, int64(parInputs(length))*newcomerPace), err
}

// parInputs counts the steps and retries of a game with no slip.
func parInputs(length int) int {
	attempts, moves := game.Par(length)
	return moves + attempts - 1
}

// PaceSetters makes up ghosts for when there are none. Each plays a fair bridge
// of its own without a slip, at a steady pace near the player's.
func (s *Service) PaceSetters(player model.PlayerID, length int, maker game.BridgeMaker, lang i18n.Lang) ([]*model.Replay, error) {
	usual, err := s.usualMillis(player, length)
	if err != nil {
		return nil, err
	}
	var replays []*model.Replay
	for i, percent := range paceSetters {
		pace := time.Duration(usual*percent/100) * time.Millisecond / time.Duration(parInputs(length))
		record, err := playPerfectly(maker, length, pace)
		if err != nil {
			return nil, err
		}
		replay, err := PlayBack(store.Game{Record: record, Name: i18n.PaceSetter.In(lang, i+1)})
		if err != nil {
			return nil, err
		}
		replay.ID = "" // it is no stored game
		replay.Bot = false
		replays = append(replays, replay)
	}
	return replays, nil
}

func playPerfectly(maker game.BridgeMaker, length int, pace time.Duration) (model.Record, error) {
	secret, err := model.FairSecret(maker, length)
	if err != nil {
		return model.Record{}, err
	}
	now := time.Unix(0, 0)
	played, err := model.NewRun(model.Ghost, secret, now)
	if err != nil {
		return model.Record{}, err
	}
	known := slices.Repeat([]game.Side{game.Up}, length)
	for status := played.Status(); err == nil && !status.Over(); status = played.Status() {
		input := model.RetryInput
		if status.State == game.Fallen {
			known[len(status.Steps)-1] = game.Down
		} else {
			input = model.Input(known[len(status.Steps)])
		}
		now = now.Add(pace)
		err = played.Play(input, now)
	}
	return played.Record(), err
}
