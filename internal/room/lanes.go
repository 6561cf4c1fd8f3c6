package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// lanes is the rules of a race or a class, in which everyone plays a game of their own.
// A race has fair bridges, and the first across wins. A class has random ones, so
// that attempts are mostly luck, which is the lesson; it ranks by slips.
type lanes struct {
	round    *round
	byKey    map[int]*lane
	arrivals int
}

type lane struct {
	run     *model.Run
	reached int
	arrival int // from 1, once across
}

type savedLane struct {
	Run              savedRun
	Reached, Arrival int
}

func startLanes(d *round) (rules, error) {
	l := &lanes{round: d, byKey: map[int]*lane{}}
	for _, e := range d.entrants {
		if err := l.deal(e); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *lanes) isClass() bool { return l.round.Mode == model.Class }

func (l *lanes) deal(e *entrant) error {
	draw := model.FairSecret
	if l.isClass() {
		draw = model.RandomSecret
	}
	secret, err := draw(l.round.maker(), l.round.Length)
	if err != nil {
		return err
	}
	run, err := model.NewRun(l.round.Mode, secret, l.round.now())
	l.byKey[e.Key] = &lane{run: run}
	return err
}

func (l *lanes) play(e *entrant, input model.Input) error {
	own := l.byKey[e.Key]
	if own.run.Play(input, l.round.now()) != nil {
		return i18n.NotPlaying // such as an answer to the previous round's prompt
	}
	status := own.run.Status()
	own.reached = max(own.reached, status.Position())
	if status.State == game.Won {
		l.arrivals++
		own.arrival = l.arrivals
	}
	if status.Over() {
		l.round.finish(e)
	}
	return nil
}

func (l *lanes) advance() time.Time  { return time.Time{} }
func (l *lanes) withdraw(e *entrant) { delete(l.byKey, e.Key) }

func (l *lanes) stop() {
	for _, own := range l.byKey {
		own.run.Stop(l.round.now())
	}
}

func (l *lanes) progress(e *entrant) progress {
	own := l.byKey[e.Key]
	return progressOf(own.run, own.reached)
}

// compare puts crossings first, and then those who got furthest in any attempt.
func (l *lanes) compare(a, b *entrant) int {
	x, y := l.byKey[a.Key], l.byKey[b.Key]
	switch {
	case x.arrival == 0 || y.arrival == 0:
		return y.reached - x.reached
	case l.isClass():
		first, second := x.run.Record(), y.run.Record()
		return cmp.Or(first.Slips-second.Slips, cmp.Compare(first.Millis, second.Millis), x.arrival-y.arrival)
	}
	return x.arrival - y.arrival
}

// describe shows a race's watchers the leader's attempt. Each player has a different bridge, so it gives nothing away.
func (l *lanes) describe(s *model.Snapshot) {
	if entrants := l.round.entrants; len(entrants) > 0 && !l.isClass() {
		s.Leader = l.byKey[slices.MinFunc(entrants, l.compare).Key].run.Status().Steps
	}
}

func (l *lanes) view(e *entrant, v *View) {
	if e != nil {
		v.Game = l.byKey[e.Key].run.Status()
		v.You.MayMove = !e.Done
	}
}

func (l *lanes) save() (json.RawMessage, error) {
	saved := make(map[int]savedLane, len(l.byKey))
	for key, own := range l.byKey {
		saved[key] = savedLane{Run: saveRun(own.run), Reached: own.reached, Arrival: own.arrival}
	}
	return json.Marshal(saved)
}

func restoreLanes(d *round, encoded json.RawMessage, downtime time.Duration) (rules, error) {
	var saved map[int]savedLane
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return nil, err
	}
	l := &lanes{round: d, byKey: map[int]*lane{}}
	for _, e := range d.entrants {
		stored := saved[e.Key]
		run, err := stored.Run.restore(d.Plan, downtime)
		if err != nil {
			return nil, err
		}
		l.byKey[e.Key] = &lane{run: run, reached: stored.Reached, arrival: stored.Arrival}
		l.arrivals = max(l.arrivals, stored.Arrival)
	}
	return l, nil
}

func progressOf(run *model.Run, reached int) progress {
	p := progress{Record: run.Record(), Status: run.Status(), Ending: store.Stopped}
	p.Reached = max(reached, p.Status.Position())
	if p.Status.State == game.Won {
		p.Ending = store.Crossed
	} else if p.Status.Over() {
		p.Ending = store.GaveUp
	}
	return p
}

// savedRun has its times in Unix milliseconds.
type savedRun struct {
	Secret   model.Secret  `json:"secret"`
	Log      model.MoveLog `json:"log,omitzero"`
	Started  int64         `json:"started"`
	Updated  int64         `json:"updated"`
	Millis   int64         `json:"millis,omitzero"`
	Finished bool          `json:"finished,omitzero"`
}

func saveRun(run *model.Run) savedRun {
	r := run.Record()
	return savedRun{
		Secret: r.Secret, Log: r.Log, Millis: r.Millis, Finished: r.Finished,
		Started: r.Started.UnixMilli(), Updated: r.Updated.UnixMilli(),
	}
}

func (s savedRun) restore(plan model.Plan, downtime time.Duration) (*model.Run, error) {
	if len(s.Secret) != plan.Length {
		return nil, fmt.Errorf("a bridge has %d columns, not %d", len(s.Secret), plan.Length)
	}
	if s.Finished {
		downtime = 0
	}
	return model.ResumeRun(model.Record{
		Mode: plan.Mode, Secret: s.Secret, Log: s.Log, Finished: s.Finished, Result: model.Result{Millis: s.Millis},
		Started: time.UnixMilli(s.Started).Add(downtime), Updated: time.UnixMilli(s.Updated).Add(downtime),
	})
}
