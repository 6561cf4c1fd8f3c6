package store

import (
	"time"

	"glassbridge/internal/model"
)

// MaxDevices is more keys and browsers than a person has, and keeps their list short.
const MaxDevices = 32

// Credentials returns those of a stored player, in a steady order.
func (s *Store) Credentials(player model.PlayerID) ([]model.Credential, error) {
	return list(s.reader, single[model.Credential], "SELECT fingerprint FROM player_keys WHERE player = ? ORDER BY fingerprint", player)
}

// Link makes a device's player one with another, whose ID, name and settings
// stay. The device's own ID is never used again, and what is saved under it later
// goes to the other. If it has records or other devices, the error is
// ErrHasRecords unless merge is set.
func (s *Store) Link(device, into model.Identity, merge bool) *Pending {
	s.writer.flush(device.ID) // so that its unfinished games move at once
	link := func(d *db) error {
		to, err := s.enrol(d, into)
		if err != nil {
			return err
		}
		from, err := s.enrol(d, device)
		if err != nil {
			return err
		}
		if !merge && from != to && len(s.writer.pending(device.ID)) > 0 {
			return ErrHasRecords
		}
		if err := checkLink(d, from, to, merge); err != nil {
			return err
		}
		return mergePlayers(d, from, to, s.clock.Now())
	}
	return s.writer.submitThen(link, s.cleaner.start)
}

func checkLink(d *db, from, to model.PlayerID, merge bool) error {
	if from == to {
		return ErrAlreadyLinked
	}
	hasRecords, err := value[bool](d, `
		SELECT EXISTS (SELECT 1 FROM games WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM saves WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM daily_starts WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM room_results WHERE player = ?1)
		OR EXISTS (SELECT 1 FROM rooms WHERE opener = ?1)
		OR (SELECT count(*) FROM player_keys WHERE player = ?1) > 1`, from)
	switch {
	case err != nil:
		return err
	case hasRecords && !merge:
		return ErrHasRecords
	}
	devices, err := value[int](d, "SELECT count(*) FROM player_keys WHERE player IN (?, ?)", from, to)
	if devices > MaxDevices {
		return ErrTooManyDevices
	}
	return err
}

// mergePlayers moves at once what a player has few of, and a first slice of the rest.
func mergePlayers(d *db, from, to model.PlayerID, now time.Time) error {
	if err := demoteLaterDailies(d, from, to); err != nil {
		return err
	}
	err := d.execAll([]string{
		"UPDATE player_keys SET player = ?2 WHERE player = ?1",
		"UPDATE saves SET player = ?2 WHERE player = ?1",
		"UPDATE daily_starts SET player = ?2 WHERE player = ?1",
		"DELETE FROM board WHERE player = ?1 AND period <= 0",
		"UPDATE board SET player = ?2 WHERE player = ?1",
	}, from, to)
	if err != nil {
		return err
	}
	if err := refreshBests(d, to, now); err != nil {
		return err
	}
	return retire(d, from, &to)
}

// demoteLaterDailies makes practice of the later run on each day that both players started.
func demoteLaterDailies(d *db, from, to model.PlayerID) error {
	type ranked struct {
		player model.PlayerID
		day    int
		game   string
	}
	later, err := list(d, func(r *ranked) []any { return []any{&r.player, &r.day, &r.game} }, `
		SELECT own.player, own.day, own.game FROM daily_starts own JOIN daily_starts other ON other.day = own.day
		WHERE own.player IN (?1, ?2) AND other.player IN (?1, ?2)
		AND (own.started_at, own.player = ?1) > (other.started_at, other.player = ?1)`, from, to)
	for i := 0; err == nil && i < len(later); i++ {
		err = d.execAll([]string{
			"DELETE FROM daily_starts WHERE player = ?1 AND day = ?2",
			"DELETE FROM board WHERE player = ?1 AND period = ?2",
			"UPDATE saves SET mode = 'practice', day = 0 WHERE player = ?1 AND id = ?3",
			"UPDATE games SET mode = 'practice', day = 0 WHERE id = ?3",
		}, later[i].player, later[i].day, later[i].game)
	}
	return err
}

// Unlink takes a device from a player. It then resolves to someone new.
func (s *Store) Unlink(player model.PlayerID, device model.Credential) *Pending {
	return s.writer.submit(func(d *db) error {
		removed, err := d.change("DELETE FROM player_keys WHERE player = ? AND fingerprint = ?", player, device)
		switch {
		case err != nil:
			return err
		case !removed:
			return ErrNoDevice
		}
		othersLeft, err := value[bool](d, "SELECT EXISTS (SELECT 1 FROM player_keys WHERE player = ?)", player)
		if err == nil && !othersLeft {
			return ErrLastDevice
		}
		return err
	})
}
