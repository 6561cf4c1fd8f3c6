package term

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"time"
)

// ErrWoken interrupts a read because something other than input needs attention.
// What was half typed is kept.
var ErrWoken = errors.New("woken")

// Conn is a client's terminal: one pump, one decoder and one output, whichever
// face is using them. Wake, SetTerminal and Terminal may be called from any
// goroutine, Pump runs in its own, and the rest belongs to the session's.
type Conn struct {
	*Output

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
}

type chunk struct {
	data []byte
	at   time.Time
}

// NewConn returns a Conn on a pair of streams. The caller must run Pump.
func NewConn(source io.Reader, sink io.Writer, terminal Terminal) *Conn {
	c := &Conn{Output: NewOutput(sink), source: source, chunks: make(chan chunk), wake: make(chan struct{}, 1)}
	c.terminal.Store(&terminal)
	return c
}

// Pump hands the source's bytes to the session, which could not be woken out of
// a Read of its own. It returns when the source fails, or at the first bytes
// after ctx ends.
func (c *Conn) Pump(ctx context.Context) {
	defer close(c.chunks)
	buffer := make([]byte, 256)
	for {
		n, err := c.source.Read(buffer)
		if n > 0 {
			select {
			case c.chunks <- chunk{data: slices.Clone(buffer[:n]), at: time.Now()}:
			case <-ctx.Done():
				return
			}
		}
		if err != nil {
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
	c.encoding, c.decoder.encoding = encoding, encoding
}

// Wake makes the current or the next ReadKey return ErrWoken. It never blocks.
func (c *Conn) Wake() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// ReadKey returns the next key. Whenever it has used up the bytes that arrived,
// it calls settle, which should send the answer to them, and only then waits.
// The error is ErrWoken, io.EOF, ErrEndlessLine, settle's, or the cause of ctx.
func (c *Conn) ReadKey(ctx context.Context, editing bool, settle func() error) (Key, error) {
	for {
		// A wake-up goes before input, so that a move meets the turn it was meant for.
		if err := c.interruption(ctx); err != nil {
			return Key{}, err
		}
		if key, err := c.decoder.next(editing); key.Code != 0 || err != nil {
			return key, err
		}
		if c.decoder.ended {
			return Key{}, io.EOF
		}
		if err := settle(); err != nil {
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
		c.OnAnswered(time.Since(c.arrived))
	}
	c.arrived = time.Time{}
	select {
	case next, open := <-c.chunks:
		c.decoder.feed(next.data)
		c.decoder.ended, c.arrived = !open, next.at
		if open && c.OnInput != nil {
			c.OnInput()
		}
		return nil
	case <-c.wake:
		return ErrWoken
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
