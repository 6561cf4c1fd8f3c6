package moderation

import (
	"context"
	"net/netip"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Bans keep credentials and addresses off the server. A ban on a player is one
// on each of their credentials, so it outlasts their being forgotten.
type Bans struct {
	*Restrictions
	metrics *metrics.Set
}

// NewBans returns an empty list.
func NewBans(c clock.Clock, zone *time.Location, m *metrics.Set) *Bans {
	return &Bans{Restrictions: newRestrictions(c, zone), metrics: m}
}

// Check returns the words for a client whose credential or address is banned, or
// nil. The error matches i18n.Banned or i18n.BannedUntil.
func (b *Bans) Check(credential model.Credential, address netip.Addr) error {
	ban, banned := b.find(address, string(credential))
	if !banned {
		return nil
	}
	b.metrics.Refused(metrics.Banned)
	words := error(i18n.Banned)
	if !ban.Expires.IsZero() {
		words = i18n.BannedUntil.With(b.Expiry(ban))
	}
	if ban.Reason != "" {
		words = i18n.Because.With(words, ban.Reason)
	}
	return words
}

// Mutes keep players from chatting in any room.
type Mutes struct{ *Restrictions }

// NewMutes returns an empty list.
func NewMutes(c clock.Clock, zone *time.Location) *Mutes { return &Mutes{newRestrictions(c, zone)} }

// Check returns the words for a player if any of their credentials is muted, or nil.
func (m *Mutes) Check(credentials ...model.Credential) error {
	for _, credential := range credentials {
		if mute, muted := m.find(netip.Addr{}, string(credential)); muted {
			return m.Words(mute.Expires)
		}
	}
	return nil
}

// Spread puts a mute that one of a player's credentials has on the others too.
func (m *Mutes) Spread(ctx context.Context, credentials []model.Credential) error {
	var mute store.Restriction
	var unmuted []string
	for _, credential := range credentials {
		if found, muted := m.find(netip.Addr{}, string(credential)); muted {
			mute = found
		} else {
			unmuted = append(unmuted, string(credential))
		}
	}
	if mute.Target == "" || unmuted == nil {
		return nil
	}
	return m.Add(ctx, mute, unmuted...)
}

// Words tells of a mute that ends at a time, or with the zero time, never.
func (m *Mutes) Words(expires time.Time) error {
	if expires.IsZero() {
		return i18n.MutedByAdmin
	}
	return i18n.MutedByAdminUntil.With(m.Expiry(store.Restriction{Expires: expires}))
}
