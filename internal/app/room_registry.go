package app

import (
	"time"

	"glassbridge/internal/clock"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
)

// newRegistry returns the rooms as they were when the server last ran.
func newRegistry(s *Service) *room.Registry {
	config := room.Config{
		Clock:    recoveringClock{s.Clock, s},
		Maker:    s.maker,
		Finished: func(game model.Record) { s.Metrics.Finished(string(game.Mode), game.Success) },
	}
	if s.local() {
		return room.NewRegistry(config)
	}
	config.Store = s.Store.Rooms()
	rooms := room.NewRegistry(config)
	rooms.Restore(s.Audit) // which, unlike Log, leaves no line out
	return rooms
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
