// Package room lets people play rounds together.
//
// A room is its participants (roster.go), their results (ledger.go), a round
// whose rules a mode supplies (round.go), and a feed that updates the connected
// members (feed.go). It has one mutex and no goroutine, and never waits: it wakes
// its members, and they look. Every change goes through Room.change, which saves
// and announces it.
package room

import (
	"slices"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	// emptyLimit lets a room outlast the break between two lessons.
	emptyLimit = 10 * time.Minute
	// hostLimit is how long a room waits for its host before a stand-in takes over.
	hostLimit = 2 * time.Minute
	// saveDelay and the store's own 500 ms keep a crash's loss under a second of moves.
	saveDelay = 400 * time.Millisecond
)

// impact is how soon a change must reach the disk and the members.
type impact uint8

const (
	unchanged impact = iota
	// minor is saved within a second, and members may see it an update late.
	minor
	// major is saved at once, and every member's next look has it.
	major
	// urgent is major, and wakes all members together.
	urgent
)

// Room is a group of participants and the rounds that they play.
type Room struct {
	registry *Registry
	code     string
	public   bool
	opener   opener

	mu       sync.Mutex
	owner    model.Identity // the zero Identity for a guest
	token    string         // the secret half of the host code; empty if there is no known owner
	openedAt time.Time
	plan     model.Plan // of the next rounds
	phase    model.Phase
	locked   bool
	chatOff  bool
	finale   bool
	closed   bool
	paused   bool // closed because the server stops, and so stored as open

	roster    roster
	ledger    *ledger
	rounds    int    // the number of the latest round that has started
	round     *round // the one that is running or shown, or nil
	countdown countdown
	feed      feed
	snapshot  *snapshot

	standIn      *participant
	handoverAt   time.Time // when an absent host is replaced
	attendedFrom time.Time // since when some seat has been connected; zero if none is
	emptyFrom    time.Time
	usedAt       time.Time // of anyone's latest action

	// The change that is being made.
	now      time.Time
	impact   impact
	unsaved  store.RoomUpdates
	outcomes []*Outcome // that wait for the write of this change

	saveAt  time.Time      // when minor changes are saved; zero if there are none
	saved   *store.Pending // the latest major write
	timer   clock.Timer
	timerAt time.Time // zero while the timer is stopped
}

func newRoom(g *Registry, code string, plan model.Plan) *Room {
	now := g.config.Clock.Now()
	r := &Room{
		registry: g, code: code, plan: plan, phase: model.PhaseWaiting, ledger: newLedger(nil),
		openedAt: now, emptyFrom: now, usedAt: now, now: now,
	}
	r.feed = feed{clock: g.config.Clock, lock: &r.mu}
	return r
}

// change runs f under the lock, after whatever was due. It then saves and
// announces the result. If the room has closed, the error is i18n.RoomClosed.
func (r *Room) change(f func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return i18n.RoomClosed
	}
	r.now = r.registry.config.Clock.Now()
	r.advance()
	err := error(i18n.RoomClosed)
	if !r.closed {
		err = f()
	}
	r.commit()
	return err
}

// update is change for something that cannot fail. It reports whether the room was open.
func (r *Room) update(f func()) bool {
	return r.change(func() error {
		f()
		return nil
	}) == nil
}

func (r *Room) note(i impact) { r.impact = max(r.impact, i) }

func (r *Room) announce(news News) {
	r.feed.add(news)
	r.note(news.Kind.impact())
}

// commit ends a change.
func (r *Room) commit() {
	deadline := r.advance()
	if r.impact == minor && r.saveAt.IsZero() {
		r.saveAt = r.now.Add(saveDelay)
	}
	if r.impact >= major || !r.saveAt.IsZero() && r.due(r.saveAt) {
		r.save()
	}
	if r.impact >= major {
		r.registry.list(r) // after the save, so that whoever misses a closed room can wait for its results
	}
	r.feed.publish(r.impact)
	r.impact = unchanged
	r.setTimer(earliest(deadline, r.saveAt))
}

func (r *Room) setTimer(at time.Time) {
	if at.Equal(r.timerAt) {
		return
	}
	if r.timer != nil {
		r.timer.Stop()
	}
	r.timerAt = at
	if !at.IsZero() {
		r.timer = r.registry.config.Clock.AfterFunc(at.Sub(r.now), func() {
			r.update(func() { r.timerAt = time.Time{} })
		})
	}
}

