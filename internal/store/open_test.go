package store

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"glassbridge/internal/clock/clocktest"
)

const pageSize = 4096

// corrupt changes a file's contents.
func corrupt(t *testing.T, path string, change func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, change(data), 0o600))
}

func flipByte(offset int) func([]byte) []byte {
	return func(data []byte) []byte {
		data[(offset+len(data))%len(data)] ^= 0x40
		return data
	}
}

// refusesToOpen also checks that Open has changed and deleted no file.
func refusesToOpen(t *testing.T, dir, cause string) {
	t.Helper()
	before := contents(t, dir)
	_, err := Open(dir, clocktest.New(noon), nil)
	failsContaining(t, err, cause, filepath.Join(dir, FileName))
	after := contents(t, dir)
	delete(before, LockName)
	delete(after, LockName)
	if !maps.EqualFunc(before, after, bytes.Equal) {
		t.Errorf("%s: the directory changed", cause)
	}
}

func TestARefusedDatabaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	const versionOffset, idOffset = 63, 68
	for cause, change := range map[string]func([]byte) []byte{
		"newer":             flipByte(versionOffset),
		"not a Glassbridge": flipByte(idOffset),
		"not a database":    func([]byte) []byte { return []byte(strings.Repeat("text\n", 200)) },
		"damaged":           func(b []byte) []byte { return slices.Concat(b[:2*pageSize], make([]byte, pageSize), b[3*pageSize:]) },
		"malformed":         func(b []byte) []byte { return b[:len(b)/2] },
		"empty":             func([]byte) []byte { return nil },
	} {
		r := open(t)
		check(t, r.stop(t.Context()))
		corrupt(t, filepath.Join(r.dir, FileName), change)
		refusesToOpen(t, r.dir, cause)
	}
}

func TestADatabaseThatIsReadOnlyDoesNotOpen(t *testing.T) {
	t.Parallel()
	r := open(t)
	check(t, r.stop(t.Context()))
	const writeVersionOffset = 18 // SQLite only reads a file with an unknown one
	corrupt(t, filepath.Join(r.dir, FileName), flipByte(writeVersionOffset))
	_, err := Open(r.dir, clocktest.New(noon), nil)
	failsContaining(t, err, "cannot be written", "readonly")
}

// crashedAfterGames returns a directory in which five games are only in the log.
func crashedAfterGames(t *testing.T) string {
	r := open(t)
	for i := range 5 {
		written(t, r.Save(r.player("key"), finished(fmt.Sprint(i))))
	}
	return r.crashImage()
}

func TestALogWithoutItsDatabaseIsKept(t *testing.T) {
	t.Parallel()
	dir := crashedAfterGames(t)
	path := filepath.Join(dir, FileName)
	check(t, os.Truncate(path, 0))
	refusesToOpen(t, dir, "empty")
	failsContaining(t, Backup(dir, filepath.Join(t.TempDir(), "copy")), "empty")
	check(t, os.Remove(path))
	refusesToOpen(t, dir, "its -wal file is there")
}

func TestATornLogLosesOnlyItsLastCommit(t *testing.T) {
	t.Parallel()
	dir := crashedAfterGames(t)
	corrupt(t, filepath.Join(dir, FileName+logSuffix), flipByte(-100))
	equal(t, openIn(t, dir).profile("key").Games, 4)
}

func TestEveryConnectionSyncsFullyAndNeedsNoTemporaryDirectory(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	const inMemory = 2
	for _, d := range []*db{r.reader, r.queue.db} {
		for pragma, want := range map[string]int{"fullfsync": 1, "temp_store": inMemory} {
			got, err := value[int](d, "PRAGMA "+pragma)
			check(t, err)
			equal(t, got, want)
		}
	}
}
