package room

import (
	"context"
	"errors"
	"time"

	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	// probeLimit is how long a link has to answer. It leaves room to seat the
	// newcomer within three seconds.
	probeLimit = 2500 * time.Millisecond
	// maxProbes bounds the links that one arrival asks, when several guests gave one name.
	maxProbes = 3
)

// ErrNeedsName is the answer of a room that must be told a name first.
var ErrNeedsName = errors.New("the room needs a name")

// Request is someone's wish to join a room.
type Request struct {
	Player identity.Player
	Bot    bool // the player has marked their games as a bot's
	Name   string
	Chosen bool   // the name was given for this room
	Token  string // from a host code
	Watch  bool
	// Wake is called, under the room's lock, when there is something to look at.
	Wake func()
	// Probe reports whether the connection answers before ctx ends. Without one, it counts as alive.
	Probe func(ctx context.Context) (alive bool)

	nameKey string
}

// Join seats someone, gives them back the seat that they had, or lets them
// watch. The error is ErrNeedsName if the room needs a name first.
func (r *Room) Join(ctx context.Context, request Request) (*Member, error) {
	m := newMember(r, request)
	dead := firstDead(ctx, r.namesakesOf(&m.request))
	err := r.change(func() error {
		if dead != nil && dead.ended == nil && dead.seat != r.roster.host {
			r.dismiss(dead, text.SeatMoved)
		}
		return r.admit(m)
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Rejoin takes the seat of a membership that has ended.
func (m *Member) Rejoin(ctx context.Context) (*Member, error) {
	var request Request
	m.room.update(func() {
		request = m.request
		request.Player = m.seat.Player
		request.Token = m.seat.Token
	})
	return m.room.Join(ctx, request)
}

// AwaitsGuestHost reports whether the host is away, and can come back only by the host code.
func (r *Room) AwaitsGuestHost() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	host := r.roster.host
	return host != nil && host.Player.Guest() && !host.connected()
}

// namesakesOf returns the connected guests whose seat a guest may be coming back to.
func (r *Room) namesakesOf(request *Request) (members []*Member) {
	if !request.Player.Guest() || request.Watch || request.Token != "" {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.roster.guestsNamed(request.nameKey) {
		if !s.connected() {
			return nil // that seat is theirs for the asking
		}
		members = append(members, s.member)
	}
	return members[:min(len(members), maxProbes)]
}

// firstDead returns the first member whose link does not answer. It holds no lock.
func firstDead(ctx context.Context, members []*Member) *Member {
	for _, m := range members {
		if m.request.Probe == nil {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, probeLimit)
		alive := m.request.Probe(limited)
		cancel()
		if !alive && ctx.Err() == nil {
			return m
		}
	}
	return nil
}

func (r *Room) admit(m *Member) error {
	request := &m.request
	own := r.roster.ownSeat(request)
	if r.closed || request.Token != "" && own == nil {
		return text.NoSuchRoom
	}
	if own != nil {
		r.connect(m, own, Returned)
		return nil
	}
	if err := r.refusal(request); err != nil {
		return err
	}
	if request.Watch {
		r.feed.add(m)
		m.eventsSeen = r.feed.events.count
		return nil
	}
	if r.players() >= maxPlayers {
		r.unseat(r.spareSeat(), nil)
	}
	r.connect(m, r.roster.seatFor(request), Joined)
	return nil
}

// refusal returns why someone who has no seat cannot come in, or nil.
func (r *Room) refusal(request *Request) error {
	nameless := r.mode().Led && !request.Chosen && !request.Watch
	guestSeat := func(s *seat) bool { return s.Player.Guest() && s != r.roster.host }
	switch {
	case r.roster.bars(request):
		return text.Kicked
	case nameless && request.Player.Guest() && findSeat(r.roster.seats, guestSeat) != nil:
		return ErrNeedsName // the name may be that of their seat, which no lock keeps them from
	case r.Locked && request.Chosen && len(r.roster.guestsNamed(request.nameKey)) > 0:
		return text.SeatInUse
	case r.Locked:
		return text.RoomLocked
	case request.Watch && r.feed.watchers() >= maxWatchers:
		return text.RoomFull
	case !request.Watch && r.players() >= maxPlayers && r.spareSeat() == nil:
		return text.RoomFull
	case nameless:
		return ErrNeedsName
	}
	return nil
}

func (r *Room) spareSeat() *seat { return r.roster.longestAway(r.phase == view.Playing) }

// found seats whoever opens a room, as its host unless it is public. The caller holds the lock.
func (r *Room) found(request Request) *Member {
	m := newMember(r, request)
	r.alarm.now = r.alarm.clock.Now()
	s := r.roster.seatFor(&m.request)
	if !r.Public {
		r.roster.host = s
	}
	r.connect(m, s, Joined)
	r.finishChange()
	return m
}

// connect gives a member a seat, which any other connection loses.
func (r *Room) connect(m *Member, s *seat, news EventKind) {
	now := r.alarm.now
	if s.connected() {
		r.dismiss(s.member, text.SeatMoved)
	}
	if news == Joined {
		r.outbox.want(atOnce)
	}
	r.outbox.want(soon)
	s.member = m
	s.Absence = dropped
	s.Bot = m.request.Bot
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

func newMember(r *Room, request Request) *Member {
	request.nameKey = names.Key(request.Name)
	return &Member{room: r, request: request}
}
