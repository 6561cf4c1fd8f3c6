package admin

import (
	"cmp"
	"context"
	"maps"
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
	}
}

// relabel removes from memory the names that a forget has removed from the store.
func (r *restrictions) relabel() {
	stored, _ := r.stored.All() // if it fails, the names stay until the next restart
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, row := range stored {
		if held, found := r.byTarget[row.Target]; found && row.Label == row.Target {
			held.Label, held.Player = row.Label, 0
			r.byTarget[row.Target] = held
		}
	}
}

// perDevice returns a copy of a restriction for each device.
func perDevice(restriction store.Restriction, devices []model.Credential) (all []store.Restriction) {
	for _, device := range devices {
		restriction.Target = string(device)
		all = append(all, restriction)
	}
	return all
}

// add puts restrictions in force. They are in force even if the error is i18n.ChangeUnsaved.
func (r *restrictions) add(ctx context.Context, added []store.Restriction) error {
	if len(r.inForce()) >= maxRestrictions {
		return i18n.TooManyRestrictions
	}
	r.put(added)
	if r.stored.Add(added...).Wait(ctx) != nil {
		return i18n.ChangeUnsaved
	}
	return nil
}

// lift ends the restrictions on targets. They have ended even if the error is i18n.ChangeUnsaved.
func (r *restrictions) lift(ctx context.Context, targets []string) error {
	r.mu.Lock()
	for _, target := range targets {
		delete(r.byTarget, target)
	}
	r.mu.Unlock()
	if r.stored.Remove(targets...).Wait(ctx) != nil {
		return i18n.ChangeUnsaved
	}
	return nil
}

// expiry returns the time after d. If d is 0, it returns the zero time, which means never.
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

// find returns the restriction that is in force on a target, if any.
func (r *restrictions) find(target string) (store.Restriction, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	restriction, found := r.byTarget[target]
	return restriction, found && !r.expired(restriction.Expires)
}

// targetsOf returns the restricted targets that have this label, or that are devices of the player with this name.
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
