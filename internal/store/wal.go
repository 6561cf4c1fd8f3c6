package store

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"glassbridge/internal/files"
)

// SQLite ignores a write-ahead log from its first bad checksum on, says nothing,
// and later overwrites it. This file notices that beforehand. The format is in
// section 4 of https://www.sqlite.org/fileformat.html.

const (
	logMagic        = 0x377f0682 // or one more, if the checksums are big-endian
	logHeaderSize   = 32
	frameHeaderSize = 24
	largestPage     = 65536
)

// keepDamagedLog copies the database's log if it is damaged, and tells failed.
func keepDamagedLog(path string, failed func(error)) error {
	if lost, err := logIsDamaged(path); err != nil || !lost {
		return err
	}
	kept := path + logSuffix + ".damaged-" + time.Now().UTC().Format("20060102-150405.000")
	if err := copyFile(path+logSuffix, kept); err != nil {
		return fmt.Errorf("its -wal file is damaged, and no copy could be kept: %w", err)
	}
	failed(fmt.Errorf("%s is damaged, so the latest games may be missing; a copy is kept as %s", path+logSuffix, kept))
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return files.WriteFile(to, func(file *os.File) error {
		_, err := io.Copy(file, source)
		return err
	})
}

func logIsDamaged(database string) (bool, error) {
	file, err := os.Open(database + logSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer file.Close()
	lost, err := losesCommits(bufio.NewReader(file))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return false, nil
	}
	return lost, err
}

// losesCommits reports whether SQLite would ignore a commit that was complete.
// A log that loses none is read until the error of its end.
func losesCommits(log io.Reader) (bool, error) {
	header := make([]byte, logHeaderSize)
	if _, err := io.ReadFull(log, header); err != nil {
		return false, err
	}
	magic := binary.BigEndian.Uint32(header)
	pageSize := binary.BigEndian.Uint32(header[8:])
	salt := header[16:24]
	sum := logChecksum{order: binary.LittleEndian}
	if magic == logMagic+1 {
		sum.order = binary.BigEndian
	}
	sum.add(header[:24])
	if magic&^1 != logMagic || pageSize > largestPage || !sum.matches(header[24:]) {
		return true, nil
	}

	// A power cut can tear the last commit, but another commit after it proves
	// that it had been whole.
	frame := make([]byte, frameHeaderSize+pageSize)
	broken := false
	for ignored := 0; ignored < 2; {
		if _, err := io.ReadFull(log, frame); err != nil {
			return false, err
		}
		current := bytes.Equal(frame[8:16], salt) // or else left from an earlier use of the file
		commits := binary.BigEndian.Uint32(frame[4:]) != 0
		sum.add(frame[:8])
		sum.add(frame[frameHeaderSize:])
		broken = broken || !current || !sum.matches(frame[16:])
		if broken && current && commits {
			ignored++
		}
	}
	return true, nil
}

// logChecksum runs on from the log's header through all its frames.
type logChecksum struct {
	order         binary.ByteOrder
	first, second uint32
}

func (c *logChecksum) add(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		c.first += c.order.Uint32(data) + c.second
		c.second += c.order.Uint32(data[4:]) + c.first
	}
}

func (c *logChecksum) matches(stored []byte) bool {
	return c.first == binary.BigEndian.Uint32(stored) && c.second == binary.BigEndian.Uint32(stored[4:])
}
