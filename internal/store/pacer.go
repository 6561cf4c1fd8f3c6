package store

import (
	"context"
	"sync"

	"golang.org/x/time/rate"
)

// pagesPerSecond is shared by all long listings. Reading a page and sending it
// takes one or two milliseconds, so together they use under a fifth of one core.
const pagesPerSecond = 100

// pacer keeps long listings from crowding out everyone else.
type pacer struct {
	pages *rate.Limiter
	busy  sync.Mutex // so that they have one read connection between them
}

func newPacer() *pacer { return &pacer{pages: rate.NewLimiter(pagesPerSecond, 1)} }

// pace reads a page when its turn comes.
func (p *pacer) pace(ctx context.Context, readPage func() error) error {
	if err := p.pages.Wait(ctx); err != nil {
		return err
	}
	p.busy.Lock()
	defer p.busy.Unlock()
	return readPage()
}
