package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
)

// patience is the longest that a player waits for the disk.
const patience = 2 * time.Second

var errSlow = errors.New("the database did not commit within 2 s")

// Ticket is the outcome of a queued write.
type Ticket struct {
	clock     clock.Clock
	done      chan struct{}
	err       error
	abandoned atomic.Bool
}

// Wait returns nil once the write is on disk, and gives up after two seconds.
// A game or a result is then still written when it can be; any other write is
// dropped, unless it has begun.
func (t *Ticket) Wait(ctx context.Context) error {
	late := make(chan struct{})
	defer t.clock.AfterFunc(patience, func() { close(late) }).Stop()
	select {
	case <-t.done:
		return t.err
	case <-late:
		t.abandoned.Store(true)
		return errSlow
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (t *Ticket) settle(err error) {
	t.err = err
	close(t.done)
}
