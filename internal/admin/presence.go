package admin

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	// recentLife is how long someone who has left can still be found by name.
	recentLife = 24 * time.Hour
	// maxRecent bounds the devices and guests that are remembered. The oldest goes first.
	maxRecent = 20_000
)

// Presence tracks who is online, and who left recently.
type Presence struct {
	clock    clock.Clock
	draining atomic.Bool

	mu       sync.Mutex
	sessions map[int]*Session
	recent   *lru.Cache[visitor, visit]
	lastID   int
	empty    chan struct{} // closed when the last session of a drain has ended
}

// visitor is the key of a recent visit: a device, or one session of a guest. A
// device has one entry, so it cannot evict others by reconnecting.
type visitor struct {
	credential model.Credential
	session    int
}

func newPresence(c clock.Clock) *Presence {
	recent, _ := lru.New[visitor, visit](maxRecent) // fails only for a size below 1
	return &Presence{clock: c, sessions: map[int]*Session{}, recent: recent, empty: make(chan struct{})}
}

// Add gives a session its ID and lists it, unless the server is stopping.
func (p *Presence) Add(s *Session) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draining.Load() {
		return i18n.Stopped
	}
	p.lastID++
	s.ID = p.lastID
	p.sessions[s.ID] = s
	return nil
}

// Remove moves a session to the recent visits.
func (p *Presence) Remove(s *Session) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.sessions, s.ID)
	p.remember(s.visit())
	if p.draining.Load() && len(p.sessions) == 0 {
		close(p.empty)
	}
}

// remember adds a visit that has just ended. The caller holds p.mu.
func (p *Presence) remember(v visit) {
	p.expire()
	key := visitor{credential: v.player.Credential}
	if v.player.Guest() {
		key.session = v.id
	}
	if earlier, found := p.recent.Peek(key); found {
		v.names = keepLatest(earlier.names, v.names...)
		v.rooms = keepLatest(earlier.rooms, v.rooms...)
	}
	v.session, v.seat, v.left = nil, Seat{}, p.clock.Now()
	p.recent.Add(key, v)
}

// expire drops the visits that are older than recentLife. The caller holds p.mu.
func (p *Presence) expire() {
	for {
		_, oldest, found := p.recent.GetOldest()
		if !found || p.clock.Now().Sub(oldest.left) < recentLife {
			return
		}
		p.recent.RemoveOldest()
	}
}

// all returns the sessions, the oldest first.
func (p *Presence) all() []*Session {
	p.mu.Lock()
	sessions := slices.Collect(maps.Values(p.sessions))
	p.mu.Unlock()
	slices.SortFunc(sessions, func(a, b *Session) int { return a.ID - b.ID })
	return sessions
}

// visits returns who is online, followed by who left recently if recent is set.
func (p *Presence) visits(recent bool) (visits []visit) {
	for _, s := range p.all() {
		visits = append(visits, s.visit())
	}
	if !recent {
		return visits
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expire()
	return append(visits, p.recent.Values()...)
}

// forget drops the names and rooms that a session, a player and their devices have used.
func (p *Presence) forget(asker *Session, player model.PlayerID, devices []model.Credential) {
	theirs := func(other model.Identity) bool {
		return !other.Guest() && (other.ID == player || slices.Contains(devices, other.Credential))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.sessions {
		if s == asker || theirs(s.Login.Player()) {
			s.forgetNames()
		}
	}
	for _, v := range p.recent.Values() {
		if theirs(v.player) {
			p.recent.Remove(visitor{credential: v.player.Credential})
		}
	}
}

// Online counts the sessions.
func (p *Presence) Online() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.sessions)
}

// Playing counts the sessions that are in the middle of a game.
func (p *Presence) Playing() (count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.sessions {
		if s.Playing() {
			count++
		}
	}
	return count
}

// Draining reports whether the server is stopping.
func (p *Presence) Draining() bool { return p.draining.Load() }

// Drain tells everyone that the server is stopping and refuses new sessions. It
// returns when the last session has ended, or ctx has.
func (p *Presence) Drain(ctx context.Context) {
	p.mu.Lock()
	if !p.draining.Swap(true) {
		for _, s := range p.sessions {
			s.Notify(i18n.Draining)
		}
		if len(p.sessions) == 0 {
			close(p.empty)
		}
	}
	p.mu.Unlock()
	select {
	case <-p.empty:
	case <-ctx.Done():
	}
}
