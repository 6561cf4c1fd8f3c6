// Package limit decides who gets in and how often, whatever the protocol.
package limit

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"glassbridge/internal/text"
)

// A burst is most of a minute's connections, so that at the default 600 a
// minute a hall of 512 gets in at once.
const burstOf600 = 512

// Limits are a Gate's bounds. Zero is no limit.
type Limits struct {
	Sessions   int
	Handshakes int
	PerAddress int
	PerMinute  int
}

// Gate admits connections. One that is still in its handshake takes no session's
// place, so silent connections cannot fill the server.
type Gate struct {
	limits Limits
	rates  *Buckets[netip.Prefix]

	mu         sync.Mutex
	sessions   int
	handshakes int
	open       map[netip.Prefix]int
	pending    map[netip.Prefix][]*Pass // oldest first
}

// Pass is one admitted connection.
type Pass struct {
	gate   *Gate
	origin netip.Prefix
	evict  func()

	// Guarded by the gate's mutex.
	running  int // sessions on the connection
	places   int // of the gate's sessions; the first is kept until Release
	released bool
}

// NewGate returns a gate that nobody has passed.
func NewGate(limits Limits) *Gate {
	return &Gate{
		limits:  limits,
		rates:   NewBuckets[netip.Prefix](float64(limits.PerMinute)/60, max(1, min(limits.PerMinute, burstOf600), limits.PerMinute/600*burstOf600)),
		open:    map[netip.Prefix]int{},
		pending: map[netip.Prefix][]*Pass{},
	}
}

func reached(count, limit int) bool { return limit > 0 && count >= limit }

// Admit lets a new connection start its handshake, or says why not. When too
// many are unfinished, it calls the evict function of the oldest from the
// address that has the most, which is how a flood pushes out only itself.
func (g *Gate) Admit(address netip.Addr, now time.Time, evict func()) (*Pass, error) {
	pass := &Pass{gate: g, origin: Origin(address), evict: evict}
	evicted, err := g.admit(pass, now)
	if err != nil {
		return nil, err
	}
	if evicted != nil {
		evicted.evict()
	}
	return pass, nil
}

func (g *Gate) admit(pass *Pass, now time.Time) (evicted *Pass, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case reached(g.sessions, g.limits.Sessions):
		return nil, text.ServerFull
	case reached(g.open[pass.origin], g.limits.PerAddress):
		return nil, text.AddressFull
	case g.limits.PerMinute > 0 && !g.rates.Take(pass.origin, 1, now):
		return nil, text.ConnectRate
	case reached(g.handshakes, g.limits.Handshakes):
		var most []*Pass
		for _, passes := range g.pending {
			if len(passes) > len(most) {
				most = passes
			}
		}
		evicted = most[0]
		evicted.release()
	}
	g.open[pass.origin]++
	g.pending[pass.origin] = append(g.pending[pass.origin], pass)
	g.handshakes++
	return evicted, nil
}

// BeginSession takes a place for a session on the connection.
func (p *Pass) BeginSession() error {
	g := p.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	if p.released || p.running == p.places && reached(g.sessions, g.limits.Sessions) {
		return text.ServerFull
	}
	p.leavePending()
	p.running++
	p.hold(p.running)
	return nil
}

// EndSession undoes BeginSession.
func (p *Pass) EndSession() {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	if p.running--; !p.released {
		p.hold(max(p.running, 1))
	}
}

// Release gives back all that the connection held. It may be called again.
func (p *Pass) Release() {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	p.release()
}

func (p *Pass) release() {
	if p.released {
		return
	}
	p.released = true
	p.leavePending()
	p.hold(0)
	if p.gate.open[p.origin]--; p.gate.open[p.origin] == 0 {
		delete(p.gate.open, p.origin)
	}
}

func (p *Pass) hold(places int) {
	p.gate.sessions += places - p.places
	p.places = places
}

func (p *Pass) leavePending() {
	g := p.gate
	i := slices.Index(g.pending[p.origin], p)
	if i < 0 {
		return
	}
	g.handshakes--
	if g.pending[p.origin] = slices.Delete(g.pending[p.origin], i, i+1); len(g.pending[p.origin]) == 0 {
		delete(g.pending, p.origin)
	}
}
