package store

import (
	"math/rand/v2"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Profile is a player's name, settings and totals.
type Profile struct {
	ID          model.PlayerID
	Name        string
	Lang        i18n.Lang // empty unless chosen
	Plain       bool
	NoAnimation bool
	Bot         bool // whether their next games are marked as a bot's
	Games, Wins int
	Stored      bool
}

// findProfile also counts the games that a merge is still moving to the player.
func findProfile(d *db, condition string, args ...any) (Profile, bool, error) {
	fields := func(p *Profile) []any {
		return []any{&p.ID, &p.Name, &p.Lang, &p.Plain, &p.NoAnimation, &p.Bot, &p.Games, &p.Wins, &p.Stored}
	}
	return first(d, fields, `
		SELECT p.id, p.name, p.lang, p.plain, p.no_animation, p.bot,
			p.games + coalesce(sum(merged.games), 0), p.wins + coalesce(sum(merged.wins), 0), 1
		FROM players p LEFT JOIN former_players f ON f.successor = p.id LEFT JOIN players merged ON merged.id = f.id
		WHERE p.name <> '' AND `+condition+" GROUP BY p.id", args...)
}

// Resolve returns a credential's owner, and stores nothing. Someone who is not
// stored yet gets the same unique ID and generated name on each visit. After a read
// error, the profile has a temporary ID, so that they can still play.
func (s *Store) Resolve(credential model.Credential) (Profile, error) {
	profile, found, err := findProfile(s.reader, "p.id = (SELECT player FROM player_keys WHERE fingerprint = ?)", credential)
	if found {
		return profile, nil
	}
	n := 0
	if err == nil {
		n, err = s.secret.firstUnused(s.reader, credential)
	}
	profile.ID, profile.Name = s.secret.generate(credential, n)
	if err != nil {
		// That ID may be in use, so take one from far along the sequence.
		profile.ID, _ = s.secret.generate(credential, rand.Int())
	}
	return profile, err
}

// Player looks up a stored player by ID. A merged player's ID finds the player
// that they were merged into.
func (s *Store) Player(id model.PlayerID) (Profile, bool, error) {
	return findProfile(s.reader, "p.id = coalesce((SELECT successor FROM former_players WHERE id = ?1), ?1)", id)
}

// Named returns the player who has a name, and whether there is one.
func (s *Store) Named(name string) (Profile, bool, error) {
	return findProfile(s.reader, "p.name_key = ?", model.NameKey(name))
}

// SetName gives a player a name. The error is i18n.NameTaken if another player has it.
func (s *Store) SetName(owner model.Identity, name string) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		changed, err := tx.change("UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?", name, model.NameKey(name), player)
		if err == nil && !changed {
			return i18n.NameTaken
		}
		return err
	})
}

// SetLanguage stores a player's language.
func (s *Store) SetLanguage(p model.Identity, lang i18n.Lang) *Pending {
	return s.set(p, "lang", string(lang))
}

// SetPlain stores whether a player wants plain mode.
func (s *Store) SetPlain(p model.Identity, on bool) *Pending { return s.set(p, "plain", on) }

// SetAnimation stores whether a player wants animation.
func (s *Store) SetAnimation(p model.Identity, on bool) *Pending {
	return s.set(p, "no_animation", !on)
}

// SetBot stores whether a player's next games are a bot's.
func (s *Store) SetBot(p model.Identity, on bool) *Pending { return s.set(p, "bot", on) }

func (s *Store) set(p model.Identity, column string, setting any) *Pending {
	return s.doAs(p, func(tx *tx, player model.PlayerID) error {
		return tx.exec("UPDATE players SET "+column+" = ? WHERE id = ?", setting, player)
	})
}
