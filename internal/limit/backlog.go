package limit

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
	// SmallBacklog is the unread input that any connection may have. It is far
	// above what anyone types ahead, and 10 MiB for 300 clients that never read.
	SmallBacklog = 32 << 10
	// largeBacklog is all that SSH lets a client send ahead on one channel.
	largeBacklog = 2 << 20
	// largeBacklogs is how many connections of a server may have that much at once.
	largeBacklogs = 8
	// backlogPatience is how long a paused connection waits before it looks for the cause.
	backlogPatience = 100 * time.Millisecond
)

// LargeBacklogs is the room for long piped scripts, which a server's connections share.
//
// Pausing alone would hang such a script: its session waits for leave to write
// more, and that leave is in the socket, behind the rest of the script.
type LargeBacklogs chan struct{}

// NewLargeBacklogs returns the room for one server.
func NewLargeBacklogs() LargeBacklogs { return make(LargeBacklogs, largeBacklogs) }

// Backlog bounds the input that a multiplexer has taken from a socket and that
// its streams have not been asked for, by pausing the socket. The SSH library
// would buffer 2 MiB for each channel, and tells nobody how much it holds.
//
// The backlog is therefore an estimate: what came from the socket, less what the
// streams gave. That includes the protocol's own bytes, so it returns to zero
// whenever the streams are known to be empty.
type Backlog struct {
	shared   LargeBacklogs
	unread   atomic.Int64
	writing  atomic.Bool   // to the socket
	consumed chan struct{} // wakes a paused reader

	mu      sync.Mutex
	streams []*Stream
	large   bool // it holds one of the shared places
	closed  bool
}

// Stream is one of the multiplexer's streams. It has one reader at a time.
type Stream struct {
	source  io.Reader
	backlog *Backlog
	phase   atomic.Uint32 // odd during a read
	ended   atomic.Bool
	seen    uint32 // the phase at the start of a pause; guarded by the backlog's mutex
}

// NewBacklog returns an empty backlog. The caller must Close it.
func NewBacklog(shared LargeBacklogs) *Backlog {
	return &Backlog{shared: shared, consumed: make(chan struct{}, 1)}
}

// Add returns the reader to use in place of source.
func (b *Backlog) Add(source io.Reader) *Stream {
	b.mu.Lock()
	defer b.mu.Unlock()
	stream := &Stream{source: source, backlog: b}
	b.streams = append(b.streams, stream)
	return stream
}

// Remove forgets a stream that is closed.
func (b *Backlog) Remove(stream *Stream) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.streams = slices.DeleteFunc(b.streams, func(other *Stream) bool { return other == stream })
}

// Received counts bytes from the socket.
func (b *Backlog) Received(n int) { b.unread.Add(int64(n)) }

// SetWriting says whether a write to the socket is under way. A stream's read
// can be stuck behind one although it has input.
func (b *Backlog) SetWriting(writing bool) { b.writing.Store(writing) }

// ErrBacklog says that a connection ended while its input was still piling up.
var ErrBacklog = errors.New("too much input is unread")

// AwaitRoom returns nil when the socket may be read. Once ctx has ended, it
// waits only for as long as the streams are being read.
func (b *Backlog) AwaitRoom(ctx context.Context) error {
	for !b.hasRoom() {
		b.notePhases()
		select {
		case <-b.consumed:
		case <-time.After(backlogPatience):
			if !b.makeRoom() && ctx.Err() != nil {
				return ErrBacklog
			}
		}
	}
	return nil
}

func (b *Backlog) hasRoom() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	unread := b.unread.Load()
	if unread < SmallBacklog {
		b.giveBackLarge()
		return true
	}
	return b.large && unread < largeBacklog
}

func (b *Backlog) notePhases() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, stream := range b.streams {
		stream.seen = stream.phase.Load()
	}
}

// makeRoom is for a pause that reading has not ended. Either the streams are
// empty and the estimate was wrong, or the backlog needs one of the large places.
func (b *Backlog) makeRoom() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.writing.Load() && !slices.ContainsFunc(b.streams, (*Stream).mayHoldInput) {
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

func (b *Backlog) giveBackLarge() {
	if b.large {
		b.large = false
		<-b.shared
	}
}

// Close gives back the shared room.
func (b *Backlog) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	b.giveBackLarge()
}

// consume counts bytes that a stream gave.
func (b *Backlog) consume(n int, emptied bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	unread := b.unread.Add(int64(-n))
	if unread < 0 || emptied && len(b.streams) == 1 {
		b.unread.Store(0)
	}
	// Waking at half saves a wake-up for each small read.
	if b.unread.Load() < SmallBacklog/2 {
		select {
		case b.consumed <- struct{}{}:
		default:
		}
	}
}

// Read relies on its source to fill p if it can.
func (s *Stream) Read(p []byte) (int, error) {
	s.phase.Add(1)
	n, err := s.source.Read(p)
	s.phase.Add(1)
	s.ended.Store(err != nil)
	s.backlog.consume(n, n < len(p))
	return n, err
}

// mayHoldInput is false if the stream has ended, or one read has lasted the whole pause.
func (s *Stream) mayHoldInput() bool {
	waiting := s.seen%2 == 1 && s.phase.Load() == s.seen
	return !waiting && !s.ended.Load()
}
