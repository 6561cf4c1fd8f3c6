package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"

	"glassbridge/internal/model"
)

// SQLite's secure_delete zeroes a row when it is deleted, but two kinds of copy
// remain: those in the write-ahead log, and those left in the unused middle of a
// page when a B-tree was rebalanced. A wipe removes both. The page format is in
// section 1.6 of https://www.sqlite.org/fileformat.html.

// pagesWithNames lists the pages of the tables and indexes that hold names or credentials.
const pagesWithNames = `
	SELECT pgno, data FROM sqlite_schema s CROSS JOIN dbstat d ON d.name = s.name CROSS JOIN sqlite_dbpage ON pgno = pageno
	WHERE (s.name IN ('participants', 'rooms', 'bans', 'mutes') OR s.tbl_name IN ('players', 'player_keys')) AND pagetype <> 'overflow'`

var errLogInUse = errors.New("another program is reading the write-ahead log")

// maxErasures limits the waiting calls of Erase. Further calls fail, but the wipe still happens.
const maxErasures = 1000

// Erase wipes the names and credentials that earlier writes deleted, so that no
// file has a copy of them. The wipe continues if Wait times out.
func (s *Store) Erase() *Pending {
	request := newPending(s.clock)
	select {
	case s.erasures <- request:
		signal(s.wakeEraser)
		return request
	default:
		return Failed(ErrSlow)
	}
}

// scheduleWipe makes sure that a wipe follows this transaction, even after a crash.
func (tx *tx) scheduleWipe() error {
	signal(tx.store.wakeEraser)
	return tx.exec("INSERT OR REPLACE INTO settings VALUES ('wipe', randomblob(8))")
}

// erase runs a wipe if one is scheduled or requested.
func (s *Store) erase(ctx context.Context) error {
	requests := len(s.erasures)
	if err := s.wipeIfDue(ctx, requests > 0); err != nil {
		return err
	}
	for range requests {
		(<-s.erasures).finish(nil)
	}
	return nil
}

func (s *Store) wipeIfDue(ctx context.Context, requested bool) error {
	var scheduled []byte
	var forgotten []model.PlayerID
	// Reading through the queue sees every write that was queued before.
	err := s.queue.do(func(tx *tx) (err error) {
		scheduled, err = value[[]byte](tx.db, "SELECT value FROM settings WHERE name = 'wipe'")
		if err == nil {
			forgotten, err = list(tx.db, single[model.PlayerID], "SELECT id FROM forgotten")
		}
		return err
	}).Wait(ctx)
	if err != nil || scheduled == nil && !requested {
		return err
	}
	for _, id := range forgotten {
		if err := s.queue.doInChunks(ctx, nameDeletions, id); err != nil {
			return err
		}
	}
	if err := s.wipePages(ctx); err != nil {
		return err
	}
	if err := s.truncateLog(); err != nil {
		return err
	}
	// A wipe that was scheduled meanwhile has a different value, so its row is kept.
	return s.queue.do(func(tx *tx) error {
		return tx.exec("DELETE FROM settings WHERE name = 'wipe' AND value = ?", scheduled)
	}).Wait(ctx)
}

func (s *Store) wipePages(ctx context.Context) error {
	var number int64
	var page sql.RawBytes
	var stale []int64
	check := func() error {
		if slices.ContainsFunc(unusedMiddle(page), func(b byte) bool { return b != 0 }) {
			stale = append(stale, number)
		}
		return ctx.Err()
	}
	if err := s.reader.each([]any{&number, &page}, check, pagesWithNames); err != nil {
		return err
	}
	for numbers := range slices.Chunk(stale, chunkRows) {
		if err := s.queue.do(func(tx *tx) error { return tx.zeroUnused(numbers) }).Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}

// zeroUnused reads each page again, since it may have changed.
func (tx *tx) zeroUnused(numbers []int64) error {
	for _, number := range numbers {
		page, err := value[[]byte](tx.db, "SELECT data FROM sqlite_dbpage WHERE pgno = ?", number)
		if err != nil {
			return err
		}
		clear(unusedMiddle(page))
		if err := tx.exec("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number); err != nil {
			return err
		}
	}
	return nil
}

// unusedMiddle returns the part of a B-tree page between its cell pointers and
// its cells, or nil for any other page. Other pages begin with a page number, whose
// first byte is 0 or 1 in a database under 128 GiB, so they never look like B-tree pages.
func unusedMiddle(page []byte) []byte {
	const indexInterior, tableInterior, indexLeaf, tableLeaf = 2, 5, 10, 13
	if len(page) < smallestPage {
		return nil
	}
	var headerSize int
	switch page[0] {
	case indexInterior, tableInterior:
		headerSize = 12
	case indexLeaf, tableLeaf:
		headerSize = 8
	default:
		return nil
	}
	cells := int(binary.BigEndian.Uint16(page[3:]))
	start := headerSize + 2*cells
	end := int(binary.BigEndian.Uint16(page[5:]))
	if start > end || end > len(page) {
		return nil
	}
	return page[start:end]
}

// truncateLog copies the write-ahead log into the database and empties it. That
// cannot be done in a transaction, so it borrows the connection between batches.
func (s *Store) truncateLog() error {
	s.queue.dbMu.Lock()
	defer s.queue.dbMu.Unlock()
	var busy bool
	if err := s.queue.db.pool.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)); err != nil {
		return err
	}
	if busy {
		return errLogInUse
	}
	return nil
}
