package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"glassbridge/internal/files"
)

// Backup writes a consistent copy of dir's database to file, which must be
// missing or empty. A server may be running.
func Backup(dir, file string) error {
	path := filepath.Join(dir, FileName)
	if !exists(path) {
		return fmt.Errorf("there is no database at %s", path)
	}
	d, err := openForReading(path, "mode=rw")
	if err != nil {
		return fmt.Errorf("database %s: %w", path, err)
	}
	defer d.close()
	file, err = filepath.Abs(file) // so that SQLite cannot take it for a URI
	if err != nil {
		return err
	}
	return d.exec("VACUUM INTO ?", file)
}

// Present reports whether dir has a database, or its write-ahead log.
func Present(dir string) bool {
	path := filepath.Join(dir, FileName)
	return exists(path) || exists(path+logSuffix)
}

// Replace makes file the database of dir. The caller holds the lock, and file
// is on the same file system.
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
