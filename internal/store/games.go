package store

import (
	"errors"
	"iter"
	"math"
	"slices"

	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/run"
)

const (
	historyPage = 100

	gameColumns = "id, mode, day, secret, length(secret), success, attempts, slips, millis, started_at, updated_at"
)

func gameFields(r *run.Record) []any {
	return []any{
		&r.ID, &r.Mode, &r.Day, &r.Secret, &r.Length, &r.Success, &r.Attempts, &r.Slips, &r.Millis,
		(*instant)(&r.Started), (*instant)(&r.Updated), &r.Finished, (*[]byte)(&r.Log),
	}
}

// Save keeps a game's latest state. A finished game is written at once, and can
// be waited for; an unfinished one within seconds, and the result is nil.
func (s *Store) Save(owner identity.Player, game run.Record) *commit.Pending {
	return s.save(owner, game, game.Finished)
}

// SaveNow is Save for a game that its player is leaving.
func (s *Store) SaveNow(owner identity.Player, game run.Record) *commit.Pending {
	return s.save(owner, game, true)
}

func (s *Store) save(owner identity.Player, game run.Record, urgent bool) *commit.Pending {
	return s.writer.stage(&stagedGame{owner: owner, game: game}, urgent)
}

// writeStaged is how the writer puts a staged game on disk.
func (s *Store) writeStaged(d *db, next *stagedGame) error {
	if next.owner.Guest() {
		return insertPlacing(d, nil, next)
	}
	player, err := s.enrol(d, next.owner)
	switch {
	case err != nil:
		return err
	case !next.game.Finished:
		return upsertSave(d, player, next.game)
	}
	err = insertGame(d, player, next.game)
	if err != nil || next.placing == nil {
		return err
	}
	return insertPlacing(d, &player, next)
}

// blob keeps an empty log from being NULL.
func blob(log run.Log) []byte { return append([]byte{}, log...) }

func upsertSave(d *db, player identity.ID, g run.Record) error {
	known, err := d.change("UPDATE saves SET log = ?, attempts = ?, slips = ?, millis = ?, started_at = ?, updated_at = ? WHERE player = ? AND id = ?",
		blob(g.Log), g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), player, g.ID)
	if known || err != nil {
		return err
	}
	err = d.exec("INSERT INTO saves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", player, g.ID, string(g.Mode), int(g.Day), string(g.Secret),
		blob(g.Log), g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli())
	if err != nil {
		return err
	}
	// A ranked daily cannot be started again, so other games do not push it out.
	return d.exec(`DELETE FROM saves WHERE player = ?1 AND id IN
		(SELECT id FROM saves WHERE player = ?1 AND day = 0 ORDER BY updated_at DESC LIMIT -1 OFFSET ?2)`, player, maxSaves)
}

func insertGame(d *db, player identity.ID, g run.Record) error {
	added, err := d.change("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
		g.ID, player, string(g.Mode), int(g.Day), string(g.Secret), blob(g.Log),
		g.Success, g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli())
	if err == nil {
		err = d.exec("DELETE FROM saves WHERE player = ? AND id = ?", player, g.ID)
	}
	if err != nil || !added || g.Day == 0 || !g.Success {
		return err
	}
	return addCrossing(d, player, g)
}

// StartDaily uses up a player's ranked run on game's day, and saves the game.
// The error is ErrDailyUsed if it was used already.
func (s *Store) StartDaily(owner identity.Player, game run.Record) *commit.Pending {
	return s.writer.submit(s.forPlayer(owner, func(d *db, player identity.ID) error {
		added, err := d.change("INSERT INTO daily_starts VALUES (?, ?) ON CONFLICT DO NOTHING", player, int(game.Day))
		switch {
		case err != nil:
			return err
		case !added:
			return ErrDailyUsed
		}
		return upsertSave(d, player, game)
	}))
}

// Unfinished returns a player's unfinished games, the latest first, with every
// move that Save has been given.
func (s *Store) Unfinished(player identity.ID) ([]run.Record, error) {
	// In this order, a staged game that is written in between is seen twice, not missed.
	pending := s.writer.pending(player)
	games, err := list(s.reader, gameFields, `SELECT id, mode, day, secret, length(secret), 0, attempts, slips, millis,
		started_at, updated_at, 0, log FROM saves WHERE player = ?1 AND updated_at >= ?2`, player, s.since(saveLife))
	for _, newer := range pending {
		games = slices.DeleteFunc(games, func(g run.Record) bool { return g.ID == newer.ID })
		if !newer.Finished {
			games = append(games, newer)
		}
	}
	slices.SortFunc(games, func(a, b run.Record) int { return b.Updated.Compare(a.Updated) })
	kept := 0
	return slices.DeleteFunc(games, func(g run.Record) bool {
		if g.Day == 0 {
			kept++
		}
		return g.Day == 0 && kept > maxSaves
	}), err
}

// History yields a player's finished games, the newest first and without their
// logs. It holds no connection while the caller is busy with one.
func (s *Store) History(player identity.ID) iter.Seq2[run.Record, error] {
	type row struct {
		run.Record
		seq int64
	}
	return func(yield func(run.Record, error) bool) {
		before := int64(math.MaxInt64)
		var seq int64
		for {
			page, err := list(s.reader, func(r *row) []any { return append(gameFields(&r.Record), &r.seq) },
				"SELECT "+gameColumns+", 1, NULL, seq FROM games WHERE player = ?1"+
					" AND (updated_at, seq) < (?2, ?3) ORDER BY updated_at DESC, seq DESC LIMIT ?4", player, before, seq, historyPage)
			if err != nil {
				yield(run.Record{}, err)
			}
			for _, r := range page {
				before = r.Updated.UnixMilli()
				seq = r.seq
				if !yield(r.Record, nil) {
					return
				}
			}
			if len(page) < historyPage {
				return
			}
		}
	}
}

// Game returns anybody's finished game, or ErrNoGame.
func (s *Store) Game(id string) (run.Record, error) {
	game, found, err := first(s.reader, gameFields, "SELECT "+gameColumns+", 1, log FROM games WHERE id = ?", id)
	if err == nil && !found {
		err = ErrNoGame
	}
	return game, err
}

// RemoveGame deletes a finished game and its place on the boards. A daily's
// ranked run stays used.
func (s *Store) RemoveGame(id string) *commit.Pending {
	return s.writer.submit(func(d *db) error {
		player, found, err := first(d, single[identity.ID], "DELETE FROM games WHERE id = ? RETURNING player", id)
		switch {
		case err != nil:
			return err
		case !found:
			return ErrNoGame
		}
		return errors.Join(d.exec("DELETE FROM board WHERE player = ? AND game = ?", player, id), refreshBest(d, player))
	})
}
