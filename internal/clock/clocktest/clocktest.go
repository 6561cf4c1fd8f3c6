// Package clocktest has a clock for tests that use real sockets, where time
// cannot stand still.
package clocktest

import (
	"sync"
	"time"

	"glassbridge/internal/clock"
)

// Clock runs at the real speed and can jump ahead.
type Clock struct {
	mu     sync.Mutex
	offset time.Duration
	armed  map[*timer]time.Time
}

// New returns a clock that starts at start.
func New(start time.Time) *Clock {
	return &Clock{offset: time.Until(start), armed: map[*timer]time.Time{}}
}

// Now implements clock.Clock.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.offset)
}

// Jump moves the time ahead. Timers that are then due fire at once.
func (c *Clock) Jump(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.offset += d
	for t, due := range c.armed {
		if t.real.Stop() {
			t.real.Reset(time.Until(due) - c.offset)
		} else {
			delete(c.armed, t)
		}
	}
}

// AfterFunc implements clock.Clock.
func (c *Clock) AfterFunc(d time.Duration, f func()) clock.Timer {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := &timer{clock: c, real: time.AfterFunc(d, f)}
	c.armed[t] = time.Now().Add(c.offset + d)
	return t
}

type timer struct {
	clock *Clock
	real  *time.Timer
}

func (t *timer) Stop() bool {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	delete(t.clock.armed, t)
	return t.real.Stop()
}

func (t *timer) Reset(d time.Duration) bool {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	t.clock.armed[t] = time.Now().Add(t.clock.offset + d)
	return t.real.Reset(d)
}
