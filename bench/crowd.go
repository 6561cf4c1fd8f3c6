//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"regexp"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	playtest "glassbridge/e2e/client"
)

// connecting is how many handshakes are under way at once.
const connecting = 16

// crowd is the clients of one server.
type crowd struct {
	server *process
	dialed atomic.Int64

	mu      sync.Mutex
	clients []*client
	players []*client
	failed  int
}

// arrival says how one client comes in.
type arrival struct {
	protocol  protocol
	command   string // its first, such as "join CODE"
	plays     bool
	projector bool
	stalls    bool
}

// add connects a client. If that fails, it counts the failure and returns nil.
func (c *crowd) add(a arrival) *client {
	added, err := c.connect(a)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		log.Print(err)
		c.failed++
		return nil
	}
	c.clients = append(c.clients, added)
	if a.plays {
		c.players = append(c.players, added)
	}
	return added
}

func (c *crowd) connect(a arrival) (*client, error) {
	n := int(c.dialed.Add(1))
	if a.protocol == webSocket {
		return c.connectBrowser(a, n)
	}
	d := terminalDial(c.server, a.protocol, n)
	d.Command = a.command
	socket := &playtest.StallingConn{}
	if a.stalls {
		d.Through = socket.Wrap
		defer socket.StopReading()
	}
	conn, err := connectTerminal(d)
	if err != nil {
		return nil, err
	}
	return newClient(conn, a.protocol, c.displayFor(a.protocol))
}

func (c *crowd) connectBrowser(a arrival, n int) (*client, error) {
	query := ""
	if a.projector {
		query = "?projector=1"
	}
	conn, err := connectSocket(c.server, n, query)
	if err != nil {
		return nil, err
	}
	browser, err := newClient(conn, webSocket, c.displayFor(webSocket))
	if err != nil || a.command == "" {
		return browser, err
	}
	_, _ = io.WriteString(conn, "/"+a.command) // if this fails, there is no answer
	if !browser.await(func(s shown) bool { return s.answers > 0 }) {
		return nil, errors.Join(errors.New("no answer to "+a.command), conn.Close())
	}
	return browser, nil
}

func (c *crowd) displayFor(p protocol) display {
	switch {
	case c.server.kind == floor:
		return &echoDisplay{}
	case p == webSocket:
		return &socketDisplay{}
	case p == sshLineMode:
		return &lineDisplay{}
	}
	return newScreenDisplay()
}

// addAll connects count clients, several at a time.
func (c *crowd) addAll(count int, describe func(n int) arrival) {
	severalAtATime(count, func(n int) {
		a := describe(n)
		if added := c.add(a); added != nil && !a.plays {
			added.stopLooking()
		}
	})
}

func severalAtATime(count int, do func(n int)) {
	var group errgroup.Group
	group.SetLimit(connecting)
	for n := range count {
		group.Go(func() error {
			do(n)
			return nil
		})
	}
	_ = group.Wait()
}

var codeInJoinLine = regexp.MustCompile(`(\w{6})@`)

// addRoom opens a room from an SSH screen, fills it, and returns its host.
func (c *crowd) addRoom(r rooms, p protocol) (*client, error) {
	hostPlays := r.mode != "class"
	host := c.add(arrival{command: "host " + r.mode + " " + bridgeLength, plays: hostPlays})
	if host == nil {
		return nil, errors.New("a room did not open")
	}
	host.mu.Lock()
	code := codeInJoinLine.FindStringSubmatch(fmt.Sprint(host.display))
	host.mu.Unlock()
	if code == nil {
		return nil, errors.New("a host's screen has no join line")
	}
	if hostPlays {
		r.players--
	}
	c.fillRoom(code[1], r, p, true)
	return host, nil
}

func (c *crowd) fillRoom(code string, r rooms, p protocol, plays bool) {
	c.addAll(r.players, func(n int) arrival {
		return arrival{protocol: p, command: fmt.Sprintf("join %s player%d", code, n), plays: plays}
	})
	c.addAll(r.watchers, func(n int) arrival {
		return arrival{protocol: p, command: "watch " + code, projector: p == webSocket, stalls: n < r.stalled}
	})
}

func (c *crowd) disconnect() {
	for _, gone := range c.clients {
		_ = gone.conn.Close()
	}
	c.clients = nil
	c.players = nil
}

// received returns the bytes of output that all clients have had.
func (c *crowd) received() (total int64) {
	for _, one := range c.clients {
		total += one.received.Load()
	}
	return total
}

func (c *crowd) everyPlayer(do func(*client)) {
	var group sync.WaitGroup
	for _, player := range c.players {
		group.Go(func() { do(player) })
	}
	group.Wait()
}
