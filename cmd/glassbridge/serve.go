package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"glassbridge/internal/text"
	"glassbridge/server"
	"glassbridge/session"
)

// metricsTimeout bounds each phase of a request to the metrics port.
const metricsTimeout = 10 * time.Second

type settings struct {
	server.Config
	ssh, telnet, metrics string // empty for off
	lang                 text.Lang
	json                 bool
	drain                time.Duration
}

func (p process) serveFlags() (*flag.FlagSet, *settings) {
	flags, s, d := newFlags(), &settings{}, server.DefaultConfig()
	define(flags, &s.ssh, "ssh", ":2222", parseAddress, "the `ADDRESS` or port for SSH, or off")
	define(flags, &s.telnet, "telnet", ":2323", parseAddress, "the `ADDRESS` or port for telnet, or off")
	define(flags, &s.metrics, "metrics", "off", parseAddress, "the `ADDRESS` or port for /metrics and /healthz")
	p.defineData(flags, &s.DataDir)
	define(flags, &s.json, "log-format", "text", parseLogFormat, "the `FORMAT` of the log on standard error: text or json")
	define(flags, &s.lang, "lang", string(d.Language), parseLang, "the `LANGUAGE` that sessions start in: ko or en")
	define(flags, &s.Timezone, "timezone", "Asia/Seoul", parseZone, "the `ZONE` whose midnight starts a new daily")
	define(flags, &s.PublicHost, "public-host", "", parseHost, "the `HOST` shown in join lines (default the address connected to)")
	define(flags, &s.AdminKeys, "admin-keys", "", p.parsePath, "an authorized_keys `FILE` of administrators, read again on SIGHUP")
	define(flags, &s.MaxSessions, "max-sessions", strconv.Itoa(d.MaxSessions), parseCount, "at most `N` sessions; 0 is no limit")
	define(flags, &s.MaxPerAddress, "max-per-address", strconv.Itoa(d.MaxPerAddress), parseCount, "at most `N` connections per IPv4 address or IPv6 /64; 0 is no limit")
	define(flags, &s.ConnectRate, "connect-rate", strconv.Itoa(d.ConnectRate), parseCount, "at most `N` new connections a minute per address; 0 is no limit")
	define(flags, &s.HandshakeTimeout, "handshake-timeout", d.HandshakeTimeout.String(), parseTimeout, "the `TIME` from accept to a running session")
	define(flags, &s.IdleTimeout, "idle-timeout", fmt.Sprintf("%gm", d.IdleTimeout.Minutes()), parseDuration, "close a session after this `TIME` with no input; 0 is never")
	define(flags, &s.drain, "drain", "5s", parseDuration, "on SIGINT or SIGTERM, let games go on for this `TIME`")
	return flags, s
}

func (p process) serve(args []string) error {
	flags, s := p.serveFlags()
	switch _, err := p.parse(flags, args); {
	case err != nil:
		return err
	case s.DataDir == "":
		return errNoData
	case s.ssh == "" && s.telnet == "":
		return usageError{errors.New("--ssh and --telnet are both off")}
	}
	s.Language, s.Logger = session.Language(s.lang), slog.New(slog.NewTextHandler(p.stderr, nil))
	if s.json {
		s.Logger = slog.New(slog.NewJSONHandler(p.stderr, nil))
	}
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)
	signal.Ignore(syscall.SIGPIPE) // a log reader that goes away must not end the games

	listeners := map[string]net.Listener{}
	for _, port := range []struct{ name, address string }{{"ssh", s.ssh}, {"telnet", s.telnet}, {"metrics", s.metrics}} {
		if port.address == "" {
			continue
		}
		l, err := net.Listen("tcp", port.address)
		if err != nil {
			return fmt.Errorf("--%s: %w", port.name, err)
		}
		defer l.Close()
		listeners[port.name] = l
	}
	srv, err := server.New(s.Config)
	if err != nil {
		return err
	}
	if p.getenv("GOGC") == "" {
		paceCollector(struct{}{})
	}
	web := &http.Server{
		Handler: srv.MetricsHandler(), ErrorLog: slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn),
		ReadTimeout: metricsTimeout, WriteTimeout: metricsTimeout, IdleTimeout: metricsTimeout,
	}
	defer web.Close()
	failed := make(chan error, len(listeners))
	for name, serve := range map[string]func(net.Listener) error{"ssh": srv.ServeSSH, "telnet": srv.ServeTelnet, "metrics": web.Serve} {
		if l := listeners[name]; l != nil {
			go func() { failed <- serve(l) }()
		}
	}
	p.greet(s, srv, listeners)
	return s.supervise(srv, signals, failed)
}

// greet prints how to connect.
func (p process) greet(s *settings, srv *server.Server, listeners map[string]net.Listener) {
	fmt.Fprintf(p.stdout, "Glassbridge %s is ready.\n", currentVersion())
	for _, way := range []struct{ name, format string }{
		{"ssh", "  ssh -p %[2]d %[1]s\n"}, {"telnet", "  telnet %s %d\n"}, {"metrics", "  metrics on %s port %d\n"},
	} {
		if l := listeners[way.name]; l != nil {
			address, host := l.Addr().(*net.TCPAddr), "localhost"
			if !address.IP.IsUnspecified() {
				host = address.IP.String()
			}
			fmt.Fprintf(p.stdout, way.format, cmp.Or(s.PublicHost, host), address.Port)
		}
	}
	fmt.Fprintf(p.stdout, "Host keys:\n  %s\n", strings.Join(srv.Fingerprints(), "\n  "))
	s.Logger.Info("started", "version", currentVersion(), "data", s.DataDir)
}

// supervise answers signals until the server has stopped.
func (s *settings) supervise(srv *server.Server, signals <-chan os.Signal, failed <-chan error) error {
	ctx, hurry := context.WithCancel(context.Background())
	defer hurry()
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
				if err := srv.ReloadAdminKeys(); err != nil {
					s.Logger.Error("reload failed, so the old keys stay", "error", err)
				}
			case stopped != nil:
				hurry()
			default:
				s.Logger.Info("draining", "seconds", s.drain.Seconds())
				stopped = make(chan error, 1)
				defer time.AfterFunc(s.drain, hurry).Stop()
				go func() { stopped <- srv.Shutdown(ctx) }()
			}
		}
	}
}
