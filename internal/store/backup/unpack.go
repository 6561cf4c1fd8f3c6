package backup

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"glassbridge/internal/files"
	"glassbridge/internal/store"
)

const (
	gzipMagic   = "\x1f\x8b"
	sqliteMagic = "SQLite format 3\x00"
)

var errNotABackup = errors.New("not a Glassbridge backup")

// unpack writes a backup's files into dir, and returns their names. Either kind
// may have been compressed or uncompressed with gzip since it was made.
func unpack(backup io.Reader, dir string) ([]string, error) {
	in := bufio.NewReader(backup)
	if startsWith(in, gzipMagic) {
		uncompressed, err := gzip.NewReader(in)
		if err != nil {
			return nil, damaged(err)
		}
		in = bufio.NewReader(uncompressed)
	}
	if startsWith(in, sqliteMagic) {
		return []string{store.FileName}, extract(in, dir, store.FileName)
	}
	names, err := unpackArchive(tar.NewReader(in), dir)
	if err != nil {
		return nil, err
	}
	// Gzip's checksum comes after the archive's end.
	if _, err := io.Copy(io.Discard, in); err != nil {
		return nil, damaged(err)
	}
	return names, nil
}

func startsWith(in *bufio.Reader, magic string) bool {
	start, _ := in.Peek(len(magic)) // the next read returns the error again
	return string(start) == magic
}

func damaged(cause error) error { return fmt.Errorf("damaged or truncated (%w)", cause) }

func unpackArchive(archive *tar.Reader, dir string) ([]string, error) {
	var names []string
	for {
		header, err := archive.Next()
		switch {
		case err != nil && len(names) == 0:
			return nil, errNotABackup
		case errors.Is(err, io.EOF):
			return names, checkComplete(names)
		case err != nil:
			return nil, damaged(err)
		case header.Typeflag == tar.TypeDir:
			continue
		}
		name, known := destination(header.Name)
		if !known || header.Typeflag != tar.TypeReg || slices.Contains(names, name) {
			return nil, fmt.Errorf("%w: it contains %q", errNotABackup, header.Name)
		}
		if err := extract(archive, dir, name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
}

// destination returns an archived file's path in the data directory, and whether it belongs there.
// The archive may have been repacked with its files in a directory.
func destination(archived string) (name string, known bool) {
	parent, name := path.Split(archived)
	if path.Base(parent) == CertsDir {
		return path.Join(CertsDir, name), filepath.IsLocal(name) && filepath.Base(name) == name
	}
	return name, slices.Contains(required, name)
}

func checkComplete(names []string) error {
	for _, name := range required {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the archive has no %s", name)
		}
	}
	return nil
}

func extract(in io.Reader, dir, name string) error {
	target := filepath.Join(dir, name)
	if err := files.MakeDirectory(filepath.Dir(target)); err != nil {
		return err
	}
	return files.WriteFile(target, func(file *os.File) error {
		_, err := io.Copy(file, in)
		if _, onDisk := errors.AsType[*os.PathError](err); err != nil && !onDisk {
			return damaged(err)
		}
		return err
	})
}
