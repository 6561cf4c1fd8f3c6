package server

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/term"
)

const (
	// maxChannels is for people who share one connection between terminals.
	maxChannels = 8
	// maxSetting bounds a terminal's description and each variable that is kept.
	maxSetting   = 1024
	maxVariables = 8
	// maxPacket is small because the library keeps two buffers of the largest packet that it has sent.
	maxPacket = 8 << 10
)

// channel stands between an SSH channel and the library's session. The library
// would queue every variable, agree to agent forwarding, and block on a resize.
type channel struct {
	gossh.NewChannel
	link      *sshLink
	raw       gossh.Channel
	in        *limit.Stream
	out       *watchedWriter
	requests  <-chan *gossh.Request
	cancel    context.CancelFunc
	forwarded chan *gossh.Request
	ctx       context.Context // ends with the channel, not the connection
	done      chan struct{}   // closed when the session's handler has returned

	stopDiscarding func() bool

	mu     sync.Mutex
	conn   *term.Conn // nil until the session runs
	window *window    // the latest resize
}

type window struct{ Columns, Rows, Width, Height uint32 }

// Accept gives the library the channel and the requests that are let through.
func (c *channel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return c.raw, c.forwarded, nil
}

// channelContext lets the middleware find a session's channel.
type channelContext struct {
	ssh.Context
	channel *channel
}

func channelOf(session ssh.Session) *channel { return session.Context().(channelContext).channel }

func (s *Server) serveChannel(srv *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	defer s.play.Recover()
	l := linkOf(ctx)
	if !l.join() {
		return
	}
	defer l.tasks.Done()
	c := l.accept(offer)
	if c == nil {
		return
	}
	l.tasks.Go(func() {
		defer s.play.Recover()
		ssh.DefaultSessionHandler(srv, conn, c, channelContext{ctx, c})
	})
	started := c.prepare()
	close(c.forwarded) // which ends the library's loop
	// This goroutine's stack has grown, and a new one waits in half the memory.
	l.tasks.Go(func() {
		defer s.play.Recover()
		defer c.release(started)
		for request := range c.requests {
			c.answer(request)
		}
	})
}

// accept returns nil if the channel is refused.
func (l *sshLink) accept(offer gossh.NewChannel) *channel {
	if !l.request() || offer.ChannelType() != "session" {
		_ = offer.Reject(gossh.Prohibited, "this server only plays the game") // the client has gone
		return nil
	}
	if l.channels.Add(1) > maxChannels {
		l.channels.Add(-1)
		l.server.metrics.Refused(metrics.Channels)
		_ = offer.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return nil
	}
	raw, requests, err := offer.Accept()
	if err != nil {
		return nil // the connection is over
	}
	c := &channel{
		NewChannel: offer,
		link:       l,
		raw:        raw,
		in:         l.backlog.Add(raw),
		out:        l.watchdog.watch(smallPackets{raw}),
		requests:   requests,
		forwarded:  make(chan *gossh.Request),
		done:       make(chan struct{}),
	}
	c.ctx, c.cancel = context.WithCancel(l.ctx)
	// The library also buffers what a client sends as standard error. No real
	// client does, so only a busy one is given a goroutine to discard it.
	c.stopDiscarding = context.AfterFunc(l.busy, func() {
		l.spawn(func() { discard(raw.Stderr()) })
	})
	return c
}

// smallPackets splits long writes to a channel.
type smallPackets struct{ io.Writer }

func (w smallPackets) Write(p []byte) (sent int, err error) {
	for packet := range slices.Chunk(p, maxPacket) {
		n, err := w.Writer.Write(packet)
		sent += n
		if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

// discard reads until the channel closes, so that nothing piles up in it.
func discard(input io.Reader) {
	_, _ = io.Copy(io.Discard, input) // any error is the end
}

// release ends the channel's session, if it has one, and gives its place back.
func (c *channel) release(started bool) {
	c.cancel()
	if started {
		<-c.done
	}
	c.stopDiscarding()
	c.link.backlog.Remove(c.in)
	c.link.watchdog.unwatch(c.out)
	c.link.channels.Add(-1)
}

// prepare lets through what sets a session up, and reports whether one was started.
func (c *channel) prepare() bool {
	variables := 0
	for request := range c.requests {
		small := len(request.Payload) <= maxSetting
		switch {
		case request.Type == "shell", request.Type == "exec":
			c.forwarded <- request
			return true
		case request.Type == "pty-req" && small && c.link.request():
			c.forwarded <- request
		case request.Type == "env" && small && variables < maxVariables && strings.Contains(string(request.Payload), "COLOR"):
			variables++
			c.forwarded <- request
		default:
			c.answer(request)
		}
	}
	return false
}

// answer takes a resize and refuses all else.
func (c *channel) answer(request *gossh.Request) {
	var size window
	resize := c.link.request() && request.Type == "window-change" && gossh.Unmarshal(request.Payload, &size) == nil
	if resize {
		c.mu.Lock()
		c.window = &size
		c.applyWindow()
		c.mu.Unlock()
	}
	_ = request.Reply(resize, nil) // the client has gone
}

func (c *channel) applyWindow() {
	if c.conn != nil && c.window != nil {
		c.conn.SetTerminal(c.conn.Terminal().Resized(int(c.window.Columns), int(c.window.Rows)))
	}
}

// open returns the session's terminal. It writes to the channel itself, since
// the library's emulated PTY would change line ends a second time.
func (c *channel) open(terminal term.Terminal) *term.Conn {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn = term.NewConn(c.link.server.bulkTurns.Pace(c.ctx, c.in), c.out, terminal)
	c.conn.Clock = c.link.server.config.linkClock
	c.applyWindow()
	return c.conn
}
