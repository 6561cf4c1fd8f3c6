package room

import (
	"context"
	"slices"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// Seat is a seat that a player can go back to.
type Seat struct {
	model.Plan
	Back      model.JoinRoom
	Public    bool
	Playing   bool      // its game is unfinished
	AwaySince time.Time // zero while a connection has it
}

// SeatsOf returns a player's seat in each room: those with an unfinished game
// first, and then the latest used.
func (g *Registry) SeatsOf(player model.PlayerID) (seats []Seat) {
	for _, r := range g.listed(func(l listing) bool { return slices.Contains(l.seated, player) }) {
		if seat, found := r.seatOf(player); found {
			seats = append(seats, seat)
		}
	}
	slices.SortFunc(seats, func(a, b Seat) int {
		switch {
		case a.Playing == b.Playing:
			return b.AwaySince.Compare(a.AwaySince)
		case a.Playing:
			return -1
		}
		return 1
	})
	return seats
}

func (r *Room) seatOf(player model.PlayerID) (Seat, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	rows := r.roster.rowsOf(player, "")
	i := slices.IndexFunc(rows, func(row *participant) bool { return row.person().Seated })
	if i < 0 || r.closed {
		return Seat{}, false
	}
	p := rows[i].person()
	seat := Seat{
		Plan: r.currentPlan(), Back: model.JoinRoom{Code: r.code, Name: p.Name}, Public: r.public,
		Playing: p.entrant != nil && !p.entrant.Done,
	}
	if !p.connected() {
		seat.AwaySince = p.awayFrom
	}
	return seat, true
}

// everywhere applies a change of a player, which the store has made or queued, to the open rooms.
func (g *Registry) everywhere(f func(*Room)) {
	g.loading.Lock()
	defer g.loading.Unlock()
	g.each(f)
}

// Forget erases a player whom the store has forgotten from the open rooms. A class
// that they own closes, since nobody else can lead it.
func (g *Registry) Forget(player model.PlayerID) {
	g.everywhere(func(r *Room) {
		owned := r.isOwner(player)
		rows := r.roster.rowsOf(player, "")
		for _, row := range rows {
			if p := row.person(); p.named() {
				r.erase(p)
			}
		}
		r.dismissAll(i18n.Erased, func(m *Member) bool { return m.visitor.Identity.ID == player })
		if owned {
			r.owner = model.Identity{}
			r.note(major)
		}
		if owned && r.mode().led {
			r.close()
		} else if owned || len(rows) > 0 {
			r.closeIfDeserted()
		}
	})
}

// Merge gives one player's participants and rooms to another, whom they have been linked into.
func (g *Registry) Merge(from model.PlayerID, into model.Identity) {
	g.everywhere(func(r *Room) {
		move := func(player *model.Identity) {
			if player.ID == from {
				*player = into
				r.note(major)
			}
		}
		move(&r.owner)
		for _, p := range r.roster.rows {
			move(&p.Player)
		}
		for _, m := range r.feed.members {
			move(&m.visitor.Identity)
		}
	})
}

// Rename renames a player in every room, open or closed, for an administrator. A
// participant with a class result is left to the room's owner.
func (g *Registry) Rename(ctx context.Context, player model.PlayerID, name string) error {
	g.everywhere(func(r *Room) {
		for _, row := range r.roster.rowsOf(player, "") {
			if p := row.person(); !r.hasClassResult(p) {
				r.imposeName(p, r.roster.freeName(name, p))
			}
		}
	})
	return g.rooms().RenamePlayer(ctx, player, name)
}

// RemoveGame takes a game that the store has removed out of its round, totals and chart.
func (g *Registry) RemoveGame(id string) {
	isGame := func(m store.Mark) bool { return m.Game == id }
	g.everywhere(func(r *Room) {
		if p := r.roster.find(func(p *participant) bool { return p.entrant != nil && p.entrant.Game == id }); p != nil {
			r.round.withdraw(p.entrant)
			r.note(major)
		}
		if slices.ContainsFunc(r.ledger.marks, isGame) {
			r.deleteResults(isGame)
		}
	})
}

// RenewHostCodes replaces the host codes of a player's rooms, which a lost device
// may know, and dismisses every member who came in by an old one.
func (g *Registry) RenewHostCodes(player model.PlayerID) *store.Pending {
	g.loading.Lock()
	defer g.loading.Unlock()
	g.each(func(r *Room) {
		if !r.isOwner(player) {
			return
		}
		r.token = newToken()
		r.note(major)
		r.dismissAll(i18n.HostCodeRenewed, func(m *Member) bool {
			return m.owns() && (m.byHostCode || m.visitor.Identity.ID != player)
		})
		if r.roster.owner != nil {
			r.roster.owner.sessions = nil
		}
	})
	return g.rooms().RenewTokens(player)
}
