package room

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"slices"
	"time"

	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// tokenLength gives a host code 80 secret bits.
const tokenLength = 16

type seat struct {
	name, nameKey string
	asked         string // the key of the name before any suffix
	player        identity.Player
	token         string
	teacher       bool
	member        *Member // nil while dropped
	droppedAt     time.Time
	gone          bool
	entry         *entry // in the latest round
	outcome       *Outcome
}

func (s *seat) connected() bool { return s.member != nil }
func (s *seat) ready() bool     { return s.member != nil && !s.teacher }

// ErrNeedsName is the answer of a room that must be told a name first.
var ErrNeedsName = errors.New("the room needs a name")

// Request is someone's wish to join a room.
type Request struct {
	Player identity.Player
	Name   string
	Chosen bool   // the name was given for this room
	Token  string // from a host code
	Watch  bool
	// Wake is called, under the room's lock, when there is something to look at.
	Wake func()
}

// person is a player, or else a guest by the key of their name.
type person struct {
	player identity.ID
	name   string
}

func (q Request) person() person {
	if q.Player.Guest() {
		return person{name: names.Key(q.Name)}
	}
	return person{player: q.Player.ID}
}

// Join seats someone, gives them back the seat that they had, or lets them
// watch. The error is ErrNeedsName if the room needs a name first.
func (r *Room) Join(request Request) (*Member, error) {
	m := &Member{room: r, request: request}
	if err := r.change(func() error { return r.admit(m, request) }); err != nil {
		return nil, err
	}
	return m, nil
}

// Rejoin takes the seat of a membership that was dropped.
func (m *Member) Rejoin() (*Member, error) {
	request := m.request
	request.Token = m.seat.token // neither changes once seated
	return m.room.Join(request)
}

func (r *Room) admit(m *Member, request Request) error {
	own := r.seatOf(request)
	founder := r.feed.count == 0
	nameless := r.Mode.Led && !request.Chosen && !request.Watch && !founder
	switch {
	case r.closed, request.Token != "" && own == nil:
		return text.NoSuchRoom
	case own != nil:
		r.reseat(own, m)
	case slices.Contains(r.barred, request.person()):
		return text.Kicked
	case nameless && slices.ContainsFunc(r.seats, func(s *seat) bool { return s.player.ID == request.Player.ID && !s.connected() && s != r.host }):
		return ErrNeedsName // the name may be that of a seat that waits
	case r.locked && request.Chosen && r.seatNamed(request.Name) != nil:
		return text.SeatInUse
	case r.locked:
		return text.RoomLocked
	case request.Watch && r.watchers() >= maxWatchers, !request.Watch && r.players() >= maxPlayers:
		return text.RoomFull
	case request.Watch:
		r.progressed()
	case nameless:
		return ErrNeedsName
	default:
		r.seatNew(m, request, founder)
	}
	r.members = append(r.members, m)
	if s := m.seat; r.phase == view.Playing && s != nil && s.entry == nil && s.ready() {
		r.enterLate(s)
	}
	r.advance()
	m.cursor = r.feed.count // what their arrival caused is no news to them
	return nil
}

// enterLate gives someone who left in this round their game back, so that
// leaving draws no new bridge. Anyone else starts only if the mode allows it.
func (r *Room) enterLate(s *seat) {
	for _, e := range r.round.entries {
		if old := e.seat; old.gone && old.player.ID == s.player.ID && old.asked == s.asked {
			e.seat, e.movedAt, s.entry, s.outcome = s, r.now, e, old.outcome
			return
		}
	}
	if r.Mode.Led && len(r.round.entries) < maxEntries {
		r.enter(s)
	}
}

func (r *Room) seatOf(request Request) *seat {
	if request.Watch {
		return nil
	}
	var found *seat
	name := names.Key(request.Name)
	for _, s := range r.seats {
		named := s.nameKey == name || s.asked == name
		switch {
		case request.Token != "":
			if subtle.ConstantTimeCompare([]byte(s.token), []byte(request.Token)) == 1 {
				return s
			}
		case s.player.ID != request.Player.ID:
		case s.player.ID == 0:
			// A name is no secret, so it opens neither a seat in use nor the host's.
			if named && !s.connected() && s != r.host && (found == nil || s.nameKey == name) {
				found = s
			}
		case request.Chosen && named:
			return s
		case request.Chosen && s.connected():
			// A second name on one key is a second person, as on a shared computer.
		case found == nil || found.connected() && !s.connected():
			found = s
		}
	}
	return found
}

func (r *Room) reseat(s *seat, m *Member) {
	if s.member != nil {
		r.dismiss(s.member, text.SeatMoved)
	}
	s.member, m.seat = m, s
	if s.entry != nil {
		s.entry.movedAt = r.now
	}
	r.announce(Event{Kind: Returned, Name: s.name})
}

func (r *Room) freeName(wanted string) string {
	name := wanted
	for n := 2; r.seatNamed(name) != nil; n++ {
		name = names.WithSuffix(wanted, n)
	}
	return name
}

func (r *Room) seatNew(m *Member, request Request, founder bool) {
	name := r.freeName(request.Name)
	m.seat = &seat{
		name: name, nameKey: names.Key(name), asked: names.Key(request.Name), player: request.Player,
		token: rand.Text()[:tokenLength], teacher: founder && r.Mode.Led, member: m,
	}
	r.seats = append(r.seats, m.seat)
	if founder && !r.Public {
		r.host = m.seat
	}
	r.announce(Event{Kind: Joined, Name: name})
}

func (r *Room) seatNamed(name string) *seat {
	key := names.Key(name)
	if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.nameKey == key }); i >= 0 {
		return r.seats[i]
	}
	return nil
}

func (r *Room) players() int {
	if r.host != nil && r.host.teacher {
		return len(r.seats) - 1
	}
	return len(r.seats)
}

func (r *Room) watchers() (count int) {
	for _, m := range r.members {
		if m.seat == nil {
			count++
		}
	}
	return count
}
