package room

import (
	"context"
	"errors"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	// reloadGrace is how long a public room waits for someone who dropped. It covers a reload.
	reloadGrace = 10 * time.Second
	// podiumTime is the minimum time for which a public room shows a round's result.
	podiumTime = 5 * time.Second
)

// graceEnds returns when a public room stops waiting for p.
func (p *participant) graceEnds() time.Time {
	if p.interrupted {
		return p.awayFrom.Add(dropLimit)
	}
	return p.awayFrom.Add(reloadGrace)
}

// unseatIdle keeps someone who walked away from holding up a public round.
func (r *Room) unseatIdle() (deadline time.Time) {
	limit := r.mode().idleLimit
	if !r.public || limit == 0 {
		return deadline
	}
	for _, p := range r.roster.filter(func(p *participant) bool { return p.entrant != nil && p.entrant.active() }) {
		if idleAt := p.entrant.movedAt.Add(limit); !r.due(idleAt) {
			deadline = earliest(deadline, idleAt)
			continue
		}
		r.unseat(p, i18n.SeatAbsent)
		r.announce(newsOf(Left, p))
	}
	return deadline
}

// advancePublic frees abandoned seats and starts the next round, since a public room has no host.
func (r *Room) advancePublic() (deadline time.Time) {
	if !r.public || r.playing() {
		return deadline
	}
	for _, p := range r.roster.filter(func(p *participant) bool { return p.Seated && !p.connected() }) {
		if r.due(p.graceEnds()) {
			r.unseat(p, nil)
		} else {
			deadline = earliest(deadline, p.graceEnds())
		}
	}
	mode := r.mode()
	switch {
	case len(r.ledger.marks) >= maxResults:
		r.close()
	case r.countdown.running() && r.players() < mode.publicQuorum:
		r.cancelCountdown()
	case !r.countdown.running() && r.waiting() >= mode.publicQuorum:
		delay := mode.publicDelay
		if r.round != nil {
			delay = max(delay, podiumTime+mode.countdown)
		}
		r.startCountdown(delay)
	case r.players() == 0 && r.round != nil:
		r.clearRound()
	}
	return deadline
}

// waiting counts the people in a public room who are ready for a round.
func (r *Room) waiting() int {
	if !r.public || r.playing() {
		return 0
	}
	return r.roster.count(r.ready)
}

// appeal says how well a public room suits a visitor, or is negative if it cannot take them.
// Their own game or seat comes first, then the most company, then a room that knows them.
func (r *Room) appeal(v Visitor) int {
	score := 2 * r.waiting()
	if rows := r.roster.rowsOf(v.Identity.ID, v.Session); len(rows) > 0 {
		p := rows[0].person()
		switch {
		case p.entrant != nil && !p.entrant.Done:
			return 4 * maxParticipants
		case p.Seated && !r.playing():
			return 2 * maxParticipants
		}
		score++
	}
	if r.playing() || r.players() >= maxPlayers || len(r.roster.rows) >= maxParticipants {
		return -1
	}
	return score
}

// JoinPublic seats someone in a public room of a mode, which it opens if none can take them.
func (g *Registry) JoinPublic(_ context.Context, v Visitor, mode model.Mode) (*Member, error) {
	if modeOf(mode).publicQuorum == 0 {
		return nil, i18n.NoSuchPlan
	}
	g.matching.Lock()
	defer g.matching.Unlock()
	var best *Room
	bestAppeal := -1
	for _, r := range g.listed(func(l listing) bool { return l.room.public && l.mode == mode }) {
		r.update(func() {
			if appeal := r.appeal(v); appeal > bestAppeal {
				best, bestAppeal = r, appeal
			}
		})
	}
	if best != nil {
		if m, err := best.join(arrival{Visitor: v}); !errors.Is(err, i18n.RoomClosed) && !errors.Is(err, i18n.RoomFull) {
			return m, err
		}
	}
	return g.create(v, model.Plan{Mode: mode, Length: DefaultLength}, true)
}

// Waiting returns how many people wait for a public round of a mode.
func (g *Registry) Waiting(mode model.Mode) (count int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, l := range g.open {
		if l.mode == mode {
			count += l.waiting
		}
	}
	return count
}

// WatchWaiting calls wake whenever Waiting changes, until stop is called. Wake
// must not block or call the registry.
func (g *Registry) WatchWaiting(wake func()) (stop func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.watchers[&wake] = struct{}{}
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.watchers, &wake)
	}
}
