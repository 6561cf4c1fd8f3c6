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
	"glassbridge/internal/ui/term"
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
	connection *sshConnection
	raw        gossh.Channel
	in         *limit.Stream
	out        *watchedWriter
	requests   <-chan *gossh.Request
	cancel     context.CancelFunc
	forwarded  chan *gossh.Request
	ctx        context.Context // ends with the channel, not the connection
	done       chan struct{}   // closed when the session's handler has returned

	stopDiscarding func() bool

	mu     sync.Mutex
	conn   *term.Conn // nil until the session runs
	window *window    // the latest resize
}

type window struct{ Columns, Rows, Width, Height uint32 }

// Accept gives the library the channel and the requests that are let through.
func (ch *channel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return ch.raw, ch.forwarded, nil
}

// channelContext lets the middleware find a session's channel.
type channelContext struct {
	ssh.Context
	channel *channel
}

func channelOf(session ssh.Session) *channel { return session.Context().(channelContext).channel }

func (s *Server) serveChannel(srv *ssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	defer s.play.Recover()
	c := connectionOf(ctx)
	if !c.addTask() {
		return
	}
	defer c.tasks.Done()
	ch := c.accept(offer)
	if ch == nil {
		return
	}
	c.tasks.Go(func() {
		defer s.play.Recover()
		ssh.DefaultSessionHandler(srv, conn, ch, channelContext{ctx, ch})
	})
	started := ch.prepare()
	close(ch.forwarded) // which ends the library's loop
	// This goroutine's stack has grown, and a new one waits in half the memory.
	c.tasks.Go(func() {
		defer s.play.Recover()
		defer ch.release(started)
		for request := range ch.requests {
			ch.answer(request)
		}
	})
}

// accept returns nil if the channel is refused.
func (c *sshConnection) accept(offer gossh.NewChannel) *channel {
	if !c.countRequest() || offer.ChannelType() != "session" {
		_ = offer.Reject(gossh.Prohibited, "this server only plays the game") // the client has gone
		return nil
	}
	if c.channels.Add(1) > maxChannels {
		c.channels.Add(-1)
		c.server.metrics.Refused(metrics.Channels)
		_ = offer.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return nil
	}
	raw, requests, err := offer.Accept()
	if err != nil {
		return nil // the connection is over
	}
	ch := &channel{
		NewChannel: offer,
		connection: c,
		raw:        raw,
		in:         c.backlog.Add(raw),
		out:        c.watchdog.watch(smallPackets{raw}),
		requests:   requests,
		forwarded:  make(chan *gossh.Request),
		done:       make(chan struct{}),
	}
	ch.ctx, ch.cancel = context.WithCancel(c.ctx)
	// The library also buffers what a client sends as standard error. No real
	// client does, so only a busy one is given a goroutine to discard it.
	ch.stopDiscarding = context.AfterFunc(c.busy, func() {
		c.spawn(func() { discard(raw.Stderr()) })
	})
	return ch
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
func (ch *channel) release(started bool) {
	ch.cancel()
	if started {
		<-ch.done
	}
	ch.stopDiscarding()
	ch.connection.backlog.Remove(ch.in)
	ch.connection.watchdog.unwatch(ch.out)
	ch.connection.channels.Add(-1)
}

// prepare lets through what sets a session up, and reports whether one was started.
func (ch *channel) prepare() bool {
	variables := 0
	for request := range ch.requests {
		small := len(request.Payload) <= maxSetting
		switch {
		case request.Type == "shell", request.Type == "exec":
			ch.forwarded <- request
			return true
		case request.Type == "pty-req" && small && ch.connection.countRequest():
			ch.forwarded <- request
		case request.Type == "env" && small && variables < maxVariables && strings.Contains(string(request.Payload), "COLOR"):
			variables++
			ch.forwarded <- request
		default:
			ch.answer(request)
		}
	}
	return false
}

// answer takes a resize and refuses all else.
func (ch *channel) answer(request *gossh.Request) {
	var size window
	resize := ch.connection.countRequest() && request.Type == "window-change" && gossh.Unmarshal(request.Payload, &size) == nil
	if resize {
		ch.mu.Lock()
		ch.window = &size
		ch.applyWindow()
		ch.mu.Unlock()
	}
	_ = request.Reply(resize, nil) // the client has gone
}

func (ch *channel) applyWindow() {
	if ch.conn != nil && ch.window != nil {
		ch.conn.SetTerminal(ch.conn.Terminal().Resized(int(ch.window.Columns), int(ch.window.Rows)))
	}
}

// open returns the session's terminal. It writes to the channel itself, since
// the library's emulated PTY would change line ends a second time.
func (ch *channel) open(terminal term.Terminal) *term.Conn {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	ch.conn = term.NewConn(ch.connection.server.bulkTurns.Pace(ch.ctx, ch.in), ch.out, terminal)
	ch.conn.Clock = ch.connection.server.config.NetworkClock
	ch.applyWindow()
	return ch.conn
}
