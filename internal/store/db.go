package store

import (
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// db is a pool of connections that prepares each statement once.
type db struct {
	pool       *sql.DB
	statements sync.Map // query → *sql.Stmt; queries are constants
}

func openDB(path, options string, connections int) (*db, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(2000)&" + options}
	pool, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return &db{pool: pool}, nil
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
	_, err := d.change(query, args...)
	return err
}

// change is exec, and reports whether any row was changed.
func (d *db) change(query string, args ...any) (bool, error) {
	statement, err := d.prepare(query)
	if err != nil {
		return false, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// list returns a query's rows. Fields gives the places of a row's columns.
func list[T any](d *db, fields func(*T) []any, query string, args ...any) ([]T, error) {
	statement, err := d.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// first returns a query's first row, and whether there is one.
func first[T any](d *db, fields func(*T) []any, query string, args ...any) (row T, found bool, err error) {
	all, err := list(d, fields, query, args...)
	if len(all) == 0 {
		return row, false, err
	}
	return all[0], true, nil
}

// single is the fields of a row with one column.
func single[T any](value *T) []any { return []any{value} }

// instant scans Unix milliseconds, of which 0 is the zero time.
type instant time.Time

func (i *instant) Scan(value any) error {
	millis, ok := value.(int64)
	if !ok {
		return errors.New("a time is not an integer")
	}
	if millis != 0 {
		*i = instant(time.UnixMilli(millis))
	}
	return nil
}
