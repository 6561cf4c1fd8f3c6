package store

import (
	"time"

	"glassbridge/internal/commit"
)

// Ban keeps a key or a range of addresses out.
type Ban struct {
	Target  string    // a key's fingerprint, or a CIDR prefix
	Label   string    // the name or address that was banned
	Expires time.Time // zero for never
}

// Bans returns every ban, expired ones possibly included.
func (s *Store) Bans() ([]Ban, error) {
	return list(s.reader, func(b *Ban) []any { return []any{&b.Target, &b.Label, (*instant)(&b.Expires)} },
		"SELECT target, label, expires_at FROM bans")
}

// AddBan adds a ban, or replaces the one on the same target.
func (s *Store) AddBan(ban Ban) *commit.Pending {
	var expires int64
	if !ban.Expires.IsZero() {
		expires = ban.Expires.UnixMilli()
	}
	return s.writer.submit(func(d *db) error {
		return d.exec("INSERT OR REPLACE INTO bans VALUES (?, ?, ?)", ban.Target, ban.Label, expires)
	})
}

// RemoveBan lifts the ban on a target.
func (s *Store) RemoveBan(target string) *commit.Pending {
	return s.writer.submit(func(d *db) error { return d.exec("DELETE FROM bans WHERE target = ?", target) })
}
