// Package server serves the bridge game over SSH, over telnet and to browsers.
//
// Each connection has a game of its own. A client that stalls, floods or causes
// a panic loses its own session and delays nobody else.
package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/ssh"
	"golang.org/x/time/rate"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/store"
	"glassbridge/keys"
)

// ErrClosed is what ServeSSH, ServeTelnet and ServeWeb return after Shutdown or Close.
var ErrClosed = errors.New("server: closed")

// Server is a game server. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	log       *slog.Logger
	metrics   *metrics.Set
	store     *store.Store
	play      *app.Service
	ssh       *ssh.Server
	admins    atomic.Pointer[keys.Authorized]
	reloading sync.Mutex

	admitter        *limit.Admitter
	awaitingHeader  *limit.Admitter // of connections from proxies
	pageConnections *limit.Admitter // of HTTP connections that are not sockets
	pageAllowance   *limit.Buckets[netip.Prefix]
	largeBacklogs   limit.LargeBacklogs
	bulkTurns       *limit.Turns
	slowExchanges   *rate.Limiter
	lingering       chan struct{} // a semaphore for refused connections that are still open

	ctx   context.Context // ends all connections
	stop  context.CancelCauseFunc
	tasks sync.WaitGroup

	farewells stopPhase // at its end, connections are closed with no more words
	saving    stopPhase
	closeOnce func() error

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
	s := newServer(config)
	if err := s.checkTextFiles(); err != nil {
		return nil, err
	}
	if err := s.ReloadAdminKeys(); err != nil {
		return nil, err
	}
	if err := s.openData(); err != nil {
		return nil, err
	}
	s.setLimits()
	if err := s.loadTextFiles(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func newServer(config Config) *Server {
	s := &Server{
		config:    config,
		log:       limit.Logger(config.Logger),
		metrics:   metrics.New(),
		farewells: newStopPhase(),
		saving:    newStopPhase(),
		listeners: map[net.Listener]*protocol{},
	}
	s.ctx, s.stop = context.WithCancelCause(context.Background())
	s.closeOnce = sync.OnceValue(s.close)
	return s
}

// openData opens the database and the host keys, and makes what is missing.
func (s *Server) openData() (err error) {
	missingKeys := missingHostKeys(s.config.DataDir)
	s.store, err = store.Open(s.config.DataDir, s.config.Clock, func(err error) {
		s.metrics.StoreFailed()
		s.log.Error("store error", "error", err)
	})
	if err != nil {
		return err
	}
	s.ssh, err = s.newSSH()
	if err != nil {
		return errors.Join(err, s.store.Close())
	}
	if len(missingKeys) > 0 {
		s.log.Warn("there is a database but host keys had to be made, so returning players will be warned of a changed key; "+
			"restore the old files from a full backup", "files", missingKeys)
	}
	s.play, err = app.New(app.Config{
		Store:       s.store,
		Clock:       s.config.Clock,
		Log:         s.log,
		Audit:       s.config.Logger,
		Metrics:     s.metrics,
		Generator:   s.config.Generator,
		Lang:        i18n.Lang(s.config.Language),
		Zone:        s.config.Timezone,
		IdleTimeout: s.config.IdleTimeout,
	})
	if err != nil {
		return errors.Join(err, s.store.Close())
	}
	return nil
}

func (s *Server) setLimits() {
	budget := s.config.budget(openFileLimit())
	s.admitter = limit.NewAdmitter(budget.admitted)
	s.awaitingHeader = limit.NewAdmitter(limit.Limits{Handshakes: budget.awaitingHeader})
	s.lingering = make(chan struct{}, budget.lingering)
	s.pageConnections = limit.NewAdmitter(limit.Limits{Handshakes: budget.pages})
	s.pageAllowance = newPageAllowance()
	s.largeBacklogs = limit.NewLargeBacklogs()
	s.bulkTurns = limit.NewTurns(max(runtime.GOMAXPROCS(0)/2, 1)) // the other half is for those who type
	s.slowExchanges = newSlowExchanges()
}

// missingHostKeys returns the host key files that a used data directory lacks.
func missingHostKeys(dir string) (missing []string) {
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	if !exists(store.FileName) {
		return nil
	}
	return slices.DeleteFunc([]string{"ssh_host_ed25519_key", "ssh_host_rsa_key"}, exists)
}

// ServeSSH accepts SSH connections on l, which it closes. It returns ErrClosed
// once the server is stopping, or the error of a listener that was closed.
func (s *Server) ServeSSH(l net.Listener) error { return acceptor{s, sshProtocol}.serve(l) }

// ServeTelnet is ServeSSH for telnet.
func (s *Server) ServeTelnet(l net.Listener) error { return acceptor{s, telnetProtocol}.serve(l) }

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
