package account

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/model"
)

// ErrTaken interrupts a game that another connection has taken over or deleted.
var ErrTaken = errors.New("the game has another holder")

// account is a player, shared by all their connections, or one guest.
type account struct {
	id         model.PlayerID
	name       atomic.Pointer[string]
	bot        atomic.Bool
	hasRecords atomic.Bool
	games      gameStorage
	logins     []*Login // guarded by the directory's mutex

	// mu is held from checking a game's holder until its move is saved, so a
	// connection that lost a game can never save it again.
	mu        sync.Mutex
	held      map[string]*Game // by ID: the one copy that may be played on
	touchedAt int64            // Unix milliseconds
}

func (a *account) removeLogin(l *Login) {
	a.logins = slices.DeleteFunc(a.logins, func(other *Login) bool { return other == l })
}

// hold makes a login the only holder of a game. The caller has a.mu.
func (a *account) hold(played *model.Run, l *Login) *Game {
	if old := a.held[played.ID()]; old != nil {
		old.holder.wake()
	}
	if a.held == nil {
		a.held = map[string]*Game{}
	}
	a.hasRecords.Store(true)
	g := &Game{run: played, account: a, holder: l, storage: a.games}
	a.held[played.ID()] = g
	return g
}

// touch returns a game's record as the account's latest, even within the store's
// millisecond of the one before. The caller has a.mu.
func (a *account) touch(played *model.Run, now time.Time) model.Record {
	a.touchedAt = max(now.UnixMilli(), a.touchedAt+1)
	record := played.Record()
	record.Updated = time.UnixMilli(a.touchedAt)
	return record
}
