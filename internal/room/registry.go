package room

import (
	"errors"
	"maps"
	"net/netip"
	"slices"
	"sync"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/limit"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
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
	Record func(Result) *commit.Pending
	// Used reports whether a closed room had this code.
	Used func(code string) bool
}

// Opener is who opens a room, for the bounds on rooms.
type Opener struct {
	Client limit.Client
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

// Host opens a private room with its first member as the host.
func (g *Registry) Host(mode *Mode, length int, opener Opener, request Request) (*Member, error) {
	return g.open(&Room{Mode: mode, Length: length, opener: opener}, request)
}

// QuickMatch seats someone in the public race, or in a new one if that is full.
func (g *Registry) QuickMatch(request Request) (*Member, error) {
	g.matching.Lock()
	defer g.matching.Unlock()
	if g.public != nil {
		if m, err := g.public.Join(request); !errors.Is(err, text.NoSuchRoom) && !errors.Is(err, text.RoomFull) {
			return m, err
		}
	}
	m, err := g.open(&Room{Mode: Race, Length: DefaultLength, Public: true}, request)
	if err == nil {
		g.public = m.room
	}
	return m, err
}

func (g *Registry) open(r *Room, founder Request) (*Member, error) {
	r.registry, r.clock, r.phase, r.emptyFrom = g, g.config.Clock, view.Waiting, g.config.Clock.Now()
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
		if other.opener.Client == r.opener.Client && !other.vacant.Load() {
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
func (g *Registry) Forget(player identity.ID) { g.each(func(r *Room) { r.forget(player) }) }

// Rename changes the name that a player, or with the zero ID a guest, is seated under.
func (g *Registry) Rename(player identity.ID, old, name string) {
	g.each(func(r *Room) { r.rename(player, old, name) })
}

// Close ends every round, which records it, and closes the rooms.
func (g *Registry) Close() { g.each((*Room).close) }
