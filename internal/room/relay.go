package room

import (
	"encoding/json"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const turnLimit = 15 * time.Second

// relay has one team cross one bridge, a move each. It starts again by itself after a fall.
type relay struct {
	round *round
	run   *model.Run
	shown game.Status // just after the last step, even if it fell

	turn     *entrant // or nil
	last     int      // the key of the entrant who had the latest turn
	turns    int
	turnEnds time.Time // zero while a turn is kept over a restart and nobody is back
	seconds  int       // to turnEnds, as last shown
}

type savedRelay struct {
	Run     savedRun
	Last    int
	HasTurn bool
}

func startRelay(d *round) (rules, error) {
	secret, err := model.RandomSecret(d.maker(), d.Length)
	if err != nil {
		return nil, err
	}
	run, err := model.NewRun(d.Mode, secret, d.now())
	if err != nil {
		return nil, err
	}
	return &relay{round: d, run: run, shown: run.Status()}, nil
}

func (r *relay) save() (json.RawMessage, error) {
	return json.Marshal(savedRelay{Run: saveRun(r.run), Last: r.last, HasTurn: r.turn != nil})
}

func restoreRelay(d *round, encoded json.RawMessage, downtime time.Duration) (rules, error) {
	var saved savedRelay
	if err := json.Unmarshal(encoded, &saved); err != nil {
		return nil, err
	}
	run, err := saved.Run.restore(d.Plan, downtime)
	if err != nil {
		return nil, err
	}
	r := &relay{round: d, run: run, shown: run.Status(), last: saved.Last, turns: 1}
	if e := d.entrant(saved.Last); saved.HasTurn && e != nil && e.row != nil {
		r.turn = e
	}
	return r, nil
}

func (r *relay) play(e *entrant, input model.Input) error {
	now := r.round.now()
	if e != r.turn {
		return i18n.NotYourTurn
	}
	if r.run.Play(input, now) != nil {
		return i18n.NotPlaying
	}
	r.shown = r.run.Status()
	r.turn = nil
	r.round.announce(News{Kind: Stepped, Who: e.id(), Name: e.name(), Status: r.shown})
	if r.shown.State == game.Fallen {
		return r.run.Play(model.RetryInput, now)
	}
	if r.shown.Over() {
		for _, member := range r.round.entrants {
			r.round.keep(member)
		}
	}
	return nil
}

// next returns the active entrant after the one who had the latest turn, or nil.
func (r *relay) next() (first *entrant) {
	for _, e := range r.round.entrants {
		if e.active() && e.Key > r.last {
			return e
		}
		if e.active() && first == nil {
			first = e
		}
	}
	return first
}

func (r *relay) advance() time.Time {
	now := r.round.now()
	if e := r.turn; e != nil && !e.active() && (!e.awaited() || !e.row.person().interrupted) {
		r.turn = nil
	}
	next := r.next()
	switch {
	case next == nil:
		r.turnEnds = time.Time{}
		r.seconds = 0
		return time.Time{}
	case r.turn == nil:
		r.giveTurn(next)
	case r.turnEnds.IsZero():
		r.turnEnds = now.Add(turnLimit)
	case !r.turnEnds.After(now):
		r.round.announce(News{Kind: Passed, Who: r.turn.id(), Name: r.turn.name()})
		r.giveTurn(next)
	}
	seconds, changesAt := secondsLeft(now, r.turnEnds)
	if seconds != r.seconds {
		r.seconds = seconds
		r.round.changed()
	}
	return changesAt
}

// giveTurn wakes the two players concerned at once. The others hear with the next update.
func (r *relay) giveTurn(next *entrant) {
	for _, e := range []*entrant{r.turn, next} {
		if e != nil && e.connected() {
			e.row.person().player.wake()
		}
	}
	r.turn = next
	r.last = next.Key
	r.turns++
	r.turnEnds = r.round.now().Add(turnLimit)
	r.round.changed()
}

func (r *relay) withdraw(e *entrant) {
	if r.turn == e {
		r.turn = nil
	}
}

func (r *relay) stop() {
	r.turn = nil
	r.run.Stop(r.round.now())
	r.shown = r.run.Status()
}

func (r *relay) progress(*entrant) progress { return progressOf(r.run, 0) }
func (r *relay) compare(_, _ *entrant) int  { return 0 }
func (r *relay) describe(*model.Snapshot)   {}

func (r *relay) view(e *entrant, v *View) {
	v.Game = r.shown
	v.Turns = r.turns
	if r.turn == nil {
		return
	}
	v.You.MayMove = e == r.turn
	v.Turn = r.turn.name()
	v.Next = v.Turn
	v.TurnLeft = r.seconds
	if next := r.next(); next != nil {
		v.Next = next.name()
	}
}
