package admin

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// maxRestrictions bounds the bans, and the mutes, which are held in memory.
const maxRestrictions = 10_000

// ParseDuration reads how long a ban or a mute lasts: a Go duration, or days as in 7d.
func ParseDuration(word string) (time.Duration, bool) {
	const maxDays = 36_500 // far from overflowing
	if number, inDays := strings.CutSuffix(word, "d"); inDays {
		days, err := strconv.Atoi(number)
		return time.Duration(days) * 24 * time.Hour, err == nil && days > 0 && days <= maxDays
	}
	d, err := time.ParseDuration(word)
	return d, err == nil && d > 0
}

// restrictions mirrors the store's bans or mutes, so that a check needs no read
// and works while the store is failing.
type restrictions struct {
	stored store.Restrictions
	clock  clock.Clock
	zone   *time.Location

	mu       sync.RWMutex
	byTarget map[string]store.Restriction
	lengths  []int // of the CIDR prefixes among the targets
}

func newRestrictions(config Config) *restrictions {
	return &restrictions{clock: config.Clock, zone: config.Zone, byTarget: map[string]store.Restriction{}}
}

func (r *restrictions) load(stored store.Restrictions) error {
	r.stored = stored
	all, err := stored.All()
	r.put(all)
	return err
}

func (r *restrictions) put(added []store.Restriction) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, restriction := range added {
		r.byTarget[restriction.Target] = restriction
		if prefix, err := netip.ParsePrefix(restriction.Target); err == nil && !slices.Contains(r.lengths, prefix.Bits()) {
			r.lengths = append(r.lengths, prefix.Bits())
		}
	}
}

// relabel drops the names that the store has dropped in a forget.
func (r *restrictions) relabel() {
	stored, _ := r.stored.All() // if it fails, the names go at the next restart
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, row := range stored {
		if held, found := r.byTarget[row.Target]; found && row.Label == row.Target {
			held.Label, held.Player = row.Label, 0
			r.byTarget[row.Target] = held
		}
	}
}

// onEach returns a copy of a restriction for each device.
func onEach(restriction store.Restriction, devices []model.Credential) (all []store.Restriction) {
	for _, device := range devices {
		restriction.Target = string(device)
		all = append(all, restriction)
	}
	return all
}

// add puts restrictions in force. They are in force even if the error is i18n.RestrictionUnsaved.
func (r *restrictions) add(ctx context.Context, added []store.Restriction) error {
	if len(r.inForce()) >= maxRestrictions {
		return i18n.TooManyRestrictions
	}
	r.put(added)
	if r.stored.Add(added...).Wait(ctx) != nil {
		return i18n.RestrictionUnsaved
	}
	return nil
}

// lift ends the restrictions on targets. They have ended even if the error is i18n.RestrictionUnsaved.
func (r *restrictions) lift(ctx context.Context, targets []string) error {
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

// expiry returns when a restriction that lasts for d ends. Both are zero for one with no end.
func (r *restrictions) expiry(d time.Duration) time.Time {
	if d == 0 {
		return time.Time{}
	}
	return r.clock.Now().Add(d)
}

func (r *restrictions) expired(expires time.Time) bool {
	return !expires.IsZero() && !r.clock.Now().Before(expires)
}

func (r *restrictions) format(expires time.Time) string {
	return expires.In(r.zone).Format("2006-01-02 15:04 MST")
}

// inForce returns the restrictions that have not expired, sorted by label.
func (r *restrictions) inForce() []store.Restriction {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.byTarget, func(_ string, restriction store.Restriction) bool { return r.expired(restriction.Expires) })
	return slices.SortedFunc(maps.Values(r.byTarget), func(a, b store.Restriction) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Target, b.Target))
	})
}

// find returns a restriction that is in force on an address or on one of some devices.
func (r *restrictions) find(address netip.Addr, devices ...model.Credential) (store.Restriction, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	var targets []string
	for _, device := range devices {
		targets = append(targets, string(device))
	}
	for _, bits := range r.lengths {
		if prefix, err := address.Unmap().Prefix(bits); err == nil {
			targets = append(targets, prefix.String())
		}
	}
	for _, target := range targets {
		if restriction, found := r.byTarget[target]; found && !r.expired(restriction.Expires) {
			return restriction, true
		}
	}
	return store.Restriction{}, false
}

// targetsOf returns the targets that are restricted under a label, or that belong to the player with that name.
func (s *Service) targetsOf(list *restrictions, label string) (targets []string) {
	// If the store fails, the label is enough.
	owner, _, _ := s.Store.Named(label)
	devices, _ := s.Store.Credentials(owner.ID)
	for _, r := range list.inForce() {
		if model.RoomNameKey(r.Label) == model.RoomNameKey(label) || r.Target == label || slices.Contains(devices, model.Credential(r.Target)) {
			targets = append(targets, r.Target)
		}
	}
	return targets
}
