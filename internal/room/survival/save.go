package survival

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"glassbridge/game"
)

// Saved is a round in a form that can be stored as JSON. It holds the round's secrets.
type Saved struct {
	Bridge  string   `json:"bridge"`
	Pushes  string   `json:"pushes"`
	Order   []int    `json:"order"`
	Choices []string `json:"choices"` // for each player, a letter a beat
	Beats   int      `json:"beats"`   // that have ended
}

// Save returns the round as it stands. Later moves do not change the result.
func (r *Round) Save() Saved {
	saved := Saved{Bridge: string(r.bridge), Pushes: string(r.pushes), Order: r.order, Beats: len(r.reveals)}
	for _, choices := range r.choices {
		saved.Choices = append(saved.Choices, string(choices))
	}
	return saved
}

var errDamaged = errors.New("survival: the saved round is damaged")

// Restore brings a round back by playing its choices through the rules.
func Restore(saved Saved) (*Round, error) {
	if len(saved.Pushes) != len(saved.Bridge) || strings.Trim(saved.Bridge+saved.Pushes, "UD") != "" ||
		len(saved.Choices) != len(saved.Order) || !isPermutation(saved.Order) || saved.Beats > len(saved.Bridge) {
		return nil, errDamaged
	}
	r := newRound([]game.Side(saved.Bridge), []game.Side(saved.Pushes), slices.Clone(saved.Order))
	for beat := range saved.Beats + 1 {
		if beat > 0 {
			r.EndBeat()
		}
		if err := r.replayBeat(saved.Choices, beat); err != nil {
			return nil, fmt.Errorf("%w: beat %d: %w", errDamaged, beat+1, err)
		}
	}
	if again := r.Save(); again.Beats != saved.Beats || !slices.Equal(again.Choices, saved.Choices) {
		return nil, errDamaged
	}
	return r, nil
}

// replayBeat applies withdrawals last, since one can end the round.
func (r *Round) replayBeat(choices []string, beat int) error {
	var leaving []int
	for player, letters := range choices {
		if beat >= len(letters) {
			continue
		}
		if choice := Choice(letters[beat]); choice == withdrawn {
			leaving = append(leaving, player)
		} else if err := r.Choose(player, choice); err != nil {
			return err
		}
	}
	for _, player := range leaving {
		r.Withdraw(player)
	}
	return nil
}

func isPermutation(order []int) bool {
	for i, player := range slices.Sorted(slices.Values(order)) {
		if player != i {
			return false
		}
	}
	return true
}
