package limit

import (
	"context"
	"io"
	"time"
)

const (
	// bulkRead is more than anyone types at once.
	bulkRead = 128
	// turnLength is short, since a turn may be wasted on a session that is
	// waiting for its client or for the disk.
	turnLength = 20 * time.Millisecond
)

// Turns lets only a few sessions at a time work through piped or pasted input.
// Without it, a typed key would wait for the CPU behind hundreds of them.
type Turns struct{ taken chan struct{} }

// NewTurns returns turns for that many sessions at once.
func NewTurns(sessions int) *Turns { return &Turns{make(chan struct{}, sessions)} }

// Pace returns a reader that waits for a turn before it gives input in bulk.
// Typed input never waits, and nothing does once ctx has ended.
func (t *Turns) Pace(ctx context.Context, source io.Reader) io.Reader {
	return &pacedReader{ctx: ctx, turns: t, source: source}
}

type pacedReader struct {
	ctx    context.Context
	turns  *Turns
	source io.Reader
	expiry *time.Timer // gives the latest turn back
	until  time.Time
}

func (r *pacedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	switch {
	case n < bulkRead:
		r.endTurn()
	case time.Now().After(r.until):
		r.endTurn()
		r.awaitTurn()
	}
	return n, err
}

func (r *pacedReader) awaitTurn() {
	select {
	case r.turns.taken <- struct{}{}:
		r.until = time.Now().Add(turnLength)
		r.expiry = time.AfterFunc(turnLength, func() { <-r.turns.taken })
	case <-r.ctx.Done():
	}
}

func (r *pacedReader) endTurn() {
	if r.expiry != nil && r.expiry.Stop() {
		<-r.turns.taken
	}
	r.expiry = nil
	r.until = time.Time{}
}
