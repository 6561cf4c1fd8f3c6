package backup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"glassbridge/internal/files"
	"glassbridge/internal/store"
)

// Restore puts a plain or a full backup into dir, and reports whether it had the
// host keys. It changes nothing unless the whole backup is intact and no server is
// running. Without force it replaces no database, and no key or certificate that differs.
func Restore(dir, file string, force bool) (withKeys bool, err error) {
	backup, err := openBackup(file)
	if err != nil {
		return false, err
	}
	defer backup.Close()
	lock, err := store.Lock(dir)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, adoptOwner(dir), lock.Unlock()) }()

	scratch, err := os.MkdirTemp(dir, ".restore-*")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(scratch)
	names, err := unpack(backup, scratch)
	withKeys = len(names) > 1
	if err == nil {
		err = checkUnpacked(scratch, withKeys)
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w", file, err)
	}
	keyFiles := slices.DeleteFunc(names, func(name string) bool { return name == store.FileName })
	if !force {
		if err := checkNoOverwrite(dir, scratch, keyFiles); err != nil {
			return false, err
		}
	}
	// The database comes last, so an interrupted restore can simply be run again.
	for _, name := range keyFiles {
		target := filepath.Join(dir, name)
		if err := files.MakeDirectory(filepath.Dir(target)); err != nil {
			return false, err
		}
		if err := files.Rename(filepath.Join(scratch, name), target); err != nil {
			return false, err
		}
	}
	return withKeys, store.Replace(dir, filepath.Join(scratch, store.FileName))
}

func openBackup(file string) (*os.File, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a directory, not a backup", file)
	}
	if log, err := os.Stat(file + "-wal"); err == nil && log.Size() > 0 {
		return nil, fmt.Errorf("%s is incomplete without the -wal file beside it; make a backup of it with glassbridge backup", file)
	}
	return os.Open(file)
}

// checkUnpacked checks the database and the keys. It removes the scratch path from
// their errors, and the advice to restore from a backup.
func checkUnpacked(scratch string, withKeys bool) error {
	err := store.Check(filepath.Join(scratch, store.FileName))
	if err == nil && withKeys {
		err = checkHostKeys(scratch)
	}
	if err == nil {
		return nil
	}
	cause, _, _ := strings.Cut(err.Error(), "; restore it")
	return errors.New(strings.ReplaceAll(cause, scratch+string(filepath.Separator), ""))
}

func checkNoOverwrite(dir, scratch string, keyFiles []string) error {
	if store.Present(dir) {
		return fmt.Errorf("%s already has a database; add --force to replace it", dir)
	}
	for _, name := range keyFiles {
		present, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		restored, errRestored := os.ReadFile(filepath.Join(scratch, name))
		if err := errors.Join(err, errRestored); err != nil {
			return err
		}
		if !bytes.Equal(present, restored) {
			return fmt.Errorf("%s already has a different %s; add --force to replace it", dir, name)
		}
	}
	return nil
}
