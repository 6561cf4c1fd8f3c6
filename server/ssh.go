package server

import (
	"encoding/binary"
	"net"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"glassbridge/internal/metrics"
	"glassbridge/internal/text"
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

var sshProtocol = &protocol{name: sshName, handle: (*Server).handleSSH, refusal: sshRefusal}

// sshLink is a link that carries SSH.
type sshLink struct {
	*link
	requests *rate.Limiter
	channels atomic.Int32
}

// linkKey finds a connection's link, for callbacks that are given only its context.
type linkKey struct{}

func linkOf(ctx ssh.Context) *sshLink { return ctx.Value(linkKey{}).(*sshLink) }

func (s *Server) handleSSH(l *link) {
	s.ssh.HandleConn(&sshLink{link: l, requests: rate.NewLimiter(requestsPerSecond, requestBurst)})
}

// SetDeadline ignores the library, which clears the deadline at every read and write.
func (*sshLink) SetDeadline(time.Time) error { return nil }

// request counts a request or a channel, and reports whether the link may go on.
func (l *sshLink) request() bool {
	if !l.requests.Allow() {
		l.cut(text.RequestFlood, metrics.Requests)
	}
	return l.ctx.Err() == nil
}

func (s *Server) newSSH() (*ssh.Server, error) {
	signers, err := keys.LoadHost(s.config.DataDir)
	if err != nil {
		return nil, err
	}
	return wish.NewServer(
		wish.WithVersion(sshVersion),
		// Anyone gets in. These also run for keys that are only offered, so they note nothing.
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithKeyboardInteractiveAuth(func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }),
		// The last is the outermost.
		wish.WithMiddleware(s.playMiddleware, s.admitMiddleware, s.recoverMiddleware),
		func(srv *ssh.Server) error {
			for _, signer := range signers {
				srv.AddHostKey(signer)
			}
			srv.ServerConfigCallback = transportConfig
			srv.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
				ctx.SetValue(linkKey{}, conn)
				return conn
			}
			srv.ChannelHandlers = map[string]ssh.ChannelHandler{"default": s.serveChannel}
			srv.RequestHandlers = map[string]ssh.RequestHandler{"default": func(ctx ssh.Context, _ *ssh.Server, _ *gossh.Request) (bool, []byte) {
				linkOf(ctx).request()
				return false, nil
			}}
			return nil
		},
	)
}

// transportConfig leaves out SHA-1 and the NIST curves, and keeps the one MAC
// without encrypt-then-MAC that Dropbear needs.
func transportConfig(ssh.Context) *gossh.ServerConfig {
	return &gossh.ServerConfig{MaxAuthTries: maxAuthTries, Config: gossh.Config{
		KeyExchanges: []string{gossh.KeyExchangeMLKEM768X25519, gossh.KeyExchangeCurve25519},
		MACs:         []string{gossh.HMACSHA256ETM, gossh.HMACSHA512ETM, gossh.HMACSHA256},
	}}
}

// sshRefusal is a version line and a disconnect message (RFC 4253, 11.1), which
// needs no key exchange. It is in English, since clients escape all but ASCII.
func sshRefusal(why error, _ text.Lang) []byte {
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
	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-"+sshVersion+"\r\n"), uint32(1+len(payload)+padding))
	return append(append(append(packet, byte(padding)), payload...), make([]byte, padding)...)
}
