package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/run"
	"glassbridge/internal/view"
)

// snapshot is what all members share, and when it was taken.
type snapshot struct {
	view.Snapshot
	version int
	taken   time.Time
}

// View is a room as one member's session sees it. It holds secrets, so a face
// is given only its Room.
type View struct {
	view.Room
	HostCode string      // for the host only
	Game     game.Status // the member's own or the team's; zero if there is none
	Turns    int         // rises when the turn changes
	Outcome  *Outcome
	Events   []Event // since the last look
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
	f := &r.feed
	r.now = r.clock.Now()
	// A member's own key brings no new snapshot, so that its answer stays small.
	if m.roused || m.shown == nil {
		if old := f.snapshot; old == nil || m.shown == nil || old.version != f.version && r.now.Sub(old.taken) >= updateGap {
			f.snapshot = r.snapshot()
		}
		m.shown, m.lookedAt, m.roused = f.snapshot, r.now, false
	}
	seen := m.view(m.shown)
	seen.Events, m.cursor = f.since(m.cursor), f.count
	if m.shown.version != f.version {
		r.circulate()
	}
	return seen, nil
}

// Peek returns an exact view, and leaves the news for Look.
func (m *Member) Peek() View {
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	return m.view(m.room.snapshot())
}

// Live reports whether anything has happened in the room lately.
func (m *Member) Live() bool {
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	return m.room.clock.Now().Sub(m.room.changedAt) < liveLimit
}

func (m *Member) view(shared *snapshot) View {
	r, s := m.room, m.seat
	d := &r.round
	seen := View{Room: view.Room{Snapshot: &shared.Snapshot}, Turns: d.turns}
	if d.team != nil && r.phase != view.Waiting {
		seen.Game = d.shown
	}
	if d.turn != nil {
		seen.Turn, seen.Next = d.turn.seat.name, d.entries[d.following(d.last)].seat.name
	}
	if s == nil {
		return seen
	}
	seen.You, seen.Teacher, seen.Outcome = s.name, s.teacher, s.outcome
	if s == r.host {
		seen.Host = true
		seen.HostCode = r.Code + "-" + s.token
	}
	if s.entry != nil && r.phase != view.Waiting {
		seen.Playing = !s.entry.done
		seen.MayMove = seen.Playing && (d.team == nil || d.turn == s.entry)
		if d.team == nil || s.entry.done {
			seen.Game = s.entry.run.Status()
		}
	}
	return seen
}

func (r *Room) snapshot() *snapshot {
	shared := &snapshot{version: r.feed.version, taken: r.now}
	shared.Snapshot = view.Snapshot{
		Code: r.Code, Mode: r.Mode.view(), Length: r.Length, Public: r.Public, Locked: r.locked,
		Phase: r.phase, Round: r.round.number, StartsIn: r.counted, Watchers: r.watchers(),
		Players: make([]view.Player, 0, len(r.seats)),
	}
	for _, s := range r.seats {
		if !s.teacher {
			shared.Players = append(shared.Players, r.describe(s, s.entry))
		}
	}
	if r.phase == view.Waiting {
		return shared
	}
	entries := slices.Clone(r.round.entries)
	slices.SortStableFunc(entries, r.Mode.compare)
	shared.Standings = make([]view.Player, len(entries))
	for i, e := range entries {
		shared.Standings[i] = r.describe(e.seat, e)
	}
	if r.Mode.Led && r.phase == view.Finished {
		results := make([]run.Result, len(entries))
		for i, player := range shared.Standings {
			results[i] = player.Result
		}
		shared.Chart = view.NewChart(r.Length, results)
	}
	return shared
}

func (r *Room) describe(s *seat, e *entry) view.Player {
	p := view.Player{Name: s.name, Host: s == r.host, Away: !s.connected()}
	if e == nil || r.phase == view.Waiting {
		return p
	}
	p.Result, p.Position, p.Finished = e.run.Record().Result, e.run.Status().Position(), e.done
	if r.phase == view.Finished {
		p.Rank = e.rank
	}
	return p
}
