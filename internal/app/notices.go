package app

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
)

// notice is a model.Notice that has not been translated yet. It stays
// until the player goes somewhere else or dismisses it.
type notice struct {
	kind    model.NoticeKind
	message error
	offers  []model.Offer
}

// post shows a notice in place of any other of its kind.
func (s *Session) post(kind model.NoticeKind, message error, offers ...model.Offer) {
	s.dismiss(kind)
	s.notices = append(s.notices, notice{kind, message, offers})
}

// announce posts a notice, and also says it as news.
func (s *Session) announce(kind model.NoticeKind, message error, offers ...model.Offer) {
	s.post(kind, message, offers...)
	s.emit(model.Text{Role: model.News, Text: s.describe(s.suggest(message, actionsOf(offers)...)), Narration: true, Notice: kind})
}

func (s *Session) dismiss(kind model.NoticeKind) {
	s.notices = slices.DeleteFunc(s.notices, func(n notice) bool { return n.kind == kind })
}

// shownAsNotice reports whether a notice already shows an error.
func (s *Session) shownAsNotice(err error) bool {
	return slices.ContainsFunc(s.notices, func(n notice) bool { return errors.Is(err, n.message) })
}

// pollNotices takes in what the administrators and the server have announced.
func (s *Session) pollNotices() {
	for _, message := range s.presence.TakeNotices() {
		if errors.Is(message, i18n.Draining) {
			s.emit(model.Text{Role: model.News, Text: s.describe(message), Narration: true, Notice: model.ServerStopping})
		} else {
			s.announce(model.Announcement, message)
		}
	}
}

// currentNotices returns the posted notices, plus those that show only while a condition holds.
func (s *Session) currentNotices() (notices []model.Notice) {
	if s.service.Admin.Online.Draining() {
		notices = append(notices, model.Notice{Kind: model.ServerStopping, Text: s.say(i18n.Draining)})
	}
	if s.idle.warned {
		stay := s.offer(model.MainGroup, model.Dismiss{Kind: model.IdleWarning}, i18n.OfferStay)
		notices = append(notices, model.Notice{Kind: model.IdleWarning, Text: s.idle.warning(s), Offers: []model.Offer{stay}})
	}
	for _, n := range s.notices {
		notices = append(notices, model.Notice{Kind: n.kind, Text: s.describe(n.message), Offers: n.offers})
	}
	return notices
}

// idleNotice is how early an idle session is warned, unless that is over half the timeout.
const idleNotice = time.Minute

// idleWatch ends a session that sends nothing. Input only records the time. When
// the timer fires, it is set again if there has been input since.
type idleWatch struct {
	timer   clock.Timer // nil unless the watch runs
	notice  time.Duration
	due     atomic.Bool
	touched time.Time
	warned  bool
}

// Touch implements model.Session.
func (s *Session) Touch() {
	s.idle.touched = s.service.Clock.Now()
	if s.idle.warned {
		s.idle.warned = false
		s.ui.Wake() // to take the warning down
	}
}

func (w *idleWatch) start(s *Session) {
	timeout := s.service.IdleTimeout
	if timeout == 0 {
		return
	}
	s.Touch()
	w.notice = min(idleNotice, timeout/2)
	w.timer = s.service.Clock.AfterFunc(timeout-w.notice, func() {
		w.due.Store(true)
		s.ui.Wake()
	})
}

func (w *idleWatch) poll(s *Session) {
	if !w.due.Swap(false) {
		return
	}
	if here, inRoom := s.place.(*roomPlace); inRoom && here.member.Live() {
		s.Touch() // watching counts
	}
	untilWarning := s.service.IdleTimeout - w.notice - s.service.Clock.Now().Sub(w.touched)
	switch {
	case w.warned:
		s.service.Metrics.Refused(metrics.Idle)
		s.end(i18n.Idle)
	case untilWarning > 0:
		w.timer.Reset(untilWarning)
	default:
		w.warned = true
		w.timer.Reset(w.notice)
		s.emit(model.Text{Role: model.Warning, Text: w.warning(s), Narration: true, Notice: model.IdleWarning})
	}
}

func (w *idleWatch) warning(s *Session) string {
	return s.say(i18n.IdleWarning, int(math.Ceil(w.notice.Seconds())))
}

func (w *idleWatch) stop() {
	if w.timer != nil {
		w.timer.Stop()
	}
}
