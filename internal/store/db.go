package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
)

// db is a pool of connections that prepares each statement once.
type db struct {
	pool       *sql.DB
	statements sync.Map // query → *sql.Stmt; queries are constants
}

// tx is the transaction of a batch.
type tx struct {
	*db
	store *Store
	now   time.Time
}

// openDB opens connections whose statements wait up to maxWait for a lock. They
// sort in memory, since a container may have no temporary directory. Only macOS
// needs fullfsync, without which a commit can stay in the drive's cache.
func openDB(path, options string, connections int) (*db, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("_pragma=busy_timeout(%d)&_pragma=temp_store(MEMORY)&_pragma=fullfsync(1)&%s", maxWait.Milliseconds(), options),
	}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &db{pool: pool}, nil
}

// hasCode reports whether err is a SQLite error with this primary result code.
func hasCode(err error, code int) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code()&0xff == code
}

func (d *db) close() error { return d.pool.Close() }

func (d *db) prepare(query string) (*sql.Stmt, error) {
	if known, ok := d.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := d.pool.Prepare(query)
	if err == nil {
		d.statements.Store(query, statement)
	}
	return statement, err
}

func (d *db) exec(query string, args ...any) error {
	_, err := d.affect(query, args...)
	return err
}

// execAll runs each query with the same arguments, and stops at the first error.
func (d *db) execAll(queries []string, args ...any) error {
	for _, query := range queries {
		if err := d.exec(query, args...); err != nil {
			return err
		}
	}
	return nil
}

// change is like exec, and reports whether any row was changed.
func (d *db) change(query string, args ...any) (bool, error) {
	rows, err := d.affect(query, args...)
	return rows > 0, err
}

// affect is like exec, and counts the rows that were changed.
func (d *db) affect(query string, args ...any) (int64, error) {
	statement, err := d.prepare(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// each scans a query's rows into fields, and calls visit after each row.
func (d *db) each(fields []any, visit func() error, query string, args ...any) error {
	statement, err := d.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// list returns a query's rows. The fields function gives the scan destinations of a row.
func list[T any](d *db, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	var row, blank T
	collect := func() error {
		all = append(all, row)
		row = blank
		return nil
	}
	if err := d.each(fields(&row), collect, query, args...); err != nil {
		return nil, err
	}
	return all, nil
}

// first returns a query's first row, and whether there is one.
func first[T any](d *db, fields func(*T) []any, query string, args ...any) (row T, found bool, err error) {
	all, err := list(d, fields, query, args...)
	if len(all) == 0 {
		return row, false, err
	}
	return all[0], true, nil
}

// value returns the one column of a query's first row, or else the zero value.
func value[T any](d *db, query string, args ...any) (T, error) {
	result, _, err := first(d, single[T], query, args...)
	return result, err
}

// single is the fields function for a row with one column.
func single[T any](column *T) []any { return []any{column} }

// instant scans Unix milliseconds, and 0 as the zero time.
type instant time.Time

func (i *instant) Scan(column any) error {
	millis, ok := column.(int64)
	if !ok {
		return errors.New("a timestamp column is not an integer")
	}
	*i = instant{}
	if millis != 0 {
		*i = instant(time.UnixMilli(millis))
	}
	return nil
}

// words scans text as a list of space-separated words.
type words []string

func (w *words) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return errors.New("a list column is not text")
	}
	*w = slices.Collect(strings.FieldsSeq(text))
	return nil
}
