package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"time"
	"unicode"

	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/text"
)

const (
	// linger is how long a closing connection is still read from. Closing with
	// input unread resets it, and the client would lose the last words.
	linger = time.Second

	minAcceptPause = 5 * time.Millisecond
	maxAcceptPause = 500 * time.Millisecond
)

// protocol is all that differs between SSH and telnet before a session runs.
type protocol struct {
	name    string
	handle  func(*Server, *connection)
	refusal func(why error, lang text.Lang) []byte
	// hasAdmins is set if a client can prove that it is an administrator.
	hasAdmins bool
}

// arrival is a connection that has been accepted and not yet admitted.
type arrival struct {
	net.Conn
	remote, local net.Addr // the socket's, or those that a proxy gave
	early         []byte   // input that was read together with a PROXY header
	healthCheck   bool     // a proxy opened it for itself
}

func (a arrival) RemoteAddr() net.Addr { return a.remote }
func (a arrival) LocalAddr() net.Addr  { return a.local }

func (s *Server) serve(l net.Listener, p *protocol) error {
	defer l.Close()
	if !s.track(l, p) {
		return ErrClosed
	}
	defer s.tasks.Done()
	for {
		conn, err := s.accept(l, p)
		if err != nil {
			return err
		}
		s.receive(conn, p)
	}
}

// accept waits for a connection, through any error but that l is closed.
func (s *Server) accept(l net.Listener, p *protocol) (net.Conn, error) {
	var pause time.Duration
	for {
		conn, err := l.Accept()
		if err == nil {
			return conn, nil
		}
		if s.stopping() {
			return nil, ErrClosed
		}
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		// Most likely there is no file descriptor left, which passes as players leave.
		s.metrics.Refused(metrics.AcceptError)
		s.log.Error("accept failed", "protocol", p.name, "error", err)
		pause = min(max(2*pause, minAcceptPause), maxAcceptPause)
		select {
		case <-time.After(pause):
		case <-s.ctx.Done():
		}
	}
}

func (s *Server) track(l net.Listener, p *protocol) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closing {
		s.listeners[l] = p
		s.tasks.Add(1)
	}
	return !s.closing
}

func (s *Server) stopping() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closing
}

func addressOf(address net.Addr) netip.AddrPort {
	tcp, ok := address.(*net.TCPAddr)
	if !ok {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap(), tcp.AddrPort().Port())
}

func (s *Server) receive(conn net.Conn, p *protocol) {
	a := arrival{Conn: conn, remote: conn.RemoteAddr(), local: conn.LocalAddr()}
	if s.config.ProxyProtocol.contains(addressOf(a.remote).Addr()) {
		s.admitFromProxy(a, p)
		return
	}
	s.admit(a, p)
}

// highestRole is the most that a new client may turn out to be. Only a handshake
// tells an administrator from anyone else, so a full server that has some lets
// the handshake run, and refuses the others after it.
func (s *Server) highestRole(p *protocol) limit.Role {
	if admins := s.admins.Load(); p.hasAdmins && admins != nil && admins.Len() > 0 {
		return limit.Admin
	}
	return limit.Player
}

// canRefuse reports whether a client could read why before it has a session. An
// SSH client shows only ASCII then, so a ban with a Korean reason is told later.
func (p *protocol) canRefuse(why error) bool {
	return p.name != sshName || !strings.ContainsFunc(why.Error(), func(r rune) bool { return r > unicode.MaxASCII })
}

// admit serves a connection or refuses it.
func (s *Server) admit(conn arrival, p *protocol) {
	admission, err := s.decide(conn, p)
	if err != nil {
		s.refuse(conn, p, err)
		return
	}
	s.start(conn, p, admission, p.handle)
}

// decide applies the bans and the limits before anything is spent on a connection.
func (s *Server) decide(conn arrival, p *protocol) (*limit.Admission, error) {
	address := addressOf(conn.RemoteAddr())
	if err := s.play.Bans.Check("", address.Addr()); err != nil && p.canRefuse(err) {
		return nil, err
	}
	return s.admitter.Admit(address.Addr(), s.highestRole(p), s.config.clock.Now(), func() {
		s.metrics.Refused(metrics.HandshakeEvicted)
		_ = conn.Close() // its goroutine does the rest
	})
}

// start gives an admitted connection its goroutine.
func (s *Server) start(conn arrival, p *protocol, admission *limit.Admission, handle func(*Server, *connection)) {
	s.tasks.Go(func() {
		c := s.newConnection(conn, p, admission)
		stopWatching := context.AfterFunc(s.farewells.ctx, c.hangup)
		defer stopWatching()
		defer c.release()
		defer s.play.Recover()
		handle(s, c)
	})
}

var refusalCauses = map[error]metrics.Cause{
	text.ServerFull: metrics.MaxSessions, text.AddressFull: metrics.MaxPerAddress, text.ConnectRate: metrics.ConnectRate,
}

func (s *Server) noteRefusal(conn net.Conn, p *protocol, why error) {
	if cause, ok := refusalCauses[why]; ok { // a ban counts itself
		s.metrics.Refused(cause)
	}
	s.log.Info("refused", "protocol", p.name, "address", conn.RemoteAddr().String(), "reason", why.Error())
}

func (s *Server) refuse(a arrival, p *protocol, why error) {
	if !a.healthCheck {
		s.noteRefusal(a, p, why)
	}
	s.closeWithRefusal(a.Conn, p, why)
}

func (s *Server) closeWithRefusal(conn net.Conn, p *protocol, why error) {
	_ = conn.SetWriteDeadline(time.Now().Add(linger))
	_, _ = conn.Write(p.refusal(why, text.Lang(s.config.Language))) // a new socket has room for it
	select {
	case s.lingering <- struct{}{}:
		s.tasks.Go(func() {
			defer func() { <-s.lingering }()
			finish(conn)
		})
	default:
		_ = conn.Close()
	}
}

// finish closes a connection so that the client can read all that was sent.
func finish(conn net.Conn) {
	defer conn.Close()
	if half, ok := conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_ = conn.SetReadDeadline(time.Now().Add(linger)) // fails only when the read will
		_, _ = io.CopyN(io.Discard, conn, inputBurst)
	}
}
