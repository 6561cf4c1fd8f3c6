package store

import (
	"slices"
	"time"

	"glassbridge/internal/model"
)

// Unfinished games are bounded in number and age, since nobody has to finish one.
const (
	maxSaves = 10
	saveLife = 30 * 24 * time.Hour
)

// Save keeps a game's latest state. A finished game is written at once, and can
// be waited for. An unfinished one is written within seconds, and the result is
// nil unless it was dropped.
func (s *Store) Save(owner model.Identity, game model.Record) *Pending {
	return s.writer.stage(stageKey{owner.ID, game.ID}, stagedState{owner: owner, game: game}, game.Finished)
}

// SaveNow is Save for a game that its player is leaving.
func (s *Store) SaveNow(owner model.Identity, game model.Record) *Pending {
	return s.writer.stage(stageKey{owner.ID, game.ID}, stagedState{owner: owner, game: game}, true)
}

// writeGame is how the writer puts a staged game on disk.
func (s *Store) writeGame(d *db, state *stagedState) error {
	game := state.game
	if !game.Finished {
		// Most saves are of a game that is stored already, and need nothing else.
		if known, err := updateSave(d, state.owner.ID, game); known || err != nil {
			return err
		}
	}
	player, err := s.enrol(d, state.owner)
	if err == nil {
		err = demoteIfBeaten(d, player, &game)
	}
	switch {
	case err != nil:
		return err
	case !game.Finished:
		return upsertSave(d, player, game)
	}
	if err := insertGame(d, player, game); err != nil || game.Day == 0 || !game.Success {
		return err
	}
	return addCrossing(d, player, game, s.clock.Now())
}

// blob keeps an empty log from being NULL.
func blob(log model.MoveLog) []byte {
	if log == nil {
		return []byte{}
	}
	return log
}

func updateSave(d *db, player model.PlayerID, g model.Record) (bool, error) {
	return d.change("UPDATE saves SET log = ?, bot = ?, attempts = ?, slips = ?, millis = ?, started_at = ?, updated_at = ? WHERE player = ? AND id = ?",
		blob(g.Log), g.Bot, g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), int64(player), g.ID)
}

func upsertSave(d *db, player model.PlayerID, g model.Record) error {
	if known, err := updateSave(d, player, g); known || err != nil {
		return err
	}
	// A save that comes late must not bring back a game that has finished.
	err := d.exec("INSERT INTO saves SELECT ?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = ?2)",
		player, g.ID, string(g.Mode), int(g.Day), string(g.Secret), blob(g.Log),
		g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), g.Bot)
	if err != nil {
		return err
	}
	// A ranked daily cannot be started again, so other games do not push it out.
	return d.exec(`DELETE FROM saves WHERE player = ?1 AND id IN
		(SELECT id FROM saves WHERE player = ?1 AND day = 0 ORDER BY updated_at DESC LIMIT -1 OFFSET ?2)`, player, maxSaves)
}

// Unfinished returns a player's unfinished games, the latest first, with every
// move that Save has been given.
func (s *Store) Unfinished(player model.PlayerID) ([]model.Record, error) {
	// In this order, a staged game that is written in between is seen twice, not missed.
	staged, err := stagedGames(s.reader, s.writer, player)
	if err != nil {
		return nil, err
	}
	games, err := list(s.reader, gameFields, `
		SELECT id, mode, day, secret, log, length(secret), 0, bot, attempts, slips, millis, started_at, updated_at, 0
		FROM saves WHERE player = ? AND updated_at >= ?`, player, s.since(saveLife))
	for _, newer := range staged {
		games = slices.DeleteFunc(games, func(g model.Record) bool { return g.ID == newer.ID })
		if !newer.Finished {
			games = append(games, newer)
		}
	}
	slices.SortFunc(games, func(a, b model.Record) int { return b.Updated.Compare(a.Updated) })
	kept := 0
	return slices.DeleteFunc(games, func(g model.Record) bool {
		if g.Day == 0 {
			kept++
		}
		return g.Day == 0 && kept > maxSaves
	}), err
}

// stagedGames returns a player's staged games as they will be written.
func stagedGames(reader *db, w *writer, player model.PlayerID) ([]model.Record, error) {
	games := w.pending(player)
	if len(games) == 0 {
		return nil, nil
	}
	if former, err := value[bool](reader, "SELECT 1 FROM former_players WHERE id = ?", player); former || err != nil {
		return nil, err
	}
	for i := range games {
		if err := demoteIfBeaten(reader, player, &games[i]); err != nil {
			return nil, err
		}
	}
	return games, nil
}
