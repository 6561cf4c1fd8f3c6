// Package survival holds the rules of the survival mode and its computer players.
// It does no I/O, reads no clock and starts no goroutine.
//
// A crowd crosses one bridge, a column a beat. In each beat every player secretly
// steps or waits. Those who step on the pane that holds share the column's prize,
// and those who step on the other lose a life.
package survival

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"glassbridge/game"
)

const (
	// Lives is how many lives a player starts with.
	Lives = 2
	// Prize is what each column is worth.
	Prize = 600
)

// The reasons why Choose refuses a choice.
var (
	ErrChoice = errors.New("survival: the choice is not U, D or W")
	ErrOver   = errors.New("survival: the round is over")
	ErrFallen = errors.New("survival: the player has no life left")
	ErrChosen = errors.New("survival: the player has already chosen")
)

// Choice is what a player does in a beat. Each is the letter that the player types.
type Choice byte

// The choices.
const (
	Up          = Choice(game.Up)
	Down        = Choice(game.Down)
	Wait Choice = 'W'
)

// withdrawn takes the place of a choice in the beat in which a player was removed.
const withdrawn Choice = 'X'

// Player is what everyone can see of a player.
type Player struct {
	Lives    int
	Prize    int
	LastFall int // the column, from 1, or 0
}

// Alive reports whether the player has a life left.
func (p Player) Alive() bool { return p.Lives > 0 }

// Compare is negative if a ranks above b, and zero if they share a rank. The living
// come first, by prize and then lives. The fallen follow, by column and then prize.
func Compare(a, b Player) int {
	switch {
	case a.Alive() && b.Alive():
		return cmp.Or(cmp.Compare(b.Prize, a.Prize), cmp.Compare(b.Lives, a.Lives))
	case a.Alive() || b.Alive():
		return cmp.Compare(b.Lives, a.Lives)
	}
	return cmp.Or(cmp.Compare(b.LastFall, a.LastFall), cmp.Compare(b.Prize, a.Prize))
}

// Reveal is how a beat ended. It never changes.
type Reveal struct {
	Holds   game.Side
	Winners []int // the players who stepped on the pane that holds
	Fallen  []int // and on the other
	Share   int   // each winner's part of the prize
	Pushed  bool  // nobody stepped, so the only jumper was pushed
}

// Round is one crossing. Players are numbered from 0. A call that returns an error
// changes nothing. It is not safe for concurrent use.
type Round struct {
	bridge  []game.Side
	pushes  []game.Side // where a pushed player lands in each column
	order   []int       // of those with the smallest prize, the first is pushed
	choices [][]Choice  // by player, then by beat
	falls   [][]int     // by player: the columns, from 1
	players []Player
	reveals []Reveal
}

// New starts a round on bridge. It draws all that the rules leave to chance, so the
// rest of the round depends only on the players' choices.
func New(bridge []game.Side, players int, random *rand.Rand) *Round {
	pushes := make([]game.Side, len(bridge))
	for i := range pushes {
		pushes[i] = randomSide(random)
	}
	return newRound(slices.Clone(bridge), pushes, random.Perm(players))
}

func newRound(bridge, pushes []game.Side, order []int) *Round {
	return &Round{
		bridge:  bridge,
		pushes:  pushes,
		order:   order,
		choices: make([][]Choice, len(order)),
		falls:   make([][]int, len(order)),
		players: slices.Repeat([]Player{{Lives: Lives}}, len(order)),
	}
}

func randomSide(random *rand.Rand) game.Side {
	return [...]game.Side{game.Up, game.Down}[random.IntN(2)]
}

// Choose makes a player's choice for this beat, which is final.
func (r *Round) Choose(player int, choice Choice) error {
	switch {
	case choice != Up && choice != Down && choice != Wait:
		return ErrChoice
	case r.Over():
		return ErrOver
	case !r.players[player].Alive():
		return ErrFallen
	case r.Choice(player) != 0:
		return ErrChosen
	}
	r.choices[player] = append(r.choices[player], choice)
	return nil
}

// Withdraw takes a player and their choice out of the round, which may end it.
func (r *Round) Withdraw(player int) {
	if !r.Over() && r.players[player].Alive() {
		r.choices[player] = append(r.choices[player][:len(r.reveals)], withdrawn)
		r.players[player].Lives = 0
	}
}

// EndBeat reveals the column and opens the next beat. Whoever has not chosen waits.
// It does nothing once the round is over.
func (r *Round) EndBeat() {
	if r.Over() {
		return
	}
	column := len(r.reveals)
	reveal := Reveal{Holds: r.bridge[column]}
	jump := func(player int, side game.Side) {
		if side == reveal.Holds {
			reveal.Winners = append(reveal.Winners, player)
		} else {
			reveal.Fallen = append(reveal.Fallen, player)
		}
	}
	for i, player := range r.players {
		switch choice := r.Choice(i); {
		case choice == Up || choice == Down:
			jump(i, game.Side(choice))
		case choice == 0 && player.Alive():
			r.choices[i] = append(r.choices[i], Wait)
		}
	}
	if len(reveal.Winners)+len(reveal.Fallen) == 0 {
		reveal.Pushed = true
		jump(r.NextPushed(), r.pushes[column])
	}
	for _, i := range reveal.Winners {
		reveal.Share = Prize / len(reveal.Winners)
		r.players[i].Prize += reveal.Share
	}
	for _, i := range reveal.Fallen {
		r.players[i].Lives--
		r.players[i].LastFall = column + 1
		r.falls[i] = append(r.falls[i], column+1)
	}
	r.reveals = append(r.reveals, reveal)
}

// Choice returns a player's secret choice in this beat, or 0 if there is none yet.
func (r *Round) Choice(player int) Choice {
	if choices := r.choices[player]; r.players[player].Alive() && len(choices) > len(r.reveals) {
		return choices[len(r.reveals)]
	}
	return 0
}

// Chosen counts the players who have chosen in this beat.
func (r *Round) Chosen() (count int) {
	for i := range r.players {
		if r.Choice(i) != 0 {
			count++
		}
	}
	return count
}

// Alive counts the players who have a life left.
func (r *Round) Alive() (count int) {
	for _, player := range r.players {
		if player.Alive() {
			count++
		}
	}
	return count
}

// NextPushed returns who is pushed if nobody steps, or -1 if nobody is left.
func (r *Round) NextPushed() int {
	pushed := -1
	for _, i := range r.order {
		if r.players[i].Alive() && (pushed < 0 || r.players[i].Prize < r.players[pushed].Prize) {
			pushed = i
		}
	}
	return pushed
}

// Over reports whether the round has ended. Those who are alive then have crossed.
func (r *Round) Over() bool { return len(r.reveals) == len(r.bridge) || r.Alive() <= 1 }

// Player returns how a player stands.
func (r *Round) Player(player int) Player { return r.players[player] }

// Falls returns the columns, from 1, in which a player fell. The caller must not change them.
func (r *Round) Falls(player int) []int { return slices.Clip(r.falls[player]) }

// Reveals returns the beats that have ended, in order. The caller must not change them.
func (r *Round) Reveals() []Reveal { return slices.Clip(r.reveals) }

// Path returns the crowd's way so far. It includes the walk of a last survivor.
func (r *Round) Path() []game.Step {
	known := len(r.reveals)
	if r.Over() && r.Alive() > 0 {
		known = len(r.bridge)
	}
	path := make([]game.Step, known)
	for i := range path {
		path[i] = game.Step{Side: r.bridge[i], Held: true}
	}
	return path
}
