package transport

import (
	"context"
	"io"
	"time"
)

const (
	// bulkRead is more than anyone types at once.
	bulkRead = 128
	// turnLength is short, since a session may spend its turn waiting for its
	// client or for the disk.
	turnLength = 20 * time.Millisecond
)

// Pace returns a reader that waits for a turn before it returns bulk input, so
// that a typed key never queues for the CPU behind hundreds of piped scripts.
// Typed input does not wait, and nothing does once ctx is canceled.
func (s *Server) Pace(ctx context.Context, source io.Reader) io.Reader {
	return s.turns.pace(ctx, source)
}

// turns is a semaphore for the sessions that are working through bulk input.
type turns chan struct{}

func (t turns) pace(ctx context.Context, source io.Reader) io.Reader {
	return &pacedReader{ctx: ctx, turns: t, source: source}
}

type pacedReader struct {
	ctx    context.Context
	turns  turns
	source io.Reader
	expiry *time.Timer // ends the current turn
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
	case r.turns <- struct{}{}:
		r.until = time.Now().Add(turnLength)
		r.expiry = time.AfterFunc(turnLength, func() { <-r.turns })
	case <-r.ctx.Done():
	}
}

func (r *pacedReader) endTurn() {
	if r.expiry != nil && r.expiry.Stop() {
		<-r.turns
	}
	r.expiry = nil
	r.until = time.Time{}
}
