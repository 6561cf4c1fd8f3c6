package room

import (
	"time"

	"glassbridge/internal/model"
)

// Each round wakes every member twice and writes every result, so rounds are rate
// limited. A round takes roundCost, plus costPerMember for each member, from an
// allowance that refills in real time. When that is spent, the countdown gets longer.
const (
	roundCost      = 250 * time.Millisecond
	costPerMember  = 10 * time.Millisecond
	roundAllowance = 10 * time.Second
)

// countdown is the time before a round.
type countdown struct {
	endsAt  time.Time // zero unless it is running
	seconds int       // as last shown
	paidAt  time.Time // when the allowance is full again
}

func (c *countdown) running() bool { return !c.endsAt.IsZero() }

func (c *countdown) clear() { *c = countdown{paidAt: c.paidAt} }

// secondsLeft returns the seconds to a deadline, rounded up, and when that number changes.
func secondsLeft(now, deadline time.Time) (seconds int, changesAt time.Time) {
	seconds = max(0, int((deadline.Sub(now)+time.Second-1)/time.Second))
	return seconds, deadline.Add(-time.Duration(seconds-1) * time.Second)
}

func (r *Room) startCountdown(delay time.Duration) {
	c := &r.countdown
	c.endsAt = later(r.now.Add(delay), c.paidAt.Add(-roundAllowance))
	if c.seconds, _ = secondsLeft(r.now, c.endsAt); c.seconds > 0 {
		r.announce(News{Kind: StartsIn, Number: c.seconds})
	}
}

func (r *Room) cancelCountdown() {
	r.countdown.clear()
	r.announce(News{Kind: Cancelled})
}

func (r *Room) advanceCountdown() time.Time {
	c := &r.countdown
	if !c.running() {
		return time.Time{}
	}
	seconds, changesAt := secondsLeft(r.now, c.endsAt)
	switch {
	case seconds == 0 && r.startRefusal() != nil:
		r.cancelCountdown()
		return time.Time{}
	case seconds == 0:
		c.clear()
		c.paidAt = later(c.paidAt, r.now).Add(roundCost + time.Duration(len(r.feed.members))*costPerMember)
		r.beginRound()
		return time.Time{}
	case seconds == c.seconds:
		return changesAt
	}
	c.seconds = seconds
	r.note(urgent)
	// A public race shows its podium until the last seconds. Survival shows it until the next round starts.
	if r.public && r.plan.Mode == model.Race && time.Duration(seconds)*time.Second == r.mode().countdown {
		r.clearRound()
		r.announce(News{Kind: StartsIn, Number: seconds})
	}
	return changesAt
}
