package room

import (
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// arrival is someone's way into a room. Its methods need the room's lock.
type arrival struct {
	room   *Room
	member *Member
}

func (a arrival) admit() error {
	r := a.room
	request := &a.member.request
	own := r.roster.ownSeat(request)
	if r.closed || request.Token != "" && own == nil {
		return i18n.NoSuchRoom
	}
	if own != nil {
		a.take(own, Returned)
		return nil
	}
	if err := a.refusal(); err != nil {
		return err
	}
	if request.Watch {
		r.feed.add(a.member)
		a.member.eventsSeen = r.feed.events.count
		return nil
	}
	if r.players() >= maxPlayers {
		r.unseat(a.spareSeat(), nil)
	}
	a.take(r.roster.seatFor(request), Joined)
	return nil
}

// refusal returns why someone who has no seat cannot come in, or nil.
func (a arrival) refusal() error {
	r := a.room
	request := &a.member.request
	nameless := r.mode().Led && !request.Chosen && !request.Watch
	guestSeat := func(s *seat) bool { return s.Player.Guest() && s != r.roster.host }
	hostsProjector := request.Watch && r.roster.hostIs(request.Player)
	locked := r.Locked && !hostsProjector
	switch {
	case r.roster.bars(request):
		return i18n.Kicked
	case request.NameRefusal != nil:
		return request.NameRefusal
	case nameless && request.Player.Guest() && findSeat(r.roster.seats, guestSeat) != nil:
		return ErrNeedsName // the name may be that of their seat, which no lock keeps them from
	case locked && request.Chosen && len(r.roster.guestsNamed(request.nameKey)) > 0:
		return i18n.SeatInUse
	case locked:
		return i18n.RoomLocked
	case request.Watch && r.feed.watchers() >= maxWatchers:
		return i18n.RoomFull
	case !request.Watch && r.players() >= maxPlayers && a.spareSeat() == nil:
		return i18n.RoomFull
	case nameless:
		return ErrNeedsName
	}
	return nil
}

func (a arrival) spareSeat() *seat { return a.room.roster.longestAway(a.room.phase == view.Playing) }

// found seats whoever opens a room, as its host unless it is public.
func (a arrival) found() {
	r := a.room
	r.alarm.now = r.alarm.clock.Now()
	s := r.roster.seatFor(&a.member.request)
	if !r.Public {
		r.roster.host = s
	}
	a.take(s, Joined)
	r.finishChange()
}

// take gives the member a seat, which any other connection loses.
func (a arrival) take(s *seat, news EventKind) {
	r := a.room
	m := a.member
	now := r.alarm.now
	if s.connected() {
		r.dismiss(s.member, i18n.SeatMoved)
	}
	if news == Joined {
		r.outbox.want(atOnce)
	}
	r.outbox.want(soon)
	s.member = m
	s.Absence = dropped
	m.seat = s
	r.vacant.Store(false)
	r.usedAt = now
	r.feed.add(m)
	r.feed.announce(Event{Kind: news, Name: s.Name})
	switch {
	case s.entry != nil:
		s.entry.movedAt = now
	case r.phase == view.Playing && r.round.Mode.Led && r.ready(s):
		r.round.enter(s, r.registry.config.Maker, now)
		r.outbox.want(atOnce)
	}
	r.advance()
	m.eventsSeen = r.feed.events.count // what their arrival caused is no news to them
}
