package server

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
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
	errStalled   = errors.New("the client stopped reading")
	errDeadLink  = errors.New("the client stopped answering")
)

// link is an admitted connection and the limits on it, whatever it carries.
type link struct {
	net.Conn
	stream   io.ReadWriter
	server   *Server
	protocol *protocol
	pass     *limit.Pass
	ctx      context.Context
	end      context.CancelCauseFunc
	input    *rate.Limiter
	watchdog watchdog
	tasks    sync.WaitGroup

	mu        sync.Mutex
	running   int         // sessions
	handshake clock.Timer // runs while there is none
	released  bool
}

func (s *Server) newLink(conn net.Conn, p *protocol, pass *limit.Pass) *link {
	l := &link{Conn: conn, stream: streamOf(conn), server: s, protocol: p, pass: pass, input: rate.NewLimiter(inputPerSecond, inputBurst)}
	l.ctx, l.end = context.WithCancelCause(s.ctx)
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the kernel's own bound remains
	}
	l.handshake = s.config.clock.AfterFunc(s.config.HandshakeTimeout, func() { l.drop(errHandshake, metrics.HandshakeTimeout) })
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

func (l *link) Read(p []byte) (int, error) {
	n, err := l.stream.Read(p)
	l.watchdog.heard.Store(true)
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
	l.server.log.Info("cut off", "protocol", l.protocol.name, "address", l.RemoteAddr().String(), "reason", why.Error())
	l.end(why)
}

// drop is cut for a client that cannot be told anything.
func (l *link) drop(why error, cause metrics.Cause) {
	l.cut(why, cause)
	l.hangup()
}

func (l *link) hangup() { _ = l.Close() } // it may be closed already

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

func (l *link) beginSession() error {
	if err := l.pass.BeginSession(); err != nil {
		l.server.noteRefusal(l, l.protocol, err)
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.running++
	l.handshake.Stop()
	return nil
}

func (l *link) endSession() {
	l.pass.EndSession()
	l.mu.Lock()
	defer l.mu.Unlock()
	switch l.running--; {
	case l.running > 0:
	case l.ctx.Err() != nil:
		_ = l.SetReadDeadline(time.Now().Add(linger)) // fails only if it is closed
	default:
		l.handshake.Reset(l.server.config.HandshakeTimeout)
	}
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
	l.end(nil)
	l.hangup()
	l.tasks.Wait()
	l.handshake.Stop()
	l.watchdog.stop()
	l.pass.Release()
}

// terminalFace returns the face of a session over SSH or telnet.
func (s *Server) terminalFace(config terminal.Config) view.Face {
	config.Conn.OnAnswered = s.metrics.Answered
	return terminal.New(config)
}
