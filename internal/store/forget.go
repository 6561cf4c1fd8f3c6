package store

import (
	"glassbridge/internal/model"
)

// Forget deletes a player. Once it is committed, nothing of theirs can be read,
// their name is free, their credentials resolve to someone new, and whatever is
// still saved under their ID is refused. If it fails, nothing has changed. The
// rows and bytes go in the background, also after a crash; see Erase.
func (s *Store) Forget(player model.Identity) *Pending {
	forget := func(d *db) error {
		id, err := storedID(d, player)
		switch {
		case Refused(err):
			return nil // forgotten already
		case err != nil:
			return err
		case id == 0:
			id = player.ID // who may have a first save on its way
		}
		err = d.execAll([]string{
			"UPDATE bans SET label = target WHERE target IN (SELECT fingerprint FROM player_keys WHERE player = ?1)",
			"UPDATE mutes SET label = target WHERE target IN (SELECT fingerprint FROM player_keys WHERE player = ?1)",
			"DELETE FROM player_keys WHERE player = ?1",
			"DELETE FROM saves WHERE player = ?1",
			// Their places on the boards that can be asked for count in everyone's rank.
			`DELETE FROM board WHERE player = ?1
				AND (period <= 0 OR period >= (SELECT max(period) - 7 FROM board WHERE player = ?1))`,
		}, id)
		if err != nil {
			return err
		}
		return retire(d, id, nil)
	}
	return s.writer.submitThen(forget, s.cleaner.start)
}

// Erase returns a write that succeeds when no file holds the name or the
// credentials of anyone who was forgotten before the call. Open rooms must have
// let go of them and been staged by then. The work goes on if its Wait gives up.
func (s *Store) Erase() *Pending { return s.cleaner.requestErasure() }

// retire ends the use of an ID, and takes the first slice of what was its
// player's. With a successor those rows are moved, and without one deleted.
func retire(d *db, id model.PlayerID, successor *model.PlayerID) error {
	err := d.execAll([]string{
		"INSERT INTO former_players VALUES (?1, ?2, 1)",
		"UPDATE former_players SET successor = ?2 WHERE successor = ?1",
		"UPDATE players SET name = '', name_key = '#' || id WHERE id = ?1",
	}, id, successor)
	if err != nil {
		return err
	}
	_, err = clearFormer(d, id)
	return err
}

// In these slices ?1 is the former player and ?2 their successor. The rows with names go first.
var (
	deletions = []string{
		"DELETE FROM room_results WHERE (code, round, game) IN (SELECT code, round, game FROM room_results WHERE player = ?1 LIMIT ?3)",
		"UPDATE rooms SET opener = NULL WHERE code IN (SELECT code FROM rooms WHERE opener = ?1 LIMIT ?3)",
		"DELETE FROM board WHERE player = ?1 AND (period, audience) IN (SELECT period, audience FROM board WHERE player = ?1 LIMIT ?3)",
		"DELETE FROM daily_starts WHERE player = ?1 AND day IN (SELECT day FROM daily_starts WHERE player = ?1 LIMIT ?3)",
		"DELETE FROM games WHERE seq IN (SELECT seq FROM games WHERE player = ?1 LIMIT ?3)",
	}
	moves = []string{
		"UPDATE rooms SET opener = ?2 WHERE code IN (SELECT code FROM rooms WHERE opener = ?1 LIMIT ?3)",
		"UPDATE games SET player = ?2 WHERE seq IN (SELECT seq FROM games WHERE player = ?1 ORDER BY updated_at DESC LIMIT ?3)",
		"UPDATE room_results SET player = ?2 WHERE (code, round, game) IN (SELECT code, round, game FROM room_results WHERE player = ?1 LIMIT ?3)",
	}
)

// clearFormer deletes or moves one slice of a former player's rows, and reports
// whether that was the last.
func clearFormer(d *db, id model.PlayerID) (cleared bool, err error) {
	successor, err := value[model.PlayerID](d, "SELECT coalesce(successor, 0) FROM former_players WHERE id = ?", id)
	if err != nil {
		return false, err
	}
	queries := moves
	if successor == 0 {
		queries = deletions
	}
	cleared, err = runSlice(d, queries, id, successor)
	if err != nil || !cleared {
		return false, err
	}
	return true, d.exec("DELETE FROM players WHERE id = ?", id)
}
