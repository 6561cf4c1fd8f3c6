// Package files reads and writes the files that the server keeps. Writes are atomic
// and survive a power cut.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// flush is a variable so that a test can see what is flushed, and when.
var flush = (*os.File).Sync

// WriteFile calls fill with a temporary file of mode 0600, syncs it, and renames it to path.
func WriteFile(path string, fill func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	err = fill(file)
	if err == nil {
		err = flush(file)
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return Rename(file.Name(), path)
}

// Rename renames a file that is already synced, and syncs its new directory.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return flushDirectory(filepath.Dir(to))
}

// MakeDirectory makes a directory and its missing parents, private to the user.
func MakeDirectory(path string) error {
	path = filepath.Clean(path)
	parent := filepath.Dir(path)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return os.MkdirAll(path, 0o700) // fails if path is not a directory
	}
	if err := MakeDirectory(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return flushDirectory(parent)
}

// flushDirectory syncs a directory. It does nothing where that is impossible: on
// Windows, on some network file systems, and without read permission.
func flushDirectory(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	directory, err := os.Open(path)
	if err == nil {
		err = errors.Join(flush(directory), directory.Close())
	}
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}
