package store

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
)

// patience is the longest that a player waits for a write's turn.
const patience = 2 * time.Second

// ErrSlow is what Wait returns when it gives up.
var ErrSlow = errors.New("the database did not commit within 2 s")

// The states of a Pending.
const (
	lasting      int32 = iota // written whether or not anyone still waits
	withdrawable              // not begun, and dropped if its waiter gives up
	withdrawn
	begun
)

// Pending is a queued write. A nil Pending has nothing to wait for.
type Pending struct {
	clock clock.Clock
	done  chan struct{}
	err   error
	state atomic.Int32
}

// newPending returns a write that goes on after Wait has given up, as a result's does.
func newPending(c clock.Clock) *Pending { return &Pending{clock: c, done: make(chan struct{})} }

// newWithdrawable returns a write for which an error from Wait means that it
// was not made and never will be.
func newWithdrawable(c clock.Clock) *Pending {
	p := newPending(c)
	p.state.Store(withdrawable)
	return p
}

// Wait returns nil once the write is on disk. It gives up after two seconds or
// when ctx ends, except that it sees a withdrawable write through once begun.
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
		return p.giveUp(ErrSlow)
	case <-ctx.Done():
		return p.giveUp(context.Cause(ctx))
	}
}

func (p *Pending) giveUp(cause error) error {
	p.state.CompareAndSwap(withdrawable, withdrawn)
	if p.state.Load() == begun {
		return p.Outcome()
	}
	select {
	case <-p.done:
		return p.err
	default:
		return cause
	}
}

// Outcome waits for the write however long it takes.
func (p *Pending) Outcome() error {
	if p == nil {
		return nil
	}
	<-p.done
	return p.err
}

// begin reports whether the write is still wanted. The writer calls it just
// before making the write.
func (p *Pending) begin() bool {
	p.state.CompareAndSwap(withdrawable, begun)
	return p.state.Load() != withdrawn
}

// settle says how the write went. The writer calls it once.
func (p *Pending) settle(err error) {
	p.err = err
	close(p.done)
}

// Failed returns a write that has already failed with err.
func Failed(err error) *Pending {
	p := newPending(clock.System{})
	p.settle(err)
	return p
}
