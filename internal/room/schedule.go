package room

import (
	"slices"
	"time"

	"glassbridge/internal/view"
)

// Each round wakes every member twice and writes every result, so a host who
// starts and stops without pause must not set the server's pace. A round uses up
// roundCost and costPerMember for each member, of an allowance that grows back
// in real time. When that is spent, the countdown gets longer.
const (
	roundCost      = 250 * time.Millisecond
	costPerMember  = 10 * time.Millisecond
	roundAllowance = 10 * time.Second
)

// countdown is the time before a round.
type countdown struct {
	endsAt  time.Time // zero unless a start is set
	seconds int       // as last shown
	paidAt  time.Time // when the rounds so far have been paid for
}

func (c *countdown) running() bool { return !c.endsAt.IsZero() }

func (c *countdown) start(now time.Time, delay time.Duration) {
	c.endsAt = later(now.Add(delay), c.paidAt.Add(-roundAllowance))
	c.seconds = secondsBetween(now, c.endsAt)
}

func (c *countdown) clear() {
	c.endsAt = time.Time{}
	c.seconds = 0
}

func (c *countdown) charge(now time.Time, members int) {
	c.paidAt = later(c.paidAt, now).Add(roundCost + time.Duration(members)*costPerMember)
}

func (r *Room) startCountdown(delay time.Duration) {
	r.countdown.start(r.alarm.now, delay)
	if !r.Public {
		r.phase = view.Waiting // the public race shows its podium until the last seconds
	}
	if r.countdown.seconds > 0 {
		r.feed.announce(Event{Kind: StartsIn, Number: r.countdown.seconds})
		r.feed.outdate()
	}
}

func (r *Room) cancelCountdown() {
	r.countdown.clear()
	r.feed.announce(Event{Kind: Cancelled})
	r.feed.outdate()
}

func (r *Room) advanceCountdown() {
	if !r.countdown.running() {
		return
	}
	if r.alarm.reached(r.countdown.endsAt) {
		r.beginRound()
		r.advanceRound()
		return
	}
	seconds := r.alarm.countTo(r.countdown.endsAt)
	if seconds == r.countdown.seconds {
		return
	}
	r.countdown.seconds = seconds
	if r.Public && time.Duration(seconds)*time.Second == r.plan.Mode.Countdown {
		r.phase = view.Waiting
		r.feed.announce(Event{Kind: StartsIn, Number: seconds})
	}
	r.feed.broadcast()
}

func (r *Room) beginRound() {
	if !slices.ContainsFunc(r.roster.seats, r.ready) || r.outbox.full() {
		r.cancelCountdown()
		return
	}
	now := r.alarm.now
	r.countdown.clear()
	r.countdown.charge(now, len(r.feed.members))
	for _, e := range r.round.entries {
		e.seat.entry = nil
	}
	if r.Public {
		r.roster.former = nil // strangers who have gone would fill its totals
	}
	r.phase = view.Playing
	r.round = round{Plan: r.plan, feed: &r.feed, outbox: &r.outbox, number: r.round.number + 1, endsAt: now.Add(roundLimit)}
	for _, s := range r.roster.seats {
		if r.ready(s) {
			r.round.enter(s, r.registry.config.Maker, now)
		}
	}
	r.waiting.Store(0)
	r.outbox.want(atOnce)
	r.feed.announce(Event{Kind: Started, Number: r.round.number})
	r.feed.broadcast()
}

func (r *Room) advanceRound() {
	if r.phase != view.Playing {
		return
	}
	if r.Public {
		publicRace{r}.unseatTheIdle()
	}
	// The public race waits for nobody who dropped.
	deserted := r.Public && !slices.ContainsFunc(r.round.entries, (*entry).active)
	switch {
	case deserted, r.round.over(&r.alarm, r.attendedFrom):
		r.endRound()
	case r.round.team != nil:
		r.round.advanceTurn(&r.alarm)
	}
}

func (r *Room) endRound() {
	r.round.end(r.alarm.now)
	r.phase = view.Finished
	r.tallyRound()
	r.outbox.want(atOnce)
	r.feed.announce(Event{Kind: Ended, Number: r.round.number})
	r.feed.broadcast()
}

func (r *Room) tallyRound() {
	if len(r.round.entries) == 0 || !charted(r.round.Mode.Name) {
		return
	}
	tally, known := r.Tallies[r.round.Length]
	if !known {
		tally = view.NewTally(r.round.Length)
	}
	tally.Rounds++
	for _, e := range r.round.entries {
		tally.Counts[view.Needed(e.result)]++
	}
	if r.Tallies == nil {
		r.Tallies = map[int]view.Tally{}
	}
	r.Tallies[r.round.Length] = tally
}
