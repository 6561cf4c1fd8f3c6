package store

import (
	"context"
	"iter"
	"time"

	"glassbridge/internal/model"
)

// roundsPerPage bounds the results in memory, since a public race has no last round.
const roundsPerPage = 10

// keptResults selects a room's results, given its code and the oldest time that is kept.
const keptResults = " FROM room_results WHERE code = ?1 AND finished_at >= ?2 AND (player IS NULL OR player NOT IN forgotten) "

// Outcome is how a game in a room ended.
type Outcome string

// The outcomes. A game is stopped when its round ends first.
const (
	Crossed Outcome = "crossed"
	GaveUp  Outcome = "gave_up"
	Stopped Outcome = "stopped"
)

// RoomResult is how one player did in a round that has ended.
type RoomResult struct {
	model.Result
	Round, Rank int
	Name        string
	Mode        model.Mode // empty for a round of format 1 that only guests played
	FinishedAt  time.Time
	Outcome     Outcome
	Points      int
}

// Placing is a result and whose it is.
type Placing struct {
	RoomResult
	Seat   string
	Player model.Identity
	Game   string
}

func insertPlacing(d *db, code string, player *model.PlayerID, p Placing) error {
	return d.exec(`INSERT INTO room_results
		(code, round, game, player, seat, rank, name, mode, length, success, attempts, slips, millis, bot, finished_at, outcome, points)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
		code, p.Round, p.Game, player, p.Seat, p.Rank, p.Name, string(p.Mode), p.Length, p.Success, p.Attempts, p.Slips, p.Millis, p.Bot,
		p.FinishedAt.UnixMilli(), string(p.Outcome), p.Points)
}

// Results yields a room's results in order, some whole rounds at a time. An error is its last item.
func (r Rooms) Results(ctx context.Context, code string) iter.Seq2[[]RoomResult, error] {
	return func(yield func([]RoomResult, error) bool) {
		page, err := r.resultsAfter(code, 0)
		for err == nil && len(page) > 0 {
			after := page[len(page)-1].Round
			if !yield(page, nil) {
				return
			}
			err = r.store.listings.pace(ctx, func() (err error) {
				page, err = r.resultsAfter(code, after)
				return err
			})
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func (r Rooms) resultsAfter(code string, round int) ([]RoomResult, error) {
	fields := func(r *RoomResult) []any {
		return []any{
			&r.Round, &r.Rank, &r.Name, &r.Mode, &r.Length, &r.Success, &r.Attempts, &r.Slips, &r.Millis, &r.Bot,
			(*instant)(&r.FinishedAt), &r.Outcome, &r.Points,
		}
	}
	return list(r.store.reader, fields,
		"SELECT round, rank, name, mode, length, success, attempts, slips, millis, bot, finished_at, outcome, points"+keptResults+
			"AND round IN (SELECT DISTINCT round"+keptResults+"AND round > ?3 ORDER BY round LIMIT ?4) ORDER BY round, rank, name",
		code, r.store.since(resultLife), round, roundsPerPage)
}

// HasResults reports whether anything is stored under a room's code.
func (r Rooms) HasResults(code string) (bool, error) {
	return value[bool](r.store.reader, "SELECT 1 FROM room_results WHERE code = ? LIMIT 1", code)
}

// Total is one person's sum over a room's rounds.
type Total struct {
	Seat                 string
	Player               model.Identity // without a credential
	Name                 string         // in their latest round
	Points, Rounds, Wins int
}

// Totals returns the sums of everyone who has played in a room, the most points first.
func (r Rooms) Totals(code string) ([]Total, error) {
	var latestRound int
	fields := func(t *Total) []any {
		return []any{&t.Seat, &t.Player.ID, &t.Name, &latestRound, &t.Points, &t.Rounds, &t.Wins}
	}
	// Beside max, SQLite takes the bare columns from the row that has the maximum.
	return list(r.store.reader, fields,
		"SELECT seat, coalesce(player, 0), name, max(round), sum(points) AS total, count(*), sum(success AND rank = 1)"+keptResults+
			"GROUP BY seat ORDER BY total DESC", code, r.store.since(resultLife))
}

// RoundCount is how many games of one round needed the same number of attempts.
type RoundCount struct {
	Round, Length int
	Mode          model.Mode
	Needed        int // attempts without slips, or 0 for those who did not cross
	Games         int
}

// Counts returns the counts of a room's rounds, in the order of the rounds.
func (r Rooms) Counts(code string) ([]RoundCount, error) {
	fields := func(c *RoundCount) []any { return []any{&c.Round, &c.Length, &c.Mode, &c.Needed, &c.Games} }
	return list(r.store.reader, fields,
		"SELECT round, length, mode, success * (attempts - slips) AS needed, count(*)"+keptResults+"GROUP BY round, needed ORDER BY round",
		code, r.store.since(resultLife))
}

// RenamePlayer replaces the names that a player was shown under in rooms. It
// writes a slice at a time, so that nobody else's write waits behind it.
func (r Rooms) RenamePlayer(ctx context.Context, player model.PlayerID, name string) error {
	return r.store.queue.doInSlices(ctx, []string{`UPDATE room_results SET name = ?2 WHERE (code, round, game) IN
		(SELECT code, round, game FROM room_results WHERE player = ?1 AND name <> ?2 LIMIT ?3)`}, player, name)
}
