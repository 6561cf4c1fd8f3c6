package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/text"
)

// Profile is what is known of a player.
type Profile struct {
	ID          identity.ID
	Name        string
	Lang        text.Lang // empty unless chosen
	Plain       bool
	Games, Wins int
	Stored      bool
}

const profileQuery = "SELECT id, name, lang, plain, games, wins, 1 FROM players WHERE "

func profileFields(p *Profile) []any {
	return []any{&p.ID, &p.Name, &p.Lang, &p.Plain, &p.Games, &p.Wins, &p.Stored}
}

// Resolve returns a credential's owner, and stores nothing. Someone who is not
// stored yet has the same ID and generated name at each visit. So has anyone
// while the database cannot be read.
func (s *Store) Resolve(credential identity.Credential) (Profile, error) {
	profile, found, err := first(s.reader, profileFields,
		profileQuery+"id = (SELECT player FROM player_keys WHERE fingerprint = ?)", credential)
	if !found {
		profile.ID, profile.Name = s.generate(credential, 0)
	}
	return profile, err
}

// Named returns the player who has a name, and whether there is one.
func (s *Store) Named(name string) (Profile, bool, error) {
	return first(s.reader, profileFields, profileQuery+"name_key = ?", names.Key(name))
}

// Credentials returns those of a stored player.
func (s *Store) Credentials(player identity.ID) ([]identity.Credential, error) {
	return list(s.reader, single[identity.Credential], "SELECT fingerprint FROM player_keys WHERE player = ?", player)
}

// generate derives an ID and a name. Without the secret they cannot be traced
// to a key, which is often public.
func (s *Store) generate(credential identity.Credential, try int) (identity.ID, string) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", credential, try, s.nameSecret))
	id := binary.BigEndian.Uint64(sum[8:])>>2 | 1<<62 // positive, and far from the IDs that SQLite counted up
	return identity.ID(id), names.Generate(sum[:])
}

// enrol returns the stored ID of a player, who is stored now if not before.
func (s *Store) enrol(d *db, player identity.Player) (identity.ID, error) {
	id, found, err := first(d, single[identity.ID],
		"SELECT id FROM players WHERE id = ? UNION ALL SELECT player FROM player_keys WHERE fingerprint = ?", player.ID, player.Credential)
	if found || err != nil {
		return id, err
	}
	for try := 0; !found && err == nil; try++ {
		_, name := s.generate(player.Credential, try)
		found, err = d.change("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING", player.ID, name, names.Key(name))
	}
	if err != nil {
		return 0, err
	}
	return player.ID, d.exec("INSERT INTO player_keys VALUES (?, ?)", player.Credential, player.ID)
}

// forPlayer makes a write that needs a stored player.
func (s *Store) forPlayer(owner identity.Player, apply func(d *db, player identity.ID) error) func(*db) error {
	return func(d *db) error {
		player, err := s.enrol(d, owner)
		if err != nil {
			return err
		}
		return apply(d, player)
	}
}

// SetName gives a player a name. The error is ErrNameTaken if it is another's.
func (s *Store) SetName(owner identity.Player, name string) *commit.Pending {
	return s.writer.submit(s.forPlayer(owner, func(d *db, player identity.ID) error {
		changed, err := d.change("UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?", name, names.Key(name), player)
		if err == nil && !changed {
			return ErrNameTaken
		}
		return err
	}))
}

// RenameInResults replaces the names that a player was shown under in rooms.
func (s *Store) RenameInResults(player identity.ID, name string) *commit.Pending {
	return s.writer.submit(func(d *db) error {
		return d.exec("UPDATE room_results SET name = ?2 WHERE player = ?1", player, name)
	})
}

// SetLanguage remembers a player's language.
func (s *Store) SetLanguage(owner identity.Player, lang text.Lang) *commit.Pending {
	return s.writer.submit(s.forPlayer(owner, func(d *db, player identity.ID) error {
		return d.exec("UPDATE players SET lang = ? WHERE id = ?", string(lang), player)
	}))
}

// SetPlain remembers whether a player wants plain mode.
func (s *Store) SetPlain(owner identity.Player, plain bool) *commit.Pending {
	return s.writer.submit(s.forPlayer(owner, func(d *db, player identity.ID) error {
		return d.exec("UPDATE players SET plain = ? WHERE id = ?", plain, player)
	}))
}

// Forget deletes a player and all that is theirs. The caller sees to it that
// none of their games is saved again.
func (s *Store) Forget(player identity.ID) *commit.Pending {
	s.writer.discard(player)
	return s.writer.submit(func(d *db) error { return d.exec("DELETE FROM players WHERE id = ?1", player) })
}
