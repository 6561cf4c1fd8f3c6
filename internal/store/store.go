// Package store keeps players, games, boards, room results and bans in SQLite.
// Reads run in the caller's goroutine. Writes never do: they are queued, and a
// commit.Pending tells how one went.
package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"glassbridge/internal/clock"
	"glassbridge/internal/commit"
)

const (
	// readers is enough for queries that each take about a millisecond.
	readers = 4

	maxSaves      = 10
	saveLife      = 30 * 24 * time.Hour
	resultLife    = 90 * 24 * time.Hour
	purgeInterval = 6 * time.Hour
)

// Store is an open data directory.
type Store struct {
	clock      clock.Clock
	lock       *flock.Flock
	reader     *db
	writer     *writer
	purger     clock.Timer
	nameSecret []byte
}

// Open opens the database in dir, or makes it. If the database is damaged, is
// from a newer version or is in use, Open fails and changes nothing. Failed is
// told of each commit that fails later.
func Open(dir string, c clock.Clock, failed func(error)) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("data directory: %w", err)
	}
	s := &Store{clock: c, lock: flock.New(filepath.Join(dir, "glassbridge.lock"))}
	switch locked, err := s.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("data directory: %w", err)
	case !locked:
		return nil, fmt.Errorf("data directory %s is in use by another server", dir)
	}
	path := filepath.Join(dir, fileName)
	d, err := s.connect(path)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", path, err), s.lock.Unlock())
	}
	s.writer = startWriter(d, c, s.writeStaged, failed)
	s.purger = c.AfterFunc(purgeInterval, s.purge)
	s.purge()
	return s, nil
}

// connect sets the reader and returns the one connection that writes.
func (s *Store) connect(path string) (*db, error) {
	if !exists(path) {
		if err := create(path); err != nil {
			return nil, err
		}
	}
	version, err := inspect(path)
	if err != nil {
		return nil, err
	}
	d, err := openDB(path, "_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)"+
		"&_pragma=secure_delete(1)&_pragma=temp_store(MEMORY)&_pragma=journal_size_limit(16777216)", 1)
	if err != nil {
		return nil, err
	}
	err = migrate(d, version)
	if err == nil {
		s.nameSecret, _, err = first(d, single[[]byte], "SELECT value FROM settings WHERE name = 'name_secret'")
	}
	if err == nil {
		s.reader, err = openDB(path, "_pragma=query_only(1)", readers)
	}
	if err == nil {
		// The first is opened now, while there are surely file descriptors to spare.
		_, err = versionOf(s.reader)
	}
	if err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

// Close writes all that is waiting and closes the database.
func (s *Store) Close() error {
	err := s.writer.stop()
	s.purger.Stop()
	return errors.Join(err, s.reader.close(), s.writer.db.close(), s.lock.Unlock())
}

// Probe makes a write, so that its outcome tells whether the store works now.
func (s *Store) Probe() *commit.Pending {
	return s.writer.submit(func(d *db) error {
		return d.exec("INSERT OR REPLACE INTO settings VALUES ('probe', randomblob(8))")
	})
}

// purge deletes what has expired. Queries leave it out in the meantime.
func (s *Store) purge() {
	now := s.clock.Now()
	s.purger.Reset(purgeInterval)
	s.writer.submit(func(d *db) error {
		return errors.Join(
			d.exec("DELETE FROM saves WHERE updated_at < ?", now.Add(-saveLife).UnixMilli()),
			d.exec("DELETE FROM room_results WHERE finished_at < ?", now.Add(-resultLife).UnixMilli()),
			d.exec("DELETE FROM bans WHERE expires_at BETWEEN 1 AND ?", now.UnixMilli()))
	})
}

// since returns the oldest time that a thing with this life can have.
func (s *Store) since(life time.Duration) int64 { return s.clock.Now().Add(-life).UnixMilli() }

// Settle returns a write that is done when the writes queued before it are.
func (s *Store) Settle() *commit.Pending { return s.writer.submit(func(*db) error { return nil }) }
