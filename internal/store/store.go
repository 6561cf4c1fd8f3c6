// Package store keeps players, games, boards, rooms and bans in SQLite. Reads
// run in the caller's goroutine. Writes never do: they are queued for one
// writer, and a Pending tells how one went.
//
// A game or a room is staged: its latest state is tried until it is on disk.
// Any other write is tried once, and if waiting for it fails, nothing has changed.
package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"glassbridge/internal/clock"
	"glassbridge/internal/files"
)

const (
	// readers is enough for queries that each take about a millisecond.
	readers = 4

	writerOptions = "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)" +
		"&_pragma=secure_delete(1)&_pragma=temp_store(MEMORY)&_pragma=journal_size_limit(16777216)"

	probeQuery = "INSERT OR REPLACE INTO settings VALUES ('probe', randomblob(8))"
)

// Store is an open data directory.
type Store struct {
	clock    clock.Clock
	lock     *flock.Flock
	reader   *db
	writer   *writer
	cleaner  *cleaner
	listings *pacer
	secret   nameSecret
}

// Open opens the database in dir, or makes it. If the database is damaged, is
// from a newer version, is in use or cannot be written, Open fails and changes
// nothing. Failed is told of each loss and each write that fails later; it must
// not call the store.
func Open(dir string, c clock.Clock, failed func(error)) (*Store, error) {
	lock, err := lockDirectory(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{clock: c, lock: lock, listings: newPacer()}
	path := filepath.Join(dir, FileName)
	d, err := s.connect(path, failed)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), lock.Unlock())
	}
	s.writer = startWriter(d, c, s.writeGame, failed)
	s.cleaner = startCleaner(s.reader, s.writer, c)
	return s, nil
}

// lockDirectory makes the data directory if need be, and keeps other servers out of it.
func lockDirectory(dir string) (*flock.Flock, error) {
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

// connect sets the reader and returns the one connection that writes.
func (s *Store) connect(path string, failed func(error)) (*db, error) {
	if err := prepareFile(path, failed); err != nil {
		return nil, err
	}
	d, err := openDB(path, writerOptions, 1, lockStep)
	if err != nil {
		return nil, err
	}
	s.reader, err = openDB(path, "_pragma=query_only(1)", readers, lockWait)
	if err != nil {
		return nil, errors.Join(err, d.close())
	}
	// This opens a connection of each kind, while there are surely file descriptors to spare.
	_, err = versionOf(d)
	if err == nil {
		s.secret, err = value[nameSecret](s.reader, "SELECT value FROM settings WHERE name = 'name_secret'")
	}
	if err != nil {
		return nil, errors.Join(err, s.reader.close(), d.close())
	}
	return d, nil
}

// Close writes all that is waiting and closes the database. Its error counts
// what was lost since Open.
func (s *Store) Close() error { return s.CloseContext(context.Background()) }

// CloseContext is Close, and gives up what is not saved within 300 ms of ctx's end.
func (s *Store) CloseContext(ctx context.Context) error {
	s.cleaner.cancel()
	losses := s.writer.stop(ctx)
	<-s.cleaner.done
	return errors.Join(losses, s.reader.close(), s.writer.db.close(), s.lock.Unlock())
}

// Probe makes a write, so that its outcome tells whether the store works now.
func (s *Store) Probe() *Pending {
	probe := func(d *db) error { return d.exec(probeQuery) }
	return s.writer.enqueue(turn{write: probe, outcome: newPending(s.clock)})
}

// Settle returns a write that is done when the writes queued before it are.
func (s *Store) Settle() *Pending { return s.writer.submit(func(*db) error { return nil }) }

// since returns the oldest time that a thing with this life can have.
func (s *Store) since(life time.Duration) int64 { return s.clock.Now().Add(-life).UnixMilli() }
