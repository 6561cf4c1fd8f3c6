package server

import (
	"context"
	"encoding/binary"
	"net"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/keys"
)

const (
	sshName    = "ssh"
	sshVersion = "Glassbridge"

	// maxAuthTries lets an agent offer a dozen keys that it cannot sign with.
	maxAuthTries = 20
	// Dragging a window sends about 60 requests a second.
	requestBurst      = 500
	requestsPerSecond = 100
)

var sshProtocol = &protocol{name: sshName, handle: (*Server).handleSSH, refusal: sshRefusal, hasAdmins: true}

// sshConnection is a connection that carries SSH.
type sshConnection struct {
	*connection
	requests *rate.Limiter
	channels atomic.Int32
	backlog  *limit.Backlog
	// busy ends once the client has sent more than a small backlog in all.
	busy     context.Context
	markBusy context.CancelFunc
	received int64 // bytes; it belongs to the socket's reader

	// These belong to the goroutine that runs the handshake.
	loggedIn        bool
	keyNeedingTouch string // the fingerprint of one that was offered
}

// connectionKey finds the connection, for callbacks that are given only the library's context.
type connectionKey struct{}

func connectionOf(ctx ssh.Context) *sshConnection { return ctx.Value(connectionKey{}).(*sshConnection) }

func (s *Server) handleSSH(c *connection) {
	conn := &sshConnection{
		connection: c,
		requests:   rate.NewLimiter(requestsPerSecond, requestBurst),
		backlog:    limit.NewBacklog(s.largeBacklogs),
	}
	defer conn.backlog.Close()
	conn.busy, conn.markBusy = context.WithCancel(context.Background())
	s.ssh.HandleConn(conn)
	s.noteFailedLogin(conn)
}

// Read leaves input in the socket while the sessions are behind with theirs.
func (c *sshConnection) Read(p []byte) (int, error) {
	if err := c.backlog.AwaitRoom(c.ctx); err != nil {
		return 0, err
	}
	n, err := c.connection.Read(p)
	c.backlog.Received(n)
	c.received += int64(n)
	if c.received > limit.SmallBacklog {
		c.markBusy()
	}
	return n, err
}

func (c *sshConnection) Write(p []byte) (int, error) {
	c.backlog.SetWriting(true)
	defer c.backlog.SetWriting(false)
	return c.connection.Write(p)
}

// SetDeadline ignores the library, which clears the deadline at every read and write.
func (*sshConnection) SetDeadline(time.Time) error { return nil }

// countRequest counts a request or a channel, and reports whether the connection may go on.
func (c *sshConnection) countRequest() bool {
	if !c.requests.Allow() {
		c.endSessions(i18n.RequestFlood, metrics.Requests)
	}
	return c.ctx.Err() == nil
}

func (s *Server) newSSH() (*ssh.Server, error) {
	signers, err := keys.LoadHost(s.config.DataDir)
	if err != nil {
		return nil, err
	}
	return wish.NewServer(
		wish.WithVersion(sshVersion),
		wish.WithPublicKeyAuth(s.acceptAnyKey),
		wish.WithKeyboardInteractiveAuth(acceptWithoutQuestions),
		wish.WithPasswordAuth(acceptAnyPassword),
		// The last is the outermost.
		wish.WithMiddleware(s.playMiddleware, s.admitMiddleware, s.recoverMiddleware),
		func(srv *ssh.Server) error {
			for _, signer := range signers {
				srv.AddHostKey(signer)
			}
			srv.ServerConfigCallback = transportConfig
			srv.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
				ctx.SetValue(connectionKey{}, conn)
				return conn
			}
			srv.ChannelHandlers = map[string]ssh.ChannelHandler{"default": s.serveChannel}
			srv.RequestHandlers = map[string]ssh.RequestHandler{"default": func(ctx ssh.Context, _ *ssh.Server, _ *gossh.Request) (bool, []byte) {
				connectionOf(ctx).countRequest()
				return false, nil
			}}
			return nil
		},
	)
}

// transportConfig leaves out SHA-1 and the NIST curves, which audits fail. The
// Diffie-Hellman exchanges are for libraries that have no curve25519. The one MAC
// without encrypt-then-MAC is for those and for Dropbear.
func transportConfig(ctx ssh.Context) *gossh.ServerConfig {
	return &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: []string{
				gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519,
				gossh.KeyExchangeDHGEXSHA256, gossh.KeyExchangeDH16SHA512, gossh.KeyExchangeDH14SHA256,
			},
			Rand: pacedRandom{connectionOf(ctx).connection},
			MACs: []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM, gossh.HMACSHA256},
		},
		MaxAuthTries: maxAuthTries,
		AuthLogCallback: func(client gossh.ConnMetadata, _ string, err error) {
			if err == nil {
				connectionOf(ctx).finishLogin(ctx, string(client.ClientVersion()))
			}
		},
	}
}

// sshRefusal is a version line and a disconnect message (RFC 4253, 11.1), which
// needs no key exchange. It is in English, since clients escape all but ASCII.
func sshRefusal(why error, _ i18n.Lang) []byte {
	const (
		disconnect    = 1
		byApplication = 11
		block         = 8
	)
	payload := gossh.Marshal(struct {
		Type              byte
		Reason            uint32
		Message, Language string
	}{disconnect, byApplication, why.Error(), "en"})
	padding := 2*block - (5+len(payload))%block
	packet := []byte("SSH-2.0-" + sshVersion + "\r\n")
	packet = binary.BigEndian.AppendUint32(packet, uint32(1+len(payload)+padding))
	packet = append(packet, byte(padding))
	packet = append(packet, payload...)
	return append(packet, make([]byte, padding)...)
}
