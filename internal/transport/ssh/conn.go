package ssh

import (
	"context"
	"crypto/rand"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/transport"
)

const (
	// Dragging a window sends about 60 requests a second.
	requestBurst      = 500
	requestsPerSecond = 100

	// A Diffie-Hellman key exchange takes up to 75 ms of CPU time, far more than
	// the usual ones. Limiting them delays only the few clients that know no other.
	slowExchangeBurst      = 8
	slowExchangesPerSecond = 3
	// minSlowSecret is below the 256 bytes of the smallest Diffie-Hellman secret,
	// and above all other random bytes that the SSH library asks for.
	minSlowSecret = 200
)

// conn is a connection that carries SSH.
type conn struct {
	*transport.Conn
	server   *Server
	requests *rate.Limiter
	channels atomic.Int32
	backlog  *backlog

	// busy is canceled once the client has sent more than a small backlog in total.
	busy     context.Context
	markBusy context.CancelFunc
	received int64 // used only by the socket's reader

	// Used only by the goroutine that runs the handshake.
	loggedIn        bool
	keyNeedingTouch string // the fingerprint of an administrator's key that was offered
}

func newConn(s *Server, admitted *transport.Conn) *conn {
	c := &conn{
		Conn:     admitted,
		server:   s,
		requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		backlog:  newBacklog(s.largeBacklogs),
	}
	c.busy, c.markBusy = context.WithCancel(context.Background())
	return c
}

// connKey finds the conn in the library's context.
type connKey struct{}

func connOf(ctx ssh.Context) *conn { return ctx.Value(connKey{}).(*conn) }

// Read leaves input in the socket while the sessions are behind with theirs.
func (c *conn) Read(p []byte) (int, error) {
	if err := c.backlog.awaitRoom(c.Context()); err != nil {
		return 0, err
	}
	n, err := c.Conn.Read(p)
	c.backlog.received(n)
	c.received += int64(n)
	if c.received > smallBacklog {
		c.markBusy()
	}
	return n, err
}

func (c *conn) Write(p []byte) (int, error) {
	c.backlog.writing.Store(true)
	defer c.backlog.writing.Store(false)
	return c.Conn.Write(p)
}

// SetDeadline ignores the library, which clears the deadline at every read and write.
func (*conn) SetDeadline(time.Time) error { return nil }

// countRequest counts a request or a new channel, and reports whether the connection may continue.
func (c *conn) countRequest() bool {
	if !c.requests.Allow() {
		c.CutOff(i18n.RequestFlood, metrics.Requests)
	}
	return c.Context().Err() == nil
}

func (c *conn) finishLogin(ctx ssh.Context, clientVersion string) {
	c.loggedIn = true
	c.Watchdog.SetPing(func() { ping(ctx) })
	// `ssh -MN` opens no session until another command shares its connection.
	if strings.HasPrefix(clientVersion, "SSH-2.0-OpenSSH") {
		c.KeepUntilIdle()
	}
}

// ping returns when the client has answered or its connection has ended.
func ping(ctx ssh.Context) {
	if client, ok := ctx.Value(ssh.ContextKeyConn).(*gossh.ServerConn); ok {
		_, _, _ = client.SendRequest("keepalive@openssh.com", true, nil) // the watchdog notices whether an answer comes
	}
}

// pacedRandom limits the rate of Diffie-Hellman exchanges. Generating the secret
// is the only step at which the library lets a server delay one.
type pacedRandom struct {
	ctx     context.Context
	limiter *rate.Limiter
}

func (r pacedRandom) Read(p []byte) (int, error) {
	if len(p) >= minSlowSecret {
		if err := r.limiter.Wait(r.ctx); err != nil {
			return 0, err
		}
	}
	return rand.Read(p)
}
