// Package limit decides who gets in and how often, whatever the protocol.
package limit

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"glassbridge/internal/i18n"
)

// A burst is most of a minute's connections, so that at the default 600 a
// minute a hall of 512 gets in at once.
const burstOf600 = 512

// Limits are an Admitter's bounds. Zero is no limit.
type Limits struct {
	Sessions   int
	Handshakes int
	PerAddress int
	PerMinute  int
	// AdminSessions is how many sessions beyond Sessions are kept for
	// administrators. Zero is none.
	AdminSessions int
}

// Role says whether a client may use the places that are kept for administrators.
type Role int

// The roles.
const (
	Player Role = iota
	Admin
)

// Admitter counts connections and sessions. A connection that has had no session
// yet counts as a handshake and takes no session's place, so silent connections
// cannot fill the server.
type Admitter struct {
	limits Limits
	rates  *Buckets[netip.Prefix]

	mu         sync.Mutex
	sessions   int
	handshakes int
	open       map[netip.Prefix]int
	pending    map[netip.Prefix][]*Admission // oldest first
}

// Admission is what one admitted connection holds.
type Admission struct {
	admitter *Admitter
	origin   netip.Prefix
	evict    func()

	// Guarded by the admitter's mutex.
	running  int // sessions on the connection
	places   int // of the admitter's sessions; the first is kept until Release
	released bool
}

// NewAdmitter returns an admitter with no connections.
func NewAdmitter(limits Limits) *Admitter {
	burst := max(1, min(limits.PerMinute, burstOf600), limits.PerMinute/600*burstOf600)
	return &Admitter{
		limits:  limits,
		rates:   NewBuckets[netip.Prefix](float64(limits.PerMinute)/60, burst),
		open:    map[netip.Prefix]int{},
		pending: map[netip.Prefix][]*Admission{},
	}
}

func reached(count, limit int) bool { return limit > 0 && count >= limit }

func (a *Admitter) fullFor(role Role) bool {
	if role == Admin {
		return reached(a.sessions-a.limits.AdminSessions, a.limits.Sessions)
	}
	return reached(a.sessions, a.limits.Sessions)
}

// Admit lets a new connection start its handshake, or says why not. The role is
// the highest that its client may turn out to have.
//
// When too many handshakes are unfinished, Admit calls the evict function of the
// oldest from the address that has the most, so a flood pushes out only itself.
func (a *Admitter) Admit(address netip.Addr, role Role, now time.Time, evict func()) (*Admission, error) {
	admission := &Admission{admitter: a, origin: Origin(address), evict: evict}
	evicted, err := a.admit(admission, role, now)
	if err != nil {
		return nil, err
	}
	if evicted != nil {
		evicted.evict()
	}
	return admission, nil
}

func (a *Admitter) admit(admission *Admission, role Role, now time.Time) (evicted *Admission, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	origin := admission.origin
	switch {
	case a.fullFor(role):
		return nil, i18n.ServerFull
	case reached(a.open[origin], a.limits.PerAddress):
		return nil, i18n.AddressFull
	case a.limits.PerMinute > 0 && !a.rates.Take(origin, 1, now):
		return nil, i18n.ConnectRate
	case reached(a.handshakes, a.limits.Handshakes):
		evicted = a.oldestOfBusiestAddress()
		evicted.release()
	}
	a.open[origin]++
	a.pending[origin] = append(a.pending[origin], admission)
	a.handshakes++
	return evicted, nil
}

func (a *Admitter) oldestOfBusiestAddress() *Admission {
	var most []*Admission
	for _, admissions := range a.pending {
		if len(admissions) > len(most) {
			most = admissions
		}
	}
	return most[0]
}

// BeginSession takes a place for a session on the connection.
func (c *Admission) BeginSession(role Role) error {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	needsPlace := c.running == c.places
	if c.released || needsPlace && c.admitter.fullFor(role) {
		return i18n.ServerFull
	}
	c.leavePending()
	c.running++
	c.hold(c.running)
	return nil
}

// EndSession undoes BeginSession.
func (c *Admission) EndSession() {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	c.running--
	if !c.released {
		c.hold(max(c.running, 1))
	}
}

// Release gives back all that the connection held. It may be called again.
func (c *Admission) Release() {
	c.admitter.mu.Lock()
	defer c.admitter.mu.Unlock()
	c.release()
}

func (c *Admission) release() {
	if c.released {
		return
	}
	c.released = true
	c.leavePending()
	c.hold(0)
	open := c.admitter.open
	open[c.origin]--
	if open[c.origin] == 0 {
		delete(open, c.origin)
	}
}

func (c *Admission) hold(places int) {
	c.admitter.sessions += places - c.places
	c.places = places
}

func (c *Admission) leavePending() {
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
