package room

import (
	"slices"
	"sync"
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
)

const (
	// maxNews bounds a room's news. A member who is further behind skips ahead.
	maxNews      = 512
	maxChatLines = 30

	// updateGap is the minimum time between a member's updates. Each member adds
	// gapPerMember to it, so that a crowd cannot take a whole core.
	updateGap    = 100 * time.Millisecond
	gapPerMember = 2 * time.Millisecond

	// In a room larger than smallRoom, someone who has moved within moverTime gets updates
	// in the replies to their own keys, at most once per moverGap. They are woken only after
	// two gaps without one. Waking them sooner would add work just when the server is slow.
	smallRoom = 12
	moverTime = 3 * time.Second
	moverGap  = 500 * time.Millisecond

	// An urgent change reaches urgentBatch members each urgentGap. That is 200 in
	// 13 ms, and the keys of other players get a turn in between.
	urgentBatch = 16
	urgentGap   = time.Millisecond
)

// feed carries a room's changes to its members. It wakes them a few at a time,
// since waking a crowd at once would hold up every other key on the server.
type feed struct {
	clock clock.Clock
	lock  sync.Locker // the room's, for the timer

	members   []*Member
	news      []News // the latest; one that was retracted has no Kind
	newsCount int
	chat      []chatLine
	chatCount int

	// The version rises with every change. The other two are the versions of the latest major and urgent changes.
	version, majorVersion, urgentVersion int

	timer   clock.Timer
	wakesAt time.Time // zero while the timer is stopped
	cursor  int       // the member who was woken last
}

type chatLine struct {
	model.ChatLine
	from *participant
}

func (f *feed) remove(m *Member) {
	f.members = slices.DeleteFunc(f.members, func(other *Member) bool { return other == m })
}

func (f *feed) watchers() (count int) {
	for _, m := range f.members {
		if m.watching {
			count++
		}
	}
	return count
}

func (f *feed) add(news News) {
	f.news = append(f.news[max(0, len(f.news)+1-maxNews):], news)
	f.newsCount++
}

// newsAfter returns the news for a member who has seen the first few pieces.
func (f *feed) newsAfter(seen int) (unseen []News) {
	start := len(f.news) - (f.newsCount - seen)
	if start < 0 {
		unseen = append(unseen, News{Kind: Missed, Number: -start})
	}
	for _, news := range f.news[max(0, start):] {
		if news.Kind != 0 {
			unseen = append(unseen, news)
		}
	}
	return unseen
}

// retract takes p's name out of the news that some members have not read yet.
func (f *feed) retract(p *participant) {
	for i, news := range f.news {
		switch {
		case news.Kind == Revealed && mentions(news.Reveal, p):
			f.news[i] = News{}
		case news.Who != p.ID || news.Name == "":
		case news.Kind == Stepped: // the team's map must not skip a step
			f.news[i].Name = p.label()
		default:
			f.news[i] = News{}
		}
	}
}

func (f *feed) addChat(p *participant, watching bool, text string) model.ChatLine {
	f.chatCount++
	line := model.ChatLine{Seq: f.chatCount, From: p.ID, Name: p.label(), Watching: watching, Text: text}
	f.chat = append(f.chat[max(0, len(f.chat)+1-maxChatLines):], chatLine{line, p})
	return line
}

func (f *feed) deleteChat(p *participant) {
	f.chat = slices.DeleteFunc(f.chat, func(line chatLine) bool { return line.from.person() == p })
	for i, news := range f.news {
		if news.Kind == Said && news.Who == p.ID {
			f.news[i] = News{}
		}
	}
}

// recentChat returns the latest lines under their authors' current names.
func (f *feed) recentChat() (lines []model.ChatLine) {
	for _, line := range f.chat {
		p := line.from.person()
		line.From = p.ID
		line.Name = p.label()
		lines = append(lines, line.ChatLine)
	}
	return lines
}

// publish starts telling the members of a change.
func (f *feed) publish(i impact) {
	if i == unchanged {
		return
	}
	f.version++
	if i >= major {
		f.majorVersion = f.version
	}
	if i == urgent {
		f.urgentVersion = f.version
		f.wakeNext()
	} else {
		f.wakeIn(gapPerMember)
	}
}

// period is the time in which every member who is behind gets an update.
func (f *feed) period() time.Duration { return updateGap + time.Duration(len(f.members))*gapPerMember }

// moving reports whether a member gets updates in the replies to their own keys.
func (f *feed) moving(m *Member, now time.Time) bool {
	return len(f.members) > smallRoom && now.Sub(m.movedAt) < moverTime
}

// wakeNext wakes the next few members who are due an update, and sets the timer for the rest.
func (f *feed) wakeNext() {
	if f.wakeSome(urgentBatch, func(m *Member) bool { return m.lacks(f.urgentVersion) }) {
		f.wakeIn(urgentGap)
		return
	}
	now := f.clock.Now()
	due := func(m *Member) bool {
		gap := f.period()
		if f.moving(m, now) {
			gap = 2 * moverGap
		}
		return m.lacks(f.version) && now.Sub(m.updatedAt) >= gap
	}
	if f.wakeSome(1, due) {
		f.wakeIn(gapPerMember)
	} else if slices.ContainsFunc(f.members, func(m *Member) bool { return m.lacks(f.version) }) {
		f.wakeIn(updateGap / 4)
	}
}

// wakeSome wakes up to count members in rotation, and reports whether there were that many.
func (f *feed) wakeSome(count int, due func(*Member) bool) bool {
	for range f.members {
		f.cursor = (f.cursor + 1) % len(f.members)
		if m := f.members[f.cursor]; due(m) {
			m.wake()
			if count--; count == 0 {
				return true
			}
		}
	}
	return false
}

// wakeIn runs wakeNext after a pause at the latest.
func (f *feed) wakeIn(pause time.Duration) {
	at := f.clock.Now().Add(pause)
	if len(f.members) == 0 || !f.wakesAt.IsZero() && !at.Before(f.wakesAt) {
		return
	}
	f.stop()
	f.wakesAt = at
	f.timer = f.clock.AfterFunc(pause, func() {
		f.lock.Lock()
		defer f.lock.Unlock()
		f.wakesAt = time.Time{}
		f.wakeNext()
	})
}

func (f *feed) stop() {
	if f.timer != nil {
		f.timer.Stop()
	}
}

func (m *Member) wake() {
	m.woken = true
	m.visitor.Wake()
}

// lacks reports whether the member needs waking to see a version. One who was
// already woken and has not looked yet does not, so a stalled viewer costs nothing.
func (m *Member) lacks(version int) bool {
	return !m.woken && m.shown != nil && m.shown.version < version
}
