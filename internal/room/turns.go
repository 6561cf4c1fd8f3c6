package room

import (
	"time"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// team is the one game of a mode with turns, and whose move it is.
type team struct {
	run   *model.Run
	shown game.Status // just after the last step, even if it fell

	turn     *entry
	last     int       // the index of the entry that had the latest turn
	turns    int       // taken or passed
	turnEnds time.Time // zero while a turn is kept over a restart and nobody is back
	counted  int       // the seconds to turnEnds that were last shown
}

func newTeam(played *model.Run) *team { return &team{run: played, shown: played.Status(), last: -1} }

func (t *team) stepped(status game.Status, now time.Time) {
	t.shown = status
	t.turn = nil
	if status.State == game.Fallen {
		_ = t.run.Play(model.RetryInput, now) // valid after any fall
	}
}

// skip keeps the order of turns when the entry at an index is struck.
func (t *team) skip(e *entry, index int) {
	if index <= t.last {
		t.last--
	}
	if t.turn == e {
		t.turn = nil
	}
}

// following returns the index of the active entry after the one with the latest turn, or -1.
func (d *round) following() int {
	for step := range d.entries {
		if next := (d.team.last + 1 + step) % len(d.entries); d.entries[next].active() {
			return next
		}
	}
	return -1
}

func (d *round) advanceTurn(a *alarm) {
	t := d.team
	if !d.keepsTurn(a) {
		d.passTurn(a.now)
	}
	if t.turn == nil || t.turnEnds.IsZero() {
		return
	}
	if seconds := a.countTo(t.turnEnds); seconds != t.counted {
		t.counted = seconds
		d.feed.changed()
	}
}

// keepsTurn reports whether whoever has the turn still has it.
func (d *round) keepsTurn(a *alarm) bool {
	t := d.team
	if t.turn == nil {
		return false
	}
	holder := t.turn.seat
	interrupted := holder.awaited() && holder.Absence == paused
	if !holder.connected() && !interrupted {
		return false
	}
	if d.following() < 0 {
		t.turnEnds = time.Time{}
		return true
	}
	if t.turnEnds.IsZero() {
		t.turnEnds = a.now.Add(d.Mode.Turn)
	}
	if !a.reached(t.turnEnds) {
		return true
	}
	d.feed.announce(Event{Kind: Passed, Name: holder.Name})
	if holder.connected() {
		holder.member.wake()
	}
	return false
}

func (d *round) passTurn(now time.Time) {
	t := d.team
	t.turn = nil
	next := d.following()
	if next < 0 {
		return
	}
	t.turn = d.entries[next]
	t.last = next
	t.turns++
	t.turnEnds = now.Add(d.Mode.Turn)
	d.feed.changed()
	t.turn.seat.member.wake()
}
