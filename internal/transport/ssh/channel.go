package ssh

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/internal/metrics"
	"glassbridge/internal/transport"
)

const (
	// maxChannels is for people who share one connection between terminals.
	maxChannels = 8
	// maxSetting bounds a PTY request and each environment variable.
	maxSetting   = 1024
	maxVariables = 32
	// maxPacket is small because the library keeps two buffers the size of the largest packet sent.
	maxPacket = 2 << 10
)

// channel sits between an SSH channel and the library's session. It puts reads
// under the backlog and writes under the watchdog. It also filters requests: the
// library would keep every variable, accept agent forwarding, and block on a resize.
type channel struct {
	gossh.Channel
	conn     *conn
	in       *stream
	out      *transport.WatchedWriter
	requests <-chan *gossh.Request
	ctx      context.Context
	cancel   context.CancelFunc
	finished chan struct{} // closed when the session's handler has returned

	mu     sync.Mutex
	resize func(columns, rows int) // nil until the game runs
	window *window                 // the latest resize
}

type window struct{ Columns, Rows, Width, Height uint32 }

// channelContext lets a middleware find its session's channel.
type channelContext struct {
	ssh.Context
	channel *channel
}

// channelOf returns nil for a session in someone else's server.
func channelOf(sess ssh.Session) *channel {
	ctx, _ := sess.Context().(channelContext)
	return ctx.channel
}

// accepted hands the library a channel that is open already.
type accepted struct {
	gossh.NewChannel
	channel  *channel
	requests chan *gossh.Request
}

func (a accepted) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	return a.channel, a.requests, nil
}

// serveChannel replaces the library's handler of new channels.
func serveChannel(srv *ssh.Server, client *gossh.ServerConn, offer gossh.NewChannel, ctx ssh.Context) {
	c := connOf(ctx)
	c.Go(func() {
		ch := c.accept(offer)
		if ch == nil {
			return
		}
		defer c.forget(ch)
		// The library also buffers what a client sends as standard error. No real
		// client does that, so a goroutine discards it only on a busy connection.
		stop := context.AfterFunc(c.busy, func() { c.Go(func() { discard(ch.Channel.Stderr()) }) })
		defer stop()

		forwarded := make(chan *gossh.Request)
		if !c.Go(func() {
			ssh.DefaultSessionHandler(srv, client, accepted{offer, ch, forwarded}, channelContext{ctx, ch})
		}) {
			return
		}
		if ch.setUp(forwarded) {
			for request := range ch.requests {
				ch.answer(request)
			}
			ch.cancel()
			<-ch.finished
		}
	})
}

// accept returns nil if the channel is refused.
func (c *conn) accept(offer gossh.NewChannel) *channel {
	if !c.countRequest() || offer.ChannelType() != "session" {
		_ = offer.Reject(gossh.Prohibited, "this server only plays the game") // the client has gone
		return nil
	}
	if c.channels.Add(1) > maxChannels {
		c.channels.Add(-1)
		c.server.transport.Metrics.Refused(metrics.Channels)
		_ = offer.Reject(gossh.ResourceShortage, "too many sessions on one connection")
		return nil
	}
	raw, requests, err := offer.Accept()
	if err != nil {
		return nil // the connection is over
	}
	ch := &channel{
		Channel:  raw,
		conn:     c,
		in:       c.backlog.add(raw),
		out:      c.Watchdog.Watch(raw),
		requests: requests,
		finished: make(chan struct{}),
	}
	ch.ctx, ch.cancel = context.WithCancel(c.Context())
	return ch
}

// forget undoes accept.
func (c *conn) forget(ch *channel) {
	ch.cancel()
	c.backlog.remove(ch.in)
	c.Watchdog.Unwatch(ch.out)
	c.channels.Add(-1)
}

// setUp forwards the requests that set up a session, and reports whether one started.
func (ch *channel) setUp(library chan<- *gossh.Request) bool {
	defer close(library) // which ends the library's loop, but not its session
	variables := 0
	for request := range ch.requests {
		small := len(request.Payload) <= maxSetting
		switch {
		case request.Type == "shell", request.Type == "exec":
			library <- request
			return true
		case request.Type == "pty-req" && small && ch.conn.countRequest():
			library <- request
		case request.Type == "env" && small && variables < maxVariables && isWanted(request.Payload):
			variables++
			library <- request
		default:
			ch.answer(request)
		}
	}
	return false
}

// isWanted reports whether an environment variable is about color or language.
func isWanted(payload []byte) bool {
	var variable struct{ Name, Value string }
	if gossh.Unmarshal(payload, &variable) != nil {
		return false
	}
	return strings.Contains(variable.Name, "COLOR") || variable.Name == "LANG" || strings.HasPrefix(variable.Name, "LC_")
}

// answer accepts a resize and refuses any other request.
func (ch *channel) answer(request *gossh.Request) {
	var size window
	ok := ch.conn.countRequest() && request.Type == "window-change" && gossh.Unmarshal(request.Payload, &size) == nil
	if ok {
		ch.mu.Lock()
		ch.window = &size
		ch.reportWindow()
		ch.mu.Unlock()
	}
	_ = request.Reply(ok, nil) // the client has gone
}

func (ch *channel) reportWindow() {
	if ch.resize != nil && ch.window != nil {
		ch.resize(int(ch.window.Columns), int(ch.window.Rows))
	}
}

// finish is called after the session. A client may keep the channel open and go
// on sending, and unread input would hold up the connection's other channels.
func (ch *channel) finish() {
	ch.conn.Go(func() { discard(ch.in) })
	close(ch.finished)
}

func discard(input io.Reader) {
	_, _ = io.Copy(io.Discard, input) // any error is the end
}

// These implement link.

func (ch *channel) context() context.Context { return ch.ctx }
func (ch *channel) run(f func())             { ch.conn.Go(f) }
func (ch *channel) hangup()                  { ch.conn.Hangup() }
func (ch *channel) close()                   { ch.cancel() }

func (ch *channel) onResize(resize func(columns, rows int)) {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	ch.resize = resize
	ch.reportWindow()
}

// These override gossh.Channel.

func (ch *channel) Read(p []byte) (int, error) { return ch.in.Read(p) }

func (ch *channel) Write(p []byte) (sent int, err error) {
	for packet := range slices.Chunk(p, maxPacket) {
		n, err := ch.out.Write(packet)
		sent += n
		if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func (ch *channel) CloseWrite() (err error) {
	ch.out.Do(func() { err = ch.Channel.CloseWrite() })
	return err
}

func (ch *channel) SendRequest(name string, wantReply bool, payload []byte) (ok bool, err error) {
	ch.out.Do(func() { ok, err = ch.Channel.SendRequest(name, wantReply, payload) })
	return ok, err
}

func (ch *channel) Close() (err error) {
	ch.out.Do(func() { err = ch.Channel.Close() })
	return err
}

func (ch *channel) Stderr() io.ReadWriter { return stderr{ch.Channel.Stderr(), ch.out} }

type stderr struct {
	io.ReadWriter
	watch *transport.WatchedWriter
}

func (s stderr) Write(p []byte) (n int, err error) {
	s.watch.Do(func() { n, err = s.ReadWriter.Write(p) })
	return n, err
}
