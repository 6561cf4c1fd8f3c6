// Package commit is the one way to wait for a write to reach the disk.
package commit

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
)

// patience is the longest that a player waits for the disk.
const patience = 2 * time.Second

// ErrSlow is what Wait returns when it gives up.
var ErrSlow = errors.New("the database did not commit within 2 s")

// Pending is a queued write. A nil Pending has nothing to wait for.
type Pending struct {
	clock     clock.Clock
	done      chan struct{}
	err       error
	abandoned atomic.Bool
}

// New returns a write that is not settled yet.
func New(c clock.Clock) *Pending { return &Pending{clock: c, done: make(chan struct{})} }

// Wait returns nil once the write is on disk, and gives up after two seconds.
// A game or a result is then still written when it can be; any other write is
// dropped, unless it has begun.
func (p *Pending) Wait(ctx context.Context) error {
	if p == nil {
		return nil
	}
	late := make(chan struct{})
	timer := p.clock.AfterFunc(patience, func() { close(late) })
	defer timer.Stop()
	select {
	case <-p.done:
		return p.err
	case <-late:
		p.abandoned.Store(true)
		return ErrSlow
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Outcome waits for the write however long it takes.
func (p *Pending) Outcome() error {
	<-p.done
	return p.err
}

// Abandoned reports whether someone has given up waiting.
func (p *Pending) Abandoned() bool { return p.abandoned.Load() }

// Settle says how the write went. The writer calls it once.
func (p *Pending) Settle(err error) {
	p.err = err
	close(p.done)
}
