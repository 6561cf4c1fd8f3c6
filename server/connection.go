package server

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/time/rate"

	"glassbridge/internal/app"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/ui/terminal"
	"glassbridge/internal/view"
)

const (
	// inputBurst is above term.MaxUnended, so that an endless line gets its own
	// error. inputPerSecond is far above typing, even with SSH's overhead.
	inputBurst     = term.MaxUnended * 3 / 2
	inputPerSecond = 32 << 10
	// sendBuffer bounds what the kernel queues for a client that does not read.
	sendBuffer = 64 << 10
)

var (
	errHandshake = errors.New("no session began in time")
	errUnused    = errors.New("the connection had no session for too long")
	errStalled   = errors.New("the client stopped reading")
	errNoAnswer  = errors.New("the client stopped answering")
)

// connection is an admitted socket and the limits on it, whatever it carries.
type connection struct {
	arrival
	stream    io.ReadWriter
	server    *Server
	protocol  *protocol
	admission *limit.Admission
	ctx       context.Context
	end       context.CancelCauseFunc
	input     *rate.Limiter
	watchdog  watchdog
	tasks     sync.WaitGroup
	// known is set once the client is more than a probe of the port: it has sent a byte or had a session.
	known atomic.Bool

	mu       sync.Mutex
	running  int         // sessions
	unused   clock.Timer // closes the connection; runs while it has no session
	settled  bool        // the handshake is over, so unused counts the idle timeout
	released bool
}

func (s *Server) newConnection(a arrival, p *protocol, admission *limit.Admission) *connection {
	c := &connection{
		arrival:   a,
		stream:    a.readWriter(),
		server:    s,
		protocol:  p,
		admission: admission,
		input:     rate.NewLimiter(inputPerSecond, inputBurst),
	}
	c.ctx, c.end = context.WithCancelCause(s.ctx)
	if tcp, ok := a.Conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the kernel's own bound remains
	}
	c.unused = s.config.Clock.AfterFunc(s.config.HandshakeTimeout, c.closeUnused)
	c.watchdog.start(c)
	context.AfterFunc(c.ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.running == 0 { // otherwise the last session closes it, after its last words
			c.hangup()
		}
	})
	return c
}

func (c *connection) closeUnused() {
	c.mu.Lock()
	settled := c.settled
	c.mu.Unlock()
	if settled {
		c.disconnect(errUnused, metrics.Idle)
		return
	}
	c.disconnect(errHandshake, metrics.HandshakeTimeout)
}

// keepUntilIdle keeps a connection that has no session, since SSH clients share
// one between commands.
func (c *connection) keepUntilIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.startIdleTimeout()
}

func (c *connection) startIdleTimeout() {
	c.settled = true
	c.unused.Stop()
	if timeout := c.server.config.IdleTimeout; timeout > 0 {
		c.unused.Reset(timeout)
	}
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.stream.Read(p)
	c.noteTimeout(err)
	c.watchdog.heard.Store(true)
	if n > 0 {
		c.known.Store(true)
	}
	if !c.input.AllowN(time.Now(), n) {
		c.endSessions(i18n.InputFlood, metrics.InputRate)
	}
	return n, err
}

func (c *connection) Write(p []byte) (int, error) {
	n, err := c.stream.Write(p)
	c.noteTimeout(err)
	return n, err
}

// noteTimeout counts a client that TCP gave up on before the watchdog did. Only
// one of the reader and the writer is told of that.
func (c *connection) noteTimeout(err error) {
	switch {
	case !errors.Is(err, syscall.ETIMEDOUT):
	case c.watchdog.writing():
		c.disconnect(errStalled, metrics.Stalled)
	default:
		c.disconnect(errNoAnswer, metrics.DeadLink)
	}
}

// endSessions ends the connection's sessions, which tell the player why if they can.
func (c *connection) endSessions(why error, cause metrics.Cause) {
	if c.ctx.Err() != nil {
		return
	}
	c.server.metrics.Refused(cause)
	if c.known.Load() {
		c.server.log.Info("cut off", "protocol", c.protocol.name, "address", c.RemoteAddr().String(), "reason", why.Error())
	}
	c.end(why)
}

// disconnect is endSessions for a client that cannot be told anything.
func (c *connection) disconnect(why error, cause metrics.Cause) {
	c.endSessions(why, cause)
	c.hangup()
}

func (c *connection) hangup() {
	c.end(nil)
	_ = c.Close() // it may be closed already
}

// spawn runs f in a goroutine that release waits for.
func (c *connection) spawn(f func()) {
	if c.addTask() {
		go func() {
			defer c.tasks.Done()
			defer c.server.play.Recover()
			f()
		}()
	}
}

// answersInTime reports whether ask returns true before ctx ends. It may wait on
// the socket, so it runs as a task of this connection and holds up no other player.
func (c *connection) answersInTime(ctx context.Context, ask func() bool) bool {
	answered := make(chan bool, 1)
	c.spawn(func() { answered <- ask() })
	select {
	case alive := <-answered:
		return alive
	case <-ctx.Done():
		return false
	}
}

// addTask adds the caller to the connection's tasks, unless the connection is over.
func (c *connection) addTask() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.released {
		c.tasks.Add(1)
	}
	return !c.released
}

func (c *connection) beginSession(role limit.Role) error {
	if err := c.admission.BeginSession(role); err != nil {
		acceptor{c.server, c.protocol}.noteRefusal(c, err)
		return err
	}
	c.known.Store(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running++
	c.unused.Stop()
	return nil
}

func (c *connection) endSession() {
	c.admission.EndSession()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running--
	if c.running > 0 {
		return
	}
	if c.ctx.Err() != nil {
		_ = c.SetReadDeadline(time.Now().Add(linger)) // fails only if it is closed
		return
	}
	c.startIdleTimeout()
}

// client returns what play needs to know of any protocol's session.
func (c *connection) client(face view.Face) *app.Client {
	return &app.Client{
		Face: face, Protocol: c.protocol.name, Address: addressOf(c.RemoteAddr()), Hangup: c.hangup,
		Addresses: func() app.Addresses { return c.server.addresses(addressOf(c.LocalAddr()).Addr()) },
	}
}

// release closes the connection and waits for all that it started.
func (c *connection) release() {
	c.mu.Lock()
	c.released = true
	c.mu.Unlock()
	c.hangup()
	c.tasks.Wait()
	c.unused.Stop()
	c.watchdog.stop()
	c.admission.Release()
}

// terminalFace returns the face of a session over SSH or telnet.
func (s *Server) terminalFace(config terminal.Config) view.Face {
	config.Conn.OnAnswered = s.metrics.Answered
	return terminal.New(config)
}
