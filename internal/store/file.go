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

	// SQLite names its side files after the database.
	logSuffix   = "-wal"
	indexSuffix = "-shm"

	// applicationID spells "GBRG" in the file's header.
	applicationID = 0x47425247
	// smallestPage is SQLite's, and so the size of the smallest database.
	smallestPage = 512
)

// The format version is the number of migrations. A released one never changes.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	paths, _ := fs.Glob(migrationFiles, "migrations/*.sql") // sorted; the pattern is valid
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// prepareFile creates or checks the database and migrates it to the latest format.
// It then makes sure that the file takes a write, and calls start.
func prepareFile(path string, start func(*db) error) error {
	if !exists(path) {
		if err := create(path); err != nil {
			return err
		}
	}
	if err := checkWritable(path); err != nil {
		return err
	}
	version, err := inspect(path)
	if err != nil {
		return err
	}
	d, err := openDB(path, writerOptions, 1, maxWait)
	if err != nil {
		return err
	}
	err = migrate(d, version)
	if err == nil {
		err = d.exec(probeQuery)
	}
	if err == nil {
		err = start(d)
	}
	if err != nil {
		err = fmt.Errorf("cannot be written: %w", err)
	}
	return errors.Join(err, d.close())
}

// checkWritable asks the system, because SQLite would silently fall back to reading.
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

// checkNotEmpty must run before SQLite opens a file, because SQLite treats an
// empty one as a new database and deletes the log beside it.
func checkNotEmpty(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.Size() < smallestPage {
		return damaged(errors.New("the file is empty or not a database"))
	}
	return err
}

// inspect returns the format version of an intact database, and writes nothing.
func inspect(path string) (version int, err error) {
	if err := checkNotEmpty(path); err != nil {
		return 0, err
	}
	options := "mode=ro"
	if !exists(path + logSuffix) {
		options = "mode=ro&immutable=1" // or SQLite would make its side files
	}
	d, err := openDB(path, options, 1, maxWait)
	if err != nil {
		return 0, err
	}
	defer d.close()
	version, err = versionOf(d)
	if err != nil {
		return 0, err
	}
	verdict, err := value[string](d, "PRAGMA quick_check(1)")
	switch {
	case err != nil:
		return 0, unreadable(err)
	case verdict != "ok":
		return 0, damaged(errors.New(strings.Join(strings.Fields(verdict), " ")))
	}
	return version, nil
}

func damaged(cause error) error {
	return fmt.Errorf("damaged (%w); restore it from a backup", cause)
}

// unreadable calls the file damaged only if SQLite does.
func unreadable(cause error) error {
	if hasCode(cause, sqlite3.SQLITE_CORRUPT) || hasCode(cause, sqlite3.SQLITE_NOTADB) {
		return damaged(cause)
	}
	return fmt.Errorf("cannot be read: %w", cause)
}

func versionOf(d *db) (int, error) {
	var id, version int
	err := d.pool.QueryRow("SELECT * FROM pragma_application_id, pragma_user_version").Scan(&id, &version)
	switch {
	case err != nil:
		return 0, unreadable(err)
	case id != applicationID || version < 1:
		return 0, damaged(errors.New("not a Glassbridge database"))
	case version > len(migrations()):
		return 0, fmt.Errorf("written by a newer Glassbridge (format %d; this one reads up to %d)", version, len(migrations()))
	}
	return version, nil
}

// migrate brings a database from a version to the latest, each step in one transaction.
func migrate(d *db, version int) error {
	for i, path := range migrations()[version:] {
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
		d, err := openDB(file.Name(), fmt.Sprintf("_pragma=application_id(%d)", applicationID), 1, maxWait)
		if err != nil {
			return err
		}
		err = migrate(d, 0)
		if err == nil {
			err = d.exec("INSERT INTO settings VALUES ('name_secret', ?)", []byte(rand.Text()))
		}
		return errors.Join(err, d.close())
	})
}
