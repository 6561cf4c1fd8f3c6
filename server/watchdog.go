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

// A link is looked at every watchTick. A write that is stuck at three looks in
// a row has stalled, after 28 to 42 s. A link that was silent for one whole tick
// is probed, and is dead if it is silent for another: within 42 s in all.
// Counting looks keeps the clock off the path of every key.
const (
	watchTick    = 14 * time.Second
	stalledLooks = 2
	// watchGrid makes links that are due at about the same time share one wake-up,
	// which costs more than a look does. A coarser one would hold up keys.
	watchGrid = 50 * time.Millisecond
)

func untilLook(c clock.Clock) time.Duration {
	now := c.Now()
	return watchTick - now.Sub(now.Truncate(watchGrid))
}

// watchdog finds a link's stalled writes and, given a probe, its death.
type watchdog struct {
	heard atomic.Bool

	mu        sync.Mutex
	timer     clock.Timer // nil once stopped
	probe     func()      // asks the client to say something
	probed    bool
	keepAlive func() // runs at every look
	writers   []*watchedWriter
}

// watchedWriter is for one goroutine at a time.
type watchedWriter struct {
	io.Writer
	phase atomic.Uint32 // odd during a write

	// Guarded by the watchdog's mutex.
	seen  uint32
	looks int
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

// stalled counts a look, and reports whether one write has lasted too many.
func (w *watchedWriter) stalled() bool {
	phase := w.phase.Load()
	if phase != w.seen || phase%2 == 0 {
		w.seen = phase
		w.looks = 0
		return false
	}
	w.looks++
	return w.looks >= stalledLooks
}

func (d *watchdog) start(l *link) {
	d.mu.Lock()
	defer d.mu.Unlock()
	c := l.server.config.linkClock
	d.timer = c.AfterFunc(untilLook(c), func() { d.look(l) })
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

func (d *watchdog) look(l *link) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.timer == nil {
		return
	}
	d.timer.Reset(untilLook(l.server.config.linkClock))
	for _, w := range d.writers {
		if w.stalled() {
			l.drop(errStalled, metrics.Stalled)
		}
	}
	if d.keepAlive != nil {
		l.spawn(d.keepAlive)
	}
	switch {
	case d.heard.Swap(false) || d.probe == nil:
		d.probed = false
	case d.probed:
		l.drop(errDeadLink, metrics.DeadLink)
	default:
		d.probed = true
		l.spawn(d.probe)
	}
}
