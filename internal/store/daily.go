package store

import (
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// StartDaily saves a game as the player's one ranked run of its day.
// The error is i18n.DailyUsed if they have already started one.
func (s *Store) StartDaily(owner model.Identity, game model.Record) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		added, err := tx.change("INSERT INTO daily_starts VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
			player, int(game.Day), game.ID, game.Started.UnixMilli())
		switch {
		case err != nil:
			return err
		case !added:
			return i18n.DailyUsed
		}
		return tx.upsertSave(player, game)
	})
}

// demoteIfDisplaced turns a daily into practice if another game is its day's ranked
// run. That happens when two players are merged while the game is being played.
func demoteIfDisplaced(d *db, player model.PlayerID, game *model.Record) error {
	if game.Day == 0 {
		return nil
	}
	displaced, err := value[bool](d, "SELECT game <> ? FROM daily_starts WHERE player = ? AND day = ?", game.ID, player, int(game.Day))
	if displaced {
		game.Mode = model.Practice
		game.Day = 0
	}
	return err
}

// pauseDailies subtracts the server's downtime from the clock of every unfinished daily.
func pauseDailies(d *db, lastAlive, now time.Time) error {
	_, err := d.pool.Exec("UPDATE saves SET started_at = started_at + max(0, ?2 - max(?1, updated_at)) WHERE day > 0",
		lastAlive.UnixMilli(), now.UnixMilli())
	return err
}

// Streak counts the consecutive days on which a player crossed the daily, up to today or yesterday.
func (s *Store) Streak(player model.PlayerID, today model.Day) (int, error) {
	return value[int](s.reader, `
		WITH RECURSIVE crossed(day) AS (
			SELECT max(period) FROM board WHERE player = ?1 AND period BETWEEN max(?2 - 1, 1) AND ?2
			UNION ALL
			SELECT period FROM crossed JOIN board ON player = ?1 AND period = day - 1 AND audience = 0 WHERE day > 1)
		SELECT count(day) FROM crossed`, player, int(today))
}

// DayResult is how one ranked run went. Its figures are zero unless it is finished.
type DayResult struct {
	Day      model.Day
	ID       string // of the finished game
	Finished bool
	Crossed  bool
	Bot      bool
	Slips    int
	Millis   int64
}

// RecentDays returns up to n days on which a player started the daily, the latest first.
func (s *Store) RecentDays(player model.PlayerID, n int) ([]DayResult, error) {
	fields := func(r *DayResult) []any {
		return []any{&r.Day, &r.ID, &r.Finished, &r.Crossed, &r.Bot, &r.Slips, &r.Millis}
	}
	return list(s.reader, fields, `
		SELECT started.day, coalesce(id, ''), id IS NOT NULL, coalesce(success, 0), coalesce(bot, 0),
			coalesce(slips, 0), coalesce(millis, 0)
		FROM daily_starts started LEFT JOIN games ON id = game
		WHERE started.player = ? ORDER BY started.day DESC LIMIT ?`, player, n)
}
