// Package transport accepts connections and enforces the limits that all
// protocols share: bans, connection and session counts, input rates and
// timeouts. It serves HTTP itself; its subpackages add SSH and telnet.
package transport

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"glassbridge/internal/app"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui"
)

// ErrClosed is returned by the Serve methods once the server is stopping.
var ErrClosed = errors.New("server: closed")

// The protocols' names, as they appear in logs and metrics.
const (
	SSH    = "ssh"
	Telnet = "telnet"
	Web    = "web"
)

// Config is what a Server needs. Only the lists of proxies and the public
// addresses may be left empty.
type Config struct {
	Game    *app.Service
	Log     *slog.Logger
	Metrics *metrics.Set
	Lang    i18n.Lang
	// Clock times handshakes and rate limits, and NetworkClock the watchdog.
	Clock, NetworkClock clock.Clock

	// A limit of zero is no limit.
	MaxSessions, MaxPerAddress, ConnectRate int
	HandshakeTimeout, IdleTimeout           time.Duration

	// SendsProxyHeader and SendsForwardedFor identify the trusted proxies.
	SendsProxyHeader, SendsForwardedFor func(netip.Addr) bool
	// Public overrides the addresses that are derived from the listeners.
	Public app.Addresses
}

// Server owns the listeners, the connections and their goroutines.
type Server struct {
	Config

	admitter       *admitter
	awaitingHeader *admitter     // connections from proxies, until their PROXY header
	httpConns      *admitter     // HTTP connections, until they become WebSockets
	lingering      chan struct{} // semaphore for refused connections that are still open
	pageRates      *limit.Buckets[netip.Prefix]
	turns          turns

	ctx         context.Context // canceled by EndSessions
	endSessions context.CancelCauseFunc
	connected   context.Context // canceled by Disconnect
	disconnect  context.CancelFunc
	tasks       sync.WaitGroup

	mu        sync.Mutex
	listeners map[net.Listener]string // to the protocol's name
	stopping  bool
}

// NewServer returns a server with no listeners.
func NewServer(config Config) *Server {
	budget := config.budget(openFileLimit())
	s := &Server{
		Config:         config,
		admitter:       newAdmitter(budget.admitted),
		awaitingHeader: newAdmitter(limits{handshakes: budget.awaitingHeader}),
		httpConns:      newAdmitter(limits{handshakes: budget.http}),
		lingering:      make(chan struct{}, budget.lingering),
		pageRates:      limit.NewBuckets[netip.Prefix](pagesPerSecond, pageBurst),
		turns:          make(turns, max(runtime.GOMAXPROCS(0)/2, 1)), // half the cores stay free for typed input
		listeners:      map[net.Listener]string{},
	}
	s.ctx, s.endSessions = context.WithCancelCause(context.Background())
	s.connected, s.disconnect = context.WithCancel(context.Background())
	return s
}

// Context is canceled when sessions must end. Its cause is the message for the players.
func (s *Server) Context() context.Context { return s.ctx }

// Track makes Wait wait for a call of done. It fails once the server is stopping.
func (s *Server) Track() (done func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping {
		return nil, ErrClosed
	}
	s.tasks.Add(1)
	return s.tasks.Done, nil
}

// register is Track for the goroutine that serves a listener.
func (s *Server) register(l net.Listener, protocol string) (done func(), err error) {
	s.mu.Lock()
	s.listeners[l] = protocol
	s.mu.Unlock()
	return s.Track()
}

// StopAccepting closes the listeners. Open connections carry on.
func (s *Server) StopAccepting() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopping = true
	for l := range s.listeners {
		_ = l.Close() // it may be closed already
	}
}

func (s *Server) isStopping() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stopping
}

// EndSessions stops accepting, and makes every session tell its player and end.
func (s *Server) EndSessions() {
	s.StopAccepting()
	s.endSessions(i18n.Stopped)
}

// Disconnect closes the connections that are still open.
func (s *Server) Disconnect() { s.disconnect() }

// Wait returns when all of the server's goroutines have ended. Call EndSessions first.
func (s *Server) Wait() { s.tasks.Wait() }

// Recover is deferred by every goroutine that serves a client, so that a panic
// ends one connection and not the process.
func (s *Server) Recover() {
	if cause := recover(); cause != nil {
		s.Metrics.Panicked()
		s.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
	}
}

// Play runs a session on a terminal or a pipe, and returns its exit status.
func (s *Server) Play(ctx context.Context, client app.Client, terminal *ui.Terminal) int {
	terminal.Clock = s.Clock
	terminal.Conn.OnAnswered = s.Metrics.Answered
	return s.Game.Serve(ctx, client, terminal)
}
