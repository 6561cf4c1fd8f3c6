package store

import (
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	sqlite3 "modernc.org/sqlite/lib"

	"glassbridge/internal/files"
)

const (
	// FileName is the database's name in the data directory.
	FileName = "glassbridge.db"
	// LockName is the name of the file whose lock keeps a second server out.
	LockName = "glassbridge.lock"

	// The suffixes of the write-ahead log and its index.
	logSuffix   = "-wal"
	indexSuffix = "-shm"

	// applicationID spells "GBRG" in the file's header.
	applicationID = 0x47425247
	// smallestPage is SQLite's minimum page size. No database is smaller.
	smallestPage = 512
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations lists the scripts in order. A database's format version is the number
// that have run on it. A released script never changes.
var migrations, _ = fs.Glob(migrationFiles, "migrations/*.sql") // the pattern is valid

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// openWriter creates or checks the database, migrates it to the latest format,
// and returns the one connection that writes.
func openWriter(path string) (*db, error) {
	if !exists(path) {
		if err := create(path); err != nil {
			return nil, err
		}
	}
	if err := checkWritable(path); err != nil {
		return nil, err
	}
	if err := Check(path); err != nil {
		return nil, err
	}
	d, err := openDB(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	err = migrate(d)
	if err == nil {
		// Test a write, and then shorten the wait for a lock: the queue retries by itself.
		_, err = d.pool.Exec(fmt.Sprintf("%s; PRAGMA busy_timeout = %d", probeQuery, lockStep.Milliseconds()))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot be written: %w", err), d.close())
	}
	return d, nil
}

// checkWritable opens the files itself, because SQLite would silently fall back to read-only mode.
func checkWritable(path string) error {
	for _, name := range []string{path, path + logSuffix, path + indexSuffix} {
		if !exists(name) {
			continue
		}
		file, err := os.OpenFile(name, os.O_RDWR, 0)
		if err != nil {
			return fmt.Errorf("cannot be opened for writing: %w", err)
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	return nil
}

// openForReading opens a database in a format that this version knows, and
// leaves no new files behind. If there is no write-ahead log, it opens the file
// with optionsWithoutLog, since a read-only connection would create one and not remove it.
func openForReading(path, optionsWithoutLog string) (*db, error) {
	// SQLite would treat an empty file as a new database, and delete its log.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case info.Size() < smallestPage:
		return nil, damaged(errors.New("the file is empty or not a database"))
	}
	options := "mode=ro"
	if !exists(path + logSuffix) {
		options = optionsWithoutLog
	}
	d, err := openDB(path, options, 1)
	if err != nil {
		return nil, err
	}
	if err := checkFormat(d); err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

// Check returns an error unless path is an intact database that this version can open. It writes nothing.
func Check(path string) error {
	d, err := openForReading(path, "mode=ro&immutable=1")
	if err != nil {
		return err
	}
	defer d.close()
	switch verdict, err := value[string](d, "PRAGMA quick_check(1)"); {
	case err != nil:
		return unreadable(err)
	case verdict != "ok":
		return damaged(errors.New(strings.Join(strings.Fields(verdict), " ")))
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("damaged (%w); restore it from a backup", cause)
}

// unreadable describes a read error. It says "damaged" only if SQLite reports corruption.
func unreadable(cause error) error {
	if hasCode(cause, sqlite3.SQLITE_CORRUPT) || hasCode(cause, sqlite3.SQLITE_NOTADB) {
		return damaged(cause)
	}
	return fmt.Errorf("cannot be read: %w", cause)
}

func checkFormat(d *db) error {
	var id, version int
	err := d.pool.QueryRow("SELECT * FROM pragma_application_id, pragma_user_version").Scan(&id, &version)
	switch {
	case err != nil:
		return unreadable(err)
	case id != applicationID || version < 1:
		return damaged(errors.New("not a Glassbridge database"))
	case version > len(migrations):
		return fmt.Errorf("written by a newer Glassbridge (format %d; this one reads up to %d)", version, len(migrations))
	}
	return nil
}

// migrate brings a database to the latest format, with one transaction for each step.
func migrate(d *db) error {
	version, err := value[int](d, "PRAGMA user_version")
	if err != nil {
		return err
	}
	for i, path := range migrations[version:] {
		script, err := migrationFiles.ReadFile(path)
		if err == nil {
			_, err = d.pool.Exec(fmt.Sprintf("BEGIN IMMEDIATE; %s; PRAGMA user_version = %d; COMMIT", script, version+i+1))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// create makes a new database. It appears atomically, so an empty file is always a damaged one.
func create(path string) error {
	if exists(path + logSuffix) {
		return errors.New("is missing, but its -wal file is there; restore the database, or delete that file to start afresh")
	}
	return files.WriteFile(path, func(file *os.File) error {
		d, err := openDB(file.Name(), fmt.Sprintf("_pragma=application_id(%d)", applicationID), 1)
		if err != nil {
			return err
		}
		err = migrate(d)
		if err == nil {
			err = d.exec("INSERT INTO settings VALUES ('name_secret', ?)", []byte(rand.Text()))
		}
		return errors.Join(err, d.close())
	})
}
