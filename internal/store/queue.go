package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	sqlite3 "modernc.org/sqlite/lib"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
)

const (
	// saveDelay lets many moves share a commit. It is half of the one second of
	// moves that a crash may lose, and also the delay before a retry.
	saveDelay = 500 * time.Millisecond
	// maxQueued bounds the queue's memory while the disk is failing.
	maxQueued = 100_000
	// closingWait is how long the last batch waits for another program's lock.
	closingWait = 5 * time.Second
)

// A snapshot is an immutable value that is retried until it is on disk.
type snapshot interface {
	// key identifies what the snapshot is of. It replaces a queued snapshot of
	// the same owner with the same key, unless the key is empty.
	key() string
	// write runs again after a rollback.
	write(*tx) error
}

// owner is the player or the room that a snapshot belongs to.
type owner struct {
	player model.PlayerID
	room   string
}

// backlog is one owner's unsaved snapshots. They are written in order, all or none.
type backlog struct {
	snapshots []numbered
	pending   *Pending // of the next attempt; nil if nobody waits for it
}

type numbered struct {
	snapshot
	number int64
}

// job is one atomic part of a batch: a one-off write, or an owner's backlog.
type job struct {
	write   func(*tx) error
	pending *Pending
	err     error

	owner   owner
	through int64 // the number of the last snapshot that it covers; 0 for a one-off write
}

// queue makes every change to the database. Its goroutine commits all that is
// queued in one transaction: first the snapshots, then the one-off writes in
// order. No method waits for the disk, so they may be called under any lock.
type queue struct {
	store  *Store
	wake   chan struct{}
	done   chan struct{}
	giveUp context.CancelFunc // stops waiting for another program's lock
	logged rate.Sometimes

	dbMu    sync.Mutex // held for each use of db
	db      *db
	lastErr error // read only after done

	mu       sync.Mutex
	backlogs map[owner]*backlog
	oneOffs  []*job
	number   int64 // of the latest snapshot
	size     int   // snapshots and one-off writes
	limit    int
	dropped  int
	timer    clock.Timer // nil unless a delayed batch is due
	closed   bool
}

func startQueue(s *Store, d *db) *queue {
	ctx, giveUp := context.WithCancel(context.Background())
	q := &queue{
		store: s, db: d, giveUp: giveUp, limit: maxQueued,
		wake: make(chan struct{}, 1), done: make(chan struct{}),
		logged:   rate.Sometimes{First: 10, Interval: 5 * time.Second},
		backlogs: map[owner]*backlog{},
	}
	go q.run(ctx)
	return q
}

// save queues snapshots and commits them now. If that fails, they stay queued.
func (q *queue) save(o owner, snapshots ...snapshot) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.add(o, snapshots); err != nil {
		return Failed(err)
	}
	return q.commitNow(q.backlogs[o])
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

// flush commits an owner's queued snapshots now.
func (q *queue) flush(o owner) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.backlogs[o] == nil:
		return nil
	case q.closed:
		return Failed(errClosed)
	}
	return q.commitNow(q.backlogs[o])
}

// waiting returns an owner's snapshots that may not be on disk yet, the oldest first.
func (q *queue) waiting(o owner) []snapshot {
	q.mu.Lock()
	defer q.mu.Unlock()
	var snapshots []snapshot
	if b := q.backlogs[o]; b != nil {
		for _, queued := range b.snapshots {
			snapshots = append(snapshots, queued.snapshot)
		}
	}
	return snapshots
}

// do queues a write that is tried once. If Wait returns an error, nothing has changed.
func (q *queue) do(write func(*tx) error) *Pending {
	pending := newPending(q.store.clock)
	pending.cancelable = true
	return q.enqueue(write, pending)
}

func (q *queue) enqueue(write func(*tx) error, pending *Pending) *Pending {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.reserve(1); err != nil {
		return Failed(err)
	}
	q.oneOffs = append(q.oneOffs, &job{write: write, pending: pending})
	signal(q.wake)
	return pending
}

