package store

import (
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/run"
)

// RoomResult is how one player did in one round.
type RoomResult struct {
	Round    int    `json:"round"`
	Rank     int    `json:"rank"`
	Name     string `json:"name"`
	Length   int    `json:"length"`
	Success  bool   `json:"success"`
	Attempts int    `json:"attempts"`
	Slips    int    `json:"slips"`
	Millis   int64  `json:"millis"`
}

// Placing says where a finished game stands in a room.
type Placing struct {
	Code        string
	Round, Rank int
	Name        string
}

// SavePlacing keeps a game that was played in a room, and may be called again
// with a new rank. Of a guest, only the result is kept.
func (s *Store) SavePlacing(owner identity.Player, game run.Record, p Placing) *commit.Pending {
	return s.writer.stage(&stagedGame{owner: owner, game: game, placing: &p}, true)
}

func insertPlacing(d *db, player *identity.ID, next *stagedGame) error {
	p, g := next.placing, next.game
	return d.exec("INSERT INTO room_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET rank = excluded.rank",
		p.Code, p.Round, g.ID, player, p.Rank, p.Name, g.Length, g.Success, g.Attempts, g.Slips, g.Millis, g.Updated.UnixMilli())
}

// Results returns up to rounds of a room's rounds, from the one after a given round.
func (s *Store) Results(code string, after, rounds int) ([]RoomResult, error) {
	return list(s.reader, func(r *RoomResult) []any {
		return []any{&r.Round, &r.Rank, &r.Name, &r.Length, &r.Success, &r.Attempts, &r.Slips, &r.Millis}
	}, `SELECT round, rank, name, length, success, attempts, slips, millis FROM room_results
		WHERE code = ?1 AND finished_at >= ?2 AND round IN
			(SELECT DISTINCT round FROM room_results WHERE code = ?1 AND finished_at >= ?2 AND round > ?3 ORDER BY round LIMIT ?4)
		ORDER BY round, rank, name`, code, s.since(resultLife), after, rounds)
}

// HasResults reports whether anything is stored under a room's code.
func (s *Store) HasResults(code string) (bool, error) {
	_, found, err := first(s.reader, single[int], "SELECT 1 FROM room_results WHERE code = ? LIMIT 1", code)
	return found, err
}
