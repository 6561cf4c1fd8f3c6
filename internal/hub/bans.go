package hub

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/names"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
)

const (
	maxBans    = 10_000
	maxBanDays = 36_500
	banTime    = "2006-01-02 15:04 MST"
)

// banList mirrors the store's bans, so that turning someone away costs no read.
type banList struct {
	mu       sync.RWMutex
	byTarget map[string]store.Ban
	lengths  []int // of the banned prefixes
}

func (l *banList) put(ban store.Ban) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byTarget == nil {
		l.byTarget = map[string]store.Ban{}
	}
	l.byTarget[ban.Target] = ban
	if prefix, err := netip.ParsePrefix(ban.Target); err == nil && !slices.Contains(l.lengths, prefix.Bits()) {
		l.lengths = append(l.lengths, prefix.Bits())
	}
}

func (l *banList) remove(target string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.byTarget, target)
}

func expired(ban store.Ban, now time.Time) bool {
	return !ban.Expires.IsZero() && !now.Before(ban.Expires)
}

// inForce drops the bans that have expired and returns the rest, sorted.
func (l *banList) inForce(now time.Time) []store.Ban {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.byTarget, func(_ string, ban store.Ban) bool { return expired(ban, now) })
	return slices.SortedFunc(maps.Values(l.byTarget), func(a, b store.Ban) int { return cmp.Compare(a.Label, b.Label) })
}

func (l *banList) find(key string, address netip.Addr, now time.Time) (store.Ban, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	targets := []string{key}
	for _, bits := range l.lengths {
		if prefix, err := address.Unmap().Prefix(bits); err == nil {
			targets = append(targets, prefix.String())
		}
	}
	for _, target := range targets {
		if ban, ok := l.byTarget[target]; ok && !expired(ban, now) {
			return ban, true
		}
	}
	return store.Ban{}, false
}

// Banned returns the words for a client whose key or address is banned, or nil.
func (h *Hub) Banned(key string, address netip.Addr) error {
	ban, banned := h.bans.find(key, address, h.Clock.Now())
	if !banned {
		return nil
	}
	if h.Metrics.Refused(metrics.Banned); ban.Expires.IsZero() {
		return text.Banned
	}
	return text.BannedUntil.With(ban.Expires.In(h.Zone).Format(banTime))
}

// parsePrefix reads a CIDR prefix, or an address as the limits count it.
func parsePrefix(word string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(strings.Trim(word, "[]")); err == nil {
		return limit.Origin(address), true
	}
	if withPort, err := netip.ParseAddrPort(word); err == nil {
		return limit.Origin(withPort.Addr()), true
	}
	prefix, err := netip.ParsePrefix(word)
	return prefix.Masked(), err == nil
}

// parseDuration reads Go's durations, and days as 7d.
func parseDuration(word string) (time.Duration, bool) {
	if number, inDays := strings.CutSuffix(word, "d"); inDays {
		days, err := strconv.Atoi(number)
		return time.Duration(days) * 24 * time.Hour, err == nil && days > 0 && days <= maxBanDays
	}
	d, err := time.ParseDuration(word)
	return d, err == nil && d > 0
}

func (v *visit) ban(c call) error {
	h, ban := v.hub, store.Ban{Label: c.args[0]}
	if c.args[1] != "" {
		d, ok := parseDuration(keyword(c.args[1]))
		if !ok {
			return c.misused()
		}
		ban.Expires = h.Clock.Now().Add(d)
	}
	if len(h.bans.inForce(h.Clock.Now())) >= maxBans {
		return text.TooManyBans
	}
	if prefix, ok := parsePrefix(c.args[0]); ok {
		ban.Label = prefix.String()
		return v.impose(ban, prefix.String())
	}
	if strings.ContainsAny(c.args[0], "./:") { // no name has these
		return errors.Join(text.BadAddress, errMisused)
	}
	found, err := v.findPerson(c.args[0])
	switch {
	case err != nil:
		return err
	case found.keys != nil:
		return v.impose(ban, found.keys...)
	}
	found.session.end(text.Ejected)
	return v.report(v.say(text.GuestEjected, found.session.Address.Addr()))
}

func (v *visit) impose(ban store.Ban, targets ...string) error {
	h := v.hub
	var unsaved error
	for _, ban.Target = range targets {
		h.bans.put(ban)
		unsaved = errors.Join(unsaved, h.Store.AddBan(ban).Wait(v.ctx))
	}
	answer := text.Done
	for _, other := range h.online() {
		switch err := h.Banned(other.Key, other.Address.Addr()); {
		case err == nil:
		case other == v: // who can still undo it from this session
			answer = text.BannedSelf
		default:
			other.end(err)
		}
	}
	if unsaved != nil {
		return text.BanUnsaved
	}
	return v.report(v.say(answer))
}

func (v *visit) unban(c call) error {
	h, label := v.hub, c.args[0]
	if prefix, ok := parsePrefix(label); ok {
		label = prefix.String()
	}
	keys, _ := h.Store.KeysOf(label) // the name on the ban is enough without them
	err := error(text.NoSuchBan)
	for _, ban := range h.bans.inForce(h.Clock.Now()) {
		if names.Key(ban.Label) != names.Key(label) && ban.Target != label && !slices.Contains(keys, ban.Target) {
			continue
		}
		h.bans.remove(ban.Target)
		if err = h.Store.RemoveBan(ban.Target).Wait(v.ctx); err != nil {
			return text.BanUnsaved
		}
	}
	return v.done(err)
}

func (v *visit) listBans(call) error {
	return reportPages(v, onePage(v.hub.bans.inForce(v.hub.Clock.Now())), text.NoBans, func(bans []store.Ban) *table {
		t := v.headed(text.ColumnName, text.ColumnExpires, text.ColumnTarget)
		for _, ban := range bans {
			expires := v.say(text.Forever)
			if !ban.Expires.IsZero() {
				expires = ban.Expires.In(v.hub.Zone).Format(banTime)
			}
			t.add(ban.Label, expires, ban.Target)
		}
		return t
	})
}
