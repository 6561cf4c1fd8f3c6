// Package ssh serves the game over SSH. The game itself is a Wish middleware,
// which works in any Wish server. Server is the one that Glassbridge runs: it
// lets anyone log in, and adds the limits that a public server needs.
package ssh

import (
	"encoding/binary"
	"net"
	"strings"
	"unicode"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"glassbridge/internal/transport"
)

const (
	version = "Glassbridge"
	// maxAuthTries lets an agent offer a dozen keys that it cannot sign with.
	maxAuthTries = 20
)

// Server is a Wish server whose connections are accepted by a transport.Server.
type Server struct {
	transport *transport.Server
	admins    *Admins
	wish      *ssh.Server

	largeBacklogs largeBacklogs
	slowExchanges *rate.Limiter
}

// NewServer returns a server that runs game in every session.
func NewServer(t *transport.Server, hostKeys []gossh.Signer, admins *Admins, game wish.Middleware) (*Server, error) {
	s := &Server{
		transport:     t,
		admins:        admins,
		largeBacklogs: make(largeBacklogs, maxLargeBacklogs),
		slowExchanges: rate.NewLimiter(slowExchangesPerSecond, slowExchangeBurst),
	}
	var err error
	s.wish, err = wish.NewServer(
		wish.WithVersion(version),
		withHostKeys(hostKeys),
		// Clients try these in order, so only one that knows no other method asks for a password.
		wish.WithPublicKeyAuth(s.acceptAnyKey),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		wish.WithPasswordAuth(func(ssh.Context, string) bool { return true }),
		s.withLimits,
		// The last middleware runs first.
		wish.WithMiddleware(game, s.limitSessions, s.cleanUp),
	)
	return s, err
}

// Serve accepts SSH connections on l.
func (s *Server) Serve(l net.Listener) error {
	return s.transport.Serve(l, transport.Protocol{
		Name:      transport.SSH,
		Handle:    s.handle,
		Refusal:   refusal,
		HasAdmins: s.admins.any,
	})
}

func (s *Server) handle(admitted *transport.Conn) {
	c := newConn(s, admitted)
	defer c.backlog.close()
	s.wish.HandleConn(c)
	// The library closes the connection without telling the client why.
	if c.keyNeedingTouch != "" && !c.loggedIn {
		s.transport.Log.Warn("login failed; this admin key must be touched, unless its line says no-touch-required",
			"address", c.RemoteAddr().String(), "key", c.keyNeedingTouch)
	}
}

func withHostKeys(signers []gossh.Signer) ssh.Option {
	return func(srv *ssh.Server) error {
		for _, signer := range signers {
			srv.AddHostKey(signer)
		}
		return nil
	}
}

// withLimits routes the handshake, the channels and the requests through a conn.
func (s *Server) withLimits(srv *ssh.Server) error {
	srv.ConnCallback = func(ctx ssh.Context, c net.Conn) net.Conn {
		ctx.SetValue(connKey{}, c)
		return c
	}
	srv.ServerConfigCallback = handshakeConfig
	srv.ChannelHandlers = map[string]ssh.ChannelHandler{"default": serveChannel}
	srv.RequestHandlers = map[string]ssh.RequestHandler{
		"default": func(ctx ssh.Context, _ *ssh.Server, _ *gossh.Request) (bool, []byte) {
			connOf(ctx).countRequest()
			return false, nil
		},
	}
	return nil
}

// handshakeConfig leaves out SHA-1 and the NIST curves, which fail audits. The
// Diffie-Hellman exchanges are for libraries without curve25519, and the one MAC
// that is not encrypt-then-MAC is for those and for Dropbear.
func handshakeConfig(ctx ssh.Context) *gossh.ServerConfig {
	c := connOf(ctx)
	return &gossh.ServerConfig{
		Config: gossh.Config{
			KeyExchanges: []string{
				gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519,
				gossh.KeyExchangeDHGEXSHA256, gossh.KeyExchangeDH16SHA512, gossh.KeyExchangeDH14SHA256,
			},
			MACs: []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM, gossh.HMACSHA256},
			Rand: pacedRandom{ctx: c.Context(), limiter: c.server.slowExchanges},
		},
		MaxAuthTries:              maxAuthTries,
		VerifiedPublicKeyCallback: recordSignature,
		AuthLogCallback: func(client gossh.ConnMetadata, _ string, err error) {
			if err == nil {
				c.finishLogin(ctx, string(client.ClientVersion()))
			}
		},
	}
}

// limitSessions is the middleware that enforces the server's session limit.
func (s *Server) limitSessions(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		c := connOf(sess.Context())
		role := transport.Player
		if s.admins.includes(sess) {
			role = transport.Admin
		}
		if err := c.BeginSession(role); err != nil {
			fail(sess, err)
			return
		}
		defer c.EndSession()
		next(sess)
	}
}

// cleanUp is the middleware that releases a session's channel. After a panic,
// the session exits with 1.
func (s *Server) cleanUp(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		defer channelOf(sess).finish()
		defer exit(sess, 1) // does nothing if it has exited
		defer s.transport.Recover()
		next(sess)
	}
}

// refusal is a version line and a disconnect message (RFC 4253, 11.1), which
// needs no key exchange. Clients show only ASCII there, so it is in English, and
// a ban whose reason is not ASCII is left to the session.
func refusal(reason error) []byte {
	const (
		disconnect    = 1
		byApplication = 11
		block         = 8
	)
	if strings.ContainsFunc(reason.Error(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil
	}
	payload := gossh.Marshal(struct {
		Type              byte
		Reason            uint32
		Message, Language string
	}{disconnect, byApplication, reason.Error(), "en"})
	padding := 2*block - (5+len(payload))%block
	packet := []byte("SSH-2.0-" + version + "\r\n")
	packet = binary.BigEndian.AppendUint32(packet, uint32(1+len(payload)+padding))
	packet = append(packet, byte(padding))
	packet = append(packet, payload...)
	return append(packet, make([]byte, padding)...)
}
