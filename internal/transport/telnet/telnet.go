// Package telnet is the server's side of the telnet protocol: a stream that
// carries only data, and a description of the client's terminal.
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
	// silentWait is all that netcat, which never answers, has to wait for its
	// prompt. A terminal that answers later is still recognised.
	silentWait = 300 * time.Millisecond
	// talkingWait covers the three round trips of a negotiation on a slow link.
	talkingWait = 2 * time.Second
	// maxEarly bounds what is typed ahead of the negotiation's end.
	maxEarly = 4096
	// keptInput is the largest buffer that an idle connection keeps.
	keptInput = 16
	// oneKey is the size of an arrow, or of a move with its line end. Such a read
	// leaves a Synch nothing worth dropping, and is spared the look for one.
	oneKey = 3
)

// ErrEndlessSubnegotiation ends a connection that is not sending telnet.
var ErrEndlessSubnegotiation = errors.New("telnet: endless subnegotiation")

// Stream is the part of a net.Conn that a Conn needs.
type Stream interface {
	io.ReadWriter
	SetReadDeadline(t time.Time) error
}

// Socket is what a Conn needs of TCP besides the stream. A Synch is made of urgent data.
type Socket interface {
	// UrgentAhead reports whether the client's urgent byte is yet to be read.
	UrgentAhead() bool
	// SendUrgent sends b as urgent data, if there is room for it.
	SendUrgent(b byte)
	// Unacknowledged reports whether some output is known not to have arrived yet.
	Unacknowledged() bool
}

// Conn is a telnet connection. One goroutine may read while others write.
type Conn struct {
	// OnTerminal, if set, is called by Read when a resize or a late answer
	// changes what Negotiate returned.
	OnTerminal func(term.Terminal)
	// Socket, if set before Negotiate, lets a Synch drop what is on its way, and Probe check on netcat.
	Socket Socket

	stream   Stream
	parser   parser
	received receiver
	taken    int // of received.input, by Read
	err      error

	// What the reader has learned, for KeepAlive and Probe.
	speaksTelnet, echoing atomic.Bool
	bytesRead             atomic.Int64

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

// Read returns the client's data, with its commands as the control keys that
// mean the same, and answers its negotiation on the way.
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
	return c.takeInput(p), nil
}

func (c *Conn) takeInput(p []byte) int {
	input := c.received.input
	n := copy(p, input[c.taken:])
	c.taken += n
	if c.taken == len(input) {
		c.taken = 0
		c.received.input = input[:0]
		if cap(input) > keptInput {
			c.received.input = nil
		}
	}
	return n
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
	c.echoing.Store(c.received.echoing())
	c.bytesRead.Add(int64(n))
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

// sendSynch makes the client drop the output that it has not shown, which is how
// RFC 1123 has Abort Output answered. The urgent byte is a NUL before the mark,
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
