// Package telnet serves the game over telnet. Its Conn negotiates the options,
// and turns a connection into a data stream and a description of the terminal.
package telnet

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/internal/ui/term"
)

const (
	// silentWait is how long netcat, which never answers, waits for its
	// prompt. A terminal that answers later is still recognised.
	silentWait = 300 * time.Millisecond
	// talkingWait covers the three round trips of a negotiation on a slow link.
	talkingWait = 2 * time.Second
	// maxEarly bounds the input that is buffered during the negotiation.
	maxEarly = 4096
	// oneKey is the size of an arrow, or of a move with its line end. Reads this
	// small skip the system call that checks for a Synch.
	oneKey = 3
)

// ErrEndlessSubnegotiation ends a connection that is not sending telnet.
var ErrEndlessSubnegotiation = errors.New("telnet: endless subnegotiation")

// Stream is the part of a net.Conn that a Conn needs.
type Stream interface {
	io.ReadWriter
	SetReadDeadline(t time.Time) error
}

// Socket gives access to TCP's urgent data, which telnet uses for a Synch.
type Socket interface {
	// UrgentAhead reports whether the client's urgent byte is yet to be read.
	UrgentAhead() bool
	// SendUrgent sends b as urgent data, if there is room for it.
	SendUrgent(b byte)
}

// Conn is a telnet connection. One goroutine may read while others write.
type Conn struct {
	// OnTerminal, if set, is called by Read when a resize or a late answer
	// changes what Negotiate returned.
	OnTerminal func(term.Terminal)
	// Socket, if set before Negotiate, lets a Synch discard input that is in transit.
	Socket Socket

	stream   Stream
	parser   parser
	received receiver
	err      error

	speaksTelnet atomic.Bool // set by the reader, for KeepAlive

	writing sync.Mutex
	wrote   bool // since the last KeepAlive; guarded by writing
}

// NewConn returns a Conn on stream. Call Negotiate first.
func NewConn(stream Stream) *Conn {
	return &Conn{stream: stream, received: receiver{negotiation: newNegotiation()}}
}

// Negotiate finds out what the client is. Data that arrives meanwhile, and any
// error, is kept for Read.
func (c *Conn) Negotiate() term.Terminal {
	start := time.Now()
	buffer := make([]byte, 256)
	c.err = c.reply()
	for c.err == nil && !c.received.settled() && len(c.received.input) < maxEarly {
		wait := silentWait
		if c.received.heard {
			wait = talkingWait
		}
		_ = c.stream.SetReadDeadline(start.Add(wait)) // fails only when the read will
		c.err = c.receive(buffer)
	}
	_ = c.stream.SetReadDeadline(time.Time{})
	if c.err == nil || errors.Is(c.err, os.ErrDeadlineExceeded) {
		c.received.stopWaiting()
		c.err = c.reply()
	}
	return c.received.terminal()
}

// Abandoned reports, after Negotiate, whether the client has left without typing
// anything, as a health check or a port scan does.
func (c *Conn) Abandoned() bool {
	return c.err != nil && !errors.Is(c.err, ErrEndlessSubnegotiation) && len(c.received.input) == 0
}

// Read returns the client's data, with telnet commands translated to the equivalent
// control keys. It also answers the client's negotiation.
func (c *Conn) Read(p []byte) (int, error) {
	for len(c.received.input) == 0 {
		if c.err != nil || len(p) == 0 {
			return 0, c.err
		}
		c.err = c.receive(p)
		if c.received.changed && c.OnTerminal != nil {
			c.received.changed = false
			c.OnTerminal(c.received.terminal())
		}
	}
	n := copy(p, c.received.input)
	c.received.input = c.received.input[n:]
	return n, nil
}

// receive reads once, with buffer as scratch space, and acts on what came.
func (c *Conn) receive(buffer []byte) error {
	n, readErr := c.stream.Read(buffer)
	// A read stops short of the urgent byte, so all of it lies before the Synch's mark.
	c.received.inSynch = n > oneKey && c.Socket != nil && c.Socket.UrgentAhead()
	if err := c.parser.parse(buffer[:n], &c.received); err != nil {
		return err
	}
	c.speaksTelnet.Store(c.received.heard)
	if err := c.reply(); err != nil {
		return err
	}
	return readErr
}

func (c *Conn) reply() error {
	if c.received.synchDue {
		c.received.synchDue = false
		if err := c.sendSynch(); err != nil {
			return err
		}
	}
	replies := c.received.replies
	if len(replies) == 0 {
		return nil
	}
	c.received.replies = nil
	return c.send(replies)
}

// sendSynch makes the client drop the output that it has not shown, which is
// RFC 1123's answer to Abort Output. The urgent byte is a NUL before the mark,
// so a client whose socket takes that byte out still gets a whole command.
func (c *Conn) sendSynch() error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if c.Socket != nil {
		c.Socket.SendUrgent(0)
	}
	_, err := c.stream.Write([]byte{cmdIAC, cmdDM})
	return err
}

// Write sends data.
func (c *Conn) Write(p []byte) (int, error) {
	escaped := p
	if bytes.IndexByte(p, cmdIAC) >= 0 {
		escaped = bytes.ReplaceAll(p, []byte{cmdIAC}, []byte{cmdIAC, cmdIAC})
	}
	if err := c.send(escaped); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (c *Conn) send(p []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.wrote = true
	_, err := c.stream.Write(p)
	return err
}

// KeepAlive sends something invisible, unless there has been output since the
// last call. An error is left for the next write to find.
func (c *Conn) KeepAlive() {
	if !c.writing.TryLock() {
		return
	}
	defer c.writing.Unlock()
	if c.wrote {
		c.wrote = false
		return
	}
	c.wrote = true
	invisible := []byte{0} // netcat would print a telnet command, but no terminal shows NUL
	if c.speaksTelnet.Load() {
		invisible = []byte{cmdIAC, cmdNOP}
	}
	_, _ = c.stream.Write(invisible)
}
