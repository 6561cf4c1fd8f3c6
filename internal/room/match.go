package room

import (
	"context"
	"errors"
	"slices"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// QuickMatch seats someone in the public race: at their own game if it still
// runs, or else where the most are waiting, or else in a new room.
func (g *Registry) QuickMatch(ctx context.Context, request Request) (*Member, error) {
	if r := g.publicRoundOf(request); r != nil {
		return r.Join(ctx, request)
	}
	g.matching.Lock()
	defer g.matching.Unlock()
	defer g.tellRivals()
	if r := g.fullestLobby(nil); r != nil {
		m := newMember(r, request)
		err := r.change(func() error {
			if r.phase == view.Playing { // it has just begun
				return i18n.RoomFull
			}
			return arrival{r, m}.admit()
		})
		if err == nil {
			return m, nil
		}
		if !errors.Is(err, i18n.NoSuchRoom) && !errors.Is(err, i18n.RoomFull) {
			return nil, err
		}
	}
	r := newRoom(g, Plan{Mode: Race, Length: DefaultLength})
	r.Public = true
	return g.open(r, Opener{}, request)
}

// publicRoundOf returns the public room in which someone has a seat and an unfinished game, or nil.
func (g *Registry) publicRoundOf(request Request) (found *Room) {
	g.mu.Lock()
	rooms := slices.Clone(g.public)
	g.mu.Unlock()
	request.nameKey = model.NameKey(request.Name)
	for _, r := range rooms {
		r.update(func() {
			s := r.roster.ownSeat(&request)
			if s != nil && s.entry != nil && !s.entry.done {
				found = r
			}
		})
	}
	return found
}

// fullestLobby returns the public room, other than one, where the most wait and there is space. It may be nil.
func (g *Registry) fullestLobby(except *Room) (fullest *Room) {
	g.mu.Lock()
	defer g.mu.Unlock()
	most := 0
	for _, r := range g.public {
		if waiting := int(r.waiting.Load()); r != except && waiting > most && waiting < maxPlayers {
			fullest = r
			most = waiting
		}
	}
	return fullest
}

func (g *Registry) hasOtherPublic(r *Room) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.ContainsFunc(g.public, func(other *Room) bool { return other != r })
}

// RivalWaits reports whether anyone is waiting for the public race to start.
func (g *Registry) RivalWaits() bool { return g.fullestLobby(nil) != nil }

type rivalWatch struct{ tell func() }

// WatchForRival calls tell once, when someone next comes to the public race,
// unless stop was called before. Tell must not wait.
func (g *Registry) WatchForRival(tell func()) (stop func()) {
	watch := &rivalWatch{tell}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rivals[watch] = struct{}{}
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.rivals, watch)
	}
}

func (g *Registry) tellRivals() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for watch := range g.rivals {
		watch.tell()
	}
	clear(g.rivals)
}
