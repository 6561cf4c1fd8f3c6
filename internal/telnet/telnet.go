// Package telnet is the server's side of the telnet protocol: a stream that
// carries only data, and a description of the client's terminal.
package telnet

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"glassbridge/internal/term"
)

const (
	// silentWait is all that netcat, which never answers, has to wait for its
	// prompt. A terminal that answers later is still recognised.
	silentWait = 300 * time.Millisecond
	// talkingWait covers the three round trips of a negotiation on a slow link.
	talkingWait = 2 * time.Second
	// maxEarly bounds what is typed ahead of the negotiation's end.
	maxEarly = 4096
)

// ErrEndlessSubnegotiation ends a connection that is not sending telnet.
var ErrEndlessSubnegotiation = errors.New("telnet: endless subnegotiation")

// Stream is the part of a net.Conn that a Conn needs.
type Stream interface {
	io.ReadWriter
	SetReadDeadline(t time.Time) error
}

// Conn is a telnet connection. One goroutine may read while another writes.
type Conn struct {
	// OnTerminal, if set, is called by Read when a resize or a late answer
	// changes what Negotiate returned.
	OnTerminal func(term.Terminal)

	stream  Stream
	parser  parser
	options *negotiation
	early   []byte
	err     error

	writing sync.Mutex
}

// NewConn returns a Conn on stream. Call Negotiate first.
func NewConn(stream Stream) *Conn { return &Conn{stream: stream, options: newNegotiation()} }

// Negotiate finds out what the client is. Data that arrives meanwhile, and any
// error, is kept for Read.
func (c *Conn) Negotiate() term.Terminal {
	start, buffer := time.Now(), make([]byte, 256)
	c.err = c.answer()
	for c.err == nil && !c.options.settled() && len(c.early) < maxEarly {
		wait := silentWait
		if c.options.heard {
			wait = talkingWait
		}
		_ = c.stream.SetReadDeadline(start.Add(wait)) // fails only when the read will
		var data []byte
		data, c.err = c.receive(buffer)
		c.early = append(c.early, data...)
	}
	if errors.Is(c.err, os.ErrDeadlineExceeded) {
		c.err = nil
	}
	_ = c.stream.SetReadDeadline(time.Time{})
	return c.options.terminal()
}

// Read returns the client's data, and answers its negotiation on the way.
func (c *Conn) Read(p []byte) (int, error) {
	if len(c.early) > 0 {
		n := copy(p, c.early)
		c.early = c.early[n:]
		return n, nil
	}
	for c.err == nil && len(p) > 0 {
		var data []byte
		data, c.err = c.receive(p)
		if c.OnTerminal != nil && c.options.heard {
			c.OnTerminal(c.options.terminal())
		}
		if len(data) > 0 {
			return len(data), nil
		}
	}
	return 0, c.err
}

func (c *Conn) receive(p []byte) ([]byte, error) {
	n, readErr := c.stream.Read(p)
	data, err := c.parser.parse(p[:n], c.options)
	if err == nil {
		err = c.answer()
	}
	if err == nil {
		err = readErr
	}
	return data, err
}

func (c *Conn) answer() error {
	replies := c.options.replies
	if c.options.replies = nil; len(replies) == 0 {
		return nil
	}
	return c.send(replies)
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
	_, err := c.stream.Write(p)
	return err
}

// Notice returns the bytes of one message to a client that will not be asked anything.
func Notice(message string) []byte {
	return append([]byte{cmdIAC, cmdWill, optBinary}, message...)
}
