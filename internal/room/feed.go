package room

import (
	"slices"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
)

const (
	// updateGap is the least time between a viewer's updates. Each member adds
	// gapPerMember to it, so that a crowd cannot take a whole core.
	updateGap    = 100 * time.Millisecond
	gapPerMember = 2 * time.Millisecond

	// In a room of more than smallRoom, someone who has moved within moverGap is
	// not woken. Their next key brings the update, once in each such gap, which
	// saves a paint and a packet.
	smallRoom = 12
	moverGap  = 500 * time.Millisecond
	// restGap follows a circle in which nobody had to be woken, as when all are moving.
	restGap = updateGap / 4

	// A start or an end reaches urgentBatch members each urgentGap. That is 400
	// in a tenth of a second, and a bystander's key waits behind a few at most.
	urgentBatch = 4
	urgentGap   = time.Millisecond
)

// feed carries changes to the members. It wakes them in a circle, a few at a
// time, since waking a crowd at once would hold up every other key on the server.
type feed struct {
	clock clock.Clock
	lock  sync.Locker // the room's, for the timer

	members []*Member
	events  eventLog

	version       int // rises with every change
	oldestUsable  int // a snapshot of an earlier version would mislead
	urgentVersion int // the latest that all must see at the same moment; 0 once all are woken for it

	timer   clock.Timer
	running bool
	last    int // the index of the member who was last considered
}

func (f *feed) add(m *Member) {
	f.members = append(f.members, m)
	f.changed()
}

func (f *feed) remove(m *Member) {
	f.members = slices.DeleteFunc(f.members, func(other *Member) bool { return other == m })
	f.changed()
}

func (f *feed) watchers() (count int) {
	for _, m := range f.members {
		if m.seat == nil {
			count++
		}
	}
	return count
}

func (f *feed) watchersWhoAre(player model.PlayerID) (watchers []*Member) {
	for _, m := range f.members {
		if m.seat == nil && m.request.Player.ID == player {
			watchers = append(watchers, m)
		}
	}
	return watchers
}

func (f *feed) announce(event Event) {
	f.events.add(event)
	f.changed()
}

// changed notes a change that members may hear of a little later.
func (f *feed) changed() {
	f.version++
	f.circulate()
}

// outdate is changed, for a change that no member may miss at their next look.
func (f *feed) outdate() {
	f.changed()
	f.oldestUsable = f.version
}

// broadcast is outdate, for a change that all must see at the same moment.
func (f *feed) broadcast() {
	f.outdate()
	f.urgentVersion = f.version
	if f.wakeUrgent() {
		f.wakeAfter(urgentGap)
	}
}

// period is the time in which every member who is behind gets an update.
func (f *feed) period() time.Duration { return updateGap + time.Duration(len(f.members))*gapPerMember }

func (f *feed) circulate() {
	if !f.running && len(f.members) > 0 {
		f.wakeAfter(f.period() / time.Duration(len(f.members)))
	}
}

func (f *feed) wakeAfter(pause time.Duration) {
	f.running = true
	if f.timer == nil {
		f.timer = f.clock.AfterFunc(pause, f.wakeNext)
		return
	}
	f.timer.Reset(pause)
}

// wakeUrgent wakes a batch of those who lack the urgent version, and reports whether the batch was full.
func (f *feed) wakeUrgent() bool {
	if f.urgentVersion == 0 {
		return false
	}
	woken := 0
	start := f.last
	for step := range f.members {
		index := (start + 1 + step) % len(f.members)
		if m := f.members[index]; m.lacks(f.urgentVersion) {
			m.wake()
			f.last = index
			woken++
		}
		if woken == urgentBatch {
			return true
		}
	}
	f.urgentVersion = 0
	return false
}

// wakeNext wakes the next member who is behind and has had no update lately.
func (f *feed) wakeNext() {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.running = false
	if f.wakeUrgent() {
		f.wakeAfter(urgentGap)
		return
	}
	now := f.clock.Now()
	someoneBehind := false
	for range f.members {
		f.last = (f.last + 1) % len(f.members)
		m := f.members[f.last]
		if !m.lacks(f.version) {
			continue
		}
		someoneBehind = true
		if now.Sub(m.updatedAt) >= updateGap && !f.updatesByKey(m, now) {
			m.wake()
			f.circulate()
			return
		}
	}
	if someoneBehind {
		f.wakeAfter(restGap)
	}
}

// updatesByKey reports whether a member's own moves bring them the others' progress.
func (f *feed) updatesByKey(m *Member, now time.Time) bool {
	return len(f.members) > smallRoom && now.Sub(m.movedAt) < moverGap
}

func (f *feed) stop() {
	if f.timer != nil {
		f.timer.Stop()
	}
}
