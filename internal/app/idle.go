package app

import (
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/view"
)

// idleWarning is how long before the end a session is warned, at most.
const idleWarning = time.Minute

// idleWatch closes a session that sends nothing. Input only notes the time; the
// timer finds out when it fires that it has longer to wait.
type idleWatch struct {
	service *Service
	timer   clock.Timer // nil unless the watch runs
	due     atomic.Bool
	heard   time.Time
	warned  bool
}

func (w *idleWatch) start(service *Service, wake func()) {
	if service.IdleTimeout == 0 {
		return
	}
	w.service = service
	w.timer = service.Clock.AfterFunc(service.IdleTimeout-w.notice(), func() {
		w.due.Store(true)
		wake()
	})
	w.hear()
}

func (w *idleWatch) notice() time.Duration { return min(idleWarning, w.service.IdleTimeout/2) }

func (w *idleWatch) hear() {
	if w.timer != nil {
		w.heard = w.service.Clock.Now()
		w.warned = false
	}
}

// check warns or ends a session whose time has come, unless it is occupied without typing.
func (w *idleWatch) check(out *output, occupied func() bool) error {
	if !w.due.Swap(false) {
		return nil
	}
	if occupied() {
		w.hear()
	}
	untilWarning := w.service.IdleTimeout - w.notice() - w.service.Clock.Now().Sub(w.heard)
	switch {
	case w.warned:
		w.service.Metrics.Refused(metrics.Idle)
		return i18n.Idle
	case untilWarning > 0:
		w.timer.Reset(untilWarning)
	default:
		w.warned = true
		w.timer.Reset(w.notice())
		warning := view.News(out.say(i18n.IdleWarning, int((w.notice()+time.Second-1)/time.Second)))
		warning.Kind = view.WarningEntry
		out.put(warning)
	}
	return nil
}

func (w *idleWatch) stop() {
	if w.timer != nil {
		w.timer.Stop()
	}
}
