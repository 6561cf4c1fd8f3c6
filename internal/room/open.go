package room

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
)

// Restore opens the stored rooms again. One that cannot be read is logged and closed.
// A public room's round ends as it stood, since its players have no way back.
func (g *Registry) Restore(log *slog.Logger) {
	stored, err := g.config.Store.Open()
	if err != nil {
		log.Error("the stored rooms cannot be read", "error", err)
	}
	for _, row := range stored {
		r, err := restoreRoom(g, row)
		if err != nil {
			log.Error("a stored room cannot be read and is skipped", "room", row.Code, "error", err)
			g.config.Store.Close(row.Code)
			continue
		}
		g.mu.Lock()
		g.insert(r, Opener{Client: limit.ClientOf(r.Opener, netip.AddrPort{})})
		g.mu.Unlock()
		r.update(func() {
			if r.Public && !r.closed {
				r.close()
			}
		})
	}
	if err := g.catchUpOnPlayers(); err != nil {
		log.Error("the players of stored rooms cannot be checked", "error", err)
	}
}

// Host opens a private room with its first member as the host.
func (g *Registry) Host(plan Plan, opener Opener, request Request) (*Member, error) {
	r := newRoom(g, plan)
	r.Opener = request.Player
	return g.open(r, opener, request)
}

func (g *Registry) open(r *Room, opener Opener, request Request) (*Member, error) {
	for {
		r.Code = NewCode()
		// If the store cannot say, the chance of a clash is too small to refuse the room for.
		if used, _ := g.config.Store.HasResults(r.Code); used {
			continue
		}
		m, err := g.add(r, opener, request)
		if m != nil || err != nil {
			return m, err
		}
	}
}

// add opens a room with its first member. It returns none if the code is taken.
func (g *Registry) add(r *Room, opener Opener, request Request) (*Member, error) {
	r.mu.Lock() // so that nobody finds the room before its founder has a seat
	defer r.mu.Unlock()
	if added, err := g.tryInsert(r, opener); !added {
		return nil, err
	}
	m := newMember(r, request)
	arrival{r, m}.found()
	return m, nil
}

func (g *Registry) tryInsert(r *Room, opener Opener) (bool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rooms[r.Code] != nil {
		return false, nil
	}
	if err := g.refusal(r, opener); err != nil {
		return false, err
	}
	g.insert(r, opener)
	return true, nil
}

func (g *Registry) refusal(r *Room, opener Opener) error {
	if r.Public {
		return nil // one opens only when the others are full or running
	}
	var byPlayer, byAddress int
	for other, its := range g.openers {
		if its.Client == opener.Client && !other.vacant.Load() {
			byPlayer++
		}
		if its.Origin == opener.Origin {
			byAddress++
		}
	}
	switch {
	case len(g.rooms) >= maxRooms:
		return i18n.TooManyRooms
	case byPlayer >= maxRoomsPerPlayer || byAddress >= maxRoomsPerAddress:
		return i18n.TooManyOwn
	}
	return nil
}

// Reopen opens a closed room that has results, for the player who opened it
// first. For anyone else the error is i18n.NoSuchRoom.
func (g *Registry) Reopen(ctx context.Context, code string, opener Opener, request Request) (*Member, error) {
	if request.Player.Guest() || request.Watch {
		return nil, i18n.NoSuchRoom
	}
	r, err := g.closedRoom(ctx, code, request)
	if err != nil {
		return nil, err
	}
	if request.NameRefusal != nil {
		return nil, request.NameRefusal
	}
	r.Opener = request.Player
	m, err := g.add(r, opener, request)
	if m != nil || err != nil {
		return m, err
	}
	if open := g.Find(code); open != nil { // another of their connections was quicker
		return open.Join(ctx, request)
	}
	return nil, i18n.NoSuchRoom
}

func (g *Registry) closedRoom(ctx context.Context, code string, request Request) (*Room, error) {
	if err := g.config.Store.Flush(code).Wait(ctx); err != nil {
		return nil, storeDown(err)
	}
	stored, found, err := g.config.Store.Find(code)
	if err != nil {
		return nil, storeDown(err)
	}
	if !found || stored.Opener.ID != request.Player.ID {
		return nil, i18n.NoSuchRoom
	}
	totals, err := g.config.Store.Totals(code)
	if err != nil {
		return nil, storeDown(err)
	}
	if len(totals) == 0 {
		return nil, i18n.NoSuchRoom
	}
	counts, err := g.config.Store.Counts(code)
	if err != nil {
		return nil, storeDown(err)
	}
	return reopenRoom(g, stored, totals, counts)
}

func storeDown(cause error) error { return fmt.Errorf("%w: %w", i18n.StoreDown, cause) }
