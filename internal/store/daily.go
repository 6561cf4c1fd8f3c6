package store

import (
	"slices"
	"time"

	"glassbridge/internal/model"
)

// StartDaily uses up a player's ranked run on game's day, and saves the game.
// The error is ErrDailyUsed if it was used already.
func (s *Store) StartDaily(owner model.Identity, game model.Record) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		added, err := tx.change("INSERT INTO daily_starts VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
			player, int(game.Day), game.ID, game.Started.UnixMilli())
		switch {
		case err != nil:
			return err
		case !added:
			return ErrDailyUsed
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

// pauseDailies takes the time that the server was down off the clock of every unfinished daily.
func pauseDailies(d *db, lastAlive, now time.Time) error {
	return d.exec("UPDATE saves SET started_at = started_at + max(0, ?2 - max(?1, updated_at)) WHERE day > 0",
		lastAlive.UnixMilli(), now.UnixMilli())
}

// streakQuery counts the consecutive days up to ?2 on which player ?1 crossed the
// daily. A streak lasts through a day on which they have not played yet.
const streakQuery = `
	WITH RECURSIVE crossed(day) AS (
		SELECT max(period) FROM board WHERE player = ?1 AND period BETWEEN max(?2 - 1, 1) AND ?2
		UNION ALL
		SELECT period FROM crossed JOIN board ON player = ?1 AND period = day - 1 AND audience = 0 WHERE day > 1)
	SELECT count(day) FROM crossed`

// Streak counts the consecutive days on which a player crossed the daily.
func (s *Store) Streak(player model.PlayerID, today model.Day) (int, error) {
	return value[int](s.reader, streakQuery, player, int(today))
}

// DailyState says how far a player is with a day's ranked run.
type DailyState string

// The states of a daily.
const (
	DailyOpen    DailyState = "open"
	DailyStarted DailyState = "started"
	DailyDone    DailyState = "done"
)

// Overview is what the first screen tells a player about themselves.
type Overview struct {
	Streak     int
	Daily      DailyState
	DailyID    string // of the daily's game, once it is finished
	Unfinished bool   // whether there is a game to resume
}

// Overview returns how things stand for a player today.
func (s *Store) Overview(player model.PlayerID, today model.Day) (Overview, error) {
	unfinished, err := s.Unfinished(player)
	if err != nil {
		return Overview{}, err
	}
	overview, _, err := first(s.reader, func(o *Overview) []any { return []any{&o.Streak, &o.Daily, &o.DailyID} },
		"SELECT ("+streakQuery+`), iif(count(*), ?3, ?4), coalesce(max(id), '')
		FROM daily_starts started LEFT JOIN games ON id = game WHERE started.player = ?1 AND started.day = ?2`,
		player, int(today), string(DailyDone), string(DailyOpen))
	overview.Unfinished = len(unfinished) > 0
	if slices.ContainsFunc(unfinished, func(g model.Record) bool { return g.Day == today }) {
		overview.Daily = DailyStarted
	}
	return overview, err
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
