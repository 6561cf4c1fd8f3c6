package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/run"
)

// Player is a seat as all may see it, which says nothing of its bridge.
type Player struct {
	run.Result
	Name       string
	Position   int
	Rank       int // 0 until the round has ended
	Finished   bool
	Host, Away bool
}

// Snapshot is a room at one moment. All members share it, and it never changes.
type Snapshot struct {
	Code      string
	Mode      *Mode
	Length    int
	Public    bool
	Locked    bool
	State     State
	Round     int
	StartsIn  int      // seconds, or 0
	Players   []Player // the seats, in order
	Standings []Player // of the latest round, the best first
	Watchers  int

	version int
	taken   time.Time
}

// View is a room as one member sees it. Others' progress may be an update
// old; the rest is exact.
type View struct {
	*Snapshot
	You        string // empty for a watcher
	HostCode   string // for the host only
	Teacher    bool
	Game       game.Status // the member's own or the team's; zero if there is none
	Playing    bool        // Game is the member's and is not over
	MayMove    bool
	Turn, Next string
	Turns      int // rises when the turn changes
	Outcome    *Outcome
	Events     []Event // since the last look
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
	view := m.view(m.shown)
	view.Events, m.cursor = f.since(m.cursor), f.count
	if m.shown.version != f.version {
		r.circulate()
	}
	return view, nil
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

func (m *Member) view(snapshot *Snapshot) View {
	r, s := m.room, m.seat
	d := &r.round
	view := View{Snapshot: snapshot, Turns: d.turns}
	if d.team != nil && r.state != Waiting {
		view.Game = d.shown
	}
	if d.turn != nil {
		view.Turn, view.Next = d.turn.seat.name, d.entries[d.following(d.last)].seat.name
	}
	if s == nil {
		return view
	}
	view.You, view.Teacher, view.Outcome = s.name, s.teacher, s.outcome
	if s == r.host {
		view.HostCode = r.Code + "-" + s.token
	}
	if s.entry != nil && r.state != Waiting {
		view.Playing = !s.entry.done
		view.MayMove = view.Playing && (d.team == nil || d.turn == s.entry)
		if d.team == nil || s.entry.done {
			view.Game = s.entry.run.Status()
		}
	}
	return view
}

func (r *Room) snapshot() *Snapshot {
	snapshot := &Snapshot{
		Code: r.Code, Mode: r.Mode, Length: r.Length, Public: r.Public, Locked: r.locked,
		State: r.state, Round: r.round.number, StartsIn: r.counted, Watchers: r.watchers(),
		Players: make([]Player, 0, len(r.seats)), version: r.feed.version, taken: r.now,
	}
	for _, s := range r.seats {
		if !s.teacher {
			snapshot.Players = append(snapshot.Players, r.describe(s, s.entry))
		}
	}
	if r.state == Waiting {
		return snapshot
	}
	entries := slices.Clone(r.round.entries)
	slices.SortStableFunc(entries, r.Mode.compare)
	snapshot.Standings = make([]Player, len(entries))
	for i, e := range entries {
		snapshot.Standings[i] = r.describe(e.seat, e)
	}
	return snapshot
}

func (r *Room) describe(s *seat, e *entry) Player {
	p := Player{Name: s.name, Host: s == r.host, Away: !s.connected()}
	if e == nil || r.state == Waiting {
		return p
	}
	p.Result, p.Position, p.Finished = e.run.Record().Result, e.run.Status().Position(), e.done
	if r.state == Finished {
		p.Rank = e.rank
	}
	return p
}
