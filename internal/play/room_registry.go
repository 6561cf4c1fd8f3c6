package play

import (
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/commit"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// newRegistry joins the rooms to the store.
func newRegistry(s *Service) *room.Registry {
	return room.NewRegistry(room.Config{
		Clock: recoveringClock{s.Clock, s},
		Maker: s.maker,
		Record: func(r room.Result) *commit.Pending {
			return s.Store.SavePlacing(r.Player, r.Game, store.Placing{Code: r.Code, Round: r.Round, Rank: r.Rank, Name: r.Name})
		},
		Used: func(code string) bool {
			used, _ := s.Store.HasResults(code) // a failing store must not keep a room from opening
			return used
		},
	})
}

// recoveringClock keeps a panic in one room's timer from ending the process.
type recoveringClock struct {
	clock.Clock
	service *Service
}

func (c recoveringClock) AfterFunc(d time.Duration, f func()) clock.Timer {
	return c.Clock.AfterFunc(d, func() {
		defer c.service.Recover()
		f()
	})
}
