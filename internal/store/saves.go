package store

import (
	"slices"
	"strings"
	"time"

	"glassbridge/internal/model"
)

// Unfinished games are limited in number and age, since nobody has to finish one.
const (
	maxSaves = 10
	saveLife = 30 * 24 * time.Hour
)

// Save stores a game's latest state. A finished game is written at once, and can
// be waited for. An unfinished one is written within a second, and Save
// returns nil for it unless the queue is full.
func (s *Store) Save(player model.Identity, game model.Record) *Pending {
	if game.Finished {
		return s.queue.save(owner{player: player.ID}, gameSnapshot{player, game})
	}
	return s.queue.saveLater(owner{player: player.ID}, gameSnapshot{player, game})
}

// Flush writes a player's queued games at once.
func (s *Store) Flush(player model.PlayerID) *Pending { return s.queue.flush(owner{player: player}) }

type gameSnapshot struct {
	player model.Identity
	game   model.Record
}

func (s gameSnapshot) key() string { return s.game.ID }

func (s gameSnapshot) write(tx *tx) error {
	game := s.game
	if !game.Finished {
		// Most saves are of a game that is already stored, and need nothing else.
		if found, err := tx.updateSave(s.player.ID, game); found || err != nil {
			return err
		}
	}
	player, err := tx.ensurePlayer(s.player)
	if err != nil {
		return err
	}
	if err := demoteIfDisplaced(tx.db, player, &game); err != nil {
		return err
	}
	if !game.Finished {
		return tx.upsertSave(player, game)
	}
	if err := tx.insertGame(player, game); err != nil || game.Day == 0 || !game.Success {
		return err
	}
	return tx.addCrossing(player, game)
}

// blob keeps an empty log from being NULL.
func blob(log model.MoveLog) []byte {
	if log == nil {
		return []byte{}
	}
	return log
}

func (tx *tx) updateSave(player model.PlayerID, g model.Record) (found bool, err error) {
	return tx.change("UPDATE saves SET log = ?, bot = ?, attempts = ?, slips = ?, millis = ?, started_at = ?, updated_at = ? WHERE player = ? AND id = ?",
		blob(g.Log), g.Bot, g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), player, g.ID)
}

func (tx *tx) upsertSave(player model.PlayerID, g model.Record) error {
	if found, err := tx.updateSave(player, g); found || err != nil {
		return err
	}
	// A late save must not bring back a game that has finished.
	err := tx.exec(`INSERT INTO saves (player, id, mode, day, secret, log, attempts, slips, millis, started_at, updated_at, bot, rivals)
		SELECT ?1, ?2, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM games WHERE id = ?2)`,
		player, g.ID, string(g.Mode), int(g.Day), string(g.Secret), blob(g.Log),
		g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), g.Bot, strings.Join(g.Rivals, " "))
	if err != nil {
		return err
	}
	// A ranked daily cannot be started again, so other games do not push it out.
	return tx.exec(`DELETE FROM saves WHERE player = ?1 AND id IN
		(SELECT id FROM saves WHERE player = ?1 AND day = 0 ORDER BY updated_at DESC LIMIT -1 OFFSET ?2)`, player, maxSaves)
}

// Unfinished returns a player's unfinished games, the latest first, including
// moves that are not on disk yet.
func (s *Store) Unfinished(player model.PlayerID) ([]model.Record, error) {
	// The queue is read first, so a game that is written meanwhile is seen twice, not missed.
	queued, err := s.queuedGames(player)
	if err != nil {
		return nil, err
	}
	fields := func(r *model.Record) []any { return append(gameFields(r), (*words)(&r.Rivals)) }
	games, err := list(s.reader, fields, `
		SELECT id, mode, day, secret, log, length(secret), 0, bot, attempts, slips, millis, started_at, updated_at, 0, rivals
		FROM saves WHERE player = ? AND updated_at >= ?`, player, s.since(saveLife))
	for _, newer := range queued {
		games = slices.DeleteFunc(games, func(g model.Record) bool { return g.ID == newer.ID })
		if !newer.Finished {
			games = append(games, newer)
		}
	}
	slices.SortFunc(games, func(a, b model.Record) int { return b.Updated.Compare(a.Updated) })
	return games, err
}

// queuedGames returns a player's queued games as they will be written.
func (s *Store) queuedGames(player model.PlayerID) ([]model.Record, error) {
	snapshots := s.queue.waiting(owner{player: player})
	if len(snapshots) == 0 {
		return nil, nil
	}
	if retired, err := value[bool](s.reader, "SELECT 1 FROM former_players WHERE id = ?", player); retired || err != nil {
		return nil, err
	}
	games := make([]model.Record, len(snapshots))
	for i, queued := range snapshots {
		games[i] = queued.(gameSnapshot).game
		if err := demoteIfDisplaced(s.reader, player, &games[i]); err != nil {
			return nil, err
		}
	}
	return games, nil
}
