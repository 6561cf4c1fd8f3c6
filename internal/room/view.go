package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/view"
)

// snapshot is what all members share, and when it was taken.
type snapshot struct {
	view.Snapshot
	version   int
	exactFrom int // the feed's oldestUsable at that time
	taken     time.Time
}

// View is a room as one member's session sees it. It holds secrets, so a face
// is given only its Room.
type View struct {
	view.Room
	HostCode string      // for the host only
	Game     game.Status // the member's own or the team's; zero if there is none
	Turns    int         // rises when the turn changes within a round
	Outcome  *Outcome
	Events   []Event // since the last look
	// Regroup says that the member is alone in a public room while others wait
	// in another, to which a quick match would lead.
	Regroup bool
}

// Look returns the member's view and news. The error says why they are no
// longer a member.
func (m *Member) Look() (View, error) {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.ended != nil {
		return View{}, m.ended
	}
	now := r.alarm.clock.Now()
	// Most of a member's own keys bring no new snapshot, so that their answers stay small.
	due := r.feed.updatesByKey(m, now) && now.Sub(m.updatedAt) >= moverGap
	if due || m.woken || m.shown == nil || m.shown.version < r.feed.oldestUsable {
		m.shown = r.sharedSnapshot(now, m.shown == nil)
		m.updatedAt = now
		m.woken = false
	}
	seen := m.view(m.shown, now)
	seen.Events = r.feed.events.after(m.eventsSeen)
	m.eventsSeen = r.feed.events.count
	if m.lacks(r.feed.version) {
		r.feed.circulate()
	}
	return seen, nil
}

// Peek returns an exact view, and leaves the news for Look.
func (m *Member) Peek() View {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.alarm.clock.Now()
	return m.view(r.sharedSnapshot(now, true), now)
}

// Live reports whether anything has happened in the room lately.
func (m *Member) Live() bool {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.alarm.clock.Now().Sub(r.usedAt) < liveLimit
}

func (m *Member) view(shared *snapshot, now time.Time) View {
	r := m.room
	seen := View{Room: view.Room{Snapshot: &shared.Snapshot}}
	if r.round.team != nil && r.phase != view.Waiting {
		seen.addTeam(&r.round, now)
	}
	s := m.seat
	if s == nil {
		return seen
	}
	seen.You = s.Name
	seen.Outcome = s.outcome
	seen.Regroup = publicRace{r}.shouldRegroup()
	if m.hosts() {
		if m.hostCode == "" {
			m.hostCode = r.Code + "-" + s.Token
		}
		seen.Host = true
		seen.HostCode = m.hostCode
		seen.Teacher = shared.Mode.Led && (s.entry == nil || r.phase == view.Waiting)
	}
	if s.entry != nil && r.phase != view.Waiting {
		seen.addEntry(s.entry, r.round.team)
	}
	return seen
}

func (v *View) addTeam(d *round, now time.Time) {
	v.Game = d.team.shown
	v.Turns = d.team.turns
	if d.team.turn == nil {
		return
	}
	v.Turn = d.team.turn.seat.Name
	v.Next = v.Turn
	v.TurnLeft = secondsBetween(now, later(now, d.team.turnEnds))
	if next := d.following(); next >= 0 {
		v.Next = d.entries[next].seat.Name
	}
}

func (v *View) addEntry(e *entry, t *team) {
	v.Playing = !e.done
	v.MayMove = v.Playing && (t == nil || t.turn == e)
	v.Own = view.Needed(e.result)
	if t == nil || e.done {
		v.Game = e.run.Status()
	}
}

// sharedSnapshot returns the room's one snapshot. Unless it must be exact, it may be an update old.
func (r *Room) sharedSnapshot(now time.Time, exact bool) *snapshot {
	old := r.snapshot
	switch {
	case old == nil, old.version < r.feed.oldestUsable:
	case old.version == r.feed.version:
		return old
	case !exact && now.Sub(old.taken) < r.feed.period():
		return old
	}
	r.snapshot = &snapshot{Snapshot: r.describe(), version: r.feed.version, exactFrom: r.feed.oldestUsable, taken: now}
	// All that changes the totals or the chart outdates the feed, so they are seldom worked out.
	if old != nil && old.exactFrom == r.feed.oldestUsable {
		r.snapshot.Totals = old.Totals
		r.snapshot.Chart = old.Chart
		return r.snapshot
	}
	r.snapshot.Totals = r.roster.totals()
	if tally, known := r.Tallies[r.round.Length]; known && r.round.Mode.Led && r.phase == view.Finished {
		r.snapshot.Chart = tally.Chart()
	}
	return r.snapshot
}

func (r *Room) describe() view.Snapshot {
	shown := r.round.Plan
	if r.phase == view.Waiting {
		shown = r.plan
	}
	described := view.Snapshot{
		Code: r.Code, Mode: shown.Mode.view(), Length: shown.Length,
		Coming: view.Plan{Mode: r.plan.Mode.view(), Length: r.plan.Length},
		Public: r.Public, Locked: r.Locked, ChatOff: r.ChatOff, Kicked: r.roster.kicked(),
		Phase: r.phase, Round: r.round.number, StartsIn: r.countdown.seconds, Watchers: r.feed.watchers(),
		Players: make([]*view.Player, 0, len(r.roster.seats)),
	}
	for _, s := range r.roster.seats {
		teacher := s == r.roster.host && shown.Mode.Led && (s.entry == nil || r.phase == view.Waiting)
		if !teacher {
			described.Players = append(described.Players, s.share(r.describeSeat(s)))
		}
	}
	if r.phase == view.Waiting {
		return described
	}
	entries := slices.Clone(r.round.entries)
	slices.SortStableFunc(entries, r.round.Mode.compare)
	described.Standings = make([]*view.Player, 0, len(entries))
	for _, e := range entries {
		if !e.seat.Kicked {
			described.Standings = append(described.Standings, e.seat.share(r.describeSeat(e.seat)))
		}
	}
	return described
}

func (r *Room) describeSeat(s *seat) view.Player {
	p := view.Player{Name: s.Name, Host: s == r.roster.host, Away: !s.connected(), Muted: s.Muted}
	p.Bot = s.connected() && s.member.bot()
	e := s.entry
	if e == nil || r.phase == view.Waiting {
		return p
	}
	p.Result = e.result
	if !e.done {
		p.Result = e.run.Record().Result
		p.Bot = e.bot
	}
	p.Position = e.run.Status().Position()
	p.Reached = max(e.reached, p.Position)
	p.Finished = e.done
	p.Rank = e.rank
	return p
}

// share returns the seat's last description if that is still true. Snapshots are
// most of the garbage of a busy room, and each collection holds up every key.
func (s *seat) share(current view.Player) *view.Player {
	if s.shown == nil || *s.shown != current {
		s.shown = new(current)
	}
	return s.shown
}
