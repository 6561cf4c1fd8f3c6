package hub

import (
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/metrics"
	"glassbridge/internal/text"
)

// idleWarning is how long before the end a session is warned, at most.
const idleWarning = time.Minute

// idleWatch closes a session that sends nothing. Input only notes the time; the
// timer finds out when it fires that it has longer to wait.
type idleWatch struct {
	timer  clock.Timer
	due    atomic.Bool
	heard  time.Time
	warned bool
}

func (w *idleWatch) start(v *visit) {
	timeout, c := v.hub.IdleTimeout, v.hub.Clock
	if timeout == 0 {
		return
	}
	v.Conn.OnInput = func() { w.heard, w.warned = c.Now(), false }
	v.Conn.OnInput()
	w.timer = c.AfterFunc(timeout-min(idleWarning, timeout/2), func() {
		w.due.Store(true)
		v.Conn.Wake()
	})
}

func (w *idleWatch) check(v *visit) error {
	if !w.due.Swap(false) {
		return nil
	}
	if s, seated := v.activity.(*seat); seated && s.member.Live() {
		v.Conn.OnInput()
	}
	notice := min(idleWarning, v.hub.IdleTimeout/2)
	switch left := v.hub.IdleTimeout - notice - v.hub.Clock.Now().Sub(w.heard); {
	case w.warned:
		v.hub.Metrics.Refused(metrics.Idle)
		return text.Idle
	case left > 0:
		w.timer.Reset(left)
	default:
		w.warned = true
		w.timer.Reset(notice)
		v.print(text.PartWarning, "* "+v.say(text.IdleWarning, int((notice+time.Second-1)/time.Second)))
	}
	return nil
}

func (w *idleWatch) stop() {
	if w.timer != nil {
		w.timer.Stop()
	}
}
