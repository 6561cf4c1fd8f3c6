package store

import (
	"slices"

	"glassbridge/internal/model"
)

// withoutName removes the name of player ?1 from their bans or mutes, which stay in force.
const withoutName = ` SET label = target, player = 0
	WHERE player = ?1 OR player IN (SELECT id FROM former_players WHERE successor = ?1)
	OR target IN (SELECT fingerprint FROM player_keys WHERE player = ?1)`

// Forget deletes a player. Once it is committed, nothing of theirs can be read,
// their name is free, their credentials resolve to new players, and later saves
// under their ID are refused. If it fails, nothing has changed. The rows and their
// bytes are removed in the background, also after a crash; see Erase.
func (s *Store) Forget(player model.Identity) *Pending {
	return s.queue.do(func(tx *tx) error {
		id, err := storedID(tx.db, player)
		switch {
		case Refused(err):
			return nil // already forgotten
		case err != nil:
			return err
		case id == 0:
			id = player.ID // not stored yet, but a first save may follow
		}
		err = tx.execAll([]string{
			"UPDATE bans" + withoutName,
			"UPDATE mutes" + withoutName,
			"DELETE FROM player_keys WHERE player = ?1",
			"DELETE FROM saves WHERE player = ?1",
			// Rows on the current boards are deleted at once, because they affect other players' ranks.
			`DELETE FROM board WHERE player = ?1
				AND (period <= 0 OR period >= (SELECT max(period) - 7 FROM board WHERE player = ?1))`,
		}, id)
		if err != nil {
			return err
		}
		return tx.retire(id, nil)
	})
}

// retire marks an ID as never to be used again. Its rows are moved to the successor,
// or deleted if there is none. One chunk is done now, and the sweeper does the rest.
func (tx *tx) retire(id model.PlayerID, successor *model.PlayerID) error {
	err := tx.execAll([]string{
		"INSERT INTO former_players VALUES (?1, ?2, 1)",
		"UPDATE former_players SET successor = ?2 WHERE successor = ?1",
		"UPDATE players SET name = '', name_key = '#' || id WHERE id = ?1",
	}, id, successor)
	if err != nil {
		return err
	}
	if err := tx.scheduleWipe(); err != nil {
		return err
	}
	signal(tx.store.wakeSweeper)
	return tx.clearFormer(id)
}

// In these queries ?1 is the former player and the last parameter is the LIMIT.
var (
	// nameDeletions must finish before a wipe starts.
	nameDeletions = []string{
		`DELETE FROM room_results WHERE (code, round, game) IN (SELECT r.code, round, game FROM participants p
			CROSS JOIN room_results r ON (r.code, participant) = (p.code, person) WHERE player = ?1 LIMIT ?2)`,
		"UPDATE participants" + anonymous + "WHERE (code, person) IN (SELECT code, person FROM participants WHERE player = ?1 LIMIT ?2)",
	}
	deletions = slices.Concat(nameDeletions, []string{
		"UPDATE rooms SET opener = NULL WHERE code IN (SELECT code FROM rooms WHERE opener = ?1 LIMIT ?2)",
		"DELETE FROM board WHERE player = ?1 AND (period, audience) IN (SELECT period, audience FROM board WHERE player = ?1 LIMIT ?2)",
		"DELETE FROM daily_starts WHERE player = ?1 AND day IN (SELECT day FROM daily_starts WHERE player = ?1 LIMIT ?2)",
		"DELETE FROM games WHERE seq IN (SELECT seq FROM games WHERE player = ?1 LIMIT ?2)",
	})
	// In moves, ?2 is the successor.
	moves = []string{
		"UPDATE rooms SET opener = ?2 WHERE code IN (SELECT code FROM rooms WHERE opener = ?1 LIMIT ?3)",
		"UPDATE games SET player = ?2 WHERE seq IN (SELECT seq FROM games WHERE player = ?1 ORDER BY updated_at DESC LIMIT ?3)",
		"UPDATE participants SET player = ?2 WHERE (code, id) IN (SELECT code, id FROM participants WHERE player = ?1 LIMIT ?3)",
	}
)

// clearFormer deletes or moves one chunk of a former player's rows. After the
// last one, it deletes the player.
func (tx *tx) clearFormer(id model.PlayerID) error {
	successor, err := value[model.PlayerID](tx.db, "SELECT coalesce(successor, 0) FROM former_players WHERE id = ?", id)
	if err != nil {
		return err
	}
	var done bool
	if successor == 0 {
		done, err = tx.execChunk(deletions, id)
	} else {
		done, err = tx.execChunk(moves, id, successor)
	}
	if !done {
		return err
	}
	return tx.execAll([]string{"DELETE FROM players WHERE id = ?", "UPDATE former_players SET pending = 0 WHERE id = ?"}, id)
}
