package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"glassbridge/game"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// restoreRoom makes a room of its stored state, with every seat away.
func restoreRoom(g *Registry, stored store.Room) (*Room, error) {
	var recorded record
	if err := json.Unmarshal(stored.State, &recorded); err != nil {
		return nil, err
	}
	plan, err := recorded.Plan.restore()
	if err != nil {
		return nil, err
	}
	if err := recorded.check(); err != nil {
		return nil, err
	}
	r := newRoom(g, plan)
	r.Code = stored.Code
	r.Public = recorded.Public
	r.settings = recorded.settings
	r.phase = recorded.Phase
	now := g.config.Clock.Now()
	seats := r.roster.restore(&recorded, now)
	r.vacant.Store(len(r.roster.seats) == 0)
	return r, r.round.restore(&recorded, seats, now.Sub(recorded.SavedAt))
}

func (p planRecord) restore() (Plan, error) {
	mode := ModeNamed(string(p.Mode))
	if mode == nil || p.Length < game.MinSize || p.Length > game.MaxSize {
		return Plan{}, fmt.Errorf("no round has the mode %q and the length %d", p.Mode, p.Length)
	}
	return Plan{Mode: mode, Length: p.Length}, nil
}

func (recorded *record) check() error {
	if phase := recorded.Phase; phase != view.Waiting && phase != view.Playing && phase != view.Finished {
		return fmt.Errorf("the phase is %q", phase)
	}
	for length, tally := range recorded.Tallies {
		if len(tally.Counts) != length+2 {
			return fmt.Errorf("the tally of length %d has %d counts", length, len(tally.Counts))
		}
	}
	return nil
}

// restore returns the seats by their IDs.
func (t *roster) restore(recorded *record, now time.Time) map[string]*seat {
	byID := map[string]*seat{}
	restoreSeat := func(p person) *seat {
		s := &seat{person: p, awayFrom: now}
		s.setName(p.Name)
		byID[s.ID] = s
		return s
	}
	for _, p := range recorded.Seats {
		if p.Absence == dropped {
			p.Absence = paused
		}
		t.seats = append(t.seats, restoreSeat(p))
	}
	t.host = byID[recorded.Host]
	for _, p := range recorded.Former {
		s := restoreSeat(p)
		s.givenUp = true
		t.former = append(t.former, s)
	}
	return byID
}

// restore brings a round back, with its clocks put forward by the time that the server was down.
func (d *round) restore(recorded *record, seats map[string]*seat, downtime time.Duration) (err error) {
	stored := recorded.Round
	d.Plan, err = stored.restore()
	if err != nil {
		return err
	}
	d.number = stored.Number
	d.endsAt = stored.EndsAt.Add(downtime)
	if stored.Team != nil {
		played, err := stored.Team.Run.restore(d.Plan, downtime)
		if err != nil {
			return err
		}
		d.team = newTeam(played)
	}
	for _, entry := range stored.Entries {
		if err := d.restoreEntry(entry, seats[entry.Seat], downtime); err != nil {
			return err
		}
	}
	if stored.Team != nil {
		return d.restoreTurn(stored.Team)
	}
	return nil
}

func (d *round) restoreEntry(stored entryRecord, s *seat, downtime time.Duration) (err error) {
	if s == nil || s.entry != nil {
		return fmt.Errorf("game %q has no seat of its own", stored.Game)
	}
	e := &entry{seat: s, id: stored.Game, bot: stored.Bot, reached: stored.Reached, arrival: stored.Arrival, rank: stored.Rank}
	switch {
	case d.team != nil:
		e.run = d.team.run
	case stored.Run == nil:
		return fmt.Errorf("game %q has no bridge", stored.Game)
	default:
		e.run, err = stored.Run.restore(d.Plan, downtime)
	}
	if err != nil {
		return err
	}
	s.entry = e
	d.entries = append(d.entries, e)
	d.arrivals = max(d.arrivals, e.arrival)
	if e.run.Record().Finished {
		d.settle(e)
	}
	return nil
}

func (d *round) restoreTurn(stored *teamRecord) error {
	if stored.Last < -1 || stored.Last >= len(d.entries) || stored.HasTurn && stored.Last < 0 {
		return errors.New("the turn is nobody's")
	}
	d.team.last = stored.Last
	if stored.HasTurn {
		d.team.turn = d.entries[stored.Last]
		d.team.turns = 1
	}
	return nil
}

func (stored runRecord) restore(plan Plan, downtime time.Duration) (*model.Run, error) {
	if len(stored.Secret) != plan.Length {
		return nil, fmt.Errorf("a bridge has %d columns, not %d", len(stored.Secret), plan.Length)
	}
	if stored.Finished {
		downtime = 0
	}
	return model.ResumeRun(model.Record{
		Mode: plan.Mode.Name, Secret: stored.Secret, Log: stored.Log, Finished: stored.Finished,
		Started: time.UnixMilli(stored.Started).Add(downtime), Updated: time.UnixMilli(stored.Updated).Add(downtime),
		Result: model.Result{Millis: stored.Millis},
	})
}

// reopenRoom makes a room of what is kept of a closed one.
func reopenRoom(g *Registry, stored store.Room, totals []store.Total, counts []store.RoundCount) (*Room, error) {
	plan, err := planRecord{Mode: stored.Mode, Length: stored.Length}.restore()
	if err != nil {
		return nil, err
	}
	r := newRoom(g, plan)
	r.Code = stored.Code
	r.OpenedAt = stored.OpenedAt
	r.round.number = stored.Rounds
	r.Tallies, _ = Tallies(counts)
	for _, total := range totals[:min(len(totals), maxFormer)] {
		s := newSeat(total.Player, total.Name)
		s.ID = total.Seat
		s.setTotal(total)
		r.roster.giveUp(s)
	}
	return r, nil
}

// Tallies pools the stored counts of a room's class rounds by their length.
// It also returns the length of the latest, which is 0 if there is none.
func Tallies(counts []store.RoundCount) (tallies map[int]view.Tally, latest int) {
	tallies = map[int]view.Tally{}
	round := 0
	for _, count := range counts {
		if !charted(count.Mode) {
			continue
		}
		latest = count.Length
		tally, known := tallies[count.Length]
		if !known {
			tally = view.NewTally(count.Length)
		}
		if count.Round != round {
			round = count.Round
			tally.Rounds++
		}
		tally.Counts[count.Needed] += count.Games
		tallies[count.Length] = tally
	}
	return tallies, latest
}

// charted reports whether a mode's rounds go into the chart. A fair bridge has no
// luck, and a team has one result for all. Some rounds of format 1 have no mode.
func charted(mode model.Mode) bool { return mode == Class.Name || mode == "" }
