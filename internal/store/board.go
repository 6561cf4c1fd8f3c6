package store

import (
	"errors"

	"glassbridge/internal/identity"
	"glassbridge/internal/run"
)

// AllTime is the day of the board that has each player's best.
const AllTime run.Day = 0

const boardRows = 20

// Crossing is a row of a board.
type Crossing struct {
	Rank   int    `json:"rank"`
	Name   string `json:"name"`
	ID     string `json:"id"`
	Slips  int    `json:"slips"`
	Millis int64  `json:"millis"`
}

func addCrossing(d *db, player identity.ID, g run.Record) error {
	err := d.exec("INSERT INTO board VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		player, int(g.Day), g.ID, g.Slips, g.Millis, g.Updated.UnixMilli())
	return errors.Join(err, refreshBest(d, player))
}

func refreshBest(d *db, player identity.ID) error {
	return errors.Join(
		d.exec("DELETE FROM board WHERE player = ? AND day = 0", player),
		d.exec(`INSERT INTO board SELECT player, 0, game, slips, millis, finished_at FROM board
			WHERE player = ? ORDER BY slips, millis, finished_at LIMIT 1`, player))
}

// Top returns the first twenty rows of a day's board.
func (s *Store) Top(day run.Day) ([]Crossing, error) {
	rows, err := list(s.reader, func(c *Crossing) []any { return []any{&c.Name, &c.ID, &c.Slips, &c.Millis} },
		`SELECT name, game, slips, millis FROM board JOIN players ON id = player
		WHERE day = ? ORDER BY slips, millis, finished_at, player LIMIT ?`, int(day), boardRows)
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

// Standing returns a player's place on a day's board.
func (s *Store) Standing(player identity.ID, day run.Day) (Standing, error) {
	standing, _, err := first(s.reader, func(c *Standing) []any { return []any{&c.Name, &c.ID, &c.Slips, &c.Millis, &c.Rank, &c.Of} }, `
		SELECT name, game, slips, millis,
			1 + (SELECT coalesce(sum(players), 0) FROM board_bands b
				WHERE b.day = own.day AND (b.slips, b.band) < (own.slips, own.millis >> 12))
			+ (SELECT count(*) FROM board b
				WHERE b.day = own.day AND b.slips = own.slips AND b.millis BETWEEN own.millis >> 12 << 12 AND own.millis
				AND (b.millis, b.finished_at, b.player) < (own.millis, own.finished_at, own.player)),
			(SELECT sum(players) FROM board_bands b WHERE b.day = own.day)
		FROM board own JOIN players ON id = player WHERE player = ?1 AND day = ?2`, player, int(day))
	return standing, err
}

// Streak counts the days in a row on which a player crossed the daily. It lasts
// through today even if they have not played yet.
func (s *Store) Streak(player identity.ID, today run.Day) (int, error) {
	streak, _, err := first(s.reader, single[int], `
		WITH RECURSIVE crossed(day) AS (
			SELECT max(day) FROM board WHERE player = ?1 AND day BETWEEN ?2 - 1 AND ?2
			UNION ALL
			SELECT board.day FROM crossed JOIN board ON player = ?1 AND board.day = crossed.day - 1)
		SELECT count(day) FROM crossed`, player, int(today))
	return streak, err
}
