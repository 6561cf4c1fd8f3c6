//go:build linux

package main

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/vt"

	"glassbridge/internal/playtest"
)

// answerLimit is how long a key may wait before it counts as unanswered.
const answerLimit = 10 * time.Second

// client notes when each piece of output arrives, and looks at it only later,
// so that its emulator is not part of the time that it measures.
type client struct {
	wire     *playtest.Wire
	received atomic.Int64
	lost     atomic.Bool
	arrived  chan struct{}

	mu      sync.Mutex
	keeping bool
	chunks  []chunk

	emulator *vt.Emulator // nil in line mode, and for those who only wait
	text     string       // the screen, or in line mode the output since the last key

	firstByte, answer []time.Duration
	unanswered        int
}

type chunk struct {
	data []byte
	at   time.Time
}

// connect returns when the output has had ready in it.
func connect(d playtest.Dial, plays bool, ready string) (*client, error) {
	wire, err := d.Connect()
	if err != nil {
		return nil, err
	}
	c := &client{wire: wire, keeping: true, arrived: make(chan struct{}, 1)}
	go c.read()
	var seen []byte
	for deadline := time.After(playtest.Timeout); !bytes.Contains(seen, []byte(ready)); {
		next, ok := c.next(deadline)
		if !ok {
			return nil, errors.Join(errors.New("no first prompt"), wire.Conn.Close())
		}
		seen = append(seen, next.data...)
	}
	if plays && d.Term != "" {
		c.emulator = vt.NewEmulator(d.Width, d.Height)
		c.emulator.SetScrollbackSize(0)
	}
	c.look(seen)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keeping = plays
	return c, nil
}

func (c *client) read() {
	defer close(c.arrived)
	for buffer := make([]byte, 4096); ; {
		n, err := c.wire.Read(buffer)
		at := time.Now()
		if err != nil {
			c.lost.Store(true)
			return
		}
		data := buffer[:n]
		if bytes.Contains(data, []byte("\x1b]11;?")) { // stock asks for the background colour
			_, _ = io.WriteString(c.wire, "\x1b]11;rgb:0000/0000/0000\a\x1b[?62c")
			continue
		}
		c.received.Add(int64(n))
		c.mu.Lock()
		if c.keeping {
			c.chunks = append(c.chunks, chunk{slices.Clone(data), at})
		}
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
}

func (c *client) take() (next chunk, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.chunks) == 0 {
		return next, false
	}
	next, c.chunks = c.chunks[0], c.chunks[1:]
	return next, true
}

func (c *client) next(deadline <-chan time.Time) (chunk, bool) {
	for open := true; ; {
		if next, ok := c.take(); ok || !open {
			return next, ok
		}
		select {
		case _, open = <-c.arrived:
		case <-deadline:
			return chunk{}, false
		}
	}
}

func (c *client) look(data []byte) {
	if c.emulator == nil {
		c.text += string(data)
		return
	}
	_, _ = c.emulator.Write(data)
	c.text = c.emulator.String()
}

// until looks at the output until it shows something, and returns when the first and the last of it came.
func (c *client) until(shows func(string) bool) (first, last time.Time, ok bool) {
	for deadline := time.After(answerLimit); first.IsZero() || !shows(c.text); {
		next, ok := c.next(deadline)
		if !ok {
			return first, last, false
		}
		if last = next.at; first.IsZero() {
			first = last
		}
		c.look(next.data)
	}
	return first, last, true
}

func pause() time.Duration { return 100*time.Millisecond + rand.N(200*time.Millisecond) }

// press sends a key, waits as a person would, and reports whether it was answered.
func (c *client) press(key string, answered func(string) bool) bool {
	for stale, ok := c.take(); ok && c.emulator != nil; stale, ok = c.take() {
		_, _ = c.emulator.Write(stale.data)
	}
	c.text = ""
	sent := time.Now()
	_, _ = io.WriteString(c.wire, key) // then there is no answer
	time.Sleep(pause())
	first, last, ok := c.until(answered)
	if !ok {
		c.unanswered++
		return false
	}
	c.firstByte, c.answer = append(c.firstByte, first.Sub(sent)), append(c.answer, last.Sub(sent))
	return true
}

func moving(text string) bool { return playtest.ReadProgress(text).Moving }

// enter types an answer: a key at a time on a screen, or in line mode at once.
func (c *client) enter(answer string) bool {
	if c.emulator == nil {
		return c.press(answer+"\n", moving)
	}
	for i := range answer {
		if !c.press(answer[i:i+1], func(text string) bool { return strings.Contains(text, "> "+answer[:i+1]) }) {
			return false
		}
	}
	return c.press("\r", moving)
}

// cross plays the bridge in hand, and reports whether it got across in time.
func (c *client) cross(end time.Time) bool {
	var m playtest.Memory
	var sight playtest.Progress
	for ok := true; ok && !sight.Ended && time.Now().Before(end); {
		letter, key := m.Pick()
		if c.emulator == nil {
			key = letter + "\n"
		}
		ok = c.press(key, func(text string) bool {
			sight = playtest.ReadProgress(text)
			return sight.Fallen || sight.Ended || sight.Moving && (c.emulator == nil || sight.Position > m.Position)
		})
		if m.Learn(!sight.Fallen); ok && sight.Fallen {
			ok = c.enter("R")
		}
	}
	return sight.Ended
}

func (c *client) play(t trial, end time.Time) {
	time.Sleep(rand.N(pause()))
	switch {
	case t.server == "floor":
		for ok := true; ok && time.Now().Before(end); {
			ok = c.press(playtest.ArrowUp, func(text string) bool { return strings.Contains(text, "press") })
		}
	case t.roomSize > 0:
		c.cross(end)
	default:
		for again := true; again; { // line mode's session ends with its game
			again = c.enter("20") && c.cross(end) && t.way != inLineMode
		}
	}
}
