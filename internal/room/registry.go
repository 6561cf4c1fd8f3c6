package room

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/text"
)

const (
	maxRooms = 2000
	// An address may be a whole school, and a guest can come back as another.
	maxRoomsPerPlayer  = 5
	maxRoomsPerAddress = 100

	// DefaultLength is the length of the public race, and of a room unless its host chooses.
	DefaultLength = 10
)

// Config is what rooms need from outside.
type Config struct {
	Clock clock.Clock
	Maker game.BridgeMaker
	// Record keeps a result. It is called under a room's lock and must not wait.
	Record func(Result) Receipt
	// Used reports whether a closed room had this code.
	Used func(code string) bool
}

// Identity is who opens a room, for the bounds on rooms.
type Identity struct {
	Player string
	Origin netip.Prefix
}

// Registry holds the open rooms. A room may take the registry's lock under its
// own, never the other way round.
type Registry struct {
	config Config

	matching sync.Mutex // held for a whole quick match, so that two find each other
	public   *Room

	mu    sync.Mutex
	rooms map[string]*Room
}

// NewRegistry returns a registry with no rooms.
func NewRegistry(config Config) *Registry {
	return &Registry{config: config, rooms: map[string]*Room{}}
}

// Host opens a private room with guest as its host.
func (g *Registry) Host(mode *Mode, length int, opener Identity, guest Guest) (*Member, error) {
	return g.open(&Room{Mode: mode, Length: length, opener: opener}, guest)
}

// QuickMatch seats guest in the public race, or in a new one if that is full.
func (g *Registry) QuickMatch(guest Guest) (*Member, error) {
	g.matching.Lock()
	defer g.matching.Unlock()
	if g.public != nil {
		if m, err := g.public.Join(guest); !errors.Is(err, text.NoSuchRoom) && !errors.Is(err, text.RoomFull) {
			return m, err
		}
	}
	m, err := g.open(&Room{Mode: Race, Length: DefaultLength, Public: true}, guest)
	if err == nil {
		g.public = m.room
	}
	return m, err
}

func (g *Registry) open(r *Room, founder Guest) (*Member, error) {
	r.registry, r.clock, r.state, r.emptyFrom = g, g.config.Clock, Waiting, g.config.Clock.Now()
	for added := false; !added; {
		if r.Code = NewCode(); g.config.Used(r.Code) {
			continue
		}
		var err error
		if added, err = g.add(r); err != nil {
			return nil, err
		}
	}
	return r.Join(founder)
}

func (g *Registry) add(r *Room) (bool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	var byPlayer, byAddress int
	for _, other := range g.rooms {
		if other.opener.Player == r.opener.Player && !other.vacant.Load() {
			byPlayer++
		}
		if other.opener.Origin == r.opener.Origin {
			byAddress++
		}
	}
	switch {
	case !r.Public && len(g.rooms) >= maxRooms: // a public race opens only when the last is full
		return false, text.TooManyRooms
	case !r.Public && (byPlayer >= maxRoomsPerPlayer || byAddress >= maxRoomsPerAddress):
		return false, text.TooManyOwn
	case g.rooms[r.Code] != nil:
		return false, nil
	}
	g.rooms[r.Code] = r
	return true, nil
}

func (g *Registry) remove(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.rooms, r.Code)
}

// Find returns the open room with a code, or nil.
func (g *Registry) Find(code string) *Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.rooms[code]
}

// Len returns the number of open rooms.
func (g *Registry) Len() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.rooms)
}

func (g *Registry) each(f func(*Room)) {
	g.mu.Lock()
	rooms := slices.Collect(maps.Values(g.rooms))
	g.mu.Unlock()
	for _, r := range rooms {
		_ = r.change(func() error { // nothing here fails
			if !r.closed {
				f(r)
			}
			return nil
		})
	}
}

// Forget takes a player out of every room, and out of the results yet to be recorded.
func (g *Registry) Forget(key string) { g.each(func(r *Room) { r.forget(key) }) }

// Rename changes the name that a player, or with no key a guest, is seated under.
func (g *Registry) Rename(key, old, name string) { g.each(func(r *Room) { r.rename(key, old, name) }) }

// Close ends every round, which records it, and closes the rooms.
func (g *Registry) Close() { g.each((*Room).close) }
