package store

import (
	"math"
	"time"

	"glassbridge/internal/model"
)

const boardRows = 20

// Period is the range of days that a board covers.
type Period int

// AllTime is the period of every day.
const AllTime Period = 0

// OnDay returns the period of one day.
func OnDay(day model.Day) Period { return Period(day) }

// WeekEnding returns the seven days that end with today. Earlier weeks are not kept.
func WeekEnding(today model.Day) Period { return Period(-today) }

// oldestWeek returns the end of the oldest week that is kept. No time zone's
// today is before UTC's yesterday.
func oldestWeek(now time.Time) model.Day { return model.DayOf(now.UTC()) - 1 }

// Audience selects whose games a board lists.
type Audience int

// The audiences.
const (
	Everyone Audience = iota
	People
	Bots
)

// Board lists each player's best ranked crossing of a period.
type Board struct {
	reader   *db
	period   Period
	audience Audience
}

// Board returns one of the daily's boards.
func (s *Store) Board(period Period, audience Audience) Board {
	return Board{reader: s.reader, period: period, audience: audience}
}

// Crossing is a row of a board.
type Crossing struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	ID     string `json:"id"`
	Slips  int    `json:"slips"`
	Millis int64  `json:"millis"`
	Bot    bool   `json:"bot"`
}

func crossingFields(c *Crossing) []any { return []any{&c.Name, &c.ID, &c.Slips, &c.Millis, &c.Bot} }

// Top returns the rows that a leaderboard shows.
func (b Board) Top() ([]Crossing, error) { return b.First(boardRows) }

// First returns the first count rows.
func (b Board) First(count int) ([]Crossing, error) {
	rows, err := list(b.reader, crossingFields, `
		SELECT name, game, slips, millis, board.bot FROM board JOIN players ON id = player
		WHERE period = ? AND audience = ? AND name <> ''
		ORDER BY slips, millis, finished_at, player LIMIT ?`, int(b.period), int(b.audience), count)
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows, err
}

// Standing is a player's own row. Its rank is 0 if they have none.
type Standing struct {
	Crossing
	Of int // rows on the board
}

// Standing returns a player's place.
func (b Board) Standing(player model.PlayerID) (Standing, error) {
	fields := func(s *Standing) []any { return append(crossingFields(&s.Crossing), &s.Rank, &s.Of) }
	standing, _, err := first(b.reader, fields, `
		SELECT name, game, slips, millis, own.bot,
			1 + (SELECT coalesce(sum(players), 0) FROM board_bands b
				WHERE b.period = ?2 AND b.audience = ?3 AND (b.slips, b.band) < (own.slips, own.millis >> 12))
			+ (SELECT count(*) FROM board b
				WHERE b.period = ?2 AND b.audience = ?3 AND b.slips = own.slips
				AND b.millis BETWEEN own.millis >> 12 << 12 AND own.millis
				AND (b.millis, b.finished_at, b.player) < (own.millis, own.finished_at, own.player)),
			(SELECT sum(players) FROM board_bands b WHERE b.period = ?2 AND b.audience = ?3)
		FROM board own JOIN players ON id = player
		WHERE player = ?1 AND period = ?2 AND audience = ?3 AND name <> ''`, player, int(b.period), int(b.audience))
	return standing, err
}

// addCrossing puts a ranked crossing on every board where it is its player's best.
func (tx *tx) addCrossing(player model.PlayerID, g model.Record) error {
	err := tx.exec(`INSERT INTO board SELECT player, day, 0, id, bot, slips, millis, updated_at FROM games
		WHERE id = ? AND player = ? AND day > 0 ON CONFLICT DO NOTHING`, g.ID, player)
	if err != nil {
		return err
	}
	return tx.updateBests(player, g.Day, g.Day)
}

// rebuildBests recomputes a player's weekly and all-time bests after their crossings have changed.
func (tx *tx) rebuildBests(player model.PlayerID) error {
	if err := tx.exec("DELETE FROM board WHERE player = ? AND period <= 0", player); err != nil {
		return err
	}
	return tx.updateBests(player, 1, math.MaxInt32)
}

// updateBests copies a player's crossings in a range of days to the weekly,
// all-time and per-audience boards, wherever they beat the player's current row.
func (tx *tx) updateBests(player model.PlayerID, from, to model.Day) error {
	return tx.exec(`
		INSERT INTO board
		WITH crossings AS MATERIALIZED (
			SELECT * FROM board WHERE player = ?1 AND period BETWEEN ?2 AND ?3 AND audience = 0
		), placed AS (
			SELECT period AS target, * FROM crossings
			UNION ALL SELECT 0, * FROM crossings
			UNION ALL SELECT -(period + later.column1), crossings.*
				FROM crossings, (VALUES (0), (1), (2), (3), (4), (5), (6)) later WHERE period + later.column1 >= ?4
		)
		SELECT player, target, narrow.column1 * (1 + bot), game, bot, slips, millis, finished_at
		FROM placed, (VALUES (0), (1)) narrow WHERE true
		ON CONFLICT DO UPDATE SET game = excluded.game, bot = excluded.bot,
			slips = excluded.slips, millis = excluded.millis, finished_at = excluded.finished_at
		WHERE (excluded.slips, excluded.millis, excluded.finished_at) < (slips, millis, finished_at)`,
		player, int(from), int(to), int(oldestWeek(tx.now)))
}
