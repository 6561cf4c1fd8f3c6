package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
)

const (
	// sliceRows keeps one turn of the writer far under 100 ms, even when each row is on a page of its own.
	sliceRows = 100
	// cleaningRetry is the pause after a failure, and the longest between two rounds.
	cleaningRetry = time.Second
	// purgeInterval can be long, because queries leave out what has expired.
	purgeInterval = 6 * time.Hour
	// resultLife covers a school term.
	resultLife = 90 * 24 * time.Hour
)

// cleaner does the work that is too long for one turn of the writer: it deletes
// what has expired, clears former players' rows, and erases their traces. What is
// left to do is in the database, so it goes on after a restart.
type cleaner struct {
	reader   *db
	writer   *writer
	clock    clock.Clock
	wake     chan struct{}
	done     chan struct{}
	cancel   context.CancelFunc
	purgeDue atomic.Bool

	mu      sync.Mutex
	request *Pending // shared by all who have asked for an erasure since the last wipe began
	stopped bool

	asked []*Pending // earlier requests, which only the goroutine uses
}

func startCleaner(reader *db, w *writer, c clock.Clock) *cleaner {
	ctx, cancel := context.WithCancel(context.Background())
	started := &cleaner{
		reader: reader, writer: w, clock: c, cancel: cancel,
		wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	purge := func() {
		started.purgeDue.Store(true)
		started.start()
	}
	purge()
	go started.loop(ctx, c.AfterFunc(purgeInterval, purge))
	return started
}

// start makes the cleaner look for work.
func (c *cleaner) start() { signal(c.wake) }

func (c *cleaner) requestErasure() *Pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopped {
		return c.writer.refuse(errClosed)
	}
	if c.request == nil {
		c.request = newPending(c.clock)
	}
	c.start()
	return c.request
}

// takeRequest makes the coming wipe answer those who have asked so far.
func (c *cleaner) takeRequest(last bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopped = last
	if c.request != nil {
		c.asked = append(c.asked, c.request)
		c.request = nil
	}
}

func (c *cleaner) answer(err error) {
	for _, request := range c.asked {
		request.settle(err)
	}
	c.asked = nil
}

// loop rests after each round for as long as the round took.
func (c *cleaner) loop(ctx context.Context, purgeTimer clock.Timer) {
	defer close(c.done)
	defer purgeTimer.Stop()
	for await(ctx, c.wake) {
		started := time.Now()
		err := errors.Join(c.purge(purgeTimer), c.clearFormerPlayers(ctx))
		rest := min(time.Since(started), cleaningRetry)
		if err != nil {
			rest = cleaningRetry
			c.start()
		}
		await(ctx, time.After(rest))
	}
	c.takeRequest(true)
	c.answer(errClosed)
}

// await reports whether ready came while ctx lasted.
func await[T any](ctx context.Context, ready <-chan T) bool {
	select {
	case <-ready:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// runSlice runs queries until they have changed sliceRows rows between them, and
// reports whether they ran out of rows first. The number of rows that a query may
// still change follows its other arguments.
func runSlice(d *db, queries []string, args ...any) (finished bool, err error) {
	left := int64(sliceRows)
	for _, query := range queries {
		changed, err := d.affect(query, append(slices.Clip(args), left)...)
		left -= changed
		if err != nil || left <= 0 {
			return false, err
		}
	}
	return true, nil
}

// purge deletes a slice of what has expired, if a purge is due.
func (c *cleaner) purge(timer clock.Timer) error {
	if !c.purgeDue.Swap(false) {
		return nil
	}
	timer.Reset(purgeInterval)
	now := c.clock.Now()
	var finished bool
	err := c.writer.submit(func(d *db) (err error) {
		finished, err = runSlice(d, []string{
			"DELETE FROM bans WHERE target IN (SELECT target FROM bans WHERE expires_at BETWEEN 1 AND ?1 LIMIT ?5)",
			"DELETE FROM mutes WHERE target IN (SELECT target FROM mutes WHERE expires_at BETWEEN 1 AND ?1 LIMIT ?5)",
			"DELETE FROM saves WHERE (player, id) IN (SELECT player, id FROM saves WHERE updated_at < ?2 LIMIT ?5)",
			"DELETE FROM removed_games WHERE id IN (SELECT id FROM removed_games WHERE removed_at < ?3 LIMIT ?5)",
			"DELETE FROM room_results WHERE (code, round, game) IN (SELECT code, round, game FROM room_results WHERE finished_at < ?3 LIMIT ?5)",
			`DELETE FROM board WHERE (player, period, audience) IN
				(SELECT player, period, audience FROM board WHERE period > ?4 AND period < 0 LIMIT ?5)`,
		}, now.UnixMilli(), now.Add(-saveLife).UnixMilli(), now.Add(-resultLife).UnixMilli(), int(WeekEnding(oldestWeek(now))))
		return err
	}).Outcome()
	if err != nil || !finished {
		c.purgeDue.Store(true)
		c.start()
	}
	return err
}

// clearFormerPlayers gives each former player one slice, so that a large one
// holds up no other, and erases the traces of those who are cleared.
func (c *cleaner) clearFormerPlayers(ctx context.Context) error {
	pending, err := list(c.reader, single[model.PlayerID], "SELECT id FROM former_players WHERE pending")
	if err != nil {
		return err
	}
	var cleared []model.PlayerID
	for _, id := range pending {
		var last bool
		err := c.writer.submit(func(d *db) (err error) {
			last, err = clearFormer(d, id)
			return err
		}).Outcome()
		switch {
		case err != nil:
			return err
		case last:
			cleared = append(cleared, id)
		default:
			c.start()
		}
	}
	return c.erase(ctx, cleared)
}

// erase wipes the files, if anyone is cleared or if those who asked can then be answered.
func (c *cleaner) erase(ctx context.Context, cleared []model.PlayerID) error {
	c.takeRequest(false) // as late as can be, so that one wipe serves a forget and its request
	if len(cleared) == 0 && len(c.asked) == 0 {
		return nil
	}
	namesLeft, err := value[bool](c.reader, "SELECT EXISTS (SELECT 1 FROM room_results WHERE player IN forgotten)")
	if err != nil || namesLeft && len(cleared) == 0 {
		return err
	}
	// What is on disk of a room may have a name that the room has let go of.
	var unsaved error
	for _, room := range c.writer.flush(noOwner) {
		unsaved = cmp.Or(unsaved, room.Outcome())
	}
	if err := wipe(ctx, c.reader, c.writer); err != nil {
		return err
	}
	if !namesLeft {
		c.answer(unsaved)
	}
	for _, id := range cleared {
		finish := func(d *db) error { return d.exec("UPDATE former_players SET pending = 0 WHERE id = ?", id) }
		if err := c.writer.submit(finish).Outcome(); err != nil {
			return err
		}
	}
	return nil
}
