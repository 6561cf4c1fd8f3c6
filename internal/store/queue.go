package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	// saveDelay lets many moves share a commit, while a crash still loses less
	// than a second of them. It is also the delay before a retry.
	saveDelay = 500 * time.Millisecond
	// maxQueued bounds the queue's memory while the disk is failing.
	maxQueued = 100_000
	// closingWait is how long the last batch waits for another program's lock.
	closingWait = 5 * time.Second
)

// ErrBacklog means that the queue was full. The write is not retried.
var ErrBacklog = errors.New("too many writes are waiting, so one was dropped")

var errClosed = errors.New("the database is closed")

// Refused reports whether a request broke a rule, such as asking for a name that
// is taken. Such errors are i18n messages. Any other error is a failure of the store.
func Refused(err error) bool { return err != nil && i18n.KindOf(err) != i18n.Fault }

// A snapshot is an immutable value that the queue writes.
type snapshot interface {
	// key identifies the game or record. A snapshot replaces the same owner's
	// queued snapshot with the same key, unless the key is empty.
	key() string
	// write may be called again after a rollback.
	write(*tx) error
}

// writeFunc adapts a function to the snapshot interface.
type writeFunc func(*tx) error

func (writeFunc) key() string          { return "" }
func (f writeFunc) write(tx *tx) error { return f(tx) }

// owner is the player or the room that a snapshot belongs to.
type owner struct {
	player model.PlayerID
	room   string
}

// job is a list of snapshots that are written in order, all or none.
type job struct {
	snapshots []snapshot
	pending   *Pending
	err       error
}

// queue makes every change to the database. Its goroutine commits everything that
// is queued in one transaction: first each owner's job, which is retried until it
// succeeds, and then the one-off writes in order. No method but close waits for
// the disk, so callers may hold any lock.
type queue struct {
	store  *Store
	wake   chan struct{}
	done   chan struct{}
	giveUp context.CancelFunc // stops waiting for another program's lock

	dbMu sync.Mutex // held for each use of db
	db   *db

	mu      sync.Mutex
	queued  map[owner]*job // for the next batch
	writing map[owner]*job // in the current batch
	oneOffs []*job
	size    int // snapshots in all jobs
	limit   int
	dropped int
	lastErr error
	timer   clock.Timer // nil unless a delayed batch is scheduled
	closed  bool
}

func startQueue(s *Store, d *db) *queue {
	ctx, giveUp := context.WithCancel(context.Background())
	q := &queue{
		store: s, db: d, giveUp: giveUp, limit: maxQueued, queued: map[owner]*job{},
		wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go q.run(ctx)
	return q
}

// save queues snapshots and starts a commit now. If it fails, they stay queued.
func (q *queue) save(o owner, snapshots ...snapshot) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.add(o, snapshots); err != nil {
		return Failed(err)
	}
	signal(q.wake)
	return q.queued[o].pending
}

// saveLater queues snapshots for a commit within saveDelay. It returns nil unless they were dropped.
func (q *queue) saveLater(o owner, snapshots ...snapshot) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.add(o, snapshots); err != nil {
		return Failed(err)
	}
	q.commitLater()
	return nil
}

// flush commits an owner's unsaved snapshots now.
func (q *queue) flush(o owner) *Pending {
	if len(q.waiting(o)) == 0 {
		return nil
	}
	return q.save(o)
}

// waiting returns an owner's snapshots that may not be on disk yet, the oldest first.
func (q *queue) waiting(o owner) []snapshot {
	q.mu.Lock()
	defer q.mu.Unlock()
	none := &job{}
	return merge(cmp.Or(q.writing[o], none).snapshots, cmp.Or(q.queued[o], none).snapshots)
}

// do queues a write that is tried once. If Wait returns an error, nothing has changed.
func (q *queue) do(write writeFunc) *Pending {
	pending := newPending(q.store.clock)
	pending.cancelable = true
	return q.enqueue(write, pending)
}

func (q *queue) enqueue(write writeFunc, pending *Pending) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.reserve(1); err != nil {
		return Failed(err)
	}
	q.oneOffs = append(q.oneOffs, &job{snapshots: []snapshot{write}, pending: pending})
	signal(q.wake)
	return pending
}

// add appends snapshots to an owner's next job. The caller holds q.mu.
func (q *queue) add(o owner, snapshots []snapshot) error {
	next := q.nextJob(o)
	merged := merge(next.snapshots, snapshots)
	if err := q.reserve(len(merged) - len(next.snapshots)); err != nil {
		return err
	}
	next.snapshots = merged
	q.queued[o] = next
	return nil
}

// nextJob returns an owner's queued job, or a new one. The caller holds q.mu.
func (q *queue) nextJob(o owner) *job {
	if j := q.queued[o]; j != nil {
		return j
	}
	return &job{pending: newPending(q.store.clock)}
}

// merge returns older followed by newer, without the snapshots that newer replaces.
func merge(older, newer []snapshot) []snapshot {
	kept := slices.DeleteFunc(slices.Clone(older), func(old snapshot) bool {
		return old.key() != "" && slices.ContainsFunc(newer, func(s snapshot) bool { return s.key() == old.key() })
	})
	return append(kept, newer...)
}

