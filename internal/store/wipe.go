package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"slices"
)

// SQLite's secure_delete zeroes a row where it is when it is deleted. Two other
// kinds of copy remain: those in the write-ahead log, and those that were left in
// the unused middle of a page when rows were moved to balance a tree. This file
// removes both. The page format is in section 1.6 of https://www.sqlite.org/fileformat.html.

// pagesWithNames lists the pages of the tables and indexes that hold names or credentials.
const pagesWithNames = `
	SELECT pgno, data FROM sqlite_schema s CROSS JOIN dbstat d ON d.name = s.name CROSS JOIN sqlite_dbpage ON pgno = pageno
	WHERE (s.name IN ('room_results', 'rooms', 'bans', 'mutes') OR s.tbl_name IN ('players', 'player_keys')) AND pagetype <> 'overflow'`

var errLogInUse = errors.New("another program is reading the write-ahead log")

// wipe removes every copy of the names and credentials that were deleted before it began.
func wipe(ctx context.Context, reader *db, w *writer) error {
	var number int64
	var page sql.RawBytes
	var stale []int64
	note := func() error {
		if slices.ContainsFunc(unusedMiddle(page), func(b byte) bool { return b != 0 }) {
			stale = append(stale, number)
		}
		return ctx.Err()
	}
	if err := reader.each([]any{&number, &page}, note, pagesWithNames); err != nil {
		return err
	}
	for numbers := range slices.Chunk(stale, sliceRows) {
		if err := w.submit(func(d *db) error { return zeroUnused(d, numbers) }).Outcome(); err != nil {
			return err
		}
	}
	return w.betweenBatches(emptyLog)
}

// zeroUnused reads each page again, since it may have changed.
func zeroUnused(d *db, numbers []int64) error {
	for _, number := range numbers {
		page, err := value[[]byte](d, "SELECT data FROM sqlite_dbpage WHERE pgno = ?", number)
		if err != nil {
			return err
		}
		clear(unusedMiddle(page))
		if err := d.exec("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", page, number); err != nil {
			return err
		}
	}
	return nil
}

// unusedMiddle returns the part of a tree's page between its cell pointers and
// its cells, or nothing for another kind of page. Those begin with a page number,
// whose first byte is 0 or 1 in a database under 128 GiB.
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

// emptyLog copies the write-ahead log into the database and cuts it to nothing.
func emptyLog(d *db) error {
	var busy bool
	var frames, copied int
	if err := d.pool.QueryRow("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &copied); err != nil {
		return err
	}
	if busy {
		return errLogInUse
	}
	return nil
}
