package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

const (
	roundLimit = 10 * time.Minute
	// dropLimit is how long a round waits for a player who dropped: time to
	// notice, find the Wi-Fi and type the line again.
	dropLimit = time.Minute
	// maxEntries bounds a round in which seats are given up and taken again.
	maxEntries = maxFormer
)

// Outcome is the end of a member's own game.
type Outcome struct {
	Round  int
	Status game.Status
	Game   model.Record
	Saved  *store.Pending
	// Refusal is what Request.AllowGame said of the game, which then counts in the room alone.
	Refusal error
}

// round is the games that a room's seats play at the same time.
type round struct {
	Plan
	feed   *feed
	outbox *outbox

	number   int
	endsAt   time.Time
	entries  []*entry // in seat order, and by rank once the round has ended
	arrivals int      // crossings so far
	team     *team    // nil unless the mode has turns
}

// entry is a seat's part in a round.
type entry struct {
	seat    *seat
	id      string // a team shares a run, but each member has a game of their own
	run     *model.Run
	bot     bool
	movedAt time.Time
	reached int // the furthest position in any attempt
	arrival int
	rank    int
	done    bool
	result  model.Result // once done
	refusal error        // why the game stays out of its player's history
}

func (e *entry) active() bool { return !e.done && e.seat.connected() }

// enter deals a seat into the round. If the generator fails, the seat sits it out.
func (d *round) enter(s *seat, maker game.BridgeMaker, now time.Time) {
	played, err := d.runFor(maker, now)
	if err != nil || len(d.entries) >= maxEntries {
		return
	}
	s.entry = &entry{seat: s, id: model.NewGameID(), run: played, bot: s.member.bot(), movedAt: now}
	if allow := s.member.request.AllowGame; allow != nil {
		s.entry.refusal = allow()
	}
	d.entries = append(d.entries, s.entry)
}

func (d *round) runFor(maker game.BridgeMaker, now time.Time) (*model.Run, error) {
	if d.team != nil {
		return d.team.run, nil
	}
	secret, err := d.Mode.Deal(maker, d.Length)
	if err != nil {
		return nil, err
	}
	played, err := model.NewRun(d.Mode.Name, secret, now)
	if err == nil && d.Mode.Turn > 0 {
		d.team = newTeam(played)
	}
	return played, err
}

// strike takes a seat's entry out of the round, so that it has no result.
func (d *round) strike(s *seat) {
	i := slices.Index(d.entries, s.entry)
	if i < 0 {
		return
	}
	if d.team != nil {
		d.team.skip(s.entry, i)
	}
	d.entries = slices.Delete(d.entries, i, i+1)
	s.entry = nil
	d.feed.changed()
}

func (d *round) play(e *entry, input model.Input, now time.Time) (game.Status, error) {
	if err := e.run.Play(input, now); err != nil {
		return game.Status{}, err
	}
	status := e.run.Status()
	e.movedAt = now
	e.reached = max(e.reached, status.Position())
	switch {
	case d.team != nil:
		d.team.stepped(status, now)
		d.feed.announce(Event{Kind: Stepped, Name: e.seat.Name, Status: status})
	case status.State == game.Won:
		d.arrivals++
		e.arrival = d.arrivals
		d.finish(e, now)
		d.feed.announce(Event{Kind: Crossed, Name: e.seat.Name})
	case status.Over():
		d.finish(e, now)
		d.feed.announce(Event{Kind: GaveUp, Name: e.seat.Name})
	default:
		d.feed.changed()
	}
	return status, nil
}

// finish stops an entry's game and has it stored. Each entry gets here once.
func (d *round) finish(e *entry, now time.Time) {
	e.run.Stop(now)
	d.settle(e)
	e.seat.outcome.Refusal = e.refusal
	d.outbox.addGame(e.seat.Player, e.seat.outcome)
}

// settle notes what a stopped game came to.
func (d *round) settle(e *entry) {
	record := e.run.Record()
	record.ID = e.id
	record.Bot = record.Bot || e.bot
	e.done = true
	e.result = record.Result
	e.seat.outcome = &Outcome{Round: d.number, Status: e.run.Status(), Game: record}
}

// over reports whether the round has nobody left to wait for. The wait for those
// who dropped counts from attendedFrom at the earliest, and not at all while
// that is zero, so that a room whose Wi-Fi failed finds its round as it was.
func (d *round) over(a *alarm, attendedFrom time.Time) bool {
	if a.reached(d.endsAt) || d.team != nil && d.team.run.Status().Over() {
		return true
	}
	var lastDrop time.Time
	for _, e := range d.entries {
		if e.active() {
			return false
		}
		if !e.done && e.seat.awaited() {
			lastDrop = later(lastDrop, e.seat.awayFrom)
		}
	}
	switch {
	case lastDrop.IsZero():
		return true
	case attendedFrom.IsZero():
		return false
	}
	return a.reached(later(lastDrop, attendedFrom).Add(dropLimit))
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// end stops the games that still run, ranks all, and has the results stored.
func (d *round) end(now time.Time) {
	if d.team != nil {
		d.team.turn = nil
	}
	for _, e := range d.entries {
		if !e.done {
			d.finish(e, now)
		}
	}
	slices.SortStableFunc(d.entries, d.Mode.compare)
	for i, e := range d.entries {
		e.rank = i + 1
		if i > 0 && d.Mode.compare(d.entries[i-1], e) == 0 {
			e.rank = d.entries[i-1].rank
		}
	}
	for _, e := range d.entries {
		d.score(e)
	}
}

// score gives a crossing a point, and one more for each entrant ranked below it.
func (d *round) score(e *entry) {
	points := 0
	if e.result.Success {
		points = 1 + d.rankedBelow(e)
	}
	s := e.seat
	s.Points += points
	s.Rounds++
	if e.result.Success && e.rank == 1 {
		s.Wins++
	}
	d.outbox.addResult(store.Placing{
		Seat: s.ID, Player: s.Player, Game: e.id,
		RoomResult: store.RoomResult{
			Round: d.number, Rank: e.rank, Name: s.Name, Mode: d.Mode.Name, Result: e.result,
			FinishedAt: s.outcome.Game.Updated, Outcome: outcomeOf(s.outcome.Status), Points: points,
		},
	})
}

func (d *round) rankedBelow(e *entry) (count int) {
	for _, other := range d.entries {
		if other.rank > e.rank {
			count++
		}
	}
	return count
}

func outcomeOf(status game.Status) store.Outcome {
	switch status.State {
	case game.Won:
		return store.Crossed
	case game.GivenUp:
		return store.GaveUp
	default:
		return store.Stopped
	}
}
