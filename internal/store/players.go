package store

import (
	"crypto/sha256"
	"fmt"

	"glassbridge/internal/names"
	"glassbridge/internal/text"
)

// playerOf is the SQL for the player whose key is the first argument.
const playerOf = "(SELECT player FROM player_keys WHERE fingerprint = ?1)"

// Player is what is known of a key's owner.
type Player struct {
	Name        string
	Lang        text.Lang // empty unless chosen
	Plain       bool
	Games, Wins int
	Stored      bool
}

// Player returns a key's owner, who has a generated name until one is chosen.
// It stores nothing, and has a name to show even when it fails.
func (s *Store) Player(key string) (Player, error) {
	player, found, err := first(s.reader, func(p *Player) []any { return []any{&p.Name, &p.Lang, &p.Plain, &p.Games, &p.Wins} },
		"SELECT name, lang, plain, games, wins FROM players WHERE id = "+playerOf, key)
	if player.Stored = found; !found {
		player.Name = s.generatedName(key, 0)
	}
	return player, err
}

// generatedName is the same at each visit, and without the secret it cannot be
// traced to a key, which is often public.
func (s *Store) generatedName(key string, try int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", key, try, s.nameSecret))
	return names.Generate(sum[:])
}

// enrol returns the id of a key's owner, who is stored now if not before.
func (s *Store) enrol(d *db, key string) (int64, error) {
	id, found, err := first(d, single[int64], "SELECT player FROM player_keys WHERE fingerprint = ?", key)
	if found || err != nil {
		return id, err
	}
	for try := 0; !found && err == nil; try++ {
		name := s.generatedName(key, try)
		id, found, err = first(d, single[int64],
			"INSERT INTO players (name, name_key) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING id", name, names.Key(name))
	}
	if err != nil {
		return 0, err
	}
	return id, d.exec("INSERT INTO player_keys VALUES (?, ?)", key, id)
}

// forPlayer makes a write that needs the id of a key's owner.
func (s *Store) forPlayer(key string, apply func(d *db, player int64) error) func(*db) error {
	return func(d *db) error {
		player, err := s.enrol(d, key)
		if err != nil {
			return err
		}
		return apply(d, player)
	}
}

// SetName gives a player a name. The ticket's error is text.NameTaken if it is another's.
func (s *Store) SetName(key, name string) *Ticket {
	return s.writer.submit(s.forPlayer(key, func(d *db, player int64) error {
		changed, err := d.change("UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?", name, names.Key(name), player)
		if err == nil && !changed {
			return text.NameTaken
		}
		return err
	}))
}

// RenameInResults replaces the names that a player was shown under in rooms.
func (s *Store) RenameInResults(key, name string) *Ticket {
	return s.writer.submit(func(d *db) error {
		return d.exec("UPDATE room_results SET name = ?2 WHERE player = "+playerOf, key, name)
	})
}

// SetLanguage remembers a player's language.
func (s *Store) SetLanguage(key string, lang text.Lang) *Ticket {
	return s.writer.submit(s.forPlayer(key, func(d *db, player int64) error {
		return d.exec("UPDATE players SET lang = ? WHERE id = ?", string(lang), player)
	}))
}

// SetPlain remembers whether a player wants plain mode.
func (s *Store) SetPlain(key string, plain bool) *Ticket {
	return s.writer.submit(s.forPlayer(key, func(d *db, player int64) error {
		return d.exec("UPDATE players SET plain = ? WHERE id = ?", plain, player)
	}))
}

// KeysOf returns the keys of the player with a name: none if there is no such player.
func (s *Store) KeysOf(name string) ([]string, error) {
	return list(s.reader, single[string],
		"SELECT fingerprint FROM player_keys WHERE player = (SELECT id FROM players WHERE name_key = ?)", names.Key(name))
}

// Forget deletes a player and all that is theirs. The caller sees to it that
// none of their games is saved again.
func (s *Store) Forget(key string) *Ticket {
	s.writer.discard(key)
	return s.writer.submit(func(d *db) error { return d.exec("DELETE FROM players WHERE id = "+playerOf, key) })
}
