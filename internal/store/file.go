package store

import (
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	fileName = "glassbridge.db"
	// applicationID spells "GBRG" in the file's header.
	applicationID = 0x47425247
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

// inspect returns the format version of a sound database, and writes nothing.
func inspect(path string) (version int, err error) {
	options := "mode=ro"
	if !exists(path + "-wal") {
		options = "mode=ro&immutable=1" // or SQLite would make its side files
	}
	d, err := openDB(path, options, 1)
	if err != nil {
		return 0, err
	}
	defer d.close()
	version, err = versionOf(d)
	if err != nil {
		return 0, err
	}
	verdict, _, err := first(d, single[string], "PRAGMA quick_check(1)")
	if err == nil && verdict != "ok" {
		err = errors.New(strings.Join(strings.Fields(verdict), " "))
	}
	if err != nil {
		return 0, damaged(err)
	}
	return version, nil
}

func damaged(cause error) error {
	return fmt.Errorf("damaged or unreadable (%w); restore it from a backup", cause)
}

func versionOf(d *db) (int, error) {
	header, _, err := first(d, func(h *[2]int) []any { return []any{&h[0], &h[1]} },
		"SELECT * FROM pragma_application_id, pragma_user_version")
	id, version := header[0], header[1]
	switch {
	case err != nil:
		return 0, damaged(err)
	case version > len(migrations()):
		return 0, fmt.Errorf("written by a newer Glassbridge (format %d; this one reads up to %d)", version, len(migrations()))
	case id != applicationID || version < 1:
		return 0, damaged(errors.New("not a Glassbridge database"))
	}
	return version, nil
}

// migrate brings a database from a version to the latest, each step whole or not at all.
func migrate(d *db, version int) error {
	for i, path := range migrations()[version:] {
		script, err := migrationFiles.ReadFile(path)
		if err == nil {
			_, err = d.pool.Exec(fmt.Sprintf("BEGIN; %s; PRAGMA user_version = %d; COMMIT", script, version+i+1))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// create makes a new database. Since it appears whole, an empty file is a damaged one.
func create(path string) error {
	if exists(path + "-wal") {
		return errors.New("is missing, but its -wal file is there; restore the database, or delete that file to start afresh")
	}
	return writeWhole(path, func(temporary string) error {
		d, err := openDB(temporary, fmt.Sprintf("_pragma=application_id(%d)", applicationID), 1)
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

// writeWhole lets fill write a private, empty file, and then gives it its name.
func writeWhole(path string, fill func(temporary string) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".new-db-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file.Name()), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Backup copies the database in dir to a new file, as it was at one moment. A
// server may be running on it.
func Backup(dir, file string) error {
	path := filepath.Join(dir, fileName)
	switch {
	case !exists(path):
		return fmt.Errorf("there is no database at %s", path)
	case exists(file):
		return fmt.Errorf("%s already exists", file)
	}
	// Not read-only, so that the side files go again if no server is running.
	d, err := openDB(path, "mode=rw", 1)
	if err != nil {
		return err
	}
	defer d.close()
	if _, err := versionOf(d); err != nil {
		return fmt.Errorf("database %s: %w", path, err)
	}
	err = writeWhole(file, func(temporary string) error {
		temporary, err := filepath.Abs(temporary)
		if err != nil {
			return err
		}
		return d.exec("VACUUM INTO ?", temporary)
	})
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return nil
}
