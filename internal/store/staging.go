package store

import (
	"time"

	"glassbridge/internal/model"
)

// stagingDelay lets one write stand for many moves, and is within the five
// seconds in which a move is promised to be saved.
const stagingDelay = 4 * time.Second

// noOwner is the owner of a staged room.
const noOwner model.PlayerID = 0

// stageKey names a staged thing: a player's game by its ID, or a room by its code.
type stageKey struct {
	owner model.PlayerID
	name  string
}

// stagedState is a game, or else a room's way to write itself.
type stagedState struct {
	owner   model.Identity
	game    model.Record
	write   func(*db) error
	written func()
}

// stagedEntry is the latest state of one thing. It is tried until it is written
// or refused, and a newer state replaces it.
type stagedEntry struct {
	key     stageKey
	state   stagedState
	version int      // counts the states
	settled int      // the last version that was written or refused
	refusal error    // of that version
	outcome *Pending // of its urgent turn, until that turn begins
}

// stageRoom keeps a room. Write is called in a transaction, perhaps more than
// once, and all that it does is committed together or tried again. Written is
// called after each such commit. Neither is called under a lock that stageRoom takes.
func (w *writer) stageRoom(code string, write func(*db) error, written func(), urgent bool) *Pending {
	return w.stage(stageKey{noOwner, code}, stagedState{write: write, written: written}, urgent)
}

// flushRoom returns a write that succeeds only when all that a room has staged is on disk.
func (w *writer) flushRoom(code string) *Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.droppedRooms[code] {
		return w.refuse(ErrBacklog)
	}
	if entry := w.staged[noOwner][code]; entry != nil {
		return w.hasten(entry)
	}
	return nil
}

// flush gives an urgent turn to everything that an owner has staged.
func (w *writer) flush(owner model.PlayerID) []*Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	var outcomes []*Pending
	for _, entry := range w.staged[owner] {
		outcomes = append(outcomes, w.hasten(entry))
	}
	return outcomes
}

// stage replaces a thing's state. If urgent, it is written at once and can be
// waited for. If not, the result is nil unless the state was dropped.
func (w *writer) stage(key stageKey, state stagedState, urgent bool) *Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	entry, err := w.entryFor(key)
	if err != nil {
		return w.refuse(err)
	}
	entry.state = state
	entry.version++
	w.arm()
	if !urgent {
		return nil
	}
	return w.hasten(entry)
}

// entryFor finds or adds an entry. The caller has w.mu.
func (w *writer) entryFor(key stageKey) (*stagedEntry, error) {
	if entry := w.staged[key.owner][key.name]; entry != nil && !w.stopping() {
		return entry, nil
	}
	if err := w.admit(); err != nil {
		if key.owner == noOwner {
			w.droppedRooms[key.name] = true
		}
		return nil, err
	}
	if key.owner == noOwner {
		delete(w.droppedRooms, key.name)
	}
	if w.staged[key.owner] == nil {
		w.staged[key.owner] = map[string]*stagedEntry{}
	}
	entry := &stagedEntry{key: key}
	w.staged[key.owner][key.name] = entry
	w.stagedCount++
	return entry, nil
}

// hasten gives an entry an urgent turn, unless it has one. The caller has w.mu.
func (w *writer) hasten(entry *stagedEntry) *Pending {
	if w.stopping() {
		return w.refuse(errClosed)
	}
	if entry.outcome == nil {
		entry.outcome = newPending(w.clock)
		w.urgent = append(w.urgent, turn{entry: entry, outcome: entry.outcome})
		signal(w.wake)
	}
	return entry.outcome
}

// unstage notes that a turn has written its entry or was refused, and lets the
// entry go unless it has a newer state. The caller has w.mu.
func (w *writer) unstage(done *turn) {
	entry := done.entry
	entry.settled = done.version
	entry.refusal = done.err
	owned := w.staged[entry.key.owner]
	if entry.version != done.version || owned[entry.key.name] != entry {
		return
	}
	w.stagedCount--
	delete(owned, entry.key.name)
	if len(owned) == 0 {
		delete(w.staged, entry.key.owner)
	}
}

// pending returns a player's games that may not be on disk yet.
func (w *writer) pending(owner model.PlayerID) []model.Record {
	if owner == noOwner {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	var games []model.Record
	for _, entry := range w.staged[owner] {
		games = append(games, entry.state.game)
	}
	return games
}

// arm keeps a timer running for as long as anything is staged. The caller has w.mu.
func (w *writer) arm() {
	if w.timer != nil || w.stagedCount == 0 {
		return
	}
	w.timer = w.clock.AfterFunc(stagingDelay, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.timer.Stop() // lets a test's clock forget it
		w.timer = nil
		if !w.stopping() {
			w.queueStaged()
			w.arm()
		}
	})
}

// queueStaged gives every entry a turn in the background. The caller has w.mu.
func (w *writer) queueStaged() {
	w.background = make([]*stagedEntry, 0, w.stagedCount)
	for _, owned := range w.staged {
		for _, entry := range owned {
			w.background = append(w.background, entry)
		}
	}
	signal(w.wake)
}
