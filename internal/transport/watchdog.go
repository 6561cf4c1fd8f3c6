package transport

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/metrics"
)

// A connection is checked every watchTick. A write that is blocked at three checks
// in a row has stalled, after 28 to 42 s. A client that was silent for a whole tick
// is pinged, and is dead if it stays silent for another: within 42 s in all.
// Counting checks means that no timer has to be reset for each key.
const (
	watchTick     = 14 * time.Second
	stalledChecks = 3
)

// Watchdog drops a connection whose client has stopped reading or answering.
// Write deadlines cannot do that, because an SSH channel has none.
type Watchdog struct {
	heard atomic.Bool // input has arrived since the last check

	mu        sync.Mutex
	timer     clock.Timer // nil once stopped
	ping      func()
	pinged    bool
	keepAlive func()
	writers   []*WatchedWriter
}

// SetPing sets the function that makes a silent client send something.
// Without one, silence is not a fault.
func (d *Watchdog) SetPing(ping func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ping = ping
}

// SetKeepAlive sets a function to run at every check.
func (d *Watchdog) SetKeepAlive(keepAlive func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.keepAlive = keepAlive
}

// Watch returns the writer to use in place of w.
func (d *Watchdog) Watch(w io.Writer) *WatchedWriter {
	d.mu.Lock()
	defer d.mu.Unlock()
	watched := &WatchedWriter{writer: w}
	d.writers = append(d.writers, watched)
	return watched
}

// Unwatch forgets a writer that is closed before its connection is.
func (d *Watchdog) Unwatch(w *WatchedWriter) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.writers = slices.DeleteFunc(d.writers, func(other *WatchedWriter) bool { return other == w })
}

func (d *Watchdog) start(c *Conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer = c.server.NetworkClock.AfterFunc(watchTick, func() { d.check(c) })
}

func (d *Watchdog) stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.timer.Stop()
	d.timer = nil
}

// writing reports whether some write is waiting for the client.
func (d *Watchdog) writing() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.writers, func(w *WatchedWriter) bool { return w.checks.Load() > 0 })
}

func (d *Watchdog) check(c *Conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.timer == nil {
		return
	}
	d.timer.Reset(watchTick)
	for _, w := range d.writers {
		if w.countCheck() >= stalledChecks {
			c.drop(errStalled, metrics.Stalled)
		}
	}
	if d.keepAlive != nil {
		c.Go(d.keepAlive)
	}
	switch {
	case d.heard.Swap(false) || d.ping == nil:
		d.pinged = false
	case d.pinged:
		c.drop(errNoAnswer, metrics.DeadLink)
	default:
		d.pinged = true
		c.Go(d.ping)
	}
}

// WatchedWriter is a writer under a Watchdog. It is for one goroutine at a time.
type WatchedWriter struct {
	writer io.Writer
	// checks is 0 between writes. During one, it is 1 + the checks since it began.
	checks atomic.Int32
}

func (w *WatchedWriter) Write(p []byte) (n int, err error) {
	w.Do(func() { n, err = w.writer.Write(p) })
	return n, err
}

// Do runs f, which may wait for the client, as if it were a write.
func (w *WatchedWriter) Do(f func()) {
	w.checks.Store(1)
	defer w.checks.Store(0)
	f()
}

// countCheck returns how many checks the current write has been blocked at.
func (w *WatchedWriter) countCheck() int32 {
	checks := w.checks.Load()
	if checks > 0 && w.checks.CompareAndSwap(checks, checks+1) {
		return checks
	}
	return 0
}
