// Package moderation keeps out those who should stay out: the banned, and
// whoever guesses at codes.
package moderation

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/identity"
	"glassbridge/internal/metrics"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

// maxBans bounds the list, which is held in memory.
const maxBans = 10_000

// Bans mirrors the store's bans, so that turning someone away costs no read.
type Bans struct {
	store   *store.Store
	clock   clock.Clock
	zone    *time.Location
	metrics *metrics.Set

	mu       sync.RWMutex
	byTarget map[string]store.Restriction
	lengths  []int // of the banned prefixes
}

// LoadBans reads a store's bans. A local game has no store, and no bans.
func LoadBans(s *store.Store, c clock.Clock, zone *time.Location, m *metrics.Set) (*Bans, error) {
	b := &Bans{store: s, clock: c, zone: zone, metrics: m, byTarget: map[string]store.Restriction{}}
	if s == nil {
		return b, nil
	}
	stored, err := s.Bans().All()
	for _, ban := range stored {
		b.put(ban)
	}
	return b, err
}

func (b *Bans) put(ban store.Restriction) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.byTarget[ban.Target] = ban
	if prefix, err := netip.ParsePrefix(ban.Target); err == nil && !slices.Contains(b.lengths, prefix.Bits()) {
		b.lengths = append(b.lengths, prefix.Bits())
	}
}

// Add puts a ban on each target. With text.BanUnsaved, it is in force all the same.
func (b *Bans) Add(ctx context.Context, ban store.Restriction, targets ...string) error {
	if len(b.InForce()) >= maxBans {
		return text.TooManyBans
	}
	var unsaved error
	for _, target := range targets {
		ban.Target = target
		b.put(ban)
		unsaved = errors.Join(unsaved, b.store.Bans().Add(ban).Wait(ctx))
	}
	if unsaved != nil {
		return text.BanUnsaved
	}
	return nil
}

// Lift ends the ban on a target. With text.BanUnsaved, it is lifted all the same.
func (b *Bans) Lift(ctx context.Context, target string) error {
	b.mu.Lock()
	delete(b.byTarget, target)
	b.mu.Unlock()
	if b.store.Bans().Remove(target).Wait(ctx) != nil {
		return text.BanUnsaved
	}
	return nil
}

func (b *Bans) expired(ban store.Restriction) bool {
	return !ban.Expires.IsZero() && !b.clock.Now().Before(ban.Expires)
}

// InForce drops the bans that have expired and returns the rest, sorted.
func (b *Bans) InForce() []store.Restriction {
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.byTarget, func(_ string, ban store.Restriction) bool { return b.expired(ban) })
	return slices.SortedFunc(maps.Values(b.byTarget), func(x, y store.Restriction) int { return cmp.Compare(x.Label, y.Label) })
}

// Check returns the words for a client whose credential or address is banned, or nil.
func (b *Bans) Check(credential identity.Credential, address netip.Addr) error {
	ban, banned := b.find(credential, address)
	if !banned {
		return nil
	}
	b.metrics.Refused(metrics.Banned)
	if ban.Expires.IsZero() {
		return text.Banned
	}
	return text.BannedUntil.With(b.Expiry(ban))
}

// Expiry says when a ban ends.
func (b *Bans) Expiry(ban store.Restriction) string {
	return ban.Expires.In(b.zone).Format("2006-01-02 15:04 MST")
}

func (b *Bans) find(credential identity.Credential, address netip.Addr) (store.Restriction, bool) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	targets := []string{string(credential)}
	for _, bits := range b.lengths {
		if prefix, err := address.Unmap().Prefix(bits); err == nil {
			targets = append(targets, prefix.String())
		}
	}
	for _, target := range targets {
		if ban, ok := b.byTarget[target]; ok && !b.expired(ban) {
			return ban, true
		}
	}
	return store.Restriction{}, false
}
