package store

import (
	"cmp"
	"errors"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// batchTime bounds how much else a result's commit has to wait for.
	batchTime = 20 * time.Millisecond
	// lockWait is how long another program's lock is waited for, which is as long as a player waits.
	lockWait = 2 * time.Second
	// lockStep is one part of that wait, between which a hurried stop is noticed.
	// It is also the longest that emptying the log holds the writer for a reader.
	lockStep = 50 * time.Millisecond
)

var errHurried = errors.New("the server was stopped in a hurry")

// loop writes until the stop, and then tries everything that is staged once more.
func (w *writer) loop() {
	defer close(w.done)
	for stopping := false; !stopping; {
		<-w.wake
		w.mu.Lock()
		stopping = w.stopping()
		if stopping {
			w.queueStaged()
		}
		w.mu.Unlock()
		for w.writeBatch() {
		}
	}
}

// writeBatch makes one transaction, and reports whether there was anything to write.
func (w *writer) writeBatch() bool {
	w.mu.Lock()
	due := len(w.urgent)
	idle := due == 0 && len(w.background) == 0
	w.mu.Unlock()
	if idle {
		return false
	}

	w.connection.Lock()
	err := w.begin()
	if err == nil {
		err = w.fillAndCommit()
	} else {
		w.takeDue(due)
	}
	w.connection.Unlock()

	if err != nil {
		w.report(err)
	}
	w.settle(err)
	return true
}

// betweenBatches lends the connection to work that cannot be done in a transaction.
func (w *writer) betweenBatches(work func(*db) error) error {
	w.connection.Lock()
	defer w.connection.Unlock()
	return work(w.db)
}

// begin starts a transaction, and waits for as long as a lock is worth waiting for.
func (w *writer) begin() error {
	started := time.Now()
	err := errHurried
	for !w.hurried.Load() {
		err = w.db.exec("BEGIN IMMEDIATE")
		if !hasCode(err, sqlite3.SQLITE_BUSY) || time.Now().After(w.lockDeadline(started)) {
			break
		}
	}
	return err
}

func (w *writer) lockDeadline(started time.Time) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopping() {
		return w.stoppedAt.Add(closingLockWait)
	}
	return started.Add(lockWait)
}

func (w *writer) fillAndCommit() error {
	var err error
	for started := time.Now(); err == nil && time.Since(started) < batchTime && w.take(); {
		err = w.apply(&w.batch[len(w.batch)-1])
	}
	if err == nil {
		err = w.db.exec("COMMIT")
	}
	if err != nil {
		_ = w.db.exec("ROLLBACK") // SQLite may have done so already
	}
	return err
}

// take adds the next turn to the batch. The two queues alternate, so that a
// stream of results cannot starve the saves.
func (w *writer) take() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case len(w.background) > 0 && (w.backgroundNext || len(w.urgent) == 0):
		w.batch = append(w.batch, turn{entry: pop(&w.background)})
		w.backgroundNext = false
	case len(w.urgent) > 0:
		w.takeUrgent()
		w.backgroundNext = true
	default:
		return false
	}
	return true
}

// takeDue adds to the batch the turns that have waited in vain for it to begin.
func (w *writer) takeDue(due int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for range due {
		w.takeUrgent()
	}
}

func (w *writer) takeUrgent() {
	next := pop(&w.urgent)
	if next.entry == nil {
		w.queuedOnce--
	} else {
		next.entry.outcome = nil
	}
	w.batch = append(w.batch, next)
}

func pop[T any](queue *[]T) T {
	head := (*queue)[0]
	clear((*queue)[:1])
	*queue = (*queue)[1:]
	return head
}

// apply makes a turn's write. It returns only an error that spoils the whole batch.
func (w *writer) apply(next *turn) error {
	if next.entry == nil {
		if !next.outcome.begin() {
			next.err = ErrSlow
			return nil
		}
		return w.isolate(next, next.write)
	}

	w.mu.Lock()
	state := next.entry.state
	next.version = next.entry.version
	next.err = next.entry.refusal
	settled := next.entry.settled == next.version
	w.mu.Unlock()
	switch {
	case settled:
		return nil
	case state.write != nil:
		next.written = state.written
		return w.isolate(next, state.write)
	}
	return w.isolate(next, func(d *db) error { return w.saveGame(d, &state) })
}

// isolate undoes a write that fails, and lets the rest of the batch go on if it can.
func (w *writer) isolate(next *turn, write func(*db) error) error {
	if err := w.db.exec("SAVEPOINT write"); err != nil {
		return err
	}
	next.err = write(w.db)
	if next.err != nil {
		if err := w.db.exec("ROLLBACK TO write"); err != nil {
			return next.err // which ended the transaction
		}
		if !Refused(next.err) {
			w.report(next.err)
		}
	}
	return w.db.exec("RELEASE write")
}

func (w *writer) report(err error) {
	if w.lastErr == nil || !errors.Is(err, errHurried) {
		w.lastErr = err
	}
	w.failed(err)
}

// settle tells each turn of the batch how it went. Err is the whole batch's.
func (w *writer) settle(err error) {
	w.mu.Lock()
	if err != nil {
		w.background = nil // the timer brings them back
	}
	for i := range w.batch {
		done := &w.batch[i]
		if err == nil && done.entry != nil && (done.err == nil || Refused(done.err)) {
			w.unstage(done)
		}
	}
	w.mu.Unlock()

	for _, done := range w.batch {
		outcome := cmp.Or(err, done.err)
		if outcome == nil && done.written != nil {
			done.written()
		}
		if done.outcome != nil {
			done.outcome.settle(outcome)
		}
	}
	clear(w.batch)
	w.batch = w.batch[:0]
}
