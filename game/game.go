package game

import (
	"cmp"
	"fmt"
	"slices"
)

// State says what a game is waiting for.
type State int

// A game alternates between Crossing and Fallen until it ends in another state.
const (
	Crossing  State = iota // waiting for Move
	Fallen                 // waiting for Retry or GiveUp
	Won                    // the last column held
	GivenUp                // the player stopped after a fall
	Exhausted              // MaxMoves were not enough
)

// MaxMoves ends a game, which bounds its record. Perfect memory needs at most 230.
const MaxMoves = 10_000

// Step is one move and what came of it.
type Step struct {
	Side Side
	Held bool
}

func (s Step) leaves() State {
	if s.Held {
		return Crossing
	}
	return Fallen
}

// Status is a game at one moment. It shows nothing of the bridge ahead, and
// later moves do not change it.
type Status struct {
	State    State
	Size     int    // columns in the bridge
	Steps    []Step // the current attempt, a final fall included; read-only
	Attempts int    // starts, the first included
	Slips    int    // falls in a column that had been stepped on before
	Moves    int    // steps in all attempts
}

// Position returns the number of columns crossed in the current attempt.
func (s Status) Position() int {
	if n := len(s.Steps); n > 0 && !s.Steps[n-1].Held {
		return n - 1
	}
	return len(s.Steps)
}

// Over reports whether the game has ended.
func (s Status) Over() bool { return s.State != Crossing && s.State != Fallen }

// BridgeGame is one player's game on one bridge. A call that returns an error
// changes nothing. It is not safe for concurrent use.
type BridgeGame struct {
	bridge  []Side
	pattern []bool // nil unless the bridge is fair
	reached int    // columns stepped on in any attempt
	status  Status
}

// NewBridgeGame starts the first attempt on a copy of bridge.
func NewBridgeGame(bridge []Side) (*BridgeGame, error) {
	if err := cmp.Or(checkSize(len(bridge)), checkSides(bridge...)); err != nil {
		return nil, err
	}
	return start(slices.Clone(bridge), nil), nil
}

func start(bridge []Side, pattern []bool) *BridgeGame {
	return &BridgeGame{bridge: bridge, pattern: pattern, status: Status{Size: len(bridge), Attempts: 1}}
}

// Status returns the game as it stands.
func (g *BridgeGame) Status() Status {
	status := g.status
	status.Steps = slices.Clip(status.Steps)
	return status
}

// Move steps on a pane of the next column and reports whether it held.
func (g *BridgeGame) Move(side Side) (bool, error) {
	if err := cmp.Or(checkSides(side), g.expect(Crossing, "move")); err != nil {
		return false, err
	}
	column := len(g.status.Steps)
	g.fix(column, side)
	held := g.bridge[column] == side
	g.record(Step{Side: side, Held: held})
	return held, nil
}

func (g *BridgeGame) record(step Step) {
	if !step.Held && len(g.status.Steps) < g.reached {
		g.status.Slips++
	}
	g.status.Steps = append(g.status.Steps, step)
	g.status.Moves++
	g.status.State = g.stateAfter(step)
	g.reached = max(g.reached, len(g.status.Steps))
}

func (g *BridgeGame) stateAfter(step Step) State {
	if step.Held && len(g.status.Steps) == len(g.bridge) {
		return Won
	}
	if g.status.Moves >= MaxMoves {
		return Exhausted
	}
	return step.leaves()
}

// Retry starts again from the first column of the same bridge, after a fall.
func (g *BridgeGame) Retry() error {
	if err := g.expect(Fallen, "retry"); err != nil {
		return err
	}
	g.status.State, g.status.Steps = Crossing, nil
	g.status.Attempts++
	return nil
}

// GiveUp ends the game after a fall. The last attempt stays in the status.
func (g *BridgeGame) GiveUp() error {
	if err := g.expect(Fallen, "give up"); err != nil {
		return err
	}
	g.status.State = GivenUp
	return nil
}

func (g *BridgeGame) expect(state State, action string) error {
	if g.status.State == state {
		return nil
	}
	when := map[State]string{Crossing: "without a fall", Fallen: "after a fall"}[g.status.State]
	return fmt.Errorf("%w: cannot %s %s", ErrState, action, cmp.Or(when, "after the end"))
}
