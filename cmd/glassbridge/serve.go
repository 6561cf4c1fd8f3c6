package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"glassbridge/server"
)

// metricsTimeout bounds each phase of a request to the metrics port.
const metricsTimeout = 10 * time.Second

// gcPercent trades a little CPU for memory: sessions live long and make little garbage.
const gcPercent = 50

func (p process) serve(args []string) error {
	s, err := p.readSettings(args)
	if err != nil {
		return err
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	signal.Ignore(syscall.SIGPIPE) // losing the log's reader must not end the games
	if p.env["GOGC"] == "" {
		debug.SetGCPercent(gcPercent)
	}

	defer s.closePorts()
	if err := s.listen(); err != nil {
		return err
	}
	srv, err := server.New(s.Config)
	if err != nil {
		return err
	}
	metricsServer := &http.Server{
		Handler:      srv.MetricsHandler(),
		ErrorLog:     slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
		ReadTimeout:  metricsTimeout,
		WriteTimeout: metricsTimeout,
	}
	defer metricsServer.Close()
	serveOn := map[*port]func(net.Listener) error{
		&s.ssh:     srv.ServeSSH,
		&s.telnet:  srv.ServeTelnet,
		&s.https:   srv.ServeHTTPS,
		&s.web:     srv.ServeWeb,
		&s.metrics: metricsServer.Serve,
	}
	failed := make(chan error, len(serveOn))
	started := []any{"version", currentVersion(), "data", s.DataDir}
	for name, port := range s.ports {
		if port.Listener != nil {
			go func() { failed <- serveOn[port](port.Listener) }()
			started = append(started, name, port.Addr().String())
		}
	}
	p.greet(s, srv)
	s.Logger.Info("started", started...)
	if s.exposesPlainHTTP() {
		s.Logger.Warn("serving plain http beyond this machine, so players' cookies travel unencrypted; "+
			"on the Internet, set --domain for HTTPS", "address", s.web.Addr().String())
	}
	return s.supervise(srv, signals, failed)
}

// ports yields each port with the name of its flag. Plain http is last, so that
// its default never takes an address that the host chose for something else.
func (s *settings) ports(yield func(string, *port) bool) {
	names := []string{"ssh", "telnet", "metrics", "https", "web"}
	for i, port := range []*port{&s.ssh, &s.telnet, &s.metrics, &s.https, &s.web} {
		if !yield(names[i], port) {
			return
		}
	}
}

func (s *settings) listen() (err error) {
	for name, port := range s.ports {
		if port.address == "" {
			continue
		}
		port.Listener, err = net.Listen("tcp", port.address)
		switch {
		case err == nil:
		case port == &s.web && !port.given:
			s.Logger.Warn("plain http is off, since its default port cannot be opened; set --web to another port, or to off", "error", err)
		default:
			return fmt.Errorf("--%s: %w", name, err)
		}
	}
	if s.Domain != "" && s.PublicURL == "" {
		_, number := s.https.reachedAt()
		s.PublicURL = strings.TrimSuffix(fmt.Sprintf("https://%s:%d", s.Domain, number), ":443")
	}
	return nil
}

func (s *settings) closePorts() {
	for _, port := range s.ports {
		if port.Listener != nil {
			_ = port.Close() // the server may have closed it
		}
	}
}

// reachedAt returns the host and the port at which this machine reaches the listener.
func (p *port) reachedAt() (host string, number uint16) {
	address := p.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "localhost", uint16(address.Port)
	}
	return address.IP.String(), uint16(address.Port)
}

// exposesPlainHTTP reports whether the pages may be reached from the Internet
// without TLS. A listener on all interfaces counts, since a cloud machine's
// public address is often not on any of them.
func (s *settings) exposesPlainHTTP() bool {
	if s.web.Listener == nil || strings.HasPrefix(s.PublicURL, "https://") {
		return false
	}
	ip := s.web.Addr().(*net.TCPAddr).IP
	return ip.IsUnspecified() || ip.IsGlobalUnicast() && !ip.IsPrivate()
}

// greet prints how to connect.
func (p process) greet(s *settings, srv *server.Server) {
	fmt.Fprintf(p.stdout, "Glassbridge %s is ready.\n", currentVersion())
	if s.ssh.Listener != nil {
		host, number := s.ssh.reachedAt()
		fmt.Fprintf(p.stdout, "  ssh -p %d %s\n", cmp.Or(s.PublicSSHPort, number), cmp.Or(s.PublicHost, host))
	}
	if s.telnet.Listener != nil {
		host, number := s.telnet.reachedAt()
		fmt.Fprintf(p.stdout, "  telnet %s %d\n", cmp.Or(s.PublicHost, host), cmp.Or(s.PublicTelnetPort, number))
	}
	if s.https.Listener != nil {
		fmt.Fprintf(p.stdout, "  %s\n", s.PublicURL)
	} else if s.web.Listener != nil {
		host, number := s.web.reachedAt()
		direct := "http://" + net.JoinHostPort(cmp.Or(s.PublicHost, host), strconv.Itoa(int(number)))
		fmt.Fprintf(p.stdout, "  %s\n", cmp.Or(s.PublicURL, direct))
	}
	if s.metrics.Listener != nil {
		host, number := s.metrics.reachedAt()
		fmt.Fprintf(p.stdout, "  metrics on %s port %d\n", host, number)
	}
	fmt.Fprintf(p.stdout, "Host keys:\n  %s\n", strings.Join(srv.Fingerprints(), "\n  "))
}

// supervise handles signals until the server has stopped.
func (s *settings) supervise(srv *server.Server, signals <-chan os.Signal, failed <-chan error) error {
	var stopped chan error // nil until the drain begins
	for {
		select {
		case err := <-failed:
			if stopped == nil {
				return errors.Join(err, srv.Close())
			}
		case err := <-stopped:
			s.Logger.Info("stopped")
			return err
		case received := <-signals:
			switch {
			case received == syscall.SIGHUP:
				_ = srv.Reload() // it logs its errors, and the server carries on
			case stopped == nil:
				stopped = s.startDrain(srv)
			default:
				s.Logger.Info("stopping at once")
				srv.Hurry()
			}
		}
	}
}

// startDrain returns the channel that receives the result of the shutdown.
func (s *settings) startDrain(srv *server.Server) chan error {
	s.Logger.Info("draining", "seconds", s.drain.Seconds())
	stopped := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), s.drain)
		defer cancel()
		stopped <- srv.Shutdown(ctx)
	}()
	return stopped
}
