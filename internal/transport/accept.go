package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
)

const (
	// linger is how long a closing connection is still read from. Closing with
	// unread input resets it, and the client would lose the last output.
	linger = time.Second

	minAcceptPause = 5 * time.Millisecond
	maxAcceptPause = 500 * time.Millisecond
)

// Protocol is what a Server needs to serve SSH or telnet.
type Protocol struct {
	Name string
	// Handle serves an admitted connection, which is closed when it returns.
	Handle func(*Conn)
	// Refusal returns the bytes that tell a new client why it is refused. If it
	// returns nil for a ban, the client is let in, and its session tells it.
	Refusal func(reason error) []byte
	// HasAdmins, if set, reports whether a client could prove to be an
	// administrator. A full server then refuses others only after the handshake.
	HasAdmins func() bool
}

// Serve accepts connections on l until it is closed, and closes it.
func (s *Server) Serve(l net.Listener, p Protocol) error {
	defer l.Close()
	done, err := s.register(l, p.Name)
	if err != nil {
		return err
	}
	defer done()
	for {
		conn, err := s.accept(l, p.Name)
		if err != nil {
			return err
		}
		client := incoming{Conn: conn, remote: conn.RemoteAddr(), local: conn.LocalAddr()}
		if s.SendsProxyHeader != nil && s.SendsProxyHeader(AddrPort(client.remote).Addr()) {
			s.admitFromProxy(client, p)
		} else {
			s.admit(client, p)
		}
	}
}

// accept waits for a connection. It retries until l is closed.
func (s *Server) accept(l net.Listener, protocol string) (net.Conn, error) {
	for pause := minAcceptPause; ; pause = min(2*pause, maxAcceptPause) {
		conn, err := l.Accept()
		switch {
		case err == nil:
			if tcp, ok := conn.(*net.TCPConn); ok {
				_ = tcp.SetWriteBuffer(sendBuffer) // the kernel's own limit still applies
			}
			return conn, nil
		case s.isStopping():
			return nil, ErrClosed
		case errors.Is(err, net.ErrClosed):
			return nil, err
		}
		// Most likely the process is out of file descriptors, until some players leave.
		s.Metrics.Refused(metrics.AcceptError)
		s.Log.Error("accept failed", "protocol", protocol, "error", err)
		select {
		case <-time.After(pause):
		case <-s.ctx.Done():
		}
	}
}

// incoming is a connection that has been accepted but not yet admitted.
type incoming struct {
	net.Conn
	remote, local net.Addr // the socket's, or those that a proxy reported
	early         []byte   // input that was read together with a PROXY header
	healthCheck   bool     // a proxy opened it for itself
}

func (in incoming) RemoteAddr() net.Addr { return in.remote }
func (in incoming) LocalAddr() net.Addr  { return in.local }

// admit serves a connection or refuses it.
func (s *Server) admit(in incoming, p Protocol) {
	role := Player
	if p.HasAdmins != nil && p.HasAdmins() {
		role = Admin
	}
	var admitted *admission
	err := s.checkBan(in)
	if err == nil || p.Refusal(err) == nil {
		admitted, err = s.reserve(s.admitter, in, role)
	}
	if err == nil {
		s.start(in, admitted, p.Name, p.Handle)
		return
	}
	if !in.healthCheck {
		s.noteRefusal(in, p.Name, err)
	}
	s.refuse(in.Conn, p.Refusal(err))
}

func (s *Server) checkBan(conn net.Conn) error {
	return s.Game.Admin.Bans.Check("", AddrPort(conn.RemoteAddr()).Addr())
}

// reserve counts conn against an admitter's limits. If a flood later evicts it, it is closed.
func (s *Server) reserve(a *admitter, conn net.Conn, role Role) (*admission, error) {
	return a.admit(AddrPort(conn.RemoteAddr()).Addr(), role, s.Clock.Now(), func() {
		s.Metrics.Refused(metrics.HandshakeEvicted)
		_ = conn.Close() // its goroutine cleans up
	})
}

// start serves an admitted connection in a goroutine of its own.
func (s *Server) start(in incoming, admitted *admission, protocol string, handle func(*Conn)) {
	s.tasks.Go(func() {
		c := s.newConn(in, admitted, protocol)
		stop := context.AfterFunc(s.connected, c.Hangup)
		defer stop()
		defer c.release()
		defer s.Recover()
		handle(c)
	})
}

var refusalCauses = map[error]metrics.Cause{
	i18n.ServerFull:  metrics.MaxSessions,
	i18n.AddressFull: metrics.MaxPerAddress,
	i18n.ConnectRate: metrics.ConnectRate,
}

func (s *Server) noteRefusal(conn net.Conn, protocol string, reason error) {
	if cause, ok := refusalCauses[reason]; ok { // bans are counted where they are checked
		s.Metrics.Refused(cause)
	}
	s.Log.Info("refused", "protocol", protocol, "address", conn.RemoteAddr().String(), "reason", reason.Error())
}

// refuse sends a message and closes conn, without making the caller wait.
func (s *Server) refuse(conn net.Conn, message []byte) {
	_ = conn.SetWriteDeadline(time.Now().Add(linger))
	_, _ = conn.Write(message) // it fits in a new socket's buffer
	select {
	case s.lingering <- struct{}{}:
		s.tasks.Go(func() {
			defer func() { <-s.lingering }()
			closeGracefully(conn)
		})
	default:
		_ = conn.Close()
	}
}

// closeGracefully closes a connection so that the client can read all that was sent.
func closeGracefully(conn net.Conn) {
	defer conn.Close()
	if closeWrite(conn) == nil {
		_ = conn.SetReadDeadline(time.Now().Add(linger)) // fails only if the read will
		_, _ = io.CopyN(io.Discard, conn, inputBurst)
	}
}

func closeWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}
