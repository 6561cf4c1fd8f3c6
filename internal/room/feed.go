package room

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/clock"
)

const (
	// maxEvents bounds a room's news. A member who is further behind skips ahead.
	maxEvents = 512
	// updateGap is the least time between a viewer's updates. Each member adds
	// gapPerMember to it, so that a crowd cannot take a whole core.
	updateGap    = 100 * time.Millisecond
	gapPerMember = 2 * time.Millisecond
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Joined EventKind = iota + 1
	Returned
	Dropped
	Left
	Removed
	Crossed
	GaveUp
	Passed // a turn ran out
	NewHost
	Locked
	Unlocked
	StartsIn // Number seconds
	Cancelled
	Started // round Number
	Ended   // round Number
	Stepped // the team, to Status
	Chat
	Missed // Number events
)

// Event is a piece of a room's news.
type Event struct {
	Kind   EventKind
	Name   string
	Words  string
	Number int
	Status game.Status
}

// feed carries changes to the members. It wakes them one by one, in a circle,
// since waking a crowd at once would hold up every other key on the server.
type feed struct {
	events   []Event // a ring
	count    int     // of all events so far
	version  int     // rises with every change
	snapshot *snapshot
	timer    clock.Timer
	running  bool
	next     int // index of the member whose turn it is
}

func (r *Room) announce(event Event) {
	if f := &r.feed; len(f.events) < maxEvents {
		f.events = append(f.events, event)
	} else {
		f.events[f.count%maxEvents] = event
	}
	r.feed.count++
	r.progressed()
}

// since returns the events after the first cursor.
func (f *feed) since(cursor int) (events []Event) {
	if missed := f.count - cursor - len(f.events); missed > 0 {
		events, cursor = append(events, Event{Kind: Missed, Number: missed}), cursor+missed
	}
	for ; cursor < f.count; cursor++ {
		events = append(events, f.events[cursor%maxEvents])
	}
	return events
}

// progressed notes a change that members may hear of a little later.
func (r *Room) progressed() {
	r.feed.version++
	r.changedAt = r.now
	r.circulate()
}

// publishNow notes a change that all must see at the same moment, such as a start.
func (r *Room) publishNow() {
	r.progressed()
	r.feed.snapshot = nil
	for _, m := range r.members {
		m.rouse()
	}
}

func (m *Member) rouse() {
	m.roused = true
	m.request.Wake()
}

func (r *Room) circulate() {
	f := &r.feed
	if f.running || r.closed {
		return
	}
	f.running = true
	pause := updateGap/time.Duration(max(len(r.members), 1)) + gapPerMember
	if f.timer == nil {
		f.timer = r.clock.AfterFunc(pause, r.wakeNext)
		return
	}
	f.timer.Reset(pause)
}

// wakeNext wakes one member who is behind. One who was woken and has not looked
// is left alone, so a stalled viewer costs nothing.
func (r *Room) wakeNext() {
	r.mu.Lock()
	defer r.mu.Unlock()
	f, now, behind := &r.feed, r.clock.Now(), false
	f.running = false
	for range r.members {
		f.next = (f.next + 1) % len(r.members)
		m := r.members[f.next]
		if m.roused || m.shown == nil || m.shown.version == f.version {
			continue
		}
		if behind = true; now.Sub(m.lookedAt) >= updateGap {
			m.rouse()
			break
		}
	}
	if behind {
		r.circulate()
	}
}

func (f *feed) stop() {
	if f.timer != nil {
		f.timer.Stop()
	}
}
