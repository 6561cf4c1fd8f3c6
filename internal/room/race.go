package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// race gives everyone a fair bridge of their own, and the first across wins.
type race struct{ *lanes }

func startRace(d *round) (rules, error) {
	l := newLanes(d, model.FairSecret)
	return race{l}, l.dealAll()
}

func restoreRace(d *round, saved json.RawMessage, downtime time.Duration) (rules, error) {
	l := newLanes(d, model.FairSecret)
	return race{l}, l.restore(saved, downtime)
}

func (r race) compare(a, b *entrant) int {
	return r.rank(a, b, func(a, b model.Result) int { return cmp.Compare(a.Millis, b.Millis) })
}

// describe shows watchers the leader's attempt. Each bridge is drawn apart, so it gives nothing away.
func (r race) describe(s *model.Snapshot) {
	if ranked := r.round.ranked(); len(ranked) > 0 {
		s.Leader = r.byKey[ranked[0].Key].run.Status().Steps
	}
}

// class gives everyone a random bridge, latecomers too. Attempts are then mostly
// luck, which is the lesson, so it ranks by slips.
type class struct{ *lanes }

func startClass(d *round) (rules, error) {
	l := newLanes(d, model.RandomSecret)
	return class{l}, l.dealAll()
}

func restoreClass(d *round, saved json.RawMessage, downtime time.Duration) (rules, error) {
	l := newLanes(d, model.RandomSecret)
	return class{l}, l.restore(saved, downtime)
}

func (c class) deal(e *entrant) error    { return c.dealTo(e) }
func (c class) describe(*model.Snapshot) {}

func (c class) compare(a, b *entrant) int {
	return c.rank(a, b, func(a, b model.Result) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) })
}

// lanes is the rules of a round in which everyone plays a game of their own.
type lanes struct {
	round    *round
	draw     func(game.BridgeMaker, int) (model.Secret, error)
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

func newLanes(d *round, draw func(game.BridgeMaker, int) (model.Secret, error)) *lanes {
	return &lanes{round: d, draw: draw, byKey: map[int]*lane{}}
}

func (l *lanes) dealAll() error {
	for _, e := range l.round.entrants {
		if err := l.dealTo(e); err != nil {
			return err
		}
	}
	return nil
}

func (l *lanes) dealTo(e *entrant) error {
	secret, err := l.draw(l.round.maker(), l.round.Length)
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

// rank puts crossings first, in the given order, and then those who got furthest in any attempt.
func (l *lanes) rank(a, b *entrant, order func(a, b model.Result) int) int {
	x, y := l.byKey[a.Key], l.byKey[b.Key]
	if x.arrival > 0 && y.arrival > 0 {
		return cmp.Or(order(x.run.Record().Result, y.run.Record().Result), x.arrival-y.arrival)
	}
	return y.reached - x.reached
}

func (l *lanes) view(e *entrant, v *View) {
	if e != nil {
		v.Game = l.byKey[e.Key].run.Status()
		v.You.MayMove = !e.Done
	}
}

func (l *lanes) save() any {
	saved := make(map[int]savedLane, len(l.byKey))
	for key, own := range l.byKey {
		saved[key] = savedLane{Run: saveRun(own.run), Reached: own.reached, Arrival: own.arrival}
	}
	return saved
}

func (l *lanes) restore(encoded json.RawMessage, downtime time.Duration) error {
	var saved map[int]savedLane
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return err
	}
	for _, e := range l.round.entrants {
		stored := saved[e.Key]
		run, err := stored.Run.restore(l.round.Plan, downtime)
		if err != nil {
			return err
		}
		l.byKey[e.Key] = &lane{run: run, reached: stored.Reached, arrival: stored.Arrival}
		l.arrivals = max(l.arrivals, stored.Arrival)
	}
	return nil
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
