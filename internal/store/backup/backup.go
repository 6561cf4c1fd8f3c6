// Package backup makes and restores copies of a data directory. A plain backup
// is a SQLite file. A full one is a gzipped tar archive of the database, the host
// keys and the HTTPS certificates.
package backup

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"glassbridge/internal/files"
	"glassbridge/internal/store"
	"glassbridge/keys"
)

// CertsDir is the subdirectory of the data directory that holds the HTTPS certificates.
const CertsDir = "certs"

var (
	hostKeyFiles = []string{"ssh_host_ed25519_key", "ssh_host_rsa_key"}
	// required are the files that every archive has.
	required = append([]string{store.FileName}, hostKeyFiles...)
)

// Create writes a backup of dir to a new file. A server may be running.
func Create(file, dir string, full bool) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s already exists", file)
	}
	err := files.WriteFile(file, func(out *os.File) error {
		if full {
			return write(out, dir, filepath.Dir(file), full)
		}
		return store.Backup(dir, out.Name())
	})
	if err != nil {
		return fmt.Errorf("writing %s: %w", file, err)
	}
	return nil
}

// Write is like Create, but writes to out. It needs space in dir for a copy of the database.
func Write(out io.Writer, dir string, full bool) error { return write(out, dir, dir, full) }

func write(out io.Writer, dir, scratchDir string, full bool) error {
	scratch, err := os.MkdirTemp(scratchDir, ".backup-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	copied := filepath.Join(scratch, store.FileName)
	if err := store.Backup(dir, copied); err != nil {
		return err
	}
	database, err := os.Open(copied)
	if err != nil {
		return err
	}
	defer database.Close()
	// Unlink the open copy now, so that it is not left behind if the process is killed.
	_ = os.RemoveAll(scratch)
	if full {
		return writeArchive(out, dir, database)
	}
	_, err = io.Copy(out, database)
	return err
}

func writeArchive(out io.Writer, dir string, database *os.File) error {
	// A backup with a damaged key could not be restored.
	if err := checkHostKeys(dir); err != nil {
		return err
	}
	certs, err := certFiles(dir)
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	if err := addFile(archive, store.FileName, database); err != nil {
		return err
	}
	for _, name := range append(certs, hostKeyFiles...) {
		file, err := os.Open(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // a temporary file from a certificate renewal
		}
		if err != nil {
			return err
		}
		if err := errors.Join(addFile(archive, name, file), file.Close()); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

// checkHostKeys looks for the files first, since LoadHost would create missing ones.
func checkHostKeys(dir string) error {
	for _, name := range hostKeyFiles {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			return fmt.Errorf("host key %s: %w", name, errors.Unwrap(err))
		}
	}
	_, err := keys.LoadHost(dir)
	return err
}

// certFiles returns the paths of the certificate files within dir.
func certFiles(dir string) (names []string, err error) {
	entries, err := os.ReadDir(filepath.Join(dir, CertsDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, path.Join(CertsDir, entry.Name()))
		}
	}
	return names, err
}

func addFile(archive *tar.Writer, name string, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o600, Size: info.Size(), ModTime: info.ModTime()}); err != nil {
		return err
	}
	_, err = io.Copy(archive, file)
	return err
}
