// Package server serves the bridge game over SSH, over telnet and to browsers,
// or inside another Wish server.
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
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/store"
	"glassbridge/internal/store/backup"
	"glassbridge/internal/transport"
	"glassbridge/internal/transport/ssh"
	"glassbridge/internal/transport/telnet"
	"glassbridge/keys"
)

// After Hurry, sessions have hurriedGoodbye to end and the database has until
// hurriedSave, so that the process can exit within 3 s.
const (
	hurriedGoodbye = time.Second
	hurriedSave    = 2300 * time.Millisecond
)

// ErrClosed is what the Serve methods return after Shutdown or Close.
var ErrClosed = transport.ErrClosed

// Server is a game server. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	log       *slog.Logger // rate-limited, unlike config.Logger
	metrics   *metrics.Set
	store     *store.Store
	game      *app.Service
	hostKeys  []gossh.Signer
	admins    *ssh.Admins
	transport *transport.Server
	ssh       *ssh.Server
	https     *transport.HTTPS // nil without a domain

	reloading sync.Mutex
	closeOnce func() error
	saving    context.Context // canceled when the database has run out of time
	abandon   context.CancelFunc
}

// New opens the data directory and returns a server that is not yet listening.
// It fails if a host key or the database is damaged, or if another server is
// using the directory. The caller must call Shutdown or Close.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	s := &Server{
		config:  config,
		log:     limit.Logger(config.Logger),
		metrics: metrics.New(),
		admins:  ssh.NewAdmins(config.Clock),
	}
	s.saving, s.abandon = context.WithCancel(context.Background())
	s.closeOnce = sync.OnceValue(s.close)

	// The host's files are read first, so that a wrong path leaves nothing behind.
	apply, err := s.readFiles()
	if err != nil {
		return nil, err
	}
	if err := s.openData(); err != nil {
		return nil, err
	}
	s.game, err = app.New(app.Config{
		Store:       s.store,
		Clock:       config.Clock,
		Log:         s.log,
		Audit:       config.Logger,
		Metrics:     s.metrics,
		Generator:   config.Generator,
		Lang:        i18n.Lang(config.Language),
		Zone:        config.Timezone,
		IdleTimeout: config.IdleTimeout,
	})
	if err != nil {
		return nil, errors.Join(err, s.store.Close())
	}
	apply()
	if err := s.openTransports(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// openData opens the database and the host keys, and creates what is missing.
func (s *Server) openData() (err error) {
	dir := s.config.DataDir
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	used := exists(store.FileName)
	missing := slices.DeleteFunc([]string{"ssh_host_ed25519_key", "ssh_host_rsa_key"}, exists)

	s.store, err = store.Open(dir, s.config.Clock, func(err error) {
		s.metrics.StoreFailed()
		s.log.Error("store error", "error", err)
	})
	if err != nil {
		return err
	}
	s.hostKeys, err = keys.LoadHost(dir)
	if err != nil {
		return errors.Join(err, s.store.Close())
	}
	if used && len(missing) > 0 {
		s.log.Warn("the host keys were missing and have been replaced, so returning players will be warned of a changed key; "+
			"restore the old files from a full backup", "files", missing)
	}
	return nil
}

func (s *Server) openTransports() (err error) {
	c := &s.config
	s.transport = transport.NewServer(transport.Config{
		Game:              s.game,
		Log:               s.log,
		Metrics:           s.metrics,
		Lang:              i18n.Lang(c.Language),
		Clock:             c.Clock,
		NetworkClock:      c.NetworkClock,
		MaxSessions:       c.MaxSessions,
		MaxPerAddress:     c.MaxPerAddress,
		ConnectRate:       c.ConnectRate,
		HandshakeTimeout:  c.HandshakeTimeout,
		IdleTimeout:       c.IdleTimeout,
		SendsProxyHeader:  c.ProxyProtocol.matcher(),
		SendsForwardedFor: c.WebProxy.matcher(),
		Public:            app.Addresses{Host: c.PublicHost, SSH: c.PublicSSHPort, Telnet: c.PublicTelnetPort, URL: c.PublicURL},
	})
	if c.Domain != "" {
		s.https = s.transport.NewHTTPS(c.Domain, c.ACMEDirectory, filepath.Join(c.DataDir, backup.CertsDir))
	}
	s.ssh, err = ssh.NewServer(s.transport, s.hostKeys, s.admins, s.Middleware())
	return err
}

// Middleware returns the game, with its records and rooms, as a middleware for
// any Wish server. It plays until the player leaves, calls the next handler, and
// exits with the game's status. The next handler may write, but should not read.
//
// Players are identified by their public keys, so without wish.WithPublicKeyAuth
// everyone is a guest. Bans, the idle timeout and the limits on commands, rooms
// and records still apply. Limits on connections, sessions, handshakes and slow
// clients are up to the embedding server; docs/embedding.md lists them.
func (s *Server) Middleware() wish.Middleware { return ssh.Middleware(s.transport, s.admins) }

// ServeSSH accepts SSH connections on l, which it closes. It returns ErrClosed
// once the server is stopping, or the listener's error if that is closed first.
func (s *Server) ServeSSH(l net.Listener) error { return s.ssh.Serve(l) }

// ServeTelnet is ServeSSH for telnet.
func (s *Server) ServeTelnet(l net.Listener) error { return telnet.Serve(s.transport, l) }

// ServeWeb is ServeSSH for browsers, over plain HTTP. If Config.Domain is set,
// it only redirects to HTTPS and answers the certificate authority.
func (s *Server) ServeWeb(l net.Listener) error {
	if s.https != nil {
		return s.https.ServePlain(l)
	}
	return s.transport.ServeWeb(l, s.transport.Site(), nil)
}

// ServeHTTPS is ServeSSH for browsers, under Config.Domain. It obtains and renews
// the certificate in the background, and logs why if it cannot.
func (s *Server) ServeHTTPS(l net.Listener) error {
	if s.https == nil {
		return errors.Join(errors.New("server: HTTPS needs Config.Domain"), l.Close())
	}
	return s.https.Serve(l, s.transport.Site())
}

// Fingerprints returns each host key's type and SHA256 fingerprint, separated by a space.
func (s *Server) Fingerprints() []string {
	var lines []string
	for _, signer := range s.hostKeys {
		lines = append(lines, signer.PublicKey().Type()+" "+keys.Fingerprint(signer.PublicKey()))
	}
	return lines
}

// MetricsHandler serves /metrics for Prometheus, and /healthz, which answers 200
// if the database accepts a write and 503 if not. It has no authentication.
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

// Shutdown stops accepting, tells the players, and lets their games continue
// until they end or ctx does. Then it calls Close.
func (s *Server) Shutdown(ctx context.Context) error {
	s.transport.StopAccepting()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stop := context.AfterFunc(s.transport.Context(), cancel)
	defer stop()
	s.game.Admin.Online.Drain(ctx)
	return s.Close()
}

// Close ends every session with a message, restores the terminals, saves the
// games and waits for the server's goroutines. The error says what could not be saved.
func (s *Server) Close() error { return s.closeOnce() }

func (s *Server) close() error {
	s.transport.EndSessions()
	s.transport.Wait()
	s.game.Close()
	return s.store.CloseContext(s.saving)
}

// Hurry ends every session now, and makes a current or later Shutdown or Close
// return within 3 s. What has not been saved by then is lost, and their error says so.
func (s *Server) Hurry() {
	s.transport.EndSessions()
	time.AfterFunc(hurriedGoodbye, s.transport.Disconnect)
	time.AfterFunc(hurriedSave, s.abandon)
}
