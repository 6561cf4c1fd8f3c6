package store

import (
	"math/rand/v2"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Profile is what is known of a player.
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
// stored yet gets the same unique ID and generated name on each visit. Even with
// an error, the profile is usable for one visit.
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

// Player returns the stored player who has an ID, or into whom it was linked,
// and whether there is one.
func (s *Store) Player(id model.PlayerID) (Profile, bool, error) {
	return findProfile(s.reader, "p.id = coalesce((SELECT successor FROM former_players WHERE id = ?1), ?1)", id)
}

// Named returns the player who has a name, and whether there is one.
func (s *Store) Named(name string) (Profile, bool, error) {
	return findProfile(s.reader, "p.name_key = ?", model.NameKey(name))
}

// SetName gives a player a name. The error is ErrNameTaken if another player has it.
func (s *Store) SetName(owner model.Identity, name string) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		changed, err := tx.change("UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?", name, model.NameKey(name), player)
		if err == nil && !changed {
			return ErrNameTaken
		}
		return err
	})
}

// SetLanguage remembers a player's language.
func (s *Store) SetLanguage(owner model.Identity, lang i18n.Lang) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		return tx.exec("UPDATE players SET lang = ? WHERE id = ?", string(lang), player)
	})
}

// SetPlain remembers whether a player wants plain mode.
func (s *Store) SetPlain(owner model.Identity, plain bool) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		return tx.exec("UPDATE players SET plain = ? WHERE id = ?", plain, player)
	})
}

// SetAnimation remembers whether a player wants animation.
func (s *Store) SetAnimation(owner model.Identity, on bool) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		return tx.exec("UPDATE players SET no_animation = ? WHERE id = ?", !on, player)
	})
}

// SetBot remembers whether a player's next games are a bot's.
func (s *Store) SetBot(owner model.Identity, bot bool) *Pending {
	return s.doAs(owner, func(tx *tx, player model.PlayerID) error {
		return tx.exec("UPDATE players SET bot = ? WHERE id = ?", bot, player)
	})
}
