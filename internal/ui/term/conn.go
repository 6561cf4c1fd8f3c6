package term

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"glassbridge/internal/clock"
)

// chunkSize is the most that is read at once. Every session holds that much,
// and a key needs only a few bytes. transport's Pace treats a read of this size as bulk input.
const chunkSize = 128

// ErrWoken interrupts a read because something other than input needs attention.
// What was half typed is kept.
var ErrWoken = errors.New("woken")

// Conn is a client's terminal, which outlives a change of UI. Wake, SetTerminal and
// Terminal may be called from any goroutine, Pump runs in its own, and all other
// methods are for the session's goroutine.
type Conn struct {
	*Output

	// Clock times the input. It may be replaced before Pump runs.
	Clock clock.Clock
	// OnInput, if set, is called when bytes arrive.
	OnInput func()
	// OnAnswered, if set, is told how long bytes took from arrival to their answer.
	OnAnswered func(time.Duration)

	source   io.Reader
	chunks   chan chunk
	wake     chan struct{}
	terminal atomic.Pointer[Terminal]
	decoder  decoder
	arrived  time.Time // of the chunk that is being answered
	stalled  time.Time // when the bytes ran out in the middle of a key, if they did
	// loneEscape is set when ESC arrived by itself. It is reported at once as the Esc key,
	// and still starts a sequence if the rest follows.
	loneEscape bool
}

// chunk is the result of one read.
type chunk struct {
	data [chunkSize]byte
	size int
	at   time.Time
}

// NewConn returns a Conn on a pair of streams. The caller must run Pump.
func NewConn(source io.Reader, sink io.Writer, terminal Terminal) *Conn {
	c := &Conn{
		Output: NewOutput(sink),
		Clock:  clock.System{},
		source: source,
		chunks: make(chan chunk),
		wake:   make(chan struct{}, 1),
	}
	c.terminal.Store(&terminal)
	return c
}

// NewTelnetConn is NewConn for telnet, where even a client with no terminal may
// erase what it has sent or interrupt in the middle of a line.
func NewTelnetConn(source io.Reader, sink io.Writer, terminal Terminal) *Conn {
	c := NewConn(source, sink, terminal)
	c.decoder.telnet = true
	return c
}

// Pump reads the source for the session, since a blocked Read cannot be
// interrupted. It returns when the source fails, or at the first bytes
// after ctx ends.
func (c *Conn) Pump(ctx context.Context) {
	defer close(c.chunks)
	var next chunk
	var err error
	for err == nil {
		next.size, err = c.source.Read(next.data[:])
		if next.size == 0 {
			continue
		}
		next.at = c.Clock.Now()
		select {
		case c.chunks <- next:
		case <-ctx.Done():
			return
		}
	}
}

// Terminal returns the latest description of the client's end.
func (c *Conn) Terminal() Terminal { return *c.terminal.Load() }

// SetTerminal records a resize, or a late answer to telnet's questions.
func (c *Conn) SetTerminal(terminal Terminal) {
	if *c.terminal.Swap(&terminal) != terminal {
		c.Wake()
	}
}

// SetEncoding changes both directions, from the next undecoded byte on.
func (c *Conn) SetEncoding(encoding Encoding) {
	c.encoding = encoding
	c.decoder.encoding = encoding
}

// Wake makes the current or the next ReadKey return ErrWoken. It never blocks.
func (c *Conn) Wake() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// ReadKey returns the next key. Whenever it has used up the bytes that arrived,
// it calls flush, which should send the answer to them, and only then waits.
// The error is ErrWoken, io.EOF, ErrEndlessLine, flush's, or the cause of ctx.
func (c *Conn) ReadKey(ctx context.Context, editing bool, flush func() error) (Key, error) {
	for {
		// Handle a wake-up before input, so that a move applies to the turn it was meant for.
		if err := c.interruption(ctx); err != nil {
			return Key{}, err
		}
		if key, err := c.decoder.next(editing); key.Code != 0 || err != nil {
			return key, err
		}
		if c.loneEscape {
			c.loneEscape = false
			if editing {
				return Key{Code: KeyEscape}, nil
			}
		}
		if c.decoder.ended {
			return Key{}, io.EOF
		}
		// The pause is measured from here, so a busy session is not mistaken for a slow link.
		if c.stalled.IsZero() && c.decoder.unfinished() {
			c.stalled = c.Clock.Now()
		}
		if err := flush(); err != nil {
			return Key{}, err
		}
		if err := c.wait(ctx); err != nil {
			return Key{}, err
		}
	}
}

func (c *Conn) interruption(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	select {
	case <-c.wake:
		return ErrWoken
	default:
		return nil
	}
}

func (c *Conn) wait(ctx context.Context) error {
	if !c.arrived.IsZero() && c.OnAnswered != nil {
		c.OnAnswered(c.Clock.Now().Sub(c.arrived))
	}
	c.arrived = time.Time{}
	select {
	case next, open := <-c.chunks:
		c.decoder.ended = !open
		if open {
			c.receive(next.data[:next.size], next.at)
		}
		return nil
	case <-c.wake:
		return ErrWoken
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (c *Conn) receive(data []byte, at time.Time) {
	// A full chunk is bulk input, which the rate limit may have delayed.
	if c.stalled.IsZero() || len(data) == chunkSize {
		c.decoder.feed(data)
	} else {
		c.decoder.resume(data, max(at.Sub(c.stalled), 0))
	}
	c.loneEscape = len(data) == 1 && data[0] == esc && c.decoder.escape.state != inReply
	c.stalled = time.Time{}
	c.arrived = at
	if c.OnInput != nil {
		c.OnInput()
	}
}
