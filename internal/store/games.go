package store

import (
	"context"
	"iter"
	"math"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	// historyPage is how many games a history shows, unless all are asked for.
	historyPage = 100
	// pagesPerSecond is shared by all long histories. Reading and sending a page takes
	// one or two milliseconds, so together they use under a fifth of one core.
	pagesPerSecond = 100
)

// Game is a finished game and its player.
type Game struct {
	model.Record
	Player model.PlayerID
	Name   string
}

// gameQuery leaves out forgotten players. During a merge, it gives a game that
// has not been moved yet to the new player.
const gameQuery = `
	SELECT g.id, mode, day, secret, log, length(secret), success, g.bot, attempts, slips, millis, started_at, updated_at, 1, p.id, name
	FROM games g CROSS JOIN players p ON p.id = coalesce((SELECT successor FROM former_players WHERE id = g.player), g.player)
	WHERE name <> '' AND `

func gameFields(r *model.Record) []any {
	return []any{
		&r.ID, &r.Mode, &r.Day, &r.Secret, (*[]byte)(&r.Log), &r.Length, &r.Success, &r.Bot,
		&r.Attempts, &r.Slips, &r.Millis, (*instant)(&r.Started), (*instant)(&r.Updated), &r.Finished,
	}
}

func findGame(d *db, condition string, args ...any) (Game, error) {
	fields := func(g *Game) []any { return append(gameFields(&g.Record), &g.Player, &g.Name) }
	game, found, err := first(d, fields, gameQuery+condition, args...)
	if err == nil && !found {
		err = i18n.NoSuchGame
	}
	return game, err
}

// Game returns a finished game by its ID, or i18n.NoSuchGame.
func (s *Store) Game(id string) (Game, error) { return findGame(s.reader, "g.id = ?", id) }

// Latest returns the game that a player finished last, or i18n.NoSuchGame.
func (s *Store) Latest(player model.PlayerID) (Game, error) {
	return findGame(s.reader, "seq = (SELECT seq FROM games WHERE player = ? ORDER BY updated_at DESC, seq DESC LIMIT 1)", player)
}

// insertGame stores a finished game, unless it is stored already or was removed.
func (tx *tx) insertGame(player model.PlayerID, g model.Record) error {
	err := tx.exec(`INSERT INTO games (id, player, mode, day, secret, log, success, attempts, slips, millis, started_at, updated_at, bot)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
		g.ID, player, string(g.Mode), int(g.Day), string(g.Secret), blob(g.Log),
		g.Success, g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), g.Bot)
	if err != nil {
		return err
	}
	return tx.exec("DELETE FROM saves WHERE player = ? AND id = ?", player, g.ID)
}

// History yields pages of a player's finished games, the newest first, without
// their secrets, logs and start times. It holds no connection between pages, and
// those after the first are rate limited.
func (s *Store) History(ctx context.Context, player model.PlayerID) iter.Seq2[[]model.Record, error] {
	return func(yield func([]model.Record, error) bool) {
		beforeTime, lastSeq := int64(math.MaxInt64), int64(0)
		fields := func(r *model.Record) []any {
			return []any{&r.ID, &r.Mode, &r.Day, &r.Length, &r.Success, &r.Bot, &r.Attempts, &r.Slips, &r.Millis, (*instant)(&r.Updated), &r.Finished, &lastSeq}
		}
		for {
			page, err := list(s.reader, fields, `
				SELECT id, mode, day, length(secret), success, bot, attempts, slips, millis, updated_at, 1, seq FROM games
				WHERE player = ?1 AND (updated_at, seq) < (?2, ?3) AND ?1 NOT IN forgotten
				ORDER BY updated_at DESC, seq DESC LIMIT ?4`, player, beforeTime, lastSeq, historyPage)
			if len(page) == 0 && err == nil {
				return
			}
			if !yield(page, err) || len(page) < historyPage {
				return
			}
			beforeTime = page[len(page)-1].Updated.UnixMilli()
			if err := s.historyPages.Wait(ctx); err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

// RemoveGame deletes a finished game for good, with its places on the boards and
// in a room's results. A daily's ranked run stays used.
func (s *Store) RemoveGame(id string) *Pending {
	return s.queue.do(func(tx *tx) error {
		game, err := findGame(tx.db, "g.id = ?", id)
		if err != nil {
			return err
		}
		err = tx.execAll([]string{
			"DELETE FROM games WHERE id = ?1",
			"DELETE FROM room_results WHERE game = ?1",
			"DELETE FROM board WHERE game = ?1 AND player = ?2",
			"INSERT INTO removed_games VALUES (?1, ?3)",
		}, id, game.Player, tx.now.UnixMilli())
		if err != nil {
			return err
		}
		return tx.rebuildBests(game.Player)
	})
}
