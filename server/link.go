package server

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"glassbridge/internal/clock"
	"glassbridge/internal/face/terminal"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/play"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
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
	errDeadLink  = errors.New("the client stopped answering")
)

// link is an admitted connection and the limits on it, whatever it carries.
type link struct {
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

func (s *Server) newLink(a arrival, p *protocol, admission *limit.Admission) *link {
	l := &link{
		arrival:   a,
		stream:    a.readWriter(),
		server:    s,
		protocol:  p,
		admission: admission,
		input:     rate.NewLimiter(inputPerSecond, inputBurst),
	}
	l.ctx, l.end = context.WithCancelCause(s.ctx)
	if tcp, ok := a.Conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the kernel's own bound remains
	}
	l.unused = s.config.clock.AfterFunc(s.config.HandshakeTimeout, l.closeUnused)
	l.watchdog.start(l)
	context.AfterFunc(l.ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.running == 0 { // otherwise the last session closes it, after its last words
			l.hangup()
		}
	})
	return l
}

func (l *link) closeUnused() {
	l.mu.Lock()
	settled := l.settled
	l.mu.Unlock()
	if settled {
		l.drop(errUnused, metrics.Idle)
		return
	}
	l.drop(errHandshake, metrics.HandshakeTimeout)
}

// keepUntilIdle keeps a connection that has no session, since SSH clients share
// one between commands.
func (l *link) keepUntilIdle() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.startIdleTimeout()
}

func (l *link) startIdleTimeout() {
	l.settled = true
	l.unused.Stop()
	if timeout := l.server.config.IdleTimeout; timeout > 0 {
		l.unused.Reset(timeout)
	}
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.stream.Read(p)
	l.watchdog.heard.Store(true)
	if n > 0 {
		l.known.Store(true)
	}
	if !l.input.AllowN(time.Now(), n) {
		l.cut(text.InputFlood, metrics.InputRate)
	}
	return n, err
}

func (l *link) Write(p []byte) (int, error) { return l.stream.Write(p) }

// cut ends the link's sessions, which tell the player why if they can.
func (l *link) cut(why error, cause metrics.Cause) {
	if l.ctx.Err() != nil {
		return
	}
	l.server.metrics.Refused(cause)
	if l.known.Load() {
		l.server.log.Info("cut off", "protocol", l.protocol.name, "address", l.RemoteAddr().String(), "reason", why.Error())
	}
	l.end(why)
}

// drop is cut for a client that cannot be told anything.
func (l *link) drop(why error, cause metrics.Cause) {
	l.cut(why, cause)
	l.hangup()
}

func (l *link) hangup() {
	l.end(nil)
	_ = l.Close() // it may be closed already
}

// spawn runs f in a goroutine that release waits for.
func (l *link) spawn(f func()) {
	if l.join() {
		go func() {
			defer l.tasks.Done()
			defer l.server.play.Recover()
			f()
		}()
	}
}

// join adds the caller to the link's tasks, unless the link is over.
func (l *link) join() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.released {
		l.tasks.Add(1)
	}
	return !l.released
}

func (l *link) beginSession() error { return l.beginSessionAs(limit.Player) }

func (l *link) beginSessionAs(role limit.Role) error {
	if err := l.admission.BeginSession(role); err != nil {
		l.server.noteRefusal(l, l.protocol, err)
		return err
	}
	l.known.Store(true)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running++
	l.unused.Stop()
	return nil
}

func (l *link) endSession() {
	l.admission.EndSession()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running--
	if l.running > 0 {
		return
	}
	if l.ctx.Err() != nil {
		_ = l.SetReadDeadline(time.Now().Add(linger)) // fails only if it is closed
		return
	}
	l.startIdleTimeout()
}

// client returns what play needs to know of any protocol's session.
func (l *link) client(face view.Face) *play.Client {
	return &play.Client{
		Face: face, Protocol: l.protocol.name, Address: addressOf(l.RemoteAddr()), Hangup: l.hangup,
		Addresses: func() play.Addresses { return l.server.addresses(addressOf(l.LocalAddr()).Addr()) },
	}
}

// release closes the link and waits for all that it started.
func (l *link) release() {
	l.mu.Lock()
	l.released = true
	l.mu.Unlock()
	l.hangup()
	l.tasks.Wait()
	l.unused.Stop()
	l.watchdog.stop()
	l.admission.Release()
}

// terminalFace returns the face of a session over SSH or telnet.
func (s *Server) terminalFace(config terminal.Config) view.Face {
	config.Conn.OnAnswered = s.metrics.Answered
	return terminal.New(config)
}
