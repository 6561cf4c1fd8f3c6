package room

import (
	"time"

	"glassbridge/internal/clock"
)

// alarm is a room's one timer. After each change the room asks it which
// deadlines have come, and it rings at the earliest that has not.
type alarm struct {
	clock clock.Clock
	ring  func()

	now     time.Time // of the change that is being made
	next    time.Time // the earliest deadline asked about that is still ahead
	timer   clock.Timer
	ringsAt time.Time // zero while the timer is stopped
}

// reached reports whether a deadline has come, and otherwise remembers it.
func (a *alarm) reached(deadline time.Time) bool {
	if !deadline.After(a.now) {
		return true
	}
	if a.next.IsZero() || deadline.Before(a.next) {
		a.next = deadline
	}
	return false
}

// countTo returns the seconds to a deadline that is ahead, and remembers when that number changes.
func (a *alarm) countTo(deadline time.Time) int {
	seconds := secondsBetween(a.now, deadline)
	a.reached(deadline.Add(-time.Duration(seconds-1) * time.Second))
	return seconds
}

// secondsBetween rounds up, as a countdown does.
func secondsBetween(from, to time.Time) int {
	return max(0, int((to.Sub(from)+time.Second-1)/time.Second))
}

// set makes the timer ring at the remembered deadline, or stops it if there is none.
func (a *alarm) set() {
	at := a.next
	a.next = time.Time{}
	switch {
	case at.Equal(a.ringsAt):
	case at.IsZero():
		a.timer.Stop()
	case a.timer == nil:
		a.timer = a.clock.AfterFunc(at.Sub(a.now), a.ring)
	default:
		a.timer.Reset(at.Sub(a.now))
	}
	a.ringsAt = at
}
