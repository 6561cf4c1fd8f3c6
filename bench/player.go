//go:build linux

package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/e2e/client"
	"glassbridge/game"
)

const (
	// answerLimit is how long a key may go unanswered before the run fails.
	answerLimit  = 10 * time.Second
	bridgeLength = "20"
	arrowRight   = "\x1b[C"
	// perAddress keeps the clients within the default limits, which stay on.
	perAddress = 100
	// turningPoint is where a racer falls on purpose, so that the race never ends.
	turningPoint = 8
)

// player is one SSH session on an 80×24 terminal. It notes when output arrives
// before it parses it, so that its own work is not part of the time that it measures.
type player struct {
	wire     *client.Wire
	echoes   bool         // the server is the floor
	received atomic.Int64 // bytes
	changed  chan struct{}
	closed   chan struct{}

	mu        sync.Mutex
	screen    screen
	view      view
	sentAt    time.Time
	isAnswer  func(view) bool // nil unless an answer is being timed
	latencies []time.Duration
}

var dialed atomic.Int64

// connect logs in with a new key, and returns once the first screen has arrived.
func (s *server) connect(command string) (*player, error) {
	n := dialed.Add(1) / perAddress
	wire, err := client.Dial{
		Address: s.address, From: net.IPv4(127, 1, byte(n/250), byte(1+n%250)), Key: client.NewKey(),
		Command: command, Term: "xterm-256color", Width: screenWidth, Height: screenHeight,
	}.Connect()
	if err != nil {
		return nil, err
	}
	p := &player{wire: wire, echoes: s.echoes, changed: make(chan struct{}, 1), closed: make(chan struct{})}
	go p.read()
	return p, p.await(func(v view) bool { return v.ready })
}

func (p *player) read() {
	defer close(p.closed)
	defer p.wire.Conn.Close()
	buffer := make([]byte, 8<<10)
	for first := true; ; first = false {
		n, err := p.wire.Read(buffer)
		if err != nil {
			return
		}
		p.take(buffer[:n], time.Now())
		if first && !p.echoes {
			p.send("\x1b[2;2R\x1b]11;rgb:0000/0000/0000\a") // a terminal's answers about its font and its background
		}
	}
}

func (p *player) take(output []byte, arrived time.Time) {
	p.received.Add(int64(len(output)))
	p.mu.Lock()
	defer p.mu.Unlock()
	next := view{ready: true, moving: true, steps: p.view.steps + 1} // on the floor, every move holds
	if !p.echoes {
		if next = p.screen.update(output); p.screen.painting {
			return // half a frame could be read as another state
		}
	}
	if next == p.view {
		return
	}
	p.view = next
	if p.isAnswer != nil && p.isAnswer(next) {
		p.latencies = append(p.latencies, arrived.Sub(p.sentAt))
		p.isAnswer = nil
	}
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (p *player) send(keys string) {
	_, _ = io.WriteString(p.wire, keys) // if this fails, no answer comes
}

func (p *player) startTiming(now time.Time, isAnswer func(view) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sentAt, p.isAnswer = now, isAnswer
}

func (p *player) look() view {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.view
}

func (p *player) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen.String()
}

func (p *player) measured() []time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.latencies
}

func (p *player) lost() bool {
	select {
	case <-p.closed:
		return true
	default:
		return false
	}
}

func (p *player) await(condition func(view) bool) error {
	deadline := time.Now().Add(answerLimit)
	for !condition(p.look()) {
		select {
		case <-p.changed:
		case <-time.After(time.Until(deadline)):
			return fmt.Errorf("no answer on:\n%s", p.text())
		}
	}
	return nil
}

func pause() time.Duration { return 100*time.Millisecond + rand.N(200*time.Millisecond) }

// press sends keys one by one at a person's pace, each after the answer to the last.
func (p *player) press(keys ...string) error {
	for _, key := range keys {
		before := p.look()
		p.startTiming(time.Now(), func(v view) bool { return v != before })
		p.send(key)
		time.Sleep(pause())
		// A last move is shown at once, but its result waits for the disk.
		if err := p.await(func(v view) bool { return v != before && (v.moving || v.fallen || v.ended || v.typed != "") }); err != nil {
			return err
		}
	}
	return nil
}

// play crosses bridges with perfect memory until end. In a race it never finishes.
func (p *player) play(end time.Time, racing bool) (err error) {
	time.Sleep(rand.N(pause()))
	var memory client.Memory
	furthest := 0
	for err == nil && time.Now().Before(end) {
		switch now := p.look(); {
		case now.fallen:
			err = p.press("R", "\r")
		case !now.moving:
			err = p.press(strings.Split(bridgeLength+"\r", "")...)
		case racing && memory.Position == turningPoint && furthest > turningPoint:
			_, safe := memory.Pick()
			err = p.press(map[string]string{client.ArrowUp: client.ArrowDown, client.ArrowDown: client.ArrowUp}[safe])
			memory.Position = 0
		default:
			_, arrow := memory.Pick()
			err = p.press(arrow)
			memory.Learn(!p.look().fallen)
			furthest = max(furthest, memory.Position)
			if memory.Position == game.MaxSize {
				memory = client.Memory{}
			}
		}
	}
	return err
}
