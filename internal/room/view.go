package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// View is a room as one member's session sees it.
type View struct {
	model.Room
	// Back returns a new session to this place. It may hold a PIN or the host code.
	Back    model.JoinRoom
	Game    game.Status // the member's own, the team's or the crowd's; zero if there is none
	GameID  string
	Turns   int      // rises with each turn of a relay and each beat of survival
	Chosen  int      // in this beat; exact, while Beat.Chosen may be an update old
	Outcome *Outcome // of the participant's latest finished game, or nil
	News    []News   // since the last look
	// Regroup says that the member is alone in a public room while others wait in another.
	Regroup bool
}

// snapshot is what the members' views share.
type snapshot struct {
	model.Snapshot
	totals  []model.Score
	private bool           // only the owner sees all of totals
	people  []model.Person // as the host sees them
	version int
	taken   time.Time
}

// Look returns the member's view and news. The error says why the membership has ended.
func (m *Member) Look() (View, error) {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.ended != nil {
		return View{}, m.ended
	}
	f := &r.feed
	now := f.clock.Now()
	// Most replies to a member's own keys reuse the last snapshot, so that they stay small.
	due := f.moving(m, now) && now.Sub(m.updatedAt) >= moverGap
	if due || m.woken || m.shown == nil || m.shown.version < f.majorVersion {
		m.shown = r.share(now, f.period()/4)
		m.updatedAt = now
		m.woken = false
	}
	v := m.view(m.shown)
	v.News = f.newsAfter(m.newsSeen)
	m.newsSeen = f.newsCount
	if m.lacks(f.version) {
		f.wakeIn(updateGap)
	}
	return v, nil
}

// Peek returns an exact view and leaves the news for Look. After the membership
// has ended, only the member's own part is current.
func (m *Member) Peek() View {
	r := m.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.ended != nil {
		return m.ownView(&snapshot{Snapshot: model.Snapshot{Code: r.code, Plan: r.currentPlan(), NextPlan: r.plan, Public: r.public}})
	}
	return m.view(r.share(r.feed.clock.Now(), 0))
}

func (m *Member) ownView(shared *snapshot) View {
	r, p := m.room, m.person()
	v := View{Room: model.Room{Snapshot: &shared.Snapshot}}
	v.You = model.Self{
		ID: p.ID, Name: p.label(), PIN: m.row.PIN, Owner: m.owns(), Host: m.hosts(), Watching: m.watching,
		Muted: p.Muted && !m.hosts(), NameFixed: r.nameRefusal(p) != nil,
	}
	v.Back = model.JoinRoom{Code: r.code, Name: p.Name, PIN: m.row.PIN, Watch: m.watching}
	if m.owns() && m.mayHaveHostCode() {
		v.You.HostCode = r.code + "-" + r.token
		if !r.isOwner(m.visitor.Identity.ID) {
			v.Back = model.JoinRoom{Code: v.You.HostCode, Watch: m.watching}
		}
	}
	if !m.watching {
		v.Outcome = p.outcome
	}
	return v
}

// mayHaveHostCode hides a renewed host code from a member who was dismissed for using the old one.
func (m *Member) mayHaveHostCode() bool {
	return m.ended == nil || m.row.belongsTo(0, m.visitor.Session)
}

func (m *Member) view(shared *snapshot) View {
	r, p := m.room, m.person()
	v := m.ownView(shared)
	v.Totals = shared.totals
	if shared.private && !m.owns() {
		v.Totals = ownScore(shared.totals, p.ID)
	}
	if m.hosts() {
		v.People = shared.people
		v.You.Teacher = r.shownAsTeacher(p)
	}
	if r.public && !m.watching && r.mode().publicQuorum > 1 {
		v.Regroup = r.waiting() == 1 && r.registry.Waiting(r.plan.Mode) > 1
	}
	if r.round == nil {
		return v
	}
	// A class's standings are shown only to those who were there, and not to whoever joins later.
	if r.round.Mode == model.Class && !r.playing() && p.ID > r.round.LastWitness && !m.owns() {
		v.Snapshot = new(shared.Snapshot)
		v.Standings = nil
	}
	e := p.entrant
	if m.watching {
		e = nil
	}
	if e != nil {
		v.GameID = e.Game
		v.You.Entered = true
		v.You.Playing = !e.Done
		v.You.Bin = model.Needed(r.round.record(e).Result)
	}
	r.round.rules.view(e, &v)
	return v
}

