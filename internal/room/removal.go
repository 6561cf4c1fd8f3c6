package room

import (
	"slices"

	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/text"
)

// dismiss ends a membership. The seat stays.
func (r *Room) dismiss(m *Member, why error) {
	m.ended = why
	r.members = slices.DeleteFunc(r.members, func(other *Member) bool { return other == m })
	r.emptyFrom = r.now
	if m.seat != nil {
		m.seat.member, m.seat.droppedAt = nil, r.now
	}
	m.request.Wake()
	r.progressed()
}

// unseat removes a seat. Its game in this round stays in the results.
func (r *Room) unseat(s *seat, why error, kind EventKind) {
	if s.member != nil {
		r.dismiss(s.member, why)
	}
	s.gone = true
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	if r.host == s {
		r.host = nil
	}
	r.announce(Event{Kind: kind, Name: s.name})
}

// strike takes entries out of the round, so that they are not recorded again.
func (r *Room) strike(struck func(*entry) bool) {
	d := &r.round
	for i, e := range slices.Backward(d.entries) {
		if !struck(e) {
			continue
		}
		if d.entries = slices.Delete(d.entries, i, i+1); i <= d.last {
			d.last--
		}
	}
	r.progressed()
}

// rename changes the name of a player's seats, or with the zero ID, of a guest's seat.
func (r *Room) rename(player identity.ID, old, name string) {
	for _, s := range r.seats {
		if s.player.ID == player && (player != 0 || s.nameKey == names.Key(old)) {
			s.nameKey = ""
			s.name = r.freeName(name)
			s.nameKey, s.asked = names.Key(s.name), names.Key(name)
			r.publishNow()
		}
	}
}

func (r *Room) forget(player identity.ID) {
	orphaned := r.host != nil && r.host.teacher && r.host.player.ID == player
	for _, s := range slices.Clone(r.seats) {
		if s.player.ID == player {
			r.unseat(s, text.SeatGone, Left)
		}
	}
	if slices.ContainsFunc(r.round.entries, func(e *entry) bool { return e.seat.player.ID == player }) {
		r.strike(func(e *entry) bool { return e.seat.player.ID == player })
	}
	if orphaned { // nobody else can lead a class
		r.close()
	}
}