// reserve makes room for n more snapshots, unless the queue is full or closed. The caller holds q.mu.
func (q *queue) reserve(n int) error {
	switch {
	case q.closed:
		return errClosed
	case q.size+n > q.limit:
		q.dropped++
		q.store.failed(ErrBacklog)
		return ErrBacklog
	}
	q.size += n
	return nil
}

// commitLater starts a batch within saveDelay. The caller holds q.mu.
func (q *queue) commitLater() {
	if q.timer == nil && !q.closed {
		q.timer = q.store.clock.AfterFunc(saveDelay, func() { signal(q.wake) })
	}
}

// signal wakes the goroutine that receives from wake, and never blocks.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

func (q *queue) run(ctx context.Context) {
	defer close(q.done)
	for last := false; !last; {
		<-q.wake
		var batch []*job
		batch, last = q.take()
		lockWait := maxWait
		if last {
			lockWait = closingWait
		}
		if len(batch) > 0 {
			q.finish(batch, q.commit(ctx, batch, lockWait))
		}
	}
}

// take returns the next batch, and whether it is the last.
func (q *queue) take() (batch []*job, last bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.timer != nil {
		q.timer.Stop()
		q.timer = nil
	}
	batch = append(slices.Collect(maps.Values(q.queued)), q.oneOffs...)
	q.writing, q.queued, q.oneOffs = q.queued, map[owner]*job{}, nil
	return batch, q.closed
}

// commit runs a batch in one transaction. It returns an error only if the whole batch failed.
func (q *queue) commit(ctx context.Context, batch []*job, lockWait time.Duration) error {
	q.dbMu.Lock()
	defer q.dbMu.Unlock()
	if err := q.begin(ctx, lockWait); err != nil {
		return err
	}
	tx := &tx{db: q.db, store: q.store, now: q.store.clock.Now()}
	var err error
	for i := 0; err == nil && i < len(batch); i++ {
		err = batch[i].run(tx)
	}
	if err == nil {
		err = tx.exec("COMMIT")
	}
	if err != nil {
		_ = tx.exec("ROLLBACK") // SQLite may have rolled back already
	}
	return err
}

// begin starts a transaction. Each try waits lockStep for another program's lock.
func (q *queue) begin(ctx context.Context, lockWait time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	for {
		err := q.db.exec("BEGIN IMMEDIATE")
		if !hasCode(err, sqlite3.SQLITE_BUSY) || ctx.Err() != nil {
			return err
		}
	}
}

// run writes a job inside a savepoint, so that its failure does not affect the rest
// of the batch. It returns an error only if the whole transaction was rolled back.
func (j *job) run(tx *tx) error {
	if j.pending.cancelable && j.pending.claimed.Swap(true) {
		j.err = ErrSlow
		return nil
	}
	if err := tx.exec("SAVEPOINT job"); err != nil {
		return err
	}
	for _, s := range j.snapshots {
		if j.err = s.write(tx); j.err != nil {
			break
		}
	}
	if j.err != nil && tx.exec("ROLLBACK TO job") != nil {
		return j.err
	}
	return tx.exec("RELEASE job")
}

// finish queues the owners' failed jobs again, and gives each waiter its result.
func (q *queue) finish(batch []*job, batchErr error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var failure error
	for _, j := range batch {
		q.size -= len(j.snapshots)
		j.err = cmp.Or(batchErr, j.err)
		if j.failed() {
			failure = j.err
		}
	}
	for o, j := range q.writing {
		if j.failed() {
			q.retry(o, j.snapshots)
		}
	}
	q.writing = nil
	if failure != nil {
		q.lastErr = failure
		q.store.failed(failure)
	}
	for _, j := range batch {
		j.pending.finish(j.err)
	}
}

// failed reports whether the database failed. A refused or canceled job does not count.
func (j *job) failed() bool { return j.err != nil && !Refused(j.err) && !errors.Is(j.err, ErrSlow) }

// retry puts snapshots back at the front of an owner's next job. The caller holds q.mu.
func (q *queue) retry(o owner, snapshots []snapshot) {
	next := q.nextJob(o)
	merged := merge(snapshots, next.snapshots)
	q.size += len(merged) - len(next.snapshots)
	next.snapshots = merged
	q.queued[o] = next
	q.commitLater()
}

// close commits what is queued and reports everything that was lost since the
// start. It waits for another program's lock for closingWait, or until ctx ends.
func (q *queue) close(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, closingWait)
	defer cancel()
	context.AfterFunc(ctx, q.giveUp)
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	signal(q.wake)
	<-q.done
	return q.losses()
}

func (q *queue) losses() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	var games, rooms int
	for o, j := range q.queued {
		if o.room == "" {
			games += len(j.snapshots)
		} else if len(j.snapshots) > 0 {
			rooms++
		}
	}
	var losses []error
	if games > 0 {
		losses = append(losses, fmt.Errorf("%d games could not be saved: %w", games, q.lastErr))
	}
	if rooms > 0 {
		losses = append(losses, fmt.Errorf("%d rooms could not be saved: %w", rooms, q.lastErr))
	}
	if q.dropped > 0 {
		losses = append(losses, fmt.Errorf("%d writes were dropped because too many were waiting", q.dropped))
	}
	return errors.Join(losses...)
}
