package telnet

import (
	"context"
	"time"
)

// probeInterval is how often Probe looks, since nothing announces TCP's acknowledgement.
const probeInterval = 20 * time.Millisecond

// KeepAlive sends something that shows nothing, unless there was output since
// its last call or there is some now. An error is left for the next write to find.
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
	_, _ = c.stream.Write(c.nothing())
}

// nothing returns bytes that the client will not show.
func (c *Conn) nothing() []byte {
	if c.speaksTelnet.Load() {
		return []byte{cmdIAC, cmdNOP}
	}
	return []byte{0} // netcat would print a command, but no terminal shows NUL
}

// Probe reports whether the client proves to be there before ctx ends. A terminal
// has to answer a timing mark. Netcat and MUD clients may not, so for them TCP's
// acknowledgement is enough. Like any write, it waits while the socket is full.
func (c *Conn) Probe(ctx context.Context) bool {
	before := c.bytesRead.Load()
	question := c.nothing()
	answers := c.echoing.Load()
	if answers {
		question = []byte{cmdIAC, cmdDo, optTimingMark}
	}
	// Waiting for the lock instead would pile up probes behind a stalled write.
	if !poll(ctx, c.writing.TryLock) {
		return false
	}
	_, err := c.stream.Write(question)
	c.writing.Unlock()
	return err == nil && poll(ctx, func() bool {
		acknowledged := !answers && (c.Socket == nil || !c.Socket.Unacknowledged())
		return acknowledged || c.bytesRead.Load() > before
	})
}

// poll reports whether holds came true before ctx ended.
func poll(ctx context.Context, holds func() bool) bool {
	for !holds() {
		select {
		case <-time.After(probeInterval):
		case <-ctx.Done():
			return false
		}
	}
	return true
}
