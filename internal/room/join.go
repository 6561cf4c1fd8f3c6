package room

import (
	"context"
	"errors"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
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
	Player model.Identity
	Name   string
	Chosen bool   // the name was given for this room
	Token  string // from a host code
	Watch  bool
	// NameRefusal is why Name cannot be given to a new seat. It still opens a seat that has it.
	NameRefusal error
	// Wake is called, under the room's lock, when there is something to look at.
	Wake func()
	// Probe reports whether the connection answers before ctx ends. Without one, it counts as alive.
	Probe func(ctx context.Context) (alive bool)
	// AllowGame, if set, is asked at each deal whether the game may go into the
	// player's history. It is called under the room's lock.
	AllowGame func() error
	// Bot, if set, reports whether the player marks their games as a bot's. Any of
	// their connections can change that, so it is asked at each deal, under the room's lock.
	Bot func() bool

	nameKey string
}

// Join seats someone, gives them back the seat that they had, or lets them
// watch. The error is ErrNeedsName if the room needs a name first.
func (r *Room) Join(ctx context.Context, request Request) (*Member, error) {
	m := newMember(r, request)
	dead := firstDead(ctx, r.namesakesOf(&m.request))
	err := r.change(func() error {
		if dead != nil && dead.ended == nil && dead.seat != r.roster.host {
			r.dismiss(dead, i18n.SeatMoved)
		}
		return arrival{r, m}.admit()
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

func newMember(r *Room, request Request) *Member {
	request.nameKey = model.NameKey(request.Name)
	return &Member{room: r, request: request}
}
