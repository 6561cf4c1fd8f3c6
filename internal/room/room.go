// Package room lets players share rounds. A room owns its state under one
// mutex, has no goroutine, and never waits: it wakes its members, and they look.
package room

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	maxPlayers  = 200
	maxWatchers = 200
	// maxEntries bounds a round in which seats are given up and taken again.
	maxEntries = 2 * maxPlayers

	roundLimit = 10 * time.Minute
	emptyLimit = 10 * time.Minute
	hostLimit  = 2 * time.Minute
	// publicDelay runs from a public race's second player to its first prompt.
	publicDelay = 10 * time.Second
	// absenceLimit keeps one who walked away from holding up the public race.
	absenceLimit = time.Minute
	// liveLimit is how long a room in which nothing happens still counts as live.
	liveLimit = 2 * time.Hour
)

// Room is a group of seats and the rounds that they play.
type Room struct {
	Code   string
	Mode   *Mode
	Length int
	Public bool

	registry *Registry
	clock    clock.Clock
	opener   Opener
	vacant   atomic.Bool // every seat was given up; the registry reads it without the lock

	mu        sync.Mutex
	now       time.Time // of the change that is being made
	phase     view.Phase
	seats     []*seat // in order of arrival
	host      *seat
	members   []*Member
	locked    bool
	barred    []person // the latest kicked
	closed    bool
	round     round
	startsAt  time.Time // zero unless a start is set
	counted   int       // the seconds to the start that were last shown
	emptyFrom time.Time
	changedAt time.Time
	timer     clock.Timer
	timerAt   time.Time
	feed      feed
}

// change runs f under the lock, with all that was due before it done first.
func (r *Room) change(f func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.now = r.clock.Now()
	r.advance()
	err := f()
	r.advance()
	return err
}

// advance does what the state and the time call for, and sets the room's one
// timer for the next such moment.
func (r *Room) advance() {
	if r.closed {
		return
	}
	var next time.Time
	// due reports whether t has come, and else keeps it in mind.
	due := func(t time.Time) bool {
		if t.After(r.now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
		return !t.After(r.now)
	}
	if len(r.members) == 0 && (due(r.emptyFrom.Add(emptyLimit)) || r.Public && len(r.seats) == 0 && r.feed.count > 0) {
		r.close()
		return
	}
	r.vacant.Store(len(r.seats) == 0 && r.feed.count > 0)
	r.advanceHost(due)
	r.advanceRound(due)
	r.advanceStart(due)
	r.setTimer(next)
}

func (r *Room) setTimer(at time.Time) {
	if at.Equal(r.timerAt) {
		return
	}
	if r.timerAt = at; r.timer != nil {
		r.timer.Stop()
	}
	if !at.IsZero() {
		r.timer = r.clock.AfterFunc(at.Sub(r.now), func() {
			_ = r.change(func() error {
				r.timerAt = time.Time{} // so that it is set again if it came early
				return nil
			})
		})
	}
}

func (r *Room) advanceHost(due func(time.Time) bool) {
	if r.Public || r.Mode.Led || r.host != nil && (r.host.member != nil || !due(r.host.droppedAt.Add(hostLimit))) {
		return
	}
	if i := slices.IndexFunc(r.seats, (*seat).connected); i >= 0 {
		r.host = r.seats[i]
		r.announce(Event{Kind: NewHost, Name: r.host.name})
	}
}

// advanceStart runs the countdown, which the public race sets by itself.
func (r *Room) advanceStart(due func(time.Time) bool) {
	if r.Public && r.phase != view.Playing {
		r.seats = slices.DeleteFunc(r.seats, func(s *seat) bool { return !s.connected() })
		switch enough := len(r.seats) >= 2; {
		case enough && r.startsAt.IsZero():
			r.schedule(publicDelay)
		case !enough && !r.startsAt.IsZero():
			r.cancelStart()
		}
	}
	if r.startsAt.IsZero() {
		return
	}
	if due(r.startsAt) {
		r.begin()
		r.advanceRound(due)
		return
	}
	left := r.secondsTo(r.startsAt)
	due(r.startsAt.Add(-time.Duration(left-1) * time.Second))
	if left != r.counted {
		r.counted = left
		if r.Public && time.Duration(left)*time.Second == r.Mode.Countdown {
			r.phase = view.Waiting
			r.announce(Event{Kind: StartsIn, Number: left})
		}
		r.publishNow()
	}
}

func (r *Room) secondsTo(t time.Time) int { return int((t.Sub(r.now) + time.Second - 1) / time.Second) }

func (r *Room) schedule(delay time.Duration) {
	r.startsAt = r.now.Add(delay)
	if !r.Public {
		r.phase = view.Waiting // the public race shows its podium until the last seconds
	}
	if delay > 0 {
		r.announce(Event{Kind: StartsIn, Number: r.secondsTo(r.startsAt)})
	}
}

func (r *Room) cancelStart() {
	r.startsAt, r.counted = time.Time{}, 0
	r.announce(Event{Kind: Cancelled})
}

func (r *Room) close() {
	if r.phase == view.Playing {
		r.end()
	}
	for len(r.members) > 0 {
		r.dismiss(r.members[0], text.RoomClosed)
	}
	r.closed = true
	r.setTimer(time.Time{})
	r.feed.stop()
	r.registry.remove(r)
}

// PlayingRound returns the number of the round in progress, or 0.
func (r *Room) PlayingRound() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.phase != view.Playing {
		return 0
	}
	return r.round.number
}
