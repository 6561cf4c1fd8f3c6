// Package presence knows who is online, tells them things, and sees them out
// when the server stops.
package presence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"glassbridge/internal/i18n"
)

// List is the sessions that are running.
type List struct {
	playing  atomic.Int64
	draining atomic.Bool

	mu       sync.Mutex
	sessions map[int]*Session
	lastID   int
	empty    chan struct{} // closed when a drain has seen the last session out
}

// NewList returns a list with nobody on it.
func NewList() *List { return &List{sessions: map[int]*Session{}, empty: make(chan struct{})} }

// Add gives a session its ID and lists it, unless the server is stopping.
func (l *List) Add(s *Session) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.draining.Load() {
		return i18n.Stopped
	}
	l.lastID++
	s.ID = l.lastID
	l.sessions[s.ID] = s
	return nil
}

// Remove takes a session off the list.
func (l *List) Remove(s *Session) {
	l.SetPlaying(s, false)
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.sessions, s.ID)
	if l.draining.Load() && len(l.sessions) == 0 {
		close(l.empty)
	}
}

// All returns the sessions, the oldest first.
func (l *List) All() []*Session {
	l.mu.Lock()
	sessions := slices.Collect(maps.Values(l.sessions))
	l.mu.Unlock()
	slices.SortFunc(sessions, func(a, b *Session) int { return a.ID - b.ID })
	return sessions
}

// Online counts the sessions.
func (l *List) Online() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.sessions)
}

// Playing counts the sessions that are in the middle of a game.
func (l *List) Playing() int { return int(l.playing.Load()) }

// SetPlaying says whether a session is in the middle of a game.
func (l *List) SetPlaying(s *Session, playing bool) {
	switch was := s.playing.Swap(playing); {
	case playing && !was:
		l.playing.Add(1)
	case !playing && was:
		l.playing.Add(-1)
	}
}

// Announce gives every session a line of news.
func (l *List) Announce(notice error) {
	for _, s := range l.All() {
		s.Notify(notice)
	}
}

// Draining reports whether the server is stopping.
func (l *List) Draining() bool { return l.draining.Load() }

// Drain tells everyone that the server is stopping, lets in nobody new, and
// returns when the last session has ended or ctx has.
func (l *List) Drain(ctx context.Context) {
	l.mu.Lock()
	if !l.draining.Swap(true) {
		for _, s := range l.sessions {
			s.Notify(i18n.Draining)
		}
		if len(l.sessions) == 0 {
			close(l.empty)
		}
	}
	l.mu.Unlock()
	select {
	case <-l.empty:
	case <-ctx.Done():
	}
}
