package hub

import (
	"context"
	"crypto/rand"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"glassbridge/internal/names"
	"glassbridge/internal/run"
	"glassbridge/internal/store"
)

// A guest's games are kept in memory, so they are bounded.
const (
	guestUnfinished = 10
	guestHistory    = 100
)

// account is a player, shared by all their connections, or one guest.
type account struct {
	ledger ledger
	shown  atomic.Pointer[string]
	visits int // guarded by the hub's mutex

	// mu is held from checking a game's holder until its move is in the ledger,
	// so a connection that lost a game can never save it again.
	mu        sync.Mutex
	holders   map[string]holder // by game
	touchedAt int64             // Unix milliseconds
}

// holder is the one copy of a game that may be played on, and who has it.
type holder struct {
	visit *visit
	run   *run.Run
}

func (a *account) name() string        { return *a.shown.Load() }
func (a *account) setName(name string) { a.shown.Store(&name) }

// hold makes v a game's only holder. The caller has a.mu.
func (a *account) hold(played *run.Run, v *visit) {
	if old, held := a.holders[played.ID()]; held {
		old.visit.Conn.Wake()
	}
	if a.holders == nil {
		a.holders = map[string]holder{}
	}
	a.holders[played.ID()] = holder{v, played}
}

// take is hold for a new game.
func (a *account) take(played *run.Run, v *visit) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.hold(played, v)
}

// holding calls f, under the lock, if played is still the game's one copy.
func (a *account) holding(played *run.Run, f func() error) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.holders[played.ID()].run != played {
		return errTaken
	}
	return f()
}

// nameGuest gives a guest a name that no other guest has, or a generated one if
// name is empty. The caller has h.mu.
func (h *Hub) nameGuest(a *account, name string) bool {
	for generate := name == ""; generate; generate = h.guests[name] != nil {
		var random [8]byte
		_, _ = rand.Read(random[:]) // never fails
		name = names.Generate(random[:])
	}
	if holder := h.guests[names.Key(name)]; holder != nil && holder != a {
		return false
	}
	if old := a.shown.Load(); old != nil {
		delete(h.guests, names.Key(*old))
	}
	h.guests[names.Key(name)] = a
	a.setName(name)
	return true
}

// receipt tells when a write is on disk.
type receipt interface {
	Wait(ctx context.Context) error
}

// ledger is where an account's games are kept. No method waits for a write.
type ledger interface {
	// save keeps a game's latest state. There is a receipt only for a result that goes to disk.
	save(game run.Record) receipt
	// park saves an unfinished game that is being left.
	park(game run.Record)
	unfinished() ([]run.Record, error)
	history() iter.Seq2[run.Record, error]
}

type storedLedger struct {
	store *store.Store
	key   string
}

func (l storedLedger) save(game run.Record) receipt {
	if ticket := l.store.Save(l.key, game); ticket != nil {
		return ticket
	}
	return nil
}

func (l storedLedger) park(game run.Record)                  { l.store.SaveNow(l.key, game) }
func (l storedLedger) unfinished() ([]run.Record, error)     { return l.store.Unfinished(l.key) }
func (l storedLedger) history() iter.Seq2[run.Record, error] { return l.store.History(l.key) }

// memoryLedger lasts for a guest's connection. Both lists have the latest first.
type memoryLedger struct {
	parked, finished []run.Record
	games, wins      int
}

func (l *memoryLedger) save(game run.Record) receipt {
	l.parked = slices.DeleteFunc(l.parked, func(g run.Record) bool { return g.ID == game.ID })
	if !game.Finished {
		l.parked = slices.Insert(l.parked[:min(len(l.parked), guestUnfinished-1)], 0, game)
		return nil
	}
	l.finished = slices.Insert(l.finished[:min(len(l.finished), guestHistory-1)], 0, game)
	if l.games++; game.Success {
		l.wins++
	}
	return nil
}

func (l *memoryLedger) park(game run.Record)              { l.save(game) }
func (l *memoryLedger) unfinished() ([]run.Record, error) { return slices.Clone(l.parked), nil }

func (l *memoryLedger) history() iter.Seq2[run.Record, error] {
	return func(yield func(run.Record, error) bool) {
		for _, game := range l.finished {
			if !yield(game, nil) {
				return
			}
		}
	}
}
