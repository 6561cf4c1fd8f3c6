package room

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
)

// HeldSeat is a seat that a player can go back to.
type HeldSeat struct {
	Room     *Room
	Playing  bool      // its game is unfinished
	AwayFrom time.Time // zero while a connection has it
}

// SeatOf returns a player's seat with an unfinished game, or else the one that they had last.
func (g *Registry) SeatOf(player model.PlayerID) (best HeldSeat, found bool) {
	for _, r := range g.all() {
		held, has := r.seatOf(player)
		better := held.Playing && !best.Playing || held.Playing == best.Playing && held.AwayFrom.After(best.AwayFrom)
		if has && (!found || better) {
			best = held
			found = true
		}
	}
	return best, found
}

func (r *Room) seatOf(player model.PlayerID) (HeldSeat, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := findSeat(r.roster.seats, func(s *seat) bool { return s.Player.ID == player && s.Absence != left })
	if s == nil || r.closed {
		return HeldSeat{}, false
	}
	held := HeldSeat{Room: r, Playing: s.entry != nil && !s.entry.done}
	if !s.connected() {
		held.AwayFrom = s.awayFrom
	}
	return held, true
}

// Rename changes the name that a player is seated or watches under, in every room.
func (g *Registry) Rename(player model.PlayerID, name string) {
	g.eachOpen(func(r *Room) {
		for _, s := range r.roster.everyone() {
			if s.Player.ID == player {
				r.imposeName(s, name)
			}
		}
		for _, m := range r.feed.watchersWhoAre(player) {
			m.imposeWatcherName(name)
		}
	})
}

// RemoveGame takes a player's game, which the store has removed, out of its round,
// its room's totals and its chart. The error is the store's.
func (g *Registry) RemoveGame(ctx context.Context, player model.PlayerID, id string) error {
	g.eachOpen(func(r *Room) {
		i := slices.IndexFunc(r.round.entries, func(e *entry) bool { return e.id == id })
		if i >= 0 {
			r.round.strike(r.round.entries[i].seat)
			r.outbox.want(atOnce)
		}
	})
	return g.recount(ctx, g.scoredIn(player))
}

// RenewHostCodes ends the host codes of a player's seats, which a device that they have lost may know.
func (g *Registry) RenewHostCodes(player model.PlayerID) {
	g.eachOpen(func(r *Room) {
		for _, s := range r.roster.everyone() {
			if s.Player.ID == player {
				s.renewToken()
				r.outbox.want(atOnce)
			}
		}
	})
}

// catchUpOnPlayers applies what a crash may have kept from the rooms: that a
// player was forgotten, or linked into another.
func (g *Registry) catchUpOnPlayers() error {
	var players []model.PlayerID
	g.eachOpen(func(r *Room) {
		players = append(players, r.Opener.ID)
		for _, s := range r.roster.everyone() {
			players = append(players, s.Player.ID)
		}
	})
	successors, err := g.config.Store.Successors(players)
	for former, successor := range successors {
		if successor == 0 {
			err = errors.Join(err, g.Forget(context.Background(), former))
		} else {
			g.Merge(former, model.Identity{ID: successor})
		}
	}
	return err
}

// Forget takes a player out of every room, and has those rooms stored without them.
// With an error, which is the store's, a chart may still count their games.
func (g *Registry) Forget(ctx context.Context, player model.PlayerID) error {
	scored := g.scoredIn(player)
	g.eachOpen(func(r *Room) { r.forget(player) })
	g.moveOpener(player, model.Identity{})
	return g.recount(ctx, scored)
}

func (r *Room) forget(player model.PlayerID) {
	if r.Opener.ID == player {
		r.Opener = model.Identity{}
		r.outbox.want(atOnce)
	}
	host := r.roster.host
	orphaned := host != nil && host.Player.ID == player && r.teaches(host)
	wasHere := false
	for _, s := range r.roster.everyone() {
		if s.Player.ID == player {
			wasHere = true
			r.round.strike(s)
			r.unseat(s, i18n.SeatGone)
			r.roster.former = withoutSeat(r.roster.former, s)
			r.feed.outdate()
		}
	}
	for _, m := range r.feed.watchersWhoAre(player) {
		r.dismiss(m, i18n.SeatGone)
	}
	// Nobody else can lead a class, and nobody comes back to a room that was theirs alone.
	if orphaned || wasHere && len(r.roster.seats) == 0 && len(r.feed.members) == 0 {
		r.close()
	}
}

// Merge gives one player's seats, kicks, mutes and rooms to another, whom they have turned out to be.
func (g *Registry) Merge(from model.PlayerID, into model.Identity) {
	g.eachOpen(func(r *Room) { r.merge(from, into) })
	g.moveOpener(from, into)
}

func (r *Room) merge(from model.PlayerID, into model.Identity) {
	move := func(player *model.Identity) {
		if player.ID == from {
			*player = into
			r.outbox.want(atOnce)
		}
	}
	move(&r.Opener)
	for _, s := range r.roster.everyone() {
		move(&s.Player)
	}
	for _, m := range r.feed.members {
		move(&m.request.Player)
	}
}

// moveOpener counts one player's rooms against another's bound.
func (g *Registry) moveOpener(from model.PlayerID, to model.Identity) {
	old := limit.ClientOf(model.Identity{ID: from}, netip.AddrPort{})
	g.mu.Lock()
	defer g.mu.Unlock()
	for r, opener := range g.openers {
		if opener.Client == old {
			opener.Client = limit.ClientOf(to, netip.AddrPort{})
			g.openers[r] = opener
		}
	}
}
