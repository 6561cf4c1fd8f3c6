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

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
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
	refusal func(why error, lang i18n.Lang) []byte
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

// acceptor takes a server's connections of one protocol, and admits or refuses them.
type acceptor struct {
	*Server
	protocol *protocol
}

func (a acceptor) serve(l net.Listener) error {
	defer l.Close()
	if !a.track(l) {
		return ErrClosed
	}
	defer a.tasks.Done()
	for {
		conn, err := a.accept(l)
		if err != nil {
			return err
		}
		a.receive(conn)
	}
}

// accept waits for a connection, through any error but that l is closed.
func (a acceptor) accept(l net.Listener) (net.Conn, error) {
	var pause time.Duration
	for {
		conn, err := l.Accept()
		if err == nil {
			return conn, nil
		}
		if a.stopping() {
			return nil, ErrClosed
		}
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		// Most likely there is no file descriptor left, which passes as players leave.
		a.metrics.Refused(metrics.AcceptError)
		a.log.Error("accept failed", "protocol", a.protocol.name, "error", err)
		pause = min(max(2*pause, minAcceptPause), maxAcceptPause)
		select {
		case <-time.After(pause):
		case <-a.ctx.Done():
		}
	}
}

func (a acceptor) track(l net.Listener) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.closing {
		a.listeners[l] = a.protocol
		a.tasks.Add(1)
	}
	return !a.closing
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

func (a acceptor) receive(conn net.Conn) {
	client := arrival{Conn: conn, remote: conn.RemoteAddr(), local: conn.LocalAddr()}
	if a.config.ProxyProtocol.contains(addressOf(client.remote).Addr()) {
		a.admitFromProxy(client)
		return
	}
	a.admit(client)
}

// highestRole is the most that a new client may turn out to be. Only a handshake
// tells an administrator from anyone else, so a full server that has some lets
// the handshake run, and refuses the others after it.
func (a acceptor) highestRole() limit.Role {
	if admins := a.admins.Load(); a.protocol.hasAdmins && admins != nil && admins.Len() > 0 {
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
func (a acceptor) admit(conn arrival) {
	admission, err := a.decide(conn)
	if err != nil {
		a.refuse(conn, err)
		return
	}
	a.start(conn, admission, a.protocol.handle)
}

// decide applies the bans and the limits before anything is spent on a connection.
func (a acceptor) decide(conn arrival) (*limit.Admission, error) {
	address := addressOf(conn.RemoteAddr())
	if err := a.play.Bans.Check("", address.Addr()); err != nil && a.protocol.canRefuse(err) {
		return nil, err
	}
	return a.admitter.Admit(address.Addr(), a.highestRole(), a.config.Clock.Now(), func() {
		a.metrics.Refused(metrics.HandshakeEvicted)
		_ = conn.Close() // its goroutine does the rest
	})
}

// start gives an admitted connection its goroutine.
func (a acceptor) start(conn arrival, admission *limit.Admission, handle func(*Server, *connection)) {
	a.tasks.Go(func() {
		c := a.newConnection(conn, a.protocol, admission)
		stopWatching := context.AfterFunc(a.farewells.ctx, c.hangup)
		defer stopWatching()
		defer c.release()
		defer a.play.Recover()
		handle(a.Server, c)
	})
}

var refusalCauses = map[error]metrics.Cause{
	i18n.ServerFull: metrics.MaxSessions, i18n.AddressFull: metrics.MaxPerAddress, i18n.ConnectRate: metrics.ConnectRate,
}

func (a acceptor) noteRefusal(conn net.Conn, why error) {
	if cause, ok := refusalCauses[why]; ok { // a ban counts itself
		a.metrics.Refused(cause)
	}
	a.log.Info("refused", "protocol", a.protocol.name, "address", conn.RemoteAddr().String(), "reason", why.Error())
}

func (a acceptor) refuse(conn arrival, why error) {
	if !conn.healthCheck {
		a.noteRefusal(conn, why)
	}
	a.closeWithRefusal(conn.Conn, why)
}

func (a acceptor) closeWithRefusal(conn net.Conn, why error) {
	_ = conn.SetWriteDeadline(time.Now().Add(linger))
	_, _ = conn.Write(a.protocol.refusal(why, i18n.Lang(a.config.Language))) // a new socket has room for it
	select {
	case a.lingering <- struct{}{}:
		a.tasks.Go(func() {
			defer func() { <-a.lingering }()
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
