package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
)

const (
	// maxWaiting bounds the memory that writes take while the disk is failing.
	maxWaiting = 100_000
	// closingLockWait is how long the last saves wait for another program's lock.
	closingLockWait = 5 * time.Second
	// hurriedGrace lets a sound disk take the last saves even of a hurried stop.
	hurriedGrace = 150 * time.Millisecond
)

// turn is a place in the writer's queue, for a write that is tried once or for
// whatever state a staged entry has by then.
type turn struct {
	write   func(*db) error
	written func()   // if not nil, is called after the commit
	outcome *Pending // nil if nobody waits
	entry   *stagedEntry
	version int   // of the entry, when it was written
	err     error // of this write alone
}

// writer makes every change, in order and in batches, in one goroutine.
type writer struct {
	db       *db
	clock    clock.Clock
	saveGame func(*db, *stagedState) error
	failed   func(error)
	limit    int // of waiting writes
	wake     chan struct{}
	done     chan struct{}
	hurried  atomic.Bool // set when a stop can wait no longer

	connection sync.Mutex // held through each use of db
	batch      []turn     // only the goroutine uses this and the next
	lastErr    error

	mu             sync.Mutex
	urgent         []turn
	background     []*stagedEntry
	backgroundNext bool
	staged         map[model.PlayerID]map[string]*stagedEntry // by stageKey
	stagedCount    int
	queuedOnce     int             // the urgent turns that have no entry
	dropped        int             // writes that met the limit
	droppedRooms   map[string]bool // until they are staged again
	timer          clock.Timer     // nil unless armed
	stoppedAt      time.Time       // zero until then
}

func startWriter(d *db, c clock.Clock, saveGame func(*db, *stagedState) error, failed func(error)) *writer {
	w := &writer{
		db: d, clock: c, saveGame: saveGame, failed: failed, limit: maxWaiting,
		wake: make(chan struct{}, 1), done: make(chan struct{}),
		staged: map[model.PlayerID]map[string]*stagedEntry{}, droppedRooms: map[string]bool{},
	}
	go w.loop()
	return w
}

// submit queues a write that is tried once. If its Wait fails, it is not made.
func (w *writer) submit(write func(*db) error) *Pending {
	return w.submitThen(write, nil)
}

// submitThen is submit, and calls written once the write is committed.
func (w *writer) submitThen(write func(*db) error, written func()) *Pending {
	return w.enqueue(turn{write: write, written: written, outcome: newWithdrawable(w.clock)})
}

func (w *writer) enqueue(next turn) *Pending {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.admit(); err != nil {
		return w.refuse(err)
	}
	w.queuedOnce++
	w.urgent = append(w.urgent, next)
	signal(w.wake)
	return next.outcome
}

// admit says whether one more write may wait. The caller has w.mu.
func (w *writer) admit() error {
	switch {
	case w.stopping():
		return errClosed
	case w.stagedCount+w.queuedOnce >= w.limit:
		w.dropped++
		w.failed(ErrBacklog)
		return ErrBacklog
	}
	return nil
}

func (w *writer) stopping() bool { return !w.stoppedAt.IsZero() }

func (w *writer) refuse(err error) *Pending {
	outcome := newPending(w.clock)
	outcome.settle(err)
	return outcome
}

// signal wakes the goroutine that reads wake, now or when it next looks.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// stop writes all that is waiting, unless ctx ends first, and reports what was
// lost since the start.
func (w *writer) stop(ctx context.Context) error {
	w.mu.Lock()
	w.stoppedAt = time.Now()
	if w.timer != nil {
		w.timer.Stop()
	}
	w.mu.Unlock()
	signal(w.wake)

	select {
	case <-w.done:
	case <-ctx.Done():
		hurry := time.AfterFunc(hurriedGrace, func() { w.hurried.Store(true) })
		<-w.done
		hurry.Stop()
	}
	return w.losses()
}

func (w *writer) losses() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	var losses []error
	rooms := len(w.staged[noOwner])
	if games := w.stagedCount - rooms; games > 0 {
		losses = append(losses, fmt.Errorf("%d games could not be saved: %w", games, w.lastErr))
	}
	if rooms > 0 {
		losses = append(losses, fmt.Errorf("%d rooms could not be saved: %w", rooms, w.lastErr))
	}
	if w.dropped > 0 {
		losses = append(losses, fmt.Errorf("%d writes were dropped because too many were waiting", w.dropped))
	}
	return errors.Join(losses...)
}
