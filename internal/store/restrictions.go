package store

import (
	"time"
)

// Restriction is a ban or a mute.
type Restriction struct {
	Target  string    // a credential, or a CIDR prefix
	Label   string    // the name or address that the administrator gave
	Reason  string    // what its target is shown; may be empty
	Expires time.Time // zero for never
}

// Restrictions is the table of bans or that of mutes.
type Restrictions struct {
	store *Store
	table string
}

// Bans returns the restrictions that keep someone out.
func (s *Store) Bans() Restrictions { return Restrictions{s, "bans"} }

// Mutes returns the restrictions that keep someone from chatting.
func (s *Store) Mutes() Restrictions { return Restrictions{s, "mutes"} }

// All returns every restriction, expired ones possibly included.
func (r Restrictions) All() ([]Restriction, error) {
	fields := func(row *Restriction) []any {
		return []any{&row.Target, &row.Label, &row.Reason, (*instant)(&row.Expires)}
	}
	return list(r.store.reader, fields, "SELECT target, label, reason, expires_at FROM "+r.table)
}

// Add adds restrictions, all or none. Each replaces the one on the same target.
func (r Restrictions) Add(added ...Restriction) *Pending {
	return r.store.queue.do(func(tx *tx) error {
		for _, row := range added {
			var expires int64
			if !row.Expires.IsZero() {
				expires = row.Expires.UnixMilli()
			}
			err := tx.exec("INSERT OR REPLACE INTO "+r.table+" (target, label, reason, expires_at) VALUES (?, ?, ?, ?)",
				row.Target, row.Label, row.Reason, expires)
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
