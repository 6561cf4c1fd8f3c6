// Package backup makes and restores copies of a data directory. A plain backup
// is a SQLite file. A full one is a gzipped tar archive of that and the host keys.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"glassbridge/internal/files"
	"glassbridge/internal/store"
	"glassbridge/keys"
)

var (
	hostKeyFiles = []string{"ssh_host_ed25519_key", "ssh_host_rsa_key"}
	archived     = append([]string{store.FileName}, hostKeyFiles...)
)

// Full writes the database and the host keys in dir to a new archive. A server may be running.
func Full(dir, file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s already exists", file)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(file), ".backup-*")
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	defer os.RemoveAll(scratch)
	database := filepath.Join(scratch, store.FileName)
	if err := store.Backup(dir, database); err != nil {
		return err
	}
	// A backup with a damaged key could not be restored.
	if err := checkHostKeys(dir); err != nil {
		return err
	}
	paths := []string{database}
	for _, name := range hostKeyFiles {
		paths = append(paths, filepath.Join(dir, name))
	}
	if err := files.WriteFile(file, func(out *os.File) error { return writeArchive(out, paths) }); err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return nil
}

// checkHostKeys looks for the files first, since LoadHost would make missing ones.
func checkHostKeys(dir string) error {
	for _, name := range hostKeyFiles {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("host key %s: %w", name, errors.Unwrap(err))
		}
	}
	_, err := keys.LoadHost(dir)
	return err
}

func writeArchive(out io.Writer, paths []string) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	for _, path := range paths {
		if err := addFile(archive, path); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func addFile(archive *tar.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	header := tar.Header{Name: filepath.Base(path), Mode: 0o600, Size: info.Size(), ModTime: info.ModTime()}
	if err := archive.WriteHeader(&header); err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return err
}
