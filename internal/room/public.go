package room

import (
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// publicDelay runs from a public race's second player to its first prompt.
	publicDelay = 10 * time.Second
	// absenceLimit keeps one who walked away from holding up the public race.
	absenceLimit = time.Minute
	// companyCheck is how often someone alone in a public room looks for another one.
	companyCheck = 200 * time.Millisecond
)

// publicRace is what a public room does by itself, having no host. Its methods need the room's lock.
type publicRace struct{ room *Room }

func (p publicRace) unseatTheIdle() {
	r := p.room
	for _, e := range r.round.entries {
		if e.active() && r.alarm.reached(e.movedAt.Add(absenceLimit)) {
			r.unseat(e.seat, i18n.SeatAbsent)
			r.feed.announce(Event{Kind: Left, Name: e.seat.Name})
		}
	}
}

// advance drops the seats that are away, and starts a round when two are there.
func (p publicRace) advance() {
	r := p.room
	if r.phase == view.Playing {
		return
	}
	away := func(s *seat) bool { return !s.connected() }
	for s := findSeat(r.roster.seats, away); s != nil; s = findSeat(r.roster.seats, away) {
		r.unseat(s, nil)
	}
	seats := len(r.roster.seats)
	r.waiting.Store(int32(seats))
	switch {
	case seats >= 2 && !r.countdown.running():
		r.startCountdown(publicDelay)
	case seats < 2 && r.countdown.running():
		r.cancelCountdown()
	}
	switch {
	case seats == 1 && r.registry.hasOtherPublic(r):
		r.alarm.reached(r.alarm.now.Add(companyCheck))
		if p.shouldRegroup() {
			r.roster.seats[0].member.wake()
		}
	case r.vacant.Load():
		r.closeIfDeserted()
	}
}

// shouldRegroup reports whether someone is alone in a public room while others wait in another.
func (p publicRace) shouldRegroup() bool {
	return p.room.waiting.Load() == 1 && p.room.registry.fullestLobby(p.room) != nil
}
