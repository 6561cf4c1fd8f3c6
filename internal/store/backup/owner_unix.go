//go:build unix

package backup

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"glassbridge/internal/store"
)

// adoptOwner gives the files that root restored to dir's owner, who runs the server.
func adoptOwner(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	owner, known := info.Sys().(*syscall.Stat_t)
	if !known || os.Geteuid() != 0 || owner.Uid == 0 {
		return nil
	}
	// The owner could have made certs a symlink, which root must not follow out of dir.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	certs, err := certFiles(dir)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(required, certs, []string{CertsDir, store.LockName}) {
		err := root.Lchown(name, int(owner.Uid), int(owner.Gid))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
