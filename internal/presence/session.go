package presence

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/room"
)

// maxNotices bounds what waits for a session that is not reading.
const maxNotices = 8

// Session is a running session as others see it. All of it is safe for
// concurrent use, and nothing waits for its client.
type Session struct {
	ID       int
	Protocol string
	Address  netip.AddrPort
	Login    *account.Login
	// Wake makes the session look at what has changed.
	Wake func()
	// End closes the session, and tells its player why.
	End func(why error)

	playing atomic.Bool
	alias   atomic.Pointer[string]
	seat    atomic.Pointer[room.Member]
	muted   atomic.Pointer[time.Time]

	mu      sync.Mutex
	notices []error
}

// Notify gives the session a line of news from the catalogue.
func (s *Session) Notify(notice error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices[max(0, len(s.notices)-maxNotices+1):], notice)
	s.Wake()
}

// TakeNotices returns the news that has not been shown yet.
func (s *Session) TakeNotices() []error {
	s.mu.Lock()
	defer s.mu.Unlock()
	notices := s.notices
	s.notices = nil
	return notices
}

// Playing reports whether the session is in the middle of a game.
func (s *Session) Playing() bool { return s.playing.Load() }

// Seat returns the session's place in a room, or nil.
func (s *Session) Seat() *room.Member { return s.seat.Load() }

// SetSeat sets what Seat returns.
func (s *Session) SetSeat(member *room.Member) { s.seat.Store(member) }

// Alias returns the name of the session's seat in a room, if it has one.
func (s *Session) Alias() string {
	if alias := s.alias.Load(); alias != nil {
		return *alias
	}
	return ""
}

// SetAlias sets what Alias returns.
func (s *Session) SetAlias(alias string) {
	if s.Alias() != alias {
		s.alias.Store(new(alias))
	}
}

// Mute keeps a guest from chatting until a time, or with the zero time, for as long as the session lasts.
func (s *Session) Mute(until time.Time) { s.muted.Store(&until) }

// Unmute undoes Mute, and reports whether there was anything to undo.
func (s *Session) Unmute() bool { return s.muted.Swap(nil) != nil }

// MutedUntil returns what Mute was given, and whether it was called.
func (s *Session) MutedUntil() (time.Time, bool) {
	if until := s.muted.Load(); until != nil {
		return *until, true
	}
	return time.Time{}, false
}
