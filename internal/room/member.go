package room

import (
	"fmt"
	"time"
	"unicode/utf8"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

const (
	maxChat = 200
	// watcherMark stands before a watcher's name, so that they cannot pass for a seat.
	watcherMark = "~"
)

// Member is one connection's place in a room: a seat, or a watcher's.
type Member struct {
	room *Room

	// Guarded by the room's mutex, except for the request's functions.
	request    Request
	seat       *seat // nil for a watcher
	ended      error // why the membership is over
	eventsSeen int
	shown      *snapshot // the last one given
	updatedAt  time.Time // when that was
	movedAt    time.Time // of the member's latest input
	woken      bool      // and has not looked yet
	hostCode   string
}

// Room returns the room that m is or was in.
func (m *Member) Room() *Room { return m.room }

func (m *Member) wake() {
	m.woken = true
	m.request.Wake()
}

// lacks reports whether waking the member would bring them a version. One who
// was woken and has not looked is left alone, so a stalled viewer costs nothing.
func (m *Member) lacks(version int) bool {
	return !m.woken && m.shown != nil && m.shown.version < version
}

func (m *Member) act(f func(r *Room) error) error {
	return m.room.change(func() error {
		if m.ended != nil {
			return wrongState(i18n.SeatGone)
		}
		m.room.usedAt = m.room.alarm.now
		return f(m.room)
	})
}

func wrongState(why error) error { return fmt.Errorf("%w: %w", game.ErrState, why) }

// Saved returns the write that has all that a crash must not undo so far.
func (m *Member) Saved() *store.Pending {
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	return m.room.outbox.latest
}

// Play applies an input to the member's game and returns the game just after it.
// Out of turn, the error wraps game.ErrState and nothing changes.
func (m *Member) Play(input model.Input) (status game.Status, err error) {
	err = m.act(func(r *Room) error {
		m.movedAt = r.alarm.now
		switch {
		case r.phase != view.Playing || m.seat == nil || m.seat.entry == nil || m.seat.entry.done:
			return wrongState(i18n.NotPlaying)
		case r.round.team != nil && r.round.team.turn != m.seat.entry:
			return wrongState(i18n.NotYourTurn)
		}
		status, err = r.round.play(m.seat.entry, input, r.alarm.now)
		if err != nil {
			return wrongState(i18n.NotPlaying) // a new round began under the old prompt
		}
		r.outbox.want(soon)
		return nil
	})
	return status, err
}

// Drop ends the membership of a lost connection. The seat waits, and so does the round.
func (m *Member) Drop() { m.goAway(dropped, Dropped) }

// StepOut is Drop for someone who turns to another game. It reports false if
// the membership had ended already.
func (m *Member) StepOut() bool { return m.goAway(dropped, SteppedOut) }

// Quit ends the membership of someone who said goodbye. The seat waits, and the round does not.
func (m *Member) Quit() { m.goAway(quit, Left) }

// Pause ends a membership because the server stops. It costs the seat nothing, not even its turn.
func (m *Member) Pause() { m.goAway(paused, 0) }

func (m *Member) goAway(why absence, news EventKind) bool {
	err := m.act(func(r *Room) error {
		r.dismiss(m, i18n.SeatGone)
		if m.seat == nil {
			return nil
		}
		m.seat.Absence = why
		r.outbox.want(soon)
		if news != 0 {
			r.feed.announce(Event{Kind: news, Name: m.seat.Name})
		}
		return nil
	})
	return err == nil
}

// Leave gives the seat up. A teacher's is kept, since nobody else can lead.
func (m *Member) Leave() {
	_ = m.act(func(r *Room) error { // one who has no place has nothing to leave
		r.dismiss(m, i18n.SeatGone)
		if m.seat != nil {
			r.leaveSeat(m.seat)
		}
		r.closeIfDeserted()
		return nil
	})
}

func (r *Room) leaveSeat(s *seat) {
	r.feed.announce(Event{Kind: Left, Name: s.Name})
	if r.teaches(s) {
		s.Absence = left
		r.outbox.want(soon)
		return
	}
	// One who never moved was only passing through.
	if e := s.entry; e != nil && !e.done && e.run.Status().Moves == 0 {
		r.round.strike(s)
	}
	r.unseat(s, nil)
}

// Say sends a line of chat.
func (m *Member) Say(words string) error {
	words = i18n.Clean(words)
	return m.act(func(r *Room) error {
		switch {
		case r.Public:
			return i18n.NoPublicChat
		case m.muted():
			return i18n.MutedHere
		case r.ChatOff && !m.hosts():
			return i18n.ChatIsOff
		case words == "" || utf8.RuneCountInString(words) > maxChat:
			return i18n.ChatLength
		}
		r.feed.announce(Event{Kind: Chat, Name: m.name(), Words: words})
		return nil
	})
}

func (m *Member) name() string {
	if m.seat == nil {
		return watcherMark + m.request.Name
	}
	return m.seat.Name
}

func (m *Member) hosts() bool { return m.seat != nil && m.seat == m.room.roster.host }

func (m *Member) muted() bool {
	if m.seat == nil {
		return m.room.roster.mutes(&m.request)
	}
	return m.seat.Muted && !m.hosts()
}

func (m *Member) bot() bool { return m.request.Bot != nil && m.request.Bot() }
