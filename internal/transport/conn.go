package transport

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/time/rate"

	"glassbridge/internal/app"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui/term"
)

const (
	// inputBurst is above term.MaxUnended, so that an endless line gets its own
	// error. inputPerSecond is far above typing speed, even with SSH's overhead.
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

// Conn is an admitted connection of any protocol. It limits the input rate, and
// closes itself if it is dead, stalled, or has no session for too long.
type Conn struct {
	incoming
	Watchdog Watchdog

	server    *Server
	protocol  string
	admission *admission
	ctx       context.Context
	cancel    context.CancelCauseFunc
	input     *rate.Limiter
	tasks     sync.WaitGroup
	// active is set at the first byte or session. Port scans and health checks are not logged.
	active atomic.Bool

	mu       sync.Mutex
	sessions int
	unused   clock.Timer // runs while there is no session
	loggedIn bool        // the unused timer runs the idle timeout, not the handshake timeout
	released bool
}

func (s *Server) newConn(in incoming, admitted *admission, protocol string) *Conn {
	c := &Conn{
		incoming:  in,
		server:    s,
		protocol:  protocol,
		admission: admitted,
		input:     rate.NewLimiter(inputPerSecond, inputBurst),
	}
	c.ctx, c.cancel = context.WithCancelCause(s.ctx)
	c.unused = s.Clock.AfterFunc(s.HandshakeTimeout, c.closeUnused)
	c.Watchdog.start(c)
	context.AfterFunc(c.ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.sessions == 0 { // otherwise its sessions send their last output first
			c.Hangup()
		}
	})
	return c
}

// Context is canceled when the connection's sessions must end.
func (c *Conn) Context() context.Context { return c.ctx }

// TCP returns the underlying socket, for setting its options.
func (c *Conn) TCP() (tcp *net.TCPConn, ok bool) {
	tcp, ok = c.Conn.(*net.TCPConn)
	return tcp, ok
}

func (c *Conn) Read(p []byte) (int, error) {
	n, err := c.read(p)
	c.noteTimeout(err)
	c.Watchdog.heard.Store(true)
	if n > 0 {
		c.active.Store(true)
	}
	if !c.input.AllowN(time.Now(), n) {
		c.CutOff(i18n.InputFlood, metrics.InputRate)
	}
	return n, err
}

func (c *Conn) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	c.noteTimeout(err)
	return n, err
}

// noteTimeout counts a client that TCP gave up on before the watchdog did. The
// kernel reports that to the reader or to the writer, but not to both.
func (c *Conn) noteTimeout(err error) {
	switch {
	case !errors.Is(err, syscall.ETIMEDOUT):
	case c.Watchdog.writing():
		c.drop(errStalled, metrics.Stalled)
	default:
		c.drop(errNoAnswer, metrics.DeadLink)
	}
}

// BeginSession counts a session against the server's limit. If it succeeds, the
// caller must call EndSession.
func (c *Conn) BeginSession(role Role) error {
	if err := c.admission.beginSession(role); err != nil {
		c.server.noteRefusal(c, c.protocol, err)
		return err
	}
	c.active.Store(true)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions++
	c.unused.Stop()
	return nil
}

// EndSession undoes BeginSession.
func (c *Conn) EndSession() {
	c.admission.endSession()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions--
	switch {
	case c.sessions > 0:
	case c.ctx.Err() != nil:
		_ = c.SetReadDeadline(time.Now().Add(linger)) // fails only if it is closed
	default:
		c.startIdleTimeout()
	}
}

// KeepUntilIdle replaces the handshake timeout with the idle timeout, for a
// client that opens its first session later.
func (c *Conn) KeepUntilIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.startIdleTimeout()
}

func (c *Conn) startIdleTimeout() {
	c.loggedIn = true
	c.unused.Stop()
	if timeout := c.server.IdleTimeout; timeout > 0 {
		c.unused.Reset(timeout)
	}
}

func (c *Conn) closeUnused() {
	c.mu.Lock()
	loggedIn := c.loggedIn
	c.mu.Unlock()
	if loggedIn {
		c.drop(errUnused, metrics.Idle)
	} else {
		c.drop(errHandshake, metrics.HandshakeTimeout)
	}
}

// End ends the connection's sessions. They show the player the reason, if there is one.
func (c *Conn) End(reason error) { c.cancel(reason) }

// CutOff is End for a client that has exceeded a limit. It is logged and counted.
func (c *Conn) CutOff(reason error, cause metrics.Cause) {
	if c.ctx.Err() != nil {
		return
	}
	c.server.Metrics.Refused(cause)
	if c.active.Load() {
		c.server.Log.Info("cut off", "protocol", c.protocol, "address", c.RemoteAddr().String(), "reason", reason.Error())
	}
	c.End(reason)
}

// drop is CutOff for a client that cannot be told anything.
func (c *Conn) drop(reason error, cause metrics.Cause) {
	c.CutOff(reason, cause)
	c.Hangup()
}

// Hangup closes the connection at once, which unblocks its readers and writers.
func (c *Conn) Hangup() {
	c.End(nil)
	_ = c.Close() // it may be closed already
}

// CloseGracefully closes the connection so that the client can read all that was sent.
func (c *Conn) CloseGracefully() { closeGracefully(c.Conn) }

// Go runs f in a goroutine that the server waits for and that survives a panic.
// If the connection is over, it returns false instead.
func (c *Conn) Go(f func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.released {
		return false
	}
	c.tasks.Go(func() {
		defer c.server.Recover()
		f()
	})
	return true
}

// Client describes the connection to the game.
func (c *Conn) Client() app.Client {
	return app.Client{
		Protocol:  c.protocol,
		Address:   AddrPort(c.RemoteAddr()),
		Addresses: func() app.Addresses { return c.server.Addresses(AddrPort(c.LocalAddr()).Addr()) },
		Hangup:    c.Hangup,
	}
}

// release closes the connection and waits for its goroutines.
func (c *Conn) release() {
	c.mu.Lock()
	c.released = true
	c.mu.Unlock()
	c.Hangup()
	c.tasks.Wait()
	c.unused.Stop()
	c.Watchdog.stop()
	c.admission.release()
}