// advance makes the changes that are due. Like every advance method, it
// returns the next deadline, or zero.
func (r *Room) advance() time.Time {
	var closesAt time.Time
	if !r.closed && len(r.feed.members) == 0 {
		closesAt = r.emptyFrom.Add(emptyLimit)
		if r.due(closesAt) {
			r.close()
		}
	}
	if r.closed {
		return time.Time{}
	}
	if r.roster.find((*participant).connected) == nil {
		r.attendedFrom = time.Time{}
	} else if r.attendedFrom.IsZero() {
		r.attendedFrom = r.now
	}
	r.expireResults()
	for { // one step's news, such as the end of a round, may give another step work
		news := r.feed.newsCount
		deadline := earliest(closesAt, r.advanceRound(), r.advancePublic(), r.advanceHost(), r.advanceCountdown())
		if r.closed {
			return time.Time{}
		}
		if r.feed.newsCount == news {
			return deadline
		}
	}
}

func (r *Room) due(deadline time.Time) bool { return !deadline.After(r.now) }

// earliest returns the first of the times that are not zero, or else zero.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// advanceHost gives the room back to its owner, or to a stand-in. A class waits for its teacher.
func (r *Room) advanceHost() time.Time {
	if owner := r.roster.owner; owner.present() && r.standIn != nil {
		r.standIn = nil
		r.announce(newsOf(NewHost, owner))
	}
	if r.public || r.host().present() || r.mode().led {
		return time.Time{}
	}
	if !r.due(r.handoverAt) {
		return r.handoverAt
	}
	if next := r.roster.find((*participant).connected); next != nil {
		r.standIn = next
		r.announce(newsOf(NewHost, next))
	}
	return time.Time{}
}

// host returns the stand-in or else the owner, who may be absent. It may be nil.
func (r *Room) host() *participant {
	if r.standIn != nil {
		return r.standIn
	}
	return r.roster.owner
}

func (r *Room) playing() bool { return r.phase == model.PhasePlaying }

// currentPlan returns the plan of the running round, or else of the next one.
func (r *Room) currentPlan() model.Plan {
	if r.playing() {
		return r.round.Plan
	}
	return r.plan
}

func (r *Room) mode() mode { return modeOf(r.currentPlan().Mode) }

// teaches reports whether p hosts a class, and so does not play.
func (r *Room) teaches(p *participant) bool { return p == r.host() && r.mode().led }

// ready reports whether p would play if a round started now.
func (r *Room) ready(p *participant) bool { return p.connected() && !r.teaches(p) }

func (r *Room) players() int {
	return r.roster.count(func(p *participant) bool { return p.Seated && !r.teaches(p) })
}

// dismiss ends a membership. The seat stays.
func (r *Room) dismiss(m *Member, why error) {
	p := m.person()
	m.ended = why
	r.feed.remove(m)
	r.emptyFrom = r.now
	p.members--
	if p.player == m {
		p.player = nil
		p.awayFrom = r.now
	}
	if p == r.host() {
		r.handoverAt = r.now.Add(hostLimit)
	}
	r.note(major)
	m.visitor.Wake()
}

func (r *Room) dismissAll(why error, matches func(*Member) bool) {
	for _, m := range slices.Clone(r.feed.members) {
		if matches(m) {
			r.dismiss(m, why)
		}
	}
}

// unseat gives up p's seat. A game that they have moved in stays in the round, so
// that they cannot play it twice.
func (r *Room) unseat(p *participant, why error) {
	if p.player != nil {
		r.dismiss(p.player, why)
	}
	p.Seated = false
	p.Awaited = false
	if e := p.entrant; e != nil && !e.Moved && !e.Done {
		r.round.withdraw(e)
	}
	r.note(major)
}

// expel takes p out of the room, with every connection that they have.
func (r *Room) expel(p *participant, why error) {
	r.dismissAll(why, func(m *Member) bool { return m.person() == p })
	r.unseat(p, why)
	r.feed.retract(p)
	r.feed.deleteChat(p)
	if p == r.host() {
		r.standIn = nil
		r.handoverAt = r.now
	}
}

// closeIfDeserted closes a room that nobody is in or will return to, unless its host may want more rounds.
func (r *Room) closeIfDeserted() {
	expected := func(p *participant) bool { return p.Awaited || p.Seated && p == r.roster.owner }
	if len(r.feed.members) > 0 || r.roster.find(expected) != nil {
		return
	}
	if r.playing() {
		r.endRound()
	}
	if r.public || len(r.ledger.marks) == 0 {
		r.close()
	}
}

// close ends the round and closes the room. Only the results and their participants are kept.
func (r *Room) close() {
	if r.playing() {
		r.endRound()
	}
	r.shutDown(i18n.RoomClosed)
	r.roster.keepOnly(func(p *participant) bool { return r.ledger.totals[p.ID].Rounds > 0 })
	for _, p := range r.roster.rows {
		p.Presence = store.Presence{Devices: p.Devices} // a kicked name stays hidden
	}
}

// shutDown dismisses everyone and refuses all later changes.
func (r *Room) shutDown(why error) {
	r.dismissAll(why, func(*Member) bool { return true })
	r.feed.stop()
	r.closed = true
	r.note(major)
}
