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
	"strings"
	"sync"
	"syscall"
	"time"

	"glassbridge/server"
)

// metricsTimeout bounds each phase of a request to the metrics port.
const metricsTimeout = 10 * time.Second

// listeners are the open ports, by the name of their flag.
type listeners map[string]net.Listener

func (s *settings) listen() (listeners, error) {
	open := listeners{}
	for _, port := range []struct{ name, address string }{{"ssh", s.ssh}, {"telnet", s.telnet}, {"metrics", s.metrics}} {
		if port.address == "" {
			continue
		}
		l, err := net.Listen("tcp", port.address)
		if err != nil {
			open.close()
			return nil, fmt.Errorf("--%s: %w", port.name, err)
		}
		open[port.name] = l
	}
	// The web goes last, so that its default never takes a port that was asked for.
	if err := s.listenForWeb(open); err != nil {
		open.close()
		return nil, err
	}
	return open, nil
}

func (open listeners) close() {
	for _, l := range open {
		_ = l.Close() // the server may have closed it
	}
}

// reachedAt returns the host and the port at which this machine reaches a listener.
func reachedAt(l net.Listener) (host string, port uint16) {
	address := l.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return "localhost", uint16(address.Port)
	}
	return address.IP.String(), uint16(address.Port)
}

func (p process) serve(args []string) error {
	s, err := p.readSettings(args)
	if err != nil {
		return err
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	signal.Ignore(syscall.SIGPIPE) // a log reader that goes away must not end the games

	open, err := s.listen()
	if err != nil {
		return err
	}
	defer open.close()
	srv, err := server.New(s.Config)
	if err != nil {
		return err
	}
	if p.getenv("GOGC") == "" && p.getenv("GOMEMLIMIT") == "" {
		ctx, cancel := context.WithCancel(context.Background())
		var pacer sync.WaitGroup
		defer pacer.Wait()
		defer cancel()
		pacer.Go(func() { paceCollector(ctx) })
	}
	metricsServer := &http.Server{
		Handler:      srv.MetricsHandler(),
		ErrorLog:     slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
		ReadTimeout:  metricsTimeout,
		WriteTimeout: metricsTimeout,
		IdleTimeout:  metricsTimeout,
	}
	defer metricsServer.Close()
	serveOn := map[string]func(net.Listener) error{
		"ssh": srv.ServeSSH, "telnet": srv.ServeTelnet, "web": srv.ServeWeb, "metrics": metricsServer.Serve,
	}
	failed := make(chan error, len(open))
	started := []slog.Attr{slog.String("version", currentVersion()), slog.String("data", s.DataDir)}
	for name, l := range open {
		go func() { failed <- serveOn[name](l) }()
		started = append(started, slog.String(name, l.Addr().String()))
	}
	p.greet(s, srv, open)
	s.Logger.LogAttrs(context.Background(), slog.LevelInfo, "started", started...)
	return s.supervise(srv, signals, failed)
}

// greet prints how to connect.
func (p process) greet(s *settings, srv *server.Server, open listeners) {
	fmt.Fprintf(p.stdout, "Glassbridge %s is ready.\n", currentVersion())
	if l := open["ssh"]; l != nil {
		host, port := reachedAt(l)
		fmt.Fprintf(p.stdout, "  ssh -p %d %s\n", cmp.Or(s.PublicSSHPort, port), cmp.Or(s.PublicHost, host))
	}
	if l := open["telnet"]; l != nil {
		host, port := reachedAt(l)
		fmt.Fprintf(p.stdout, "  telnet %s %d\n", cmp.Or(s.PublicHost, host), cmp.Or(s.PublicTelnetPort, port))
	}
	if l := open["web"]; l != nil {
		fmt.Fprintf(p.stdout, "  %s\n", s.webLink(l))
	}
	if l := open["metrics"]; l != nil {
		host, port := reachedAt(l)
		fmt.Fprintf(p.stdout, "  metrics on %s port %d\n", host, port)
	}
	fmt.Fprintf(p.stdout, "Host keys:\n  %s\n", strings.Join(srv.Fingerprints(), "\n  "))
}

// supervise answers signals until the server has stopped.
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
				_ = srv.Reload() // it logs its errors, and the server goes on
			case stopped == nil:
				stopped = s.startDrain(srv)
			default:
				s.Logger.Info("stopping at once")
				srv.Hurry()
			}
		}
	}
}

// startDrain returns the channel on which the shutdown's result will come.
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
