package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"glassbridge/e2e/assert"
)

func TestAResultThatTimedOutStillLandsAndNoOtherWriteDoes(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	release := r.holdWriter()
	failsWith(t, r.waitInVain(r.Save(player, finished("late"))), ErrSlow)
	failsWith(t, r.waitInVain(r.SetName(player, "never")), ErrSlow)
	ended, end := context.WithCancel(t.Context())
	end()
	failsWith(t, r.SetPlain(player, true).Wait(ended), context.Canceled)
	release()
	written(t, r.Settle())
	if got := r.profile("key"); got.Games != 1 || got.Name == "never" || got.Plain {
		t.Errorf("%+v", got)
	}
}

func TestAWriteThatHasBegunIsWaitedForToItsEnd(t *testing.T) {
	t.Parallel()
	r := open(t)
	ctx, giveUp := context.WithCancel(t.Context())
	write := r.writer.submit(func(d *db) error {
		giveUp()
		return d.exec("INSERT INTO settings VALUES ('begun', x'00')")
	})
	check(t, write.Wait(ctx))
	equal(t, r.count("settings WHERE name = 'begun'"), 1)
}

func TestAWritePastTheBoundIsReportedToEveryone(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	release := r.holdWriter()
	written(t, r.writer.stageRoom("", func(*db) error { return nil }, nil, false))
	r.writer.mu.Lock()
	r.writer.limit = r.writer.stagedCount + r.writer.queuedOnce + 2
	r.writer.mu.Unlock()
	r.Save(player, finished("first"))
	r.Save(player, record("second", noon))

	failsWith(t, r.Save(player, finished("dropped")).Outcome(), ErrBacklog)
	failsWith(t, r.Save(player, record("unfinished", noon)).Outcome(), ErrBacklog)
	failsWith(t, r.SetName(player, "dropped").Outcome(), ErrBacklog)
	failsWith(t, r.writer.stageRoom("2AAAAA", nil, nil, false).Outcome(), ErrBacklog)
	failsWith(t, r.writer.flushRoom("2AAAAA").Outcome(), ErrBacklog)
	failsWith(t, r.reported(), ErrBacklog)

	second := r.Save(player, finished("second")) // a newer state takes no more room
	release()
	written(t, second)
	equal(t, r.profile("key").Games, 2)
	failsSaying(t, r.stop(t.Context()), "4 writes were dropped")
}

func TestARoomIsWrittenWholeAndTriedAgain(t *testing.T) {
	t.Parallel()
	r := open(t)
	var mended atomic.Bool
	var commits atomic.Int32
	errBroken := errors.New("broken")
	write := func(d *db) error {
		err := d.exec("INSERT OR REPLACE INTO settings VALUES ('room', x'00')")
		if err == nil && !mended.Load() {
			return errBroken
		}
		return err
	}
	release := r.holdWriter()
	r.writer.stageRoom("2AAAAA", func(*db) error { return errors.New("replaced") }, nil, false)
	room := r.writer.stageRoom("2AAAAA", write, func() { commits.Add(1) }, true)
	bystander := r.Save(r.player("key"), finished("a"))
	release()
	written(t, bystander)
	failsWith(t, room.Outcome(), errBroken)
	failsWith(t, r.writer.flushRoom("2AAAAA").Outcome(), errBroken)
	equal(t, r.count("settings WHERE name = 'room'"), 0)
	equal(t, commits.Load(), 0)

	mended.Store(true)
	r.time.Jump(stagingDelay)
	assert.Eventually(t, "the commit", func() bool { return commits.Load() == 1 })
	equal(t, r.count("settings WHERE name = 'room'"), 1)
	written(t, r.writer.flushRoom("2AAAAA"))
}

func TestAStateThatIsStagedDuringAWriteIsWrittenToo(t *testing.T) {
	t.Parallel()
	r := open(t)
	newer := func(d *db) error { return d.exec("INSERT OR REPLACE INTO settings VALUES ('newer', x'00')") }
	older := func(*db) error { return r.writer.stageRoom("2AAAAA", newer, nil, false).Outcome() }
	written(t, r.writer.stageRoom("2AAAAA", older, nil, true))
	written(t, r.writer.flushRoom("2AAAAA"))
	equal(t, r.count("settings WHERE name = 'newer'"), 1)
}

func TestAStreamOfResultsDoesNotStarveTheSaves(t *testing.T) {
	t.Parallel()
	r := open(t)
	var saved atomic.Bool
	var next func(*db) error
	next = func(d *db) error {
		found, err := value[bool](d, "SELECT EXISTS (SELECT 1 FROM saves)")
		saved.Store(found)
		if !found {
			r.writer.submit(next) // so the urgent queue is never empty
		}
		return err
	}
	r.Save(r.player("key"), record("a", noon))
	r.writer.submit(next)
	r.time.Jump(stagingDelay)
	assert.Eventually(t, "the save", saved.Load)
}

func TestClosingWritesWhatIsStagedOnceALockIsGone(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	unlock := r.asAnotherProgram("BEGIN IMMEDIATE")
	r.Save(player, record("a", noon))
	closed := make(chan error)
	go func() { closed <- r.stop(context.Background()) }()
	assert.Eventually(t, "the stop", func() bool {
		r.writer.mu.Lock()
		defer r.writer.mu.Unlock()
		return r.writer.stopping()
	})
	unlock()
	check(t, <-closed)
	equal(t, openIn(t, r.dir).unfinished(player), "a")
}

func TestAHurriedCloseSaysWhatALockedDatabaseLost(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	r.asAnotherProgram("BEGIN IMMEDIATE")
	for i := range 1000 {
		r.SaveNow(player, record(fmt.Sprint(i), noon))
	}
	r.writer.stageRoom("2AAAAA", func(*db) error { return nil }, nil, false)
	ended, end := context.WithCancel(t.Context())
	end()
	failsSaying(t, r.stop(ended), "1000 games could not be saved", "1 rooms", "locked")
	if !r.writer.hurried.Load() {
		t.Error("it was not the hurry that ended the wait")
	}
}

// This test is not parallel, since allocations are counted for the whole process.
func TestSavingAMoveAllocatesNothing(t *testing.T) {
	r := open(t)
	player := r.player("key")
	game := record("a", noon)
	equal(t, testing.AllocsPerRun(1000, func() { r.Save(player, game) }), 0)
}
