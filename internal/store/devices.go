package store

import (
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// maxDevices limits the keys and browsers of one player.
const maxDevices = 32

// Credentials returns a stored player's credentials, sorted.
func (s *Store) Credentials(player model.PlayerID) ([]model.Credential, error) {
	return list(s.reader, single[model.Credential], "SELECT fingerprint FROM player_keys WHERE player = ? ORDER BY fingerprint", player)
}

// Link merges a device's player into another, who keeps their ID, name and
// settings. The device's old ID is retired, and later saves under it go to the
// other player. Without merge, the error is i18n.LinkNeedsMerge if the device's
// player has records or other devices.
func (s *Store) Link(device, into model.Identity, merge bool) *Pending {
	return s.doAs(into, func(tx *tx, to model.PlayerID) error {
		from, err := tx.ensurePlayer(device)
		if err != nil {
			return err
		}
		if err := checkLink(tx.db, from, to, merge); err != nil {
			return err
		}
		return tx.mergePlayers(from, to)
	})
}

func checkLink(d *db, from, to model.PlayerID, merge bool) error {
	if from == to {
		return i18n.LinkedAlready
	}
	hasRecords, err := value[bool](d, `
		SELECT EXISTS (SELECT 1 FROM games WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM saves WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM daily_starts WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM participants p CROSS JOIN room_results r ON (r.code, participant) = (p.code, person) WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM rooms WHERE opener = ?1)
		OR (SELECT count(*) FROM player_keys WHERE player = ?1) > 1`, from)
	switch {
	case err != nil:
		return err
	case hasRecords && !merge:
		return i18n.LinkNeedsMerge
	}
	devices, err := value[int](d, "SELECT count(*) FROM player_keys WHERE player IN (?, ?)", from, to)
	if devices > maxDevices {
		return i18n.TooManyDevices.With(maxDevices)
	}
	return err
}

// mergePlayers moves the small tables' rows at once, and the others in the background.
func (tx *tx) mergePlayers(from, to model.PlayerID) error {
	if err := tx.demoteDuplicateDailies(from, to); err != nil {
		return err
	}
	err := tx.execAll([]string{
		"UPDATE player_keys SET player = ?2 WHERE player = ?1",
		"UPDATE saves SET player = ?2 WHERE player = ?1",
		"UPDATE daily_starts SET player = ?2 WHERE player = ?1",
		"DELETE FROM board WHERE player = ?1 AND period <= 0",
		"UPDATE board SET player = ?2 WHERE player = ?1",
	}, from, to)
	if err != nil {
		return err
	}
	if err := tx.rebuildBests(to); err != nil {
		return err
	}
	return tx.retire(from, &to)
}

// demoteDuplicateDailies keeps one ranked run for each day that both players
// started, and turns the other into practice. A run that crossed beats one that
// did not. Otherwise the first counts, so a second device cannot improve a time.
func (tx *tx) demoteDuplicateDailies(from, to model.PlayerID) error {
	type ranked struct {
		player model.PlayerID
		day    int
		game   string
	}
	demoted, err := list(tx.db, func(r *ranked) []any { return []any{&r.player, &r.day, &r.game} }, `
		SELECT player, day, game FROM (
			SELECT s.player, s.day, s.game,
				row_number() OVER (PARTITION BY s.day ORDER BY b.player IS NULL, s.started_at, s.player = ?1) AS place
			FROM daily_starts s LEFT JOIN board b ON (b.player, b.period, b.audience) = (s.player, s.day, 0)
			WHERE s.player IN (?1, ?2)
		) WHERE place > 1`, from, to)
	for i := 0; err == nil && i < len(demoted); i++ {
		err = tx.execAll([]string{
			"DELETE FROM daily_starts WHERE player = ?1 AND day = ?2",
			"DELETE FROM board WHERE player = ?1 AND period = ?2",
			"UPDATE saves SET mode = 'practice', day = 0 WHERE player = ?1 AND id = ?3",
			"UPDATE games SET mode = 'practice', day = 0 WHERE id = ?3",
		}, demoted[i].player, demoted[i].day, demoted[i].game)
	}
	return err
}

// Unlink removes a device from a player. The device then resolves to a new player.
func (s *Store) Unlink(player model.PlayerID, device model.Credential) *Pending {
	return s.queue.do(func(tx *tx) error {
		removed, err := tx.change("DELETE FROM player_keys WHERE player = ? AND fingerprint = ?", player, device)
		switch {
		case err != nil:
			return err
		case !removed:
			return i18n.NoSuchDevice
		}
		othersLeft, err := value[bool](tx.db, "SELECT EXISTS (SELECT 1 FROM player_keys WHERE player = ?)", player)
		if err == nil && !othersLeft {
			return i18n.LastDevice
		}
		return err
	})
}
