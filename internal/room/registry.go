package room

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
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

// Store keeps rooms. It is a store.Rooms, except in tests that choose the moment of each write.
type Store interface {
	Save(code string, source store.RoomSource, urgent bool) *store.Pending
	Flush(code string) *store.Pending
	Close(code string) *store.Pending
	Open() ([]store.Room, error)
	Find(code string) (store.Room, bool, error)
	HasResults(code string) (bool, error)
	Totals(code string) ([]store.Total, error)
	Counts(code string) ([]store.RoundCount, error)
	Successors(players []model.PlayerID) (map[model.PlayerID]model.PlayerID, error)
}

// Config is what rooms need from outside.
type Config struct {
	Clock clock.Clock
	Maker game.BridgeMaker
	Store Store
	// Finished is told of each game once. It is called under a room's lock and must not wait.
	Finished func(model.Record)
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

	mu      sync.Mutex
	rooms   map[string]*Room
	openers map[*Room]Opener // of the private rooms
	public  []*Room
	rivals  map[*rivalWatch]struct{}
}

// NewRegistry returns a registry with no rooms.
func NewRegistry(config Config) *Registry {
	return &Registry{
		config: config, rooms: map[string]*Room{}, openers: map[*Room]Opener{}, rivals: map[*rivalWatch]struct{}{},
	}
}

func (g *Registry) insert(r *Room, opener Opener) {
	g.rooms[r.Code] = r
	if r.Public {
		g.public = append(g.public, r)
	} else {
		g.openers[r] = opener
	}
}

func (g *Registry) remove(r *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.rooms, r.Code)
	delete(g.openers, r)
	g.public = slices.DeleteFunc(g.public, func(other *Room) bool { return other == r })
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

// Summary is an open room in a list.
type Summary struct {
	Code    string     `json:"code"`
	Mode    model.Mode `json:"mode"`
	State   view.Phase `json:"state"`
	Players int        `json:"players"`
}

// List returns the open rooms, in the order of their codes.
func (g *Registry) List() []Summary {
	list := []Summary{}
	g.eachOpen(func(r *Room) {
		list = append(list, Summary{Code: r.Code, Mode: r.mode().Name, State: r.phase, Players: r.players()})
	})
	slices.SortFunc(list, func(a, b Summary) int { return strings.Compare(a.Code, b.Code) })
	return list
}

// CloseRoom ends a room's round and closes it.
// The error is i18n.NoSuchRoom if no such room is open.
func (g *Registry) CloseRoom(code string) (saved *store.Pending, err error) {
	r := g.Find(code)
	if r == nil {
		return nil, i18n.NoSuchRoom
	}
	r.update(func() {
		if !r.closed {
			r.close()
		}
	})
	return g.config.Store.Flush(code), nil
}

// Close stops the rooms with the server. Private ones are stored as they stand.
func (g *Registry) Close() { g.eachOpen((*Room).pause) }

func (g *Registry) all() []*Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Values(g.rooms))
}

func (g *Registry) eachOpen(f func(*Room)) {
	for _, r := range g.all() {
		r.update(func() {
			if !r.closed {
				f(r)
			}
		})
	}
}
