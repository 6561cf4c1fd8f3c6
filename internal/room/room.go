// Package room lets players share rounds. A room owns its state under one
// mutex, has no goroutine, and never waits: it wakes its members, and they look.
package room

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

const (
	// A lecture hall fits.
	maxPlayers  = 200
	maxWatchers = 200

	// emptyLimit lets a room outlast the break between two lessons.
	emptyLimit = 10 * time.Minute
	// hostLimit is how long a room waits for its host before it passes on.
	hostLimit = 2 * time.Minute
	// liveLimit is how long a room in which nothing happens still counts as live.
	liveLimit = 2 * time.Hour
)

// Room is a group of seats and the rounds that they play.
type Room struct {
	Code   string
	Public bool

	registry *Registry
	// The registry reads these without the lock.
	vacant  atomic.Bool  // every seat was given up
	waiting atomic.Int32 // the seats of a public room that has no round running

	mu sync.Mutex
	settings
	plan      Plan // of the coming rounds
	phase     view.Phase
	closed    bool
	roster    roster
	round     round
	countdown countdown
	feed      feed
	outbox    outbox
	alarm     alarm
	snapshot  *snapshot

	attendedFrom time.Time // since when some seat has been connected; zero if none is
	emptyFrom    time.Time
	stoppedAt    time.Time // zero unless the server has stopped
	usedAt       time.Time // of the latest thing that anyone did
}

// settings is the part of a room that is stored as it stands.
type settings struct {
	Opener   model.Identity `json:"opener,omitzero"`
	OpenedAt time.Time      `json:"opened_at"`
	Locked   bool           `json:"locked,omitzero"`
	ChatOff  bool           `json:"chat_off,omitzero"`
	// Tallies has the games of the class rounds that have ended, by their length.
	Tallies map[int]view.Tally `json:"tallies,omitzero"`
}

func newRoom(g *Registry, plan Plan) *Room {
	now := g.config.Clock.Now()
	r := &Room{registry: g, plan: plan, phase: view.Waiting, emptyFrom: now, usedAt: now}
	r.OpenedAt = now
	r.feed = feed{clock: g.config.Clock, lock: &r.mu}
	r.alarm = alarm{clock: g.config.Clock, ring: r.ring}
	r.outbox = outbox{finished: g.config.Finished}
	r.round = round{Plan: plan, feed: &r.feed, outbox: &r.outbox}
	return r
}

// change runs f under the lock, with all that was due before it done first.
func (r *Room) change(f func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return f()
	}
	r.alarm.now = r.alarm.clock.Now()
	r.advance()
	err := f()
	r.finishChange()
	return err
}

func (r *Room) finishChange() {
	r.advance()
	r.alarm.set()
	r.outbox.send(r.stage)
}

// update is change for something that cannot fail.
func (r *Room) update(f func()) {
	_ = r.change(func() error {
		f()
		return nil
	})
}

func (r *Room) ring() {
	r.update(func() { r.alarm.ringsAt = time.Time{} }) // so that it is set again if it rang early
}

// advance does what the state and the time call for.
func (r *Room) advance() {
	r.alarm.next = time.Time{}
	if !r.closed && len(r.feed.members) == 0 && r.alarm.reached(r.emptyFrom.Add(emptyLimit)) {
		r.close()
	}
	if r.closed {
		return
	}
	r.advanceAttendance()
	r.advanceRound()
	if r.Public {
		publicRace{r}.advance()
	} else {
		r.advanceHost()
	}
	r.advanceCountdown()
}

func (r *Room) advanceAttendance() {
	switch {
	case !slices.ContainsFunc(r.roster.seats, (*seat).connected):
		r.attendedFrom = time.Time{}
	case r.attendedFrom.IsZero():
		r.attendedFrom = r.alarm.now
	}
}

func (r *Room) advanceHost() {
	host := r.roster.host
	if host != nil && (host.connected() || r.teaches(host)) {
		return
	}
	if host != nil && !r.alarm.reached(host.awayFrom.Add(hostLimit)) {
		return
	}
	if next := findSeat(r.roster.seats, (*seat).connected); next != nil {
		r.roster.host = next
		r.outbox.want(atOnce)
		r.feed.announce(Event{Kind: NewHost, Name: next.Name})
	}
}

// mode returns the rules that hold: those of the running round, or else of the coming one.
func (r *Room) mode() *Mode {
	if r.phase == view.Playing {
		return r.round.Mode
	}
	return r.plan.Mode
}

// teaches reports whether a seat is that of a teacher, who does not play and is never replaced.
func (r *Room) teaches(s *seat) bool { return s == r.roster.host && r.mode().Led }

func (r *Room) ready(s *seat) bool { return s.connected() && !r.teaches(s) }

func (r *Room) players() int {
	if host := r.roster.host; host != nil && r.teaches(host) {
		return len(r.roster.seats) - 1
	}
	return len(r.roster.seats)
}

// dismiss ends a membership. Its seat stays.
func (r *Room) dismiss(m *Member, why error) {
	m.ended = why
	r.feed.remove(m)
	r.emptyFrom = r.alarm.now
	if m.seat != nil {
		m.seat.member = nil
		m.seat.awayFrom = r.alarm.now
	}
	m.request.Wake()
}

// unseat gives a seat up. Its game in this round stays in the results.
func (r *Room) unseat(s *seat, why error) {
	if s.connected() {
		r.dismiss(s.member, why)
	}
	r.roster.giveUp(s)
	r.vacant.Store(len(r.roster.seats) == 0)
	r.outbox.want(atOnce)
	r.feed.changed()
}

// closeIfDeserted closes a room that nobody is in, nobody will return to, and that has nothing to keep open for.
func (r *Room) closeIfDeserted() {
	held := slices.ContainsFunc(r.roster.seats, func(s *seat) bool {
		return s.awaited() || s == r.roster.host && s.Absence == quit
	})
	if len(r.feed.members) > 0 || held {
		return
	}
	if r.phase == view.Playing {
		r.endRound()
	}
	if r.Public || !r.roster.hasResults() {
		r.close()
	}
}

// close ends the round, which records it, and closes the room.
func (r *Room) close() {
	if r.phase == view.Playing {
		r.endRound()
	}
	r.shutDown(i18n.RoomClosed)
	r.outbox.want(atOnce)
	r.outbox.send(r.stage) // first, so that whoever misses the room can wait for its results
	r.registry.remove(r)
}

// shutDown dismisses everyone and stops the room's timers for good.
func (r *Room) shutDown(why error) {
	for len(r.feed.members) > 0 {
		r.dismiss(r.feed.members[0], why)
	}
	r.closed = true
	r.waiting.Store(0)
	r.alarm.next = time.Time{}
	r.feed.stop()
}
