package store

import (
	"context"
	"iter"
	"math"

	"glassbridge/internal/model"
)

// historyPage holds the 100 games of a plain history, and takes well under a millisecond.
const historyPage = 128

// Game is a finished game and whose it is.
type Game struct {
	model.Record
	Player model.PlayerID
	Name   string
}

// gameQuery finds a game's player also while a merge is moving it, and leaves out a forgotten player's.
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
		err = ErrNoGame
	}
	return game, err
}

// Game returns anybody's finished game, or ErrNoGame.
func (s *Store) Game(id string) (Game, error) { return findGame(s.reader, "g.id = ?", id) }

// Latest returns the game that a player finished last, or ErrNoGame.
func (s *Store) Latest(player model.PlayerID) (Game, error) {
	return findGame(s.reader, "seq = (SELECT seq FROM games WHERE player = ? ORDER BY updated_at DESC, seq DESC LIMIT 1)", player)
}

// insertGame stores a finished game, unless it is stored already or was removed.
func insertGame(d *db, player model.PlayerID, g model.Record) error {
	err := d.exec("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
		g.ID, player, string(g.Mode), int(g.Day), string(g.Secret), blob(g.Log),
		g.Success, g.Attempts, g.Slips, g.Millis, g.Started.UnixMilli(), g.Updated.UnixMilli(), g.Bot)
	if err != nil {
		return err
	}
	return d.exec("DELETE FROM saves WHERE player = ? AND id = ?", player, g.ID)
}

// History yields a player's finished games, the newest first, without their
// secrets, logs and starting times. It holds no connection while the caller is
// busy with one. Pages after the first are paced.
func (s *Store) History(ctx context.Context, player model.PlayerID) iter.Seq2[model.Record, error] {
	return func(yield func(model.Record, error) bool) {
		cursor := historyCursor{player: player, before: math.MaxInt64}
		readPage := func() error { return cursor.readPage(s.reader) }
		err := readPage()
		for ; err == nil; err = s.listings.pace(ctx, readPage) {
			for _, game := range cursor.page {
				if !yield(game, nil) {
					return
				}
			}
			if len(cursor.page) < historyPage {
				return
			}
		}
		yield(model.Record{}, err)
	}
}

// historyCursor reads one page after another into the same memory.
type historyCursor struct {
	player      model.PlayerID
	before, seq int64 // of the last game that was read
	page        []model.Record
}

func (c *historyCursor) readPage(d *db) error {
	c.page = c.page[:0]
	game := model.Record{Finished: true}
	var day int64 // which is scanned without a detour through text
	fields := []any{
		&game.ID, (*string)(&game.Mode), &day, &game.Length, &game.Success, &game.Bot,
		&game.Attempts, &game.Slips, &game.Millis, (*instant)(&game.Updated), &c.seq,
	}
	collect := func() error {
		game.Day = model.Day(day)
		c.before = game.Updated.UnixMilli()
		c.page = append(c.page, game)
		return nil
	}
	return d.each(fields, collect, `
		SELECT id, mode, day, length(secret), success, bot, attempts, slips, millis, updated_at, seq FROM games
		WHERE player = ?1 AND (updated_at, seq) < (?2, ?3) AND ?1 NOT IN forgotten
		ORDER BY updated_at DESC, seq DESC LIMIT ?4`, c.player, c.before, c.seq, historyPage)
}

// RemoveGame deletes a finished game for good, with its places on the boards and
// in a room's results. A daily's ranked run stays used.
func (s *Store) RemoveGame(id string) *Pending {
	return s.writer.submit(func(d *db) error {
		game, err := findGame(d, "g.id = ?", id)
		if err != nil {
			return err
		}
		now := s.clock.Now()
		err = d.execAll([]string{
			"DELETE FROM games WHERE id = ?1",
			"DELETE FROM room_results WHERE game = ?1",
			"DELETE FROM board WHERE game = ?1 AND player = ?2",
			"INSERT INTO removed_games VALUES (?1, ?3)",
		}, id, game.Player, now.UnixMilli())
		if err != nil {
			return err
		}
		return refreshBests(d, game.Player, now)
	})
}
