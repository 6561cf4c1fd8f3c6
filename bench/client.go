//go:build linux

package main

import (
	"errors"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	playtest "glassbridge/e2e/client"
	"glassbridge/game"
)

const (
	// answerLimit is how long a key may wait before it counts as unanswered.
	answerLimit  = 10 * time.Second
	bridgeLength = "20"
)

// connection is a session on any protocol.
type connection interface {
	io.WriteCloser
	// receive returns the next piece of output, which is valid until the next call.
	receive() ([]byte, error)
}

// client is one session. It notes when output arrives before it looks at it, so
// that its own work is not part of the time that it measures.
type client struct {
	conn     connection
	protocol protocol
	received atomic.Int64 // bytes
	changed  chan struct{}
	closed   chan struct{}

	mu        sync.Mutex
	display   display // nil once a client only waits
	shown     shown
	sentAt    time.Time // of a key that has no answer yet
	latencies []time.Duration

	unanswered int
}

// newClient returns once the session has begun.
func newClient(conn connection, p protocol, d display) (*client, error) {
	c := &client{conn: conn, protocol: p, display: d, changed: make(chan struct{}, 1), closed: make(chan struct{})}
	go c.read()
	if !c.await(shown.prompted) {
		return nil, errors.Join(errors.New("a session got no first prompt"), conn.Close())
	}
	return c, nil
}

func (c *client) read() {
	defer close(c.closed)
	for {
		output, err := c.conn.receive()
		if err != nil {
			return
		}
		c.take(output, time.Now())
	}
}

func (c *client) take(output []byte, arrived time.Time) {
	c.received.Add(int64(len(output)))
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.display == nil {
		return
	}
	next := c.display.update(output)
	if next == c.shown || !next.prompted() {
		return
	}
	c.shown = next
	if !c.sentAt.IsZero() {
		c.latencies = append(c.latencies, arrived.Sub(c.sentAt))
		c.sentAt = time.Time{}
	}
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// stopLooking makes the client count its output and no more.
func (c *client) stopLooking() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.display = nil
}

func (c *client) look() shown {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.shown
}

// await reports whether what is shown meets a condition in time.
func (c *client) await(condition func(shown) bool) bool {
	deadline := time.Now().Add(answerLimit)
	for !condition(c.look()) {
		select {
		case <-c.changed:
		case <-c.closed:
			return condition(c.look())
		case <-time.After(time.Until(deadline)):
			return false
		}
	}
	return true
}

// lost reports whether the server ended the session, which only line mode does by right.
func (c *client) lost() bool {
	select {
	case <-c.closed:
		return c.protocol != sshLineMode || !c.look().ended
	default:
		return false
	}
}

func pause() time.Duration { return 100*time.Millisecond + rand.N(200*time.Millisecond) }

// press sends a key, waits as a person would, and reports whether it was answered.
func (c *client) press(key string) bool {
	before := c.look()
	c.mu.Lock()
	c.sentAt = time.Now()
	c.mu.Unlock()
	_, _ = io.WriteString(c.conn, key) // if this fails, there is no answer
	time.Sleep(pause())
	answered := c.await(func(now shown) bool { return now.follows(before) })
	if !answered {
		c.unanswered++
	}
	return answered
}

func (c *client) measuredLatencies() []time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latencies
}

// answer gives a line: a key at a time on a screen, and otherwise at once.
func (c *client) answer(line string) bool {
	switch c.protocol {
	case webSocket:
		return c.press(line)
	case sshLineMode:
		return c.press(line + "\n")
	default:
		for _, letter := range line {
			if !c.press(string(letter)) {
				return false
			}
		}
		return c.press("\r")
	}
}

func (c *client) move(memory *playtest.Memory) bool {
	letter, arrow := memory.Pick()
	if c.protocol == webSocket || c.protocol == sshLineMode {
		return c.answer(letter)
	}
	return c.press(arrow)
}

// play crosses bridges with perfect memory until end. With oneGame, it stops after the first.
func (c *client) play(end time.Time, oneGame bool) {
	time.Sleep(rand.N(pause()))
	var memory playtest.Memory
	for answered := true; answered && time.Now().Before(end); {
		now := c.look()
		switch {
		case now.moving:
			answered = c.move(&memory)
			memory.Learn(!c.look().fallen)
			if memory.Position == game.MaxSize {
				memory = playtest.Memory{}
			}
		case now.fallen:
			answered = c.answer("R")
		case now.ended && oneGame:
			return
		default:
			answered = c.answer(bridgeLength)
		}
	}
}