func (r *Room) shownPlan() model.Plan {
	if r.round != nil {
		return r.round.Plan
	}
	return r.plan
}

func (r *Room) shownAsTeacher(p *participant) bool {
	return p == r.host() && modeOf(r.shownPlan().Mode).led && p.entrant == nil
}

// share returns the room's snapshot, which may lack the minor changes of the last maxAge.
func (r *Room) share(now time.Time, maxAge time.Duration) *snapshot {
	old := r.snapshot
	var s snapshot
	switch {
	case old == nil || old.version < r.feed.majorVersion:
		s = r.describe()
	case old.version == r.feed.version || now.Sub(old.taken) < maxAge:
		return old
	default:
		s = *old
	}
	s.version = r.feed.version
	s.taken = now
	s.Chat = r.feed.recentChat()
	if r.round != nil {
		s.Standings = r.round.standings()
		r.round.rules.describe(&s.Snapshot)
	}
	r.snapshot = &s
	return r.snapshot
}

// describe returns the part of a snapshot that only a major change alters.
func (r *Room) describe() snapshot {
	s := snapshot{totals: r.scores((*participant).label), private: r.private()}
	s.Snapshot = model.Snapshot{
		Code: r.code, Plan: r.shownPlan(), NextPlan: r.plan, Public: r.public, Locked: r.locked, ChatOff: r.chatOff,
		Kicked: r.roster.count(isKicked), Watchers: r.feed.watchers(),
		Phase: r.phase, Round: r.rounds, StartsIn: r.countdown.seconds,
	}
	for _, p := range r.roster.filter((*participant).named) {
		person := model.Person{
			ID: p.ID, Name: p.label(), Host: p == r.host(), Away: p.Seated && !p.connected(),
			Muted: p.Muted, Bot: p.connected() && p.player.bot(),
		}
		if p.Seated && !r.shownAsTeacher(p) {
			s.Seats = append(s.Seats, person)
		}
		if r.standIn == nil {
			person.Name = p.Name
		}
		person.Owner = p == r.roster.owner
		person.Watching = !p.Seated && p.present()
		person.Gone = !p.Seated && !p.present()
		person.Kicked = p.Kicked
		s.people = append(s.people, person)
	}
	if r.round != nil {
		s.Started = r.round.EndsAt.Add(-roundLimit)
		if r.round.Mode == model.Class && !r.playing() {
			s.Chart = r.ledger.chart(r.round.Length)
		}
	}
	if r.finale {
		s.Champions = slices.DeleteFunc(slices.Clone(s.totals), func(score model.Score) bool { return score.Rank > 1 })
	}
	return s
}

func (d *round) standings() []model.Standing {
	standings := make([]model.Standing, 0, len(d.entrants))
	ranked := d.ranked()
	ranks := make([]int, len(ranked))
	if !d.room.playing() {
		ranks = d.ranks(ranked)
	}
	for i, e := range ranked {
		p := d.rules.progress(e)
		p.Record.Bot = p.Record.Bot || e.Bot
		standings = append(standings, model.Standing{
			Result: p.Record.Result, ID: e.id(), Name: e.name(), Position: p.Status.Position(), Reached: p.Reached,
			Rank: ranks[i], Finished: e.Done, Away: e.row != nil && !e.connected(), Computer: e.row == nil,
			Lives: p.Lives, Prize: p.Prize,
		})
	}
	return standings
}
