package store

import (
	"time"

	"glassbridge/internal/model"
)

// Restriction is a ban or a mute.
type Restriction struct {
	Target  string         // a credential, or a CIDR prefix
	Label   string         // the name or address that the administrator gave
	Player  model.PlayerID // whose name Label is, or 0
	Reason  string         // shown to the target; may be empty
	Expires time.Time      // zero for never
}

// Restrictions is the table of bans or of mutes.
type Restrictions struct {
	store *Store
	table string
}

// Bans returns the restrictions that keep someone out.
func (s *Store) Bans() Restrictions { return Restrictions{s, "bans"} }

// Mutes returns the restrictions that keep someone from chatting.
func (s *Store) Mutes() Restrictions { return Restrictions{s, "mutes"} }

// All returns every restriction. Some may have expired.
func (r Restrictions) All() ([]Restriction, error) {
	fields := func(row *Restriction) []any {
		return []any{&row.Target, &row.Label, &row.Player, &row.Reason, (*instant)(&row.Expires)}
	}
	return list(r.store.reader, fields, "SELECT target, label, player, reason, expires_at FROM "+r.table)
}

// Add adds restrictions, all or none. Each replaces the one on the same target.
func (r Restrictions) Add(added ...Restriction) *Pending {
	return r.store.queue.do(func(tx *tx) error {
		for _, row := range added {
			var expires int64
			if !row.Expires.IsZero() {
				expires = row.Expires.UnixMilli()
			}
			// A forgotten player's name must not come back.
			err := tx.exec("INSERT OR REPLACE INTO "+r.table+` (target, label, player, reason, expires_at)
				VALUES (?1, iif(EXISTS (SELECT 1 FROM former_players WHERE id = ?3 AND successor IS NULL), ?1, ?2), ?3, ?4, ?5)`,
				row.Target, row.Label, row.Player, row.Reason, expires)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Remove lifts the restrictions on targets, all or none.
func (r Restrictions) Remove(targets ...string) *Pending {
	return r.store.queue.do(func(tx *tx) error {
		for _, target := range targets {
			if err := tx.exec("DELETE FROM "+r.table+" WHERE target = ?", target); err != nil {
				return err
			}
		}
		return nil
	})
}
