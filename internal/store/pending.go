package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
)

// maxWait is the longest that a player waits for the disk.
const maxWait = 2 * time.Second

// ErrSlow is returned by Wait when it times out.
var ErrSlow = errors.New("the database did not commit within 2 s")

// Pending is the outcome of a queued write. A nil Pending has already succeeded.
type Pending struct {
	clock clock.Clock
	done  chan struct{}
	err   error

	// A cancelable write is skipped if Wait gives up before it starts. The waiter
	// and the queue race to set claimed.
	cancelable bool
	claimed    atomic.Bool
}

func newPending(c clock.Clock) *Pending { return &Pending{clock: c, done: make(chan struct{})} }

// Failed returns a write that has already failed with err.
func Failed(err error) *Pending {
	p := newPending(clock.System{})
	p.finish(err)
	return p
}

func (p *Pending) finish(err error) {
	p.err = err
	close(p.done)
}

// Wait returns nil once the write is on disk. It gives up after two seconds or
// when ctx ends. A game or a room is still saved later. Any other write is
// canceled, unless it has already started: then Wait waits for its result.
func (p *Pending) Wait(ctx context.Context) error {
	if p == nil {
		return nil
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timer := p.clock.AfterFunc(maxWait, func() { cancel(ErrSlow) })
	defer timer.Stop()
	select {
	case <-p.done:
	case <-ctx.Done():
	}
	if p.finished() || p.cancelable && p.claimed.Swap(true) {
		return p.Outcome()
	}
	return context.Cause(ctx)
}

func (p *Pending) finished() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Outcome waits for the write without a time limit.
func (p *Pending) Outcome() error {
	if p == nil {
		return nil
	}
	<-p.done
	return p.err
}
