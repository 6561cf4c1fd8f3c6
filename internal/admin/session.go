package admin

import (
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

const (
	// maxNotices limits the notices queued for a session that is not reading.
	maxNotices = 8
	// maxUsed limits the names, and the rooms, that are kept for each visitor.
	maxUsed = 16
)

// Session is the part of a running session that other goroutines use. It is safe for concurrent use,
// and never waits for its client.
type Session struct {
	ID       int
	Protocol string
	Address  netip.AddrPort
	Login    *account.Login
	// Wake tells the session to check for changes.
	Wake func()
	// End closes the session, and tells its player why.
	End func(why error)

	playing atomic.Bool
	muted   atomic.Pointer[time.Time] // when a guest's mute expires; zero for never

	mu           sync.Mutex
	notices      []error
	seat         Seat
	names, rooms []string // that it has used
}

// Seat is a session's place in a room. The zero Seat is none.
type Seat struct {
	Member *room.Member
	Code   string
	Name   string
}

// Notify queues a notice, which is a message from the catalogue.
func (s *Session) Notify(notice error) {
	s.mu.Lock()
	s.notices = append(s.notices[max(0, len(s.notices)-maxNotices+1):], notice)
	s.mu.Unlock()
	s.Wake()
}

// TakeNotices returns the queued notices and clears them.
func (s *Session) TakeNotices() []error {
	s.mu.Lock()
	defer s.mu.Unlock()
	notices := s.notices
	s.notices = nil
	return notices
}

// Playing reports whether the session is in the middle of a game.
func (s *Session) Playing() bool { return s.playing.Load() }

// SetPlaying sets what Playing reports.
func (s *Session) SetPlaying(playing bool) { s.playing.Store(playing) }

// SetSeat records the session's place in a room and its name there.
func (s *Session) SetSeat(seat Seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if seat != s.seat {
		s.seat = seat
		s.names = keepLatest(s.names, seat.Name)
		s.rooms = keepLatest(s.rooms, seat.Code)
	}
}

func (s *Session) forgetNames() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.names, s.rooms = nil, nil
}

// keepLatest returns a new list of at most maxUsed strings that ends with added, without duplicates or empty strings.
func keepLatest(list []string, added ...string) []string {
	kept := append([]string{}, list...)
	for _, text := range added {
		if text != "" {
			kept = append(slices.DeleteFunc(kept, func(old string) bool { return old == text }), text)
		}
	}
	return kept[max(0, len(kept)-maxUsed):]
}

// visit is what is known of a session, now or when it ended.
type visit struct {
	session      *Session // nil once it has ended
	id           int
	protocol     string
	address      netip.Addr
	player       model.Identity
	name         string // their public name
	seat         Seat
	names, rooms []string
	left         time.Time
}

func (s *Session) visit() visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := s.Login.Name()
	return visit{
		session: s, id: s.ID, protocol: s.Protocol, address: s.Address.Addr(), player: s.Login.Player(),
		name: name, seat: s.seat, names: keepLatest(s.names, name), rooms: keepLatest(s.rooms),
	}
}
