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
	write := func(d *db) error {
		var player *identity.ID
		if !owner.Guest() {
			id, err := s.enrol(d, owner)
			if err == nil {
				err = insertGame(d, id, game)
			}
			if err != nil {
				return err
			}
			player = &id
		}
		return d.exec(`INSERT INTO room_results (code, round, game, player, rank, name, length, success, attempts, slips, millis, finished_at)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET rank = excluded.rank`,
			p.Code, p.Round, game.ID, player, p.Rank, p.Name, game.Length, game.Success, game.Attempts, game.Slips, game.Millis, game.Updated.UnixMilli())
	}
	return s.writer.stageRoom(game.ID, write, nil, true)
}

// Results returns up to rounds of a room's rounds, from the one after a given round.
func (s *Store) Results(code string, after, rounds int) ([]RoomResult, error) {
	return list(s.reader, func(r *RoomResult) []any {
		return []any{&r.Round, &r.Rank, &r.Name, &r.Length, &r.Success, &r.Attempts, &r.Slips, &r.Millis}
	}, `SELECT round, rank, name, length, success, attempts, slips, millis FROM room_results
		WHERE code = ?1 AND finished_at >= ?2 AND (player IS NULL OR player NOT IN forgotten) AND round IN
			(SELECT DISTINCT round FROM room_results WHERE code = ?1 AND finished_at >= ?2 AND round > ?3 ORDER BY round LIMIT ?4)
		ORDER BY round, rank, name`, code, s.since(resultLife), after, rounds)
}

// HasResults reports whether anything is stored under a room's code.
func (s *Store) HasResults(code string) (bool, error) {
	_, found, err := first(s.reader, single[int], "SELECT 1 FROM room_results WHERE code = ? LIMIT 1", code)
	return found, err
}
