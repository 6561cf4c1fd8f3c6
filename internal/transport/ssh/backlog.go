package ssh

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// smallBacklog is the unread input that any connection may have. It is far
	// above what anyone types ahead, and 10 MiB for 300 clients that never read.
	smallBacklog = 32 << 10
	// largeBacklog is a channel's whole window.
	largeBacklog = 2 << 20
	// maxLargeBacklogs is how many connections may have that much at once.
	maxLargeBacklogs = 8
	// backlogPause is how long a paused connection waits before it looks for the cause.
	backlogPause = 100 * time.Millisecond
)

var errBacklog = errors.New("too much input is unread")

// largeBacklogs is a server's semaphore for connections with a long piped script.
// Pausing would deadlock those: the session is blocked in a write, and the SSH
// window update that would unblock it is queued behind unread input.
type largeBacklogs chan struct{}

// backlog bounds a connection's unread input by pausing its socket. The SSH
// library would buffer 2 MiB per channel, and does not say how much it holds.
//
// So the count is an estimate: bytes read from the socket, minus bytes read from
// the channels. That includes SSH's own overhead, so it is reset whenever the
// channels are known to be empty.
type backlog struct {
	shared   largeBacklogs
	unread   atomic.Int64
	consumed chan struct{} // wakes the paused reader
	// writing is set during a write to the socket. A channel's Read sends window
	// updates, so it may then be blocked although it has input.
	writing atomic.Bool

	mu      sync.Mutex
	streams []*stream
	large   bool // it holds one of the shared slots
	closed  bool
}

// stream is the input of one channel.
type stream struct {
	source  io.Reader
	backlog *backlog
	reading sync.Mutex
	phase   atomic.Uint32 // odd during a read
	ended   atomic.Bool
	seen    uint32 // the phase at the start of a pause; guarded by the backlog's mutex
}

// newBacklog returns an empty backlog, which the caller must close.
func newBacklog(shared largeBacklogs) *backlog {
	return &backlog{shared: shared, consumed: make(chan struct{}, 1)}
}

// add returns the reader to use in place of source.
func (b *backlog) add(source io.Reader) *stream {
	b.mu.Lock()
	defer b.mu.Unlock()
	added := &stream{source: source, backlog: b}
	b.streams = append(b.streams, added)
	return added
}

func (b *backlog) remove(closed *stream) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.streams = slices.DeleteFunc(b.streams, func(s *stream) bool { return s == closed })
}

// received counts bytes read from the socket.
func (b *backlog) received(n int) { b.unread.Add(int64(n)) }

// awaitRoom returns nil when the socket may be read. Once ctx is canceled, it
// waits only for as long as the streams are being read.
func (b *backlog) awaitRoom(ctx context.Context) error {
	for !b.reserve() {
		select {
		case <-b.consumed:
		case <-time.After(backlogPause):
			if !b.makeRoom() && ctx.Err() != nil {
				return errBacklog
			}
		}
	}
	return nil
}

// reserve allows one more read from the socket, or else starts a pause.
func (b *backlog) reserve() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	unread := b.unread.Load()
	if unread < smallBacklog {
		b.releaseLarge()
		return true
	}
	if b.large && unread < largeBacklog {
		return true
	}
	for _, s := range b.streams {
		s.seen = s.phase.Load()
	}
	return false
}

// makeRoom handles a pause that reading has not ended. Either the streams are
// empty and the estimate was wrong, or the connection needs a large backlog.
func (b *backlog) makeRoom() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.writing.Load() && !slices.ContainsFunc(b.streams, (*stream).mayHoldInput) {
		b.unread.Store(0)
		return true
	}
	if b.large || b.closed {
		return false
	}
	select {
	case b.shared <- struct{}{}:
		b.large = true
	default:
	}
	return b.large
}

func (b *backlog) releaseLarge() {
	if b.large {
		b.large = false
		<-b.shared
	}
}

func (b *backlog) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.releaseLarge()
}

// consume counts bytes read from a stream.
func (b *backlog) consume(n int, emptied bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	unread := b.unread.Add(int64(-n))
	if unread < 0 || emptied && len(b.streams) == 1 {
		b.unread.Store(0)
	}
	// Waiting until half is free avoids a wake-up for each small read.
	if b.unread.Load() < smallBacklog/2 {
		select {
		case b.consumed <- struct{}{}:
		default:
		}
	}
}

// Read takes a short read to mean that the source is empty.
func (s *stream) Read(p []byte) (int, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	s.phase.Add(1)
	n, err := s.source.Read(p)
	s.phase.Add(1)
	s.ended.Store(err != nil)
	s.backlog.consume(n, n < len(p))
	return n, err
}

// mayHoldInput is false if the stream has ended, or if one read has lasted the whole pause.
func (s *stream) mayHoldInput() bool {
	waiting := s.seen%2 == 1 && s.phase.Load() == s.seen
	return !waiting && !s.ended.Load()
}
