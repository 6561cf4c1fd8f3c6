package store

import (
	"context"
	"slices"
	"time"

	"glassbridge/internal/model"
)

const (
	// chunkRows is how many rows background work changes at a time. It keeps a
	// batch far under 100 ms, even if each row is on its own page.
	chunkRows = 100
	// sweepInterval can be long, because queries leave out what has expired.
	sweepInterval = 6 * time.Hour
	// sweepRetry is the delay after background work has failed.
	sweepRetry = time.Second
	// ResultLife is how long a room's results are kept. It covers a school term.
	ResultLife = 90 * 24 * time.Hour
)

// repeat runs work at once, whenever it is woken, and every sweepInterval, until
// ctx ends. The remaining work is recorded in the database, so it resumes after a restart.
func (s *Store) repeat(ctx context.Context, wake chan struct{}, work func(context.Context) error) {
	timer := s.clock.AfterFunc(sweepInterval, func() { signal(wake) })
	defer timer.Stop()
	for ctx.Err() == nil {
		timer.Reset(sweepInterval)
		started := time.Now()
		if err := work(ctx); err != nil {
			sleep(ctx, sweepRetry)
			continue
		}
		sleep(ctx, min(time.Since(started), sweepRetry)) // uses at most about half of the time
		select {
		case <-wake:
		case <-ctx.Done():
		}
	}
}

// sleep waits for d, and reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// sweep clears the rows of former players, and deletes what has expired.
func (s *Store) sweep(ctx context.Context) error {
	if err := s.queue.doUntil(ctx, clearFormerPlayers); err != nil {
		return err
	}
	now := s.clock.Now()
	return s.queue.doInChunks(ctx, []string{
		"DELETE FROM bans WHERE target IN (SELECT target FROM bans WHERE expires_at BETWEEN 1 AND ?1 LIMIT ?5)",
		"DELETE FROM mutes WHERE target IN (SELECT target FROM mutes WHERE expires_at BETWEEN 1 AND ?1 LIMIT ?5)",
		"DELETE FROM saves WHERE (player, id) IN (SELECT player, id FROM saves WHERE updated_at < ?2 LIMIT ?5)",
		"DELETE FROM removed_games WHERE id IN (SELECT id FROM removed_games WHERE removed_at < ?3 LIMIT ?5)",
		"DELETE FROM room_results WHERE (code, round, game) IN (SELECT code, round, game FROM room_results WHERE finished_at < ?3 LIMIT ?5)",
		`DELETE FROM board WHERE (player, period, audience) IN
			(SELECT player, period, audience FROM board WHERE period > ?4 AND period < 0 LIMIT ?5)`,
	}, now.UnixMilli(), s.since(saveLife), s.since(ResultLife), int(WeekEnding(oldestWeek(now))))
}

// clearFormerPlayers clears a chunk of one former player's rows. It picks the player
// at random, so that a player with many games does not hold up the others.
func clearFormerPlayers(tx *tx) (done bool, err error) {
	id, err := value[model.PlayerID](tx.db, "SELECT id FROM former_players WHERE pending ORDER BY random() LIMIT 1")
	if id == 0 {
		return true, err
	}
	return false, tx.clearFormer(id)
}

// doUntil queues a write repeatedly until it is done. It pauses in between,
// so that other writes wait for one step at most.
func (q *queue) doUntil(ctx context.Context, step func(*tx) (done bool, err error)) error {
	for ctx.Err() == nil {
		var done bool
		started := time.Now()
		err := q.do(func(tx *tx) (err error) {
			done, err = step(tx)
			return err
		}).Wait(ctx)
		if err != nil || done {
			return err
		}
		sleep(ctx, time.Since(started))
	}
	return context.Cause(ctx)
}

// doInChunks runs queries until they change no more rows. See execChunk.
func (q *queue) doInChunks(ctx context.Context, queries []string, args ...any) error {
	return q.doUntil(ctx, func(tx *tx) (bool, error) { return tx.execChunk(queries, args...) })
}

// execChunk runs queries until they have changed chunkRows rows in all, and reports
// whether they ran out of rows first. Each query's LIMIT is passed after args.
func (tx *tx) execChunk(queries []string, args ...any) (done bool, err error) {
	left := int64(chunkRows)
	for _, query := range queries {
		changed, err := tx.affect(query, append(slices.Clip(args), left)...)
		left -= changed
		if err != nil || left <= 0 {
			return false, err
		}
	}
	return true, nil
}
