package room

import (
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// Result is one player's game in one round.
type Result struct {
	Code        string
	Round, Rank int
	Player      identity.Player
	Name        string
	Game        run.Record
}

// Outcome is the end of a member's own game.
type Outcome struct {
	Round  int
	Status game.Status
	Game   run.Record
	Saved  *commit.Pending
}

type round struct {
	number   int
	endsAt   time.Time
	entries  []*entry
	arrivals int // crossings so far

	// Only when the mode has turns.
	team     *run.Run
	shown    game.Status // the team just after its last step, even if it fell
	turn     *entry
	last     int // index of the entry that had the latest turn
	turns    int // taken or passed, over all rounds
	turnEnds time.Time
}

// entry is a seat's part in a round. It outlasts a seat that is given up.
type entry struct {
	seat    *seat
	id      string
	run     *run.Run
	movedAt time.Time
	arrival int
	rank    int
	done    bool
}

func (e *entry) active() bool { return !e.done && e.seat.connected() }

func (r *Room) begin() {
	r.startsAt, r.counted = time.Time{}, 0
	if !slices.ContainsFunc(r.seats, (*seat).ready) {
		r.cancelStart()
		return
	}
	r.phase = view.Playing
	r.round = round{number: r.round.number + 1, endsAt: r.now.Add(roundLimit), last: -1, turns: r.round.turns}
	r.announce(Event{Kind: Started, Number: r.round.number})
	for _, s := range r.seats {
		if s.entry = nil; s.ready() {
			r.enter(s)
		}
	}
	r.publishNow()
}

// enter deals a seat into the round. If the generator fails, the seat sits it out.
func (r *Room) enter(s *seat) {
	played := r.round.team
	if played == nil {
		secret, err := r.Mode.Deal(r.registry.config.Maker, r.Length)
		if err == nil {
			played, err = run.New(r.Mode.Name, secret, r.now)
		}
		if err != nil {
			return
		}
	}
	if r.Mode.Turn > 0 {
		r.round.team, r.round.shown = played, played.Status()
	}
	s.entry = &entry{seat: s, id: run.NewID(), run: played, movedAt: r.now}
	r.round.entries = append(r.round.entries, s.entry)
}

func (r *Room) advanceRound(due func(time.Time) bool) {
	if r.phase != view.Playing {
		return
	}
	if r.Public {
		for _, e := range r.round.entries {
			if e.active() && due(e.movedAt.Add(absenceLimit)) {
				r.unseat(e.seat, text.SeatAbsent, Left)
			}
		}
	}
	if due(r.round.endsAt) || r.played() {
		r.end()
		return
	}
	if r.round.team != nil {
		r.advanceTurn(due)
	}
}

// played reports whether the round has nobody left to wait for. When everyone
// has merely dropped, as when a room's Wi-Fi fails, it waits for them.
func (r *Room) played() bool {
	expected, waiting := false, false
	for _, e := range r.round.entries {
		if e.active() {
			return false
		}
		expected = expected || !e.done && !e.seat.gone
		waiting = waiting || e.seat.connected()
	}
	return !expected || waiting || r.Public
}

func (r *Room) play(e *entry, input run.Input) (game.Status, error) {
	if err := e.run.Play(input, r.now); err != nil {
		return game.Status{}, err
	}
	status := e.run.Status()
	e.movedAt = r.now
	switch {
	case r.round.team != nil:
		r.teamStepped(e, status)
	case status.State == game.Won:
		r.round.arrivals++
		e.arrival = r.round.arrivals
		r.finish(e, e.arrival)
		r.announce(Event{Kind: Crossed, Name: e.seat.name})
	case status.Over():
		r.finish(e, len(r.round.entries))
		r.announce(Event{Kind: GaveUp, Name: e.seat.name})
	default:
		r.progressed()
	}
	return status, nil
}

// finish records an entry's game at once, under a rank that end may correct.
func (r *Room) finish(e *entry, rank int) {
	if e.done && e.rank == rank {
		return
	}
	e.run.Stop(r.now)
	record := e.run.Record()
	record.ID = e.id // a team shares a run, but each member has a game of their own
	saved := r.registry.config.Record(Result{
		Code: r.Code, Round: r.round.number, Rank: rank, Player: e.seat.player, Name: e.seat.name, Game: record,
	})
	if !e.done {
		e.seat.outcome = &Outcome{Round: r.round.number, Status: e.run.Status(), Game: record, Saved: saved}
	}
	e.done, e.rank = true, rank
}

func (r *Room) end() {
	r.phase, r.round.turn = view.Finished, nil
	entries := r.round.entries
	slices.SortStableFunc(entries, r.Mode.compare)
	for i, e := range entries {
		rank := i + 1
		if i > 0 && r.Mode.compare(entries[i-1], e) == 0 {
			rank = entries[i-1].rank
		}
		r.finish(e, rank)
	}
	r.announce(Event{Kind: Ended, Number: r.round.number})
	r.publishNow()
}
