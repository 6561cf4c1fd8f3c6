// Package store keeps players, games, leaderboards, rooms and bans in SQLite.
//
// Reads run in the caller's goroutine. Writes are queued and committed in
// batches, and return a Pending. A game or a room is saved as a snapshot, which
// is retried until it is on disk. Any other write is tried once, and if its
// Wait returns an error, nothing has changed.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/time/rate"

	"glassbridge/internal/clock"
	"glassbridge/internal/files"
)

const (
	// readers is enough for queries that each take about a millisecond.
	readers = 4
	// lockStep is the writer's busy timeout. It is short, because other writes
	// are blocked for this long when a reader delays truncating the log.
	lockStep = 50 * time.Millisecond
	// heartbeat is how often the lock file's modification time is set.
	heartbeat = 500 * time.Millisecond

	writerOptions = "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)" +
		"&_pragma=secure_delete(1)&_pragma=journal_size_limit(16777216)"

	probeQuery = "INSERT OR REPLACE INTO settings VALUES ('probe', randomblob(8))"
)

// Store is an open data directory.
type Store struct {
	clock        clock.Clock
	failed       func(error)
	lock         *flock.Flock
	lastAlive    time.Time
	secret       nameSecret
	reader       *db
	historyPages *rate.Limiter
	queue        *queue

	wakeSweeper    chan struct{}
	wakeEraser     chan struct{}
	erasures       chan *Pending // calls of Erase that wait for a wipe
	stopBackground context.CancelFunc
	background     sync.WaitGroup
}

// Open opens the database in dir, or creates it. It fails, and changes nothing,
// if the database is damaged, too new, in use or not writable. Writes that fail
// later are reported to failed, which must not call the store.
func Open(dir string, c clock.Clock, failed func(error)) (*Store, error) {
	s := &Store{
		clock: c, failed: failed, historyPages: rate.NewLimiter(pagesPerSecond, 1),
		wakeSweeper: make(chan struct{}, 1), wakeEraser: make(chan struct{}, 1),
		erasures: make(chan *Pending, maxErasures),
	}
	if info, err := os.Stat(filepath.Join(dir, LockName)); err == nil {
		s.lastAlive = info.ModTime()
	}
	var err error
	if s.lock, err = Lock(dir); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	writer, err := s.connect(path)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), s.lock.Unlock())
	}
	s.markAlive()
	s.queue = startQueue(s, writer)

	ctx, stop := context.WithCancel(context.Background())
	s.stopBackground = stop
	s.background.Go(func() { s.repeat(ctx, s.wakeSweeper, s.sweep) })
	s.background.Go(func() { s.repeat(ctx, s.wakeEraser, s.erase) })
	s.background.Go(func() {
		for sleep(ctx, heartbeat) {
			s.markAlive()
		}
	})
	return s, nil
}

// Lock creates a data directory if necessary, and keeps servers out of it until
// it is unlocked. It fails if one is running.
func Lock(dir string) (*flock.Flock, error) {
	if err := files.MakeDirectory(dir); err != nil {
		return nil, fmt.Errorf("data directory: %w", err)
	}
	lock := flock.New(filepath.Join(dir, LockName))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("data directory: %w", err)
	case !locked:
		return nil, fmt.Errorf("data directory %s is in use by another server", dir)
	}
	return lock, nil
}

// connect opens s.reader and returns the writer. It uses both, so that their files
// are open before clients can use up the file descriptors.
func (s *Store) connect(path string) (*db, error) {
	writer, err := openWriter(path)
	if err != nil {
		return nil, err
	}
	if s.reader, err = openDB(path, "_pragma=query_only(1)", readers); err != nil {
		return nil, errors.Join(err, writer.close())
	}
	s.secret, err = value[nameSecret](s.reader, "SELECT value FROM settings WHERE name = 'name_secret'")
	if err == nil {
		err = pauseDailies(writer, s.lastAlive, s.clock.Now())
	}
	if err != nil {
		return nil, errors.Join(err, s.reader.close(), writer.close())
	}
	return writer, nil
}

// markAlive records that the server is running. A file's time needs no commit,
// so an idle server does not keep syncing the disk.
func (s *Store) markAlive() {
	_ = os.Chtimes(s.lock.Path(), time.Time{}, s.clock.Now()) // if this fails, a daily's clock is paused from its last move
}

// LastAlive returns when the previous server on this directory stopped or
// crashed. It may be zero or too early, so compare it with the time of the last save.
func (s *Store) LastAlive() time.Time { return s.lastAlive }

// Close commits all that is queued and closes the database. Its error counts
// what was lost since Open.
func (s *Store) Close() error { return s.CloseContext(context.Background()) }

// CloseContext is like Close, but stops waiting for another program's lock when ctx ends.
func (s *Store) CloseContext(ctx context.Context) error {
	s.stopBackground()
	losses := s.queue.close(ctx)
	s.background.Wait()
	s.markAlive()
	return errors.Join(losses, s.reader.close(), s.queue.db.close(), s.lock.Unlock())
}

// Probe makes a test write, for health checks.
func (s *Store) Probe() *Pending {
	return s.queue.enqueue(func(tx *tx) error { return tx.exec(probeQuery) }, newPending(s.clock))
}

// Settle returns a Pending that finishes once all earlier writes have been tried.
func (s *Store) Settle() *Pending {
	return s.queue.enqueue(func(*tx) error { return nil }, newPending(s.clock))
}

// since returns the time, in Unix milliseconds, before which a row with this lifetime has expired.
func (s *Store) since(life time.Duration) int64 { return s.clock.Now().Add(-life).UnixMilli() }
