// Package moderation keeps a public host in order: bans, mutes, blocked words
// and the limit on guessing codes.
package moderation

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
)

// maxRestrictions bounds a list, which is held in memory.
const maxRestrictions = 10_000

// Restrictions mirrors the store's bans or mutes, so that looking one up costs no read.
type Restrictions struct {
	stored store.Restrictions
	clock  clock.Clock
	zone   *time.Location

	mu       sync.RWMutex
	byTarget map[string]store.Restriction
	lengths  []int // of the prefixes among the targets
}

func newRestrictions(c clock.Clock, zone *time.Location) *Restrictions {
	return &Restrictions{clock: c, zone: zone, byTarget: map[string]store.Restriction{}}
}

// Load reads the list from the store, where changes go from then on.
func (r *Restrictions) Load(stored store.Restrictions) error {
	r.stored = stored
	all, err := stored.All()
	r.put(all)
	return err
}

func (r *Restrictions) put(added []store.Restriction) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, restriction := range added {
		r.byTarget[restriction.Target] = restriction
		if prefix, err := netip.ParsePrefix(restriction.Target); err == nil && !slices.Contains(r.lengths, prefix.Bits()) {
			r.lengths = append(r.lengths, prefix.Bits())
		}
	}
}

// Add puts a restriction on each target. With i18n.RestrictionUnsaved, it is in force all the same.
func (r *Restrictions) Add(ctx context.Context, restriction store.Restriction, targets ...string) error {
	if len(r.InForce()) >= maxRestrictions {
		return i18n.TooManyRestrictions
	}
	var added []store.Restriction
	for _, target := range targets {
		restriction.Target = target
		added = append(added, restriction)
	}
	r.put(added)
	if r.stored.Add(added...).Wait(ctx) != nil {
		return i18n.RestrictionUnsaved
	}
	return nil
}

// Lift ends the restrictions on targets. With i18n.RestrictionUnsaved, they are lifted all the same.
func (r *Restrictions) Lift(ctx context.Context, targets ...string) error {
	r.mu.Lock()
	for _, target := range targets {
		delete(r.byTarget, target)
	}
	r.mu.Unlock()
	if r.stored.Remove(targets...).Wait(ctx) != nil {
		return i18n.RestrictionUnsaved
	}
	return nil
}

func (r *Restrictions) expired(restriction store.Restriction) bool {
	return !restriction.Expires.IsZero() && !r.clock.Now().Before(restriction.Expires)
}

// InForce drops the restrictions that have expired and returns the rest, sorted.
func (r *Restrictions) InForce() []store.Restriction {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.byTarget, func(_ string, restriction store.Restriction) bool { return r.expired(restriction) })
	return slices.SortedFunc(maps.Values(r.byTarget), func(a, b store.Restriction) int { return cmp.Compare(a.Label, b.Label) })
}

// Expiry says when a restriction ends.
func (r *Restrictions) Expiry(restriction store.Restriction) string {
	return restriction.Expires.In(r.zone).Format("2006-01-02 15:04 MST")
}

// find returns a restriction that is in force on an address or on one of some targets.
func (r *Restrictions) find(address netip.Addr, targets ...string) (store.Restriction, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, bits := range r.lengths {
		if prefix, err := address.Unmap().Prefix(bits); err == nil {
			targets = append(targets, prefix.String())
		}
	}
	for _, target := range targets {
		if restriction, ok := r.byTarget[target]; ok && !r.expired(restriction) {
			return restriction, true
		}
	}
	return store.Restriction{}, false
}