// add appends snapshots to an owner's backlog. The caller holds q.mu.
func (q *queue) add(o owner, snapshots []snapshot) error {
	b := cmp.Or(q.backlogs[o], &backlog{})
	kept := slices.DeleteFunc(slices.Clone(b.snapshots), func(old numbered) bool {
		return old.key() != "" && slices.ContainsFunc(snapshots, func(s snapshot) bool { return s.key() == old.key() })
	})
	if err := q.reserve(len(kept) + len(snapshots) - len(b.snapshots)); err != nil {
		return err
	}
	for _, s := range snapshots {
		q.number++
		kept = append(kept, numbered{s, q.number})
	}
	b.snapshots = kept
	q.backlogs[o] = b
	return nil
}

// reserve makes the queue n entries longer, if it may be. The caller holds q.mu.
func (q *queue) reserve(n int) error {
	switch {
	case q.closed:
		return errClosed
	case q.size+n > q.limit:
		q.dropped++
		q.report(ErrBacklog)
		return ErrBacklog
	}
	q.size += n
	return nil
}

// commitNow starts a batch and returns the outcome of a backlog in it. The caller holds q.mu.
func (q *queue) commitNow(b *backlog) *Pending {
	if b.pending == nil {
		b.pending = newPending(q.store.clock)
	}
	signal(q.wake)
	return b.pending
}

// commitLater starts a batch within saveDelay. The caller holds q.mu.
func (q *queue) commitLater() {
	if q.timer == nil && !q.closed {
		q.timer = q.store.clock.AfterFunc(saveDelay, func() { signal(q.wake) })
	}
}

// signal wakes the goroutine that receives from wake, now or when it next looks.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// report passes on a failure, but not every retry's, which would flood the log.
func (q *queue) report(err error) { q.logged.Do(func() { q.store.failed(err) }) }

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

// take returns the next batch, and whether it is the last. Snapshots stay queued until they are on disk.
func (q *queue) take() (batch []*job, last bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.timer != nil {
		q.timer.Stop()
		q.timer = nil
	}
	for o, b := range q.backlogs {
		batch = append(batch, &job{write: writeAll(b.snapshots), pending: b.pending, owner: o, through: q.number})
		b.pending = nil
	}
	batch = append(batch, q.oneOffs...)
	q.size -= len(q.oneOffs)
	q.oneOffs = nil
	return batch, q.closed
}

func writeAll(snapshots []numbered) func(*tx) error {
	return func(tx *tx) error {
		for _, s := range snapshots {
			if err := s.write(tx); err != nil {
				return err
			}
		}
		return nil
	}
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
		return err
	}
	return nil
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

// run writes a job inside a savepoint, so that its failure leaves the rest of the
// batch alone. It returns an error only if the transaction is lost.
func (j *job) run(tx *tx) error {
	if j.pending != nil && j.pending.cancelable && j.pending.claimed.Swap(true) {
		j.err = ErrSlow
		return nil
	}
	if err := tx.exec("SAVEPOINT job"); err != nil {
		return err
	}
	j.err = j.write(tx)
	if j.err != nil && tx.exec("ROLLBACK TO job") != nil {
		return j.err
	}
	return tx.exec("RELEASE job")
}

// finish removes what a batch has saved from the queue, and tells each waiter its outcome.
func (q *queue) finish(batch []*job, batchErr error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	failure := batchErr
	for _, j := range batch {
		err := cmp.Or(batchErr, j.err)
		if err == nil || Refused(err) {
			q.remove(j.owner, j.through)
		} else if !errors.Is(err, ErrSlow) {
			failure = err
		}
	}
	if failure != nil {
		q.lastErr = failure
		q.report(failure)
		q.commitLater()
	}
	for _, j := range batch {
		j.pending.finish(cmp.Or(batchErr, j.err))
	}
}

// remove drops an owner's snapshots up to a number. The caller holds q.mu.
func (q *queue) remove(o owner, through int64) {
	b := q.backlogs[o]
	if b == nil {
		return
	}
	for len(b.snapshots) > 0 && b.snapshots[0].number <= through {
		b.snapshots = b.snapshots[1:]
		q.size--
	}
	if len(b.snapshots) == 0 && b.pending == nil {
		delete(q.backlogs, o)
	}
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
	for o, b := range q.backlogs {
		if o.room == "" {
			games += len(b.snapshots)
		} else if len(b.snapshots) > 0 {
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
