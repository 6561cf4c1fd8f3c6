// Package files reads and writes the files that the server keeps. What it writes
// appears whole and survives a power cut.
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

// WriteFile lets fill write an empty file that is private to the user, and then
// renames it to path.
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

// Rename is os.Rename, for a file whose contents are on disk already.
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
		return os.MkdirAll(path, 0o700) // reports whatever stands in the way
	}
	if err := MakeDirectory(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return flushDirectory(parent)
}

// flushDirectory syncs a directory, where that is possible.
// Windows, some network file systems and a directory that may be written but not
// read do not allow it.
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
