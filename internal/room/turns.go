package room

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/run"
)

// following returns the index of the first active entry after index i, or -1.
func (d *round) following(i int) int {
	for step := range d.entries {
		if next := (i + 1 + step) % len(d.entries); d.entries[next].active() {
			return next
		}
	}
	return -1
}

func (r *Room) advanceTurn(due func(time.Time) bool) {
	d := &r.round
	if d.turn != nil && d.turn.active() {
		if !due(d.turnEnds) {
			return
		}
		r.announce(Event{Kind: Passed, Name: d.turn.seat.name})
		d.turn.seat.member.rouse()
	}
	d.turn = nil
	if next := d.following(d.last); next >= 0 {
		d.turn, d.last, d.turnEnds = d.entries[next], next, r.now.Add(r.Mode.Turn)
		d.turns++
		due(d.turnEnds)
		r.progressed()
		d.turn.seat.member.rouse()
	}
}

func (r *Room) teamStepped(e *entry, status game.Status) {
	r.round.shown, r.round.turn = status, nil
	r.announce(Event{Kind: Stepped, Name: e.seat.name, Status: status})
	if status.State == game.Fallen {
		_ = e.run.Play(run.Retry, r.now) // valid after any fall
	}
	if status.Over() {
		r.end()
	}
}
