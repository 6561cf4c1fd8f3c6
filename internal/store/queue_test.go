package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"glassbridge/e2e/assert"
)

// testSnapshot is a snapshot made of its two methods.
type testSnapshot struct {
	of string
	do func(*tx) error
}

func (s testSnapshot) key() string        { return s.of }
func (s testSnapshot) write(tx *tx) error { return s.do(tx) }

func statement(query string) snapshot {
	return testSnapshot{do: func(tx *tx) error { return tx.exec(query) }}
}

// note is a snapshot that appends text to the setting "notes".
func note(key, text string) snapshot {
	return testSnapshot{key, func(tx *tx) error {
		return tx.exec("INSERT INTO settings VALUES ('notes', ?1) ON CONFLICT DO UPDATE SET value = CAST(value || ?1 AS BLOB)", []byte(text))
	}}
}

func (r *rig) notes() string {
	r.t.Helper()
	notes, err := value[string](r.reader, "SELECT value FROM settings WHERE name = 'notes'")
	check(r.t, err)
	return notes
}

var aRoom = owner{room: "2AAAAA"}

func TestAfterATimeoutAResultIsStillSavedAndOtherWritesAreCanceled(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	release := r.holdWriter()
	failsWith(t, r.waitUntilTimeout(r.Save(player, finished("late"))), ErrSlow)
	failsWith(t, r.waitUntilTimeout(r.SetName(player, "never")), ErrSlow)
	ended, end := context.WithCancel(t.Context())
	end()
	failsWith(t, r.SetPlain(player, true).Wait(ended), context.Canceled)
	release()
	written(t, r.Settle())
	if got := r.profile("key"); got.Games != 1 || got.Name == "never" || got.Plain {
		t.Errorf("%+v", got)
	}
}

func TestAWriteThatHasStartedIsNotCanceled(t *testing.T) {
	t.Parallel()
	r := open(t)
	ctx, giveUp := context.WithCancel(t.Context())
	write := r.queue.do(func(tx *tx) error {
		giveUp()
		return tx.exec("INSERT INTO settings VALUES ('begun', x'00')")
	})
	check(t, write.Wait(ctx))
	equal(t, r.count("settings WHERE name = 'begun'"), 1)
}

func TestAFullQueueDropsWritesAndReportsIt(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	player := r.player("key")
	release := r.holdWriter()
	r.queue.mu.Lock()
	r.queue.limit = 3 // including the write that is held
	r.queue.mu.Unlock()
	r.Save(player, finished("first"))
	r.Save(player, record("second", noon))

	failsWith(t, r.Save(player, finished("dropped")).Outcome(), ErrBacklog)
	failsWith(t, r.Save(player, record("unfinished", noon)).Outcome(), ErrBacklog)
	failsWith(t, r.SetName(player, "dropped").Outcome(), ErrBacklog)
	failsWith(t, r.reported(), ErrBacklog)

	second := r.Save(player, finished("second")) // replaces a snapshot, so it fits
	release()
	written(t, second)
	written(t, r.Save(player, finished("third")))
	equal(t, r.profile("key").Games, 3)
	failsContaining(t, r.stop(t.Context()), "3 writes were dropped")
}

func TestASnapshotReplacesOnlyOneWithItsKeyAndGoesLast(t *testing.T) {
	t.Parallel()
	r := open(t)
	release := r.holdWriter()
	first := r.queue.save(aRoom, note("", "a"), note("state", "1"))
	r.queue.saveLater(aRoom, note("", "b"), note("state", "2"))
	release()
	written(t, first)
	equal(t, r.notes(), "ab2")
}

func TestAFailedJobIsRolledBackAloneAndRetried(t *testing.T) {
	t.Parallel()
	r := open(t)
	var repaired atomic.Bool
	errBroken := errors.New("broken")
	broken := testSnapshot{do: func(*tx) error {
		if repaired.Load() {
			return nil
		}
		return errBroken
	}}
	release := r.holdWriter()
	r.queue.save(aRoom, note("", "result "))
	room := r.queue.save(aRoom, broken, note("state", "state"))
	bystander := r.Save(r.player("key"), finished("a"))
	release()
	written(t, bystander)
	failsWith(t, room.Outcome(), errBroken)
	failsWith(t, r.queue.flush(aRoom).Outcome(), errBroken)
	failsWith(t, r.reported(), errBroken)
	equal(t, r.notes(), "")

	repaired.Store(true)
	assert.Eventually(t, "the retry", func() bool { return r.notes() == "result state" })
	written(t, r.queue.flush(aRoom))
}

func TestAFailedBatchLosesNoSnapshot(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	release := r.holdWriter()
	saved := r.queue.save(aRoom, note("", "result"))
	r.queue.do(func(tx *tx) error { return errors.Join(tx.exec("ROLLBACK"), errors.New("disk full")) })
	release()
	failsContaining(t, saved.Outcome(), "disk full")
	assert.Eventually(t, "the retry", func() bool { return r.notes() == "result" })
}

func TestASnapshotQueuedDuringAWriteIsWrittenToo(t *testing.T) {
	t.Parallel()
	r := open(t)
	older := testSnapshot{"state", func(*tx) error { return r.queue.saveLater(aRoom, note("state", "newer")).Outcome() }}
	written(t, r.queue.save(aRoom, older))
	written(t, r.queue.flush(aRoom))
	equal(t, r.notes(), "newer")
}

func TestAMoveIsOnDiskWithinASecond(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	equal(t, saveDelay < time.Second, true)
	r.Save(r.player("key"), record("a", noon))
	r.awaitCount(1, "saves")
}

func TestCloseWaitsForALockAndThenSaves(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	unlock := r.asAnotherProgram("BEGIN IMMEDIATE")
	r.Save(player, record("a", noon))
	closed := make(chan error)
	go func() { closed <- r.stop(context.Background()) }()
	assert.Eventually(t, "the close", func() bool {
		r.queue.mu.Lock()
		defer r.queue.mu.Unlock()
		return r.queue.closed
	})
	unlock()
	check(t, <-closed)
	equal(t, openIn(t, r.dir).unfinished(player), "a")
}

func TestACanceledCloseReportsUnsavedGamesAndRooms(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	r.asAnotherProgram("BEGIN IMMEDIATE")
	for i := range 100 {
		r.saveNow(player, record(fmt.Sprint(i), noon))
	}
	r.queue.saveLater(aRoom, note("", "result"), note("state", "state"))
	ended, end := context.WithCancel(t.Context())
	end()
	failsContaining(t, r.stop(ended), "100 games could not be saved", "1 rooms", "locked")
}
