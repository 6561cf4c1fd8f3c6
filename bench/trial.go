//go:build linux

package main

import (
	"errors"
	"io"
	"log"
	"net"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"glassbridge/internal/playtest"
)

const (
	// connecting is how many handshakes are under way at once.
	connecting = 16
	// warmUp sessions come and go first, so that loading code is not counted per session.
	warmUp = 20
	// perAddress keeps the clients under Glassbridge's default limits, which stay on.
	perAddress = 100
)

// result is one run of a trial.
type result struct {
	p50, p99, answerP99 time.Duration
	perKey, perSession  time.Duration
	kibPerSession, mib  float64
	bytesPerKey         float64
	idlePercent         float64
	idleBytes           int64
	keys                int
	failed, unanswered  int
}

func source(n int) net.IP {
	n /= perAddress
	return net.IPv4(127, 1, byte(n/250), byte(1+n%250))
}

// crowd is a trial's clients.
type crowd struct {
	trial
	server *process

	mu      sync.Mutex
	clients []*client
	players []*client
	failed  int
}

func (c *crowd) dial(n int) playtest.Dial {
	d := playtest.Dial{Address: c.server.ssh, From: source(n), Key: playtest.NewKey(), User: "player", Term: "xterm-256color", Width: 80, Height: 24}
	switch c.way {
	case overTelnet:
		d.Address, d.Telnet = c.server.telnet, true
	case inLineMode:
		d.Term = ""
	case overSSH:
	}
	return d
}

// add returns nil if the client failed.
func (c *crowd) add(d playtest.Dial, plays bool, ready string) *client {
	added, err := connect(d, plays, ready)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		log.Print(err)
		c.failed++
		return nil
	}
	if c.clients = append(c.clients, added); plays {
		c.players = append(c.players, added)
	}
	return added
}

func each(count int, f func(n int)) {
	var group errgroup.Group
	group.SetLimit(connecting)
	for n := range count {
		group.Go(func() error { f(n); return nil })
	}
	_ = group.Wait()
}

func (c *crowd) gather(sessions, playing int) {
	ready := "길이를"
	if c.trial.server == "floor" {
		ready = "press"
	}
	each(sessions, func(n int) { c.add(c.dial(n), playing > 0 && n%(sessions/playing) == 0, ready) })
}

// gatherInRooms returns the hosts.
func (c *crowd) gatherInRooms() (hosts []*client, err error) {
	var codes []string
	for n := 0; n < c.sessions; n += c.roomSize {
		d := c.dial(n)
		d.Command = "host race 20"
		host := c.add(d, true, "/lang")
		if host == nil {
			return nil, errors.New("a room did not open")
		}
		hosts, codes = append(hosts, host), append(codes, regexp.MustCompile(`(\w{6})@`).FindStringSubmatch(host.text)[1])
	}
	each(c.sessions+c.watchers, func(n int) {
		d, socket := c.dial(n), &playtest.StallingConn{}
		switch watcher := n - c.sessions; {
		case watcher >= 0:
			d.Command, d.Through = "watch "+codes[0], socket.Wrap
			if c.add(d, false, "/lang") != nil && watcher < c.stalled {
				socket.StopReading()
			}
		case n%c.roomSize > 0:
			d.User = codes[n/c.roomSize]
			c.add(d, true, "/lang")
		}
	})
	return hosts, nil
}

func (c *crowd) dismiss() {
	for _, gone := range c.clients {
		_ = gone.wire.Conn.Close()
	}
	c.clients, c.players = nil, nil
}

func (c *crowd) received() (total int64) {
	for _, one := range c.clients {
		total += one.received.Load()
	}
	return total
}

func (c *crowd) everyPlayer(f func(*client)) {
	var group sync.WaitGroup
	for _, player := range c.players {
		group.Go(func() { f(player) })
	}
	group.Wait()
}

func (t trial) run(bin string) (r result, err error) {
	server, err := start(bin, t.server)
	if err != nil {
		return r, err
	}
	defer server.stop()
	c := &crowd{trial: t, server: server}
	defer c.dismiss()
	c.gather(warmUp, 0)
	c.dismiss()
	time.Sleep(200 * time.Millisecond)

	empty, before := server.resident(), server.cpu()
	var hosts []*client
	if t.roomSize == 0 {
		c.gather(t.sessions, t.playing)
	} else if hosts, err = c.gatherInRooms(); err != nil {
		return r, err
	}
	r.perSession = (server.cpu() - before) / time.Duration(t.sessions+t.watchers)
	runtime.GC() // now, not while keys are timed
	time.Sleep(500 * time.Millisecond)
	if t.idle > 0 {
		before, bytes := server.cpu(), c.received()
		time.Sleep(t.idle)
		r.idlePercent, r.idleBytes = 100*float64(server.cpu()-before)/float64(t.idle), c.received()-bytes
	}
	for _, host := range hosts {
		_, _ = io.WriteString(host.wire, "/start\r") // then nobody's keys are answered
	}
	if hosts != nil {
		c.everyPlayer(func(player *client) { player.until(moving) })
	}
	c.measurePlay(&r)
	r.mib, r.kibPerSession = server.resident()/1024, (server.resident()-empty)/float64(t.sessions+t.watchers)
	return r, nil
}

func (c *crowd) measurePlay(r *result) {
	began, before, bytes := time.Now(), c.server.cpu(), c.received()
	c.everyPlayer(func(player *client) { player.play(c.trial, began.Add(c.play)) })
	busy := c.server.cpu() - before
	var firstByte, answer []time.Duration
	r.failed = c.failed
	for _, one := range c.clients {
		firstByte, answer = append(firstByte, one.firstByte...), append(answer, one.answer...)
		if r.unanswered += one.unanswered; one.lost.Load() && !playtest.ReadProgress(one.text).Ended {
			r.failed++
		}
	}
	if r.keys = len(answer); r.keys == 0 {
		r.unanswered++
		return
	}
	slices.Sort(firstByte)
	slices.Sort(answer)
	r.p50, r.p99, r.answerP99 = firstByte[r.keys/2], firstByte[r.keys*99/100], answer[r.keys*99/100]
	r.perKey, r.bytesPerKey = busy/time.Duration(r.keys), float64(c.received()-bytes)/float64(r.keys)
}
