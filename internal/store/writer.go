package store

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"glassbridge/internal/clock"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/run"
)

const (
	// stagingDelay lets one write stand for many moves, and is within the five
	// seconds in which a move is promised to be saved.
	stagingDelay = 4 * time.Second
	// batchShare bounds how much else a result's commit has to wait for.
	batchShare = 128
	// maxWaiting bounds the queue, and the staged games while the disk is failing.
	maxWaiting = 100_000
)

var (
	errBacklog = errors.New("too many writes are waiting")
	errClosed  = errors.New("the database is closed")
)

// stagedGame is the latest state of one game, which is tried until it is written. A
// newer staged game replaces it, so a late save cannot bring back a finished game.
type stagedGame struct {
	owner   identity.Player // a guest only in a room
	game    run.Record
	placing *Placing // if it was played in a room
}

// write is a turn of the writer: a function, or else whichever staged game a game has by then.
type write struct {
	apply   func(*db) error
	owner   identity.ID
	id      string
	game    *stagedGame
	outcome *commit.Pending // nil if nobody waits
	refusal error           // of this write alone
}

// writer makes every change, in batches, in one goroutine.
type writer struct {
	db     *db
	clock  clock.Clock
	put    func(*db, *stagedGame) error
	failed func(error)
	wake   chan struct{}
	done   chan struct{}

	mu         sync.Mutex
	urgent     []*write
	background []*write
	staged     map[identity.ID]map[string]*stagedGame // by owner, then game
	count      int                                    // of staged games
	timer      clock.Timer                            // nil unless armed
	stopping   bool
}

func startWriter(d *db, c clock.Clock, put func(*db, *stagedGame) error, failed func(error)) *writer {
	w := &writer{
		db: d, clock: c, put: put, failed: failed, staged: map[identity.ID]map[string]*stagedGame{},
		wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go w.loop()
	return w
}

// submit queues a write that is tried once. A refusal fails that write alone.
func (w *writer) submit(apply func(*db) error) *commit.Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.enqueue(&write{apply: apply})
}

// stage replaces a game's staged game. If urgent, it is written at once and can be waited for.
func (w *writer) stage(d *stagedGame, urgent bool) *commit.Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.staged[d.owner.ID][d.game.ID] == nil {
		if w.count >= maxWaiting {
			return w.refuse(errBacklog)
		}
		if w.staged[d.owner.ID] == nil {
			w.staged[d.owner.ID] = map[string]*stagedGame{}
		}
		w.count++
	}
	w.staged[d.owner.ID][d.game.ID] = d
	w.arm()
	if !urgent {
		return nil
	}
	return w.enqueue(&write{owner: d.owner.ID, id: d.game.ID})
}

// pending returns what an owner has staged that may not be on disk yet.
func (w *writer) pending(owner identity.ID) (games []run.Record) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range w.staged[owner] {
		games = append(games, d.game)
	}
	return games
}

// discard drops an owner's staged games.
func (w *writer) discard(owner identity.ID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count -= len(w.staged[owner])
	delete(w.staged, owner)
}

func (w *writer) refuse(err error) *commit.Pending {
	outcome := commit.New(w.clock)
	outcome.Settle(err)
	return outcome
}

func (w *writer) enqueue(next *write) *commit.Pending {
	switch {
	case w.stopping:
		return w.refuse(errClosed)
	case len(w.urgent) >= maxWaiting:
		return w.refuse(errBacklog)
	}
	next.outcome = commit.New(w.clock)
	w.urgent = append(w.urgent, next)
	w.signal()
	return next.outcome
}

func (w *writer) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// arm keeps a timer running for as long as there are staged games.
func (w *writer) arm() {
	if w.timer != nil || w.count == 0 || w.stopping {
		return
	}
	w.timer = w.clock.AfterFunc(stagingDelay, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.timer.Stop() // lets a test's clock forget it
		w.timer = nil
		if !w.stopping {
			w.queueStaged()
			w.arm()
		}
	})
}

func (w *writer) queueStaged() {
	w.background = nil
	for owner, games := range w.staged {
		for id := range games {
			w.background = append(w.background, &write{owner: owner, id: id})
		}
	}
	w.signal()
}

func (w *writer) stop() error {
	w.mu.Lock()
	w.stopping = true
	if w.timer != nil {
		w.timer.Stop()
	}
	w.queueStaged()
	w.mu.Unlock()
	<-w.done
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.count > 0 {
		return fmt.Errorf("%d games could not be saved", w.count)
	}
	return nil
}

func (w *writer) loop() {
	defer close(w.done)
	for {
		batch, stopping := w.take()
		switch {
		case len(batch) > 0:
			w.settle(batch, w.commit(batch))
		case stopping:
			return
		default:
			<-w.wake
		}
	}
}

func (w *writer) take() (batch []*write, stopping bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// Both queues have a share, so that a stream of results cannot starve the saves.
	urgent := min(len(w.urgent), batchShare)
	background := min(len(w.background), batchShare)
	batch = slices.Concat(w.urgent[:urgent], w.background[:background])
	w.urgent = slices.Delete(w.urgent, 0, urgent)
	w.background = slices.Delete(w.background, 0, background)
	return batch, w.stopping
}

func (w *writer) commit(batch []*write) (err error) {
	err = w.db.exec("BEGIN IMMEDIATE")
	for i := 0; err == nil && i < len(batch); i++ {
		err = w.apply(batch[i])
	}
	if err == nil {
		err = w.db.exec("COMMIT")
	}
	if err != nil {
		_ = w.db.exec("ROLLBACK") // SQLite may have done so already
		w.failed(err)
	}
	return err
}

// apply returns only errors that spoil the whole batch.
func (w *writer) apply(next *write) error {
	apply := next.apply
	if apply == nil {
		w.mu.Lock()
		next.game = w.staged[next.owner][next.id]
		w.mu.Unlock()
		if next.game == nil {
			return nil // written already, or forgotten
		}
		apply = func(d *db) error { return w.put(d, next.game) }
	} else if next.outcome.Abandoned() {
		next.refusal = commit.ErrSlow
		return nil
	}
	if err := w.db.exec("SAVEPOINT write"); err != nil {
		return err
	}
	if err := apply(w.db); err != nil {
		if !w.alone(err) {
			return err
		}
		next.refusal = err
		if err := w.db.exec("ROLLBACK TO write"); err != nil {
			return err
		}
	}
	return w.db.exec("RELEASE write")
}

// alone reports whether an error is one write's own, which no retry would mend.
func (w *writer) alone(err error) bool {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok && cause.Code()&0xff == sqlite3.SQLITE_CONSTRAINT {
		w.failed(err)
		return true
	}
	return Refused(err)
}

func (w *writer) settle(batch []*write, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.background = nil // the timer brings them back
	}
	for _, done := range batch {
		if games := w.staged[done.owner]; err == nil && done.game != nil && games[done.id] == done.game {
			w.count--
			delete(games, done.id)
			if len(games) == 0 {
				delete(w.staged, done.owner)
			}
		}
		if done.outcome != nil {
			done.outcome.Settle(errors.Join(err, done.refusal))
		}
	}
}
