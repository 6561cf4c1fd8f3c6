package transport

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
)

// At the default rate of 600 connections a minute, a hall of 512 gets in at once.
const (
	defaultRate  = 600
	defaultBurst = 512
)

// limits are an admitter's bounds. Zero is no limit.
type limits struct {
	sessions   int
	handshakes int
	perAddress int
	perMinute  int
	// adminSessions is how many administrators get in beyond sessions.
	adminSessions int
}

// Role says whether a client may use the slots reserved for administrators.
type Role int

// The roles.
const (
	Player Role = iota
	Admin
)

// admitter counts connections and sessions. A connection counts as a handshake
// until its first session, so silent connections cannot fill the server.
type admitter struct {
	limits limits
	rates  *limit.Buckets[netip.Prefix]

	mu         sync.Mutex
	sessions   int
	handshakes int
	open       map[netip.Prefix]int
	pending    map[netip.Prefix][]*admission // the handshakes, oldest first
}

// admission is one connection's share of an admitter's limits.
type admission struct {
	admitter *admitter
	origin   netip.Prefix
	evict    func()

	// Guarded by the admitter's mutex.
	running  int // sessions on the connection
	slots    int // session slots held; the first is kept until release
	released bool
}

func newAdmitter(l limits) *admitter {
	burst := max(1, min(l.perMinute, defaultBurst), l.perMinute/defaultRate*defaultBurst)
	return &admitter{
		limits:  l,
		rates:   limit.NewBuckets[netip.Prefix](float64(l.perMinute)/60, burst),
		open:    map[netip.Prefix]int{},
		pending: map[netip.Prefix][]*admission{},
	}
}

func reached(count, most int) bool { return most > 0 && count >= most }

func (a *admitter) fullFor(role Role) bool {
	if role == Admin {
		return reached(a.sessions-a.limits.adminSessions, a.limits.sessions)
	}
	return reached(a.sessions, a.limits.sessions)
}

// admit lets a new connection start its handshake, or says why not. The role is
// the highest that the client may turn out to have.
//
// The limit on handshakes never refuses. It evicts the oldest handshake of the
// address that has the most, so a flood displaces only itself.
func (a *admitter) admit(address netip.Addr, role Role, now time.Time, evict func()) (*admission, error) {
	added := &admission{admitter: a, origin: limit.Origin(address), evict: evict}
	evicted, err := a.add(added, role, now)
	if err != nil {
		return nil, err
	}
	if evicted != nil {
		evicted.evict()
	}
	return added, nil
}

func (a *admitter) add(added *admission, role Role, now time.Time) (evicted *admission, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	origin := added.origin
	switch {
	case a.fullFor(role):
		return nil, i18n.ServerFull
	case reached(a.open[origin], a.limits.perAddress):
		return nil, i18n.AddressFull
	case a.limits.perMinute > 0 && !a.rates.Take(origin, 1, now):
		return nil, i18n.ConnectRate
	case reached(a.handshakes, a.limits.handshakes):
		evicted = a.oldestOfBusiestAddress()
		evicted.releaseLocked()
	}
	a.open[origin]++
	a.pending[origin] = append(a.pending[origin], added)
	a.handshakes++
	return evicted, nil
}

func (a *admitter) oldestOfBusiestAddress() *admission {
	var most []*admission
	for _, admissions := range a.pending {
		if len(admissions) > len(most) {
			most = admissions
		}
	}
	return most[0]
}

// beginSession takes a slot for a session on the connection.
func (c *admission) beginSession(role Role) error {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	needsSlot := c.running == c.slots
	if c.released || needsSlot && c.admitter.fullFor(role) {
		return i18n.ServerFull
	}
	c.endHandshake()
	c.running++
	c.hold(c.running)
	return nil
}

func (c *admission) endSession() {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	c.running--
	if !c.released {
		c.hold(max(c.running, 1))
	}
}

// release frees all that the connection held. It may be called more than once.
func (c *admission) release() {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	c.releaseLocked()
}

func (c *admission) releaseLocked() {
	if c.released {
		return
	}
	c.released = true
	c.endHandshake()
	c.hold(0)
	open := c.admitter.open
	open[c.origin]--
	if open[c.origin] == 0 {
		delete(open, c.origin)
	}
}

func (c *admission) hold(slots int) {
	c.admitter.sessions += slots - c.slots
	c.slots = slots
}

func (c *admission) endHandshake() {
	pending := c.admitter.pending
	i := slices.Index(pending[c.origin], c)
	if i < 0 {
		return
	}
	c.admitter.handshakes--
	pending[c.origin] = slices.Delete(pending[c.origin], i, i+1)
	if len(pending[c.origin]) == 0 {
		delete(pending, c.origin)
	}
}
