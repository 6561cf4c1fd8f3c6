package room

import (
	"context"
	"errors"

	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// scoredIn returns the open rooms whose totals have a round of a player's.
func (g *Registry) scoredIn(player model.PlayerID) (rooms []*Room) {
	g.eachOpen(func(r *Room) {
		if r.roster.find(func(s *seat) bool { return s.Player.ID == player && s.Rounds > 0 }) != nil {
			rooms = append(rooms, r)
		}
	})
	return rooms
}

// recount takes the totals and the charts of rooms from the store again, after results were deleted there.
func (g *Registry) recount(ctx context.Context, rooms []*Room) error {
	for _, r := range rooms {
		for current := false; !current; {
			var err error
			current, err = g.recountRoom(ctx, r)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// recountRoom reads without the room's lock. If a round ends meanwhile, it changes nothing and reports false.
func (g *Registry) recountRoom(ctx context.Context, r *Room) (current bool, err error) {
	var ended int
	r.update(func() { ended = r.endedRounds() })
	if err := g.config.Store.Flush(r.Code).Wait(ctx); err != nil {
		return false, err
	}
	totals, errTotals := g.config.Store.Totals(r.Code)
	counts, errCounts := g.config.Store.Counts(r.Code)
	if err := errors.Join(errTotals, errCounts); err != nil {
		return false, err
	}
	r.update(func() {
		current = r.closed || r.endedRounds() == ended
		if !current || r.closed {
			return
		}
		r.roster.setTotals(totals)
		r.Tallies, _ = Tallies(counts)
		r.outbox.want(atOnce)
		r.feed.outdate()
	})
	return current, nil
}

func (r *Room) endedRounds() int {
	if r.phase == view.Playing {
		return r.round.number - 1
	}
	return r.round.number
}

func (t *roster) setTotals(totals []store.Total) {
	bySeat := map[string]store.Total{}
	for _, total := range totals {
		bySeat[total.Seat] = total
	}
	for _, s := range t.everyone() {
		s.setTotal(bySeat[s.ID])
	}
}

func (s *seat) setTotal(total store.Total) {
	s.Points = total.Points
	s.Rounds = total.Rounds
	s.Wins = total.Wins
}
