package room

import (
	"encoding/json"
	"time"

	"glassbridge/game"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// mode is how a room runs rounds of one model.Mode.
type mode struct {
	// start begins a round whose people are in d.entrants.
	start func(d *round) (rules, error)
	// restore undoes rules.save, and moves its times forward by the server's downtime.
	restore func(d *round, saved json.RawMessage, downtime time.Duration) (rules, error)

	// countdown passes between the start command and the first prompt.
	countdown time.Duration
	// led rooms have a teacher, who does not play and is not replaced. They ask for
	// names, and let latecomers join a running round.
	led bool

	// A public round starts publicDelay after publicQuorum people are there. A mode
	// with no quorum has no public room.
	publicQuorum int
	publicDelay  time.Duration
	// idleLimit, if set, is how long a player of a public round may go without a move.
	idleLimit time.Duration
}

func modeOf(name model.Mode) mode {
	switch name {
	case model.Race:
		return mode{
			start: startLanes, restore: restoreLanes, countdown: 3 * time.Second,
			publicQuorum: 2, publicDelay: 10 * time.Second, idleLimit: time.Minute,
		}
	case model.Survival:
		return mode{
			start: startSurvival, restore: restoreSurvival, countdown: 3 * time.Second,
			publicQuorum: 1, publicDelay: 5 * time.Second,
		}
	case model.Relay:
		return mode{start: startRelay, restore: restoreRelay}
	case model.Class:
		return mode{start: startLanes, restore: restoreLanes, led: true}
	default:
		return mode{}
	}
}

// rules runs one round. Its methods are called under the room's lock.
type rules interface {
	// play applies the input of an entrant who is not done. A refusal is an i18n message, and changes nothing.
	play(e *entrant, input model.Input) error
	// advance does what is due, and returns when to be called next, or zero. It is
	// also called before and after every change of the room.
	advance() (deadline time.Time)
	// withdraw is told of an entrant who has been taken out of the round.
	withdraw(e *entrant)
	// stop ends the games that are still running.
	stop()

	progress(e *entrant) progress
	// compare ranks two entrants, also while the round runs. Equals share a rank.
	compare(a, b *entrant) int
	// describe adds what everyone sees of the mode to a snapshot that has its standings.
	describe(s *model.Snapshot)
	// view adds what one member sees. For someone who is not in the round, e is nil.
	view(e *entrant, v *View)
	// save returns the state as JSON, with no names.
	save() (json.RawMessage, error)
}

// openRules is the rules of a round that latecomers can enter.
type openRules interface {
	deal(e *entrant) error
}

// progress is how an entrant's game stands.
type progress struct {
	Record  model.Record
	Status  game.Status
	Ending  store.Outcome // once the game is over
	Reached int           // the furthest position in any attempt
	Lives   int
	Prize   int
}
