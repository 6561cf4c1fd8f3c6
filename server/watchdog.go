package server

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/metrics"
)

// A connection is checked every watchTick. A write that is stuck at three checks in
// a row has stalled, after 28 to 42 s. A connection that was silent for one whole tick
// is probed, and is dead if it is silent for another: within 42 s in all.
// Counting checks keeps the clock off the path of every key.
const (
	watchTick     = 14 * time.Second
	stalledChecks = 2
	// watchGrid makes connections that are due at about the same time share one wake-up,
	// which costs more than a check does. A coarser one would hold up keys.
	watchGrid = 10 * time.Millisecond
)

func untilCheck(source clock.Clock) time.Duration {
	now := source.Now()
	return watchTick - now.Sub(now.Truncate(watchGrid))
}

// watchdog finds a connection's stalled writes and, given a probe, its death.
type watchdog struct {
	heard atomic.Bool

	mu        sync.Mutex
	timer     clock.Timer // nil once stopped
	probe     func()      // asks the client to say something
	probed    bool
	keepAlive func() // runs at every check
	writers   []*watchedWriter
}

// watchedWriter is for one goroutine at a time.
type watchedWriter struct {
	io.Writer
	phase atomic.Uint32 // odd during a write

	// Guarded by the watchdog's mutex.
	seen   uint32
	checks int
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	defer w.watching()()
	return w.Writer.Write(p)
}

// watching marks the start of something that waits for the client, and returns its end.
func (w *watchedWriter) watching() func() {
	w.phase.Add(1)
	return func() { w.phase.Add(1) }
}

// stalled counts a check, and reports whether one write has lasted too many.
func (w *watchedWriter) stalled() bool {
	phase := w.phase.Load()
	if phase != w.seen || phase%2 == 0 {
		w.seen = phase
		w.checks = 0
		return false
	}
	w.checks++
	return w.checks >= stalledChecks
}

func (d *watchdog) start(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	source := c.server.config.NetworkClock
	d.timer = source.AfterFunc(untilCheck(source), func() { d.check(c) })
}

func (d *watchdog) stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer.Stop()
	d.timer = nil
}

func (d *watchdog) setProbe(probe func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.probe = probe
}

func (d *watchdog) setKeepAlive(keepAlive func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.keepAlive = keepAlive
}

func (d *watchdog) watch(w io.Writer) *watchedWriter {
	d.mu.Lock()
	defer d.mu.Unlock()
	watched := &watchedWriter{Writer: w}
	d.writers = append(d.writers, watched)
	return watched
}

func (d *watchdog) unwatch(w *watchedWriter) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.writers = slices.DeleteFunc(d.writers, func(other *watchedWriter) bool { return other == w })
}

// writing reports whether some write is waiting for the client.
func (d *watchdog) writing() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.writers, func(w *watchedWriter) bool { return w.phase.Load()%2 == 1 })
}

func (d *watchdog) check(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.timer == nil {
		return
	}
	d.timer.Reset(untilCheck(c.server.config.NetworkClock))
	for _, w := range d.writers {
		if w.stalled() {
			c.disconnect(errStalled, metrics.Stalled)
		}
	}
	if d.keepAlive != nil {
		c.spawn(d.keepAlive)
	}
	switch {
	case d.heard.Swap(false) || d.probe == nil:
		d.probed = false
	case d.probed:
		c.disconnect(errNoAnswer, metrics.DeadLink)
	default:
		d.probed = true
		c.spawn(d.probe)
	}
}
