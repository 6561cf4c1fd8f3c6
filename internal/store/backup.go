package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"glassbridge/internal/files"
)

// Backup copies the database in dir to a new file, as it was at one moment. A
// server may be running on it.
func Backup(dir, file string) error {
	path := filepath.Join(dir, FileName)
	switch {
	case !exists(path):
		return fmt.Errorf("there is no database at %s", path)
	case exists(file):
		return fmt.Errorf("%s already exists", file)
	}
	d, err := openForBackup(path)
	if err != nil {
		return fmt.Errorf("database %s: %w", path, err)
	}
	defer d.close()
	err = files.WriteFile(file, func(empty *os.File) error {
		target, err := filepath.Abs(empty.Name())
		if err != nil {
			return err
		}
		return d.exec("VACUUM INTO ?", target)
	})
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return nil
}

func openForBackup(path string) (*db, error) {
	if err := checkNotEmpty(path); err != nil {
		return nil, err
	}
	// A reader leaves an existing log alone. If there is none, only a writer
	// removes the side files that opening the database creates.
	options := "mode=rw"
	if exists(path + logSuffix) {
		options = "mode=ro"
	}
	d, err := openDB(path, options, 1, maxWait)
	if err != nil {
		return nil, err
	}
	if _, err := versionOf(d); err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

// Check returns an error unless file is an intact database that this version can open.
func Check(file string) error {
	_, err := inspect(file)
	return err
}

// Present reports whether dir has a database, or the log of one.
func Present(dir string) bool {
	path := filepath.Join(dir, FileName)
	return exists(path) || exists(path+logSuffix)
}

// Replace makes file the database of dir. The caller has the lock, and has put
// file on the same file system.
func Replace(dir, file string) error {
	path := filepath.Join(dir, FileName)
	// The old log goes first, or it would be replayed into the new database.
	for _, side := range []string{path + logSuffix, path + indexSuffix} {
		if err := os.Remove(side); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return files.Rename(file, path)
}
