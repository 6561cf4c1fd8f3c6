// Package server serves the bridge game over SSH and telnet.
//
// Each connection has a game of its own. A client that stalls, floods or causes
// a panic loses its own session and delays nobody else.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/ssh"

	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/play"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/keys"
)

// ErrClosed is what ServeSSH and ServeTelnet return after Shutdown or Close.
var ErrClosed = errors.New("server: closed")

// Server is a game server. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	log       *slog.Logger
	metrics   *metrics.Set
	store     *store.Store
	play      *play.Service
	gate      *limit.Gate
	ssh       *ssh.Server
	admins    atomic.Pointer[keys.Authorized]
	lingering chan struct{} // a semaphore

	ctx   context.Context // ends all connections
	stop  context.CancelCauseFunc
	tasks sync.WaitGroup
	close func() error

	mu        sync.Mutex
	listeners map[net.Listener]*protocol
	closing   bool
}

// New opens the data directory and returns a server that is not yet listening.
// It fails if a host key or the database is damaged, or if another server has
// the directory. The caller must call Shutdown or Close.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	s := &Server{config: config, log: limit.Logger(config.Logger), metrics: metrics.New(), listeners: map[net.Listener]*protocol{}}
	if err := s.ReloadAdminKeys(); err != nil {
		return nil, err
	}
	var err error
	s.store, err = store.Open(config.DataDir, config.clock, func(err error) {
		s.metrics.StoreFailed()
		s.log.Error("store error", "error", err)
	})
	if err != nil {
		return nil, err
	}
	if s.ssh, err = s.newSSH(); err == nil {
		s.play, err = play.New(play.Config{
			Store: s.store, Clock: config.clock, Log: s.log, Audit: config.Logger, Metrics: s.metrics, Generator: config.Generator,
			Lang: text.Lang(config.Language), Zone: config.Timezone, IdleTimeout: config.IdleTimeout,
		})
	}
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	limits, lingering := config.limits(openFileLimit())
	s.gate, s.lingering = limit.NewGate(limits), make(chan struct{}, lingering)
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	s.close = sync.OnceValue(func() error {
		s.stop(text.Stopped)
		s.tasks.Wait()
		s.play.Close()
		return s.store.Close()
	})
	return s, nil
}

// ServeSSH accepts SSH connections on l, which it closes. It returns ErrClosed
// once the server is stopping, or the error of a listener that was closed.
func (s *Server) ServeSSH(l net.Listener) error { return s.serve(l, sshProtocol) }

// ServeTelnet is ServeSSH for telnet.
func (s *Server) ServeTelnet(l net.Listener) error { return s.serve(l, telnetProtocol) }

// Shutdown stops accepting, tells the players, and lets their games go on until
// they end or ctx does. Then it does what Close does, and returns its error.
func (s *Server) Shutdown(ctx context.Context) error {
	s.closeListeners()
	s.play.Online.Drain(ctx)
	return s.close()
}

// Close ends every session with a line that says why, restores the terminals
// and saves the games. When it returns, the server has no goroutine left. The
// error says what could not be saved.
func (s *Server) Close() error {
	s.closeListeners()
	return s.close()
}

func (s *Server) closeListeners() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closing = true
	for l := range s.listeners {
		_ = l.Close() // its Accept reports that
	}
}

// ReloadAdminKeys reads Config.AdminKeys again. If that fails, the old keys stay.
// A key that is gone loses its powers in open sessions too.
func (s *Server) ReloadAdminKeys() error {
	if s.config.AdminKeys == "" {
		return nil
	}
	admins, err := keys.ReadAuthorized(s.config.AdminKeys)
	if err != nil {
		return fmt.Errorf("admin keys: %w", err)
	}
	s.admins.Store(admins)
	s.config.Logger.Info("admin keys loaded", "keys", admins.Len())
	return nil
}

// Fingerprints returns each host key's type and SHA256 fingerprint, with a space between.
func (s *Server) Fingerprints() []string {
	var lines []string
	for _, signer := range s.ssh.HostSigners {
		lines = append(lines, signer.PublicKey().Type()+" "+keys.Fingerprint(signer.PublicKey()))
	}
	return lines
}

// MetricsHandler serves /metrics for Prometheus, and /healthz, which answers 200
// if the database takes a write and 503 if not. Neither asks who is calling.
func (s *Server) MetricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.metrics.Handler())
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := s.store.Probe().Wait(r.Context()); err != nil {
			http.Error(w, "store: "+err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n") // the caller has gone
	})
	return mux
}
