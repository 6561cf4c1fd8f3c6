package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/server"
	"glassbridge/session"
)

// settings are the values of serve's flags.
type settings struct {
	server.Config
	ssh, telnet, web, https, metrics port
	lang                             i18n.Lang
	json                             bool
	drain                            time.Duration
}

// port is a listener that a flag configures.
type port struct {
	address string // empty for off
	given   bool   // the host chose it
	net.Listener
}

func (p process) serveFlags() (*flag.FlagSet, *settings) {
	flags := newFlags()
	s := &settings{}
	defaults := server.DefaultConfig()

	define(flags, &s.ssh, "ssh", ":2222", parsePort, "the `ADDRESS` or port for SSH, or off")
	define(flags, &s.telnet, "telnet", ":2323", parsePort, "the `ADDRESS` or port for telnet, or off")
	define(flags, &s.web, "web", "", parseOptionalPort,
		"the `ADDRESS` or port for plain http, or off (default port 2280 on the host of --ssh; with --domain, port 80)")
	define(flags, &s.metrics, "metrics", "off", parsePort, "the `ADDRESS` or port for /metrics and /healthz")

	define(flags, &s.Domain, "domain", "", server.ParseDomain,
		"serve HTTPS under this `NAME`, with an automatic certificate; this accepts the CA's terms")
	define(flags, &s.https, "https", "", parseOptionalPort, "the `ADDRESS` or port for HTTPS (default :443 with --domain)")
	define(flags, &s.ACMEDirectory, "acme-directory", "", parseDirectoryURL,
		"the `URL` of the CA's ACME directory (default Let's Encrypt's)")

	define(flags, &s.PublicHost, "public-host", "", parseHost,
		"the `HOST` shown in join instructions (default --domain, or the address connected to)")
	define(flags, &s.PublicSSHPort, "public-ssh-port", "", parsePublicPort,
		"the SSH `PORT` shown in join instructions (default the listener's)")
	define(flags, &s.PublicTelnetPort, "public-telnet-port", "", parsePublicPort,
		"the telnet `PORT` shown in join instructions (default the listener's)")
	define(flags, &s.PublicURL, "public-url", "", server.ParsePublicURL,
		"the `URL` that links and QR codes start with (default from --domain, or --public-host and --web)")
	define(flags, &s.WebProxy, "web-proxy", "", server.ParseNetworks,
		"the comma-separated `ADDRESSES` or CIDRs whose X-Forwarded-For and X-Forwarded-Proto are trusted")
	define(flags, &s.ProxyProtocol, "proxy-protocol", "", server.ParseNetworks,
		"the comma-separated `ADDRESSES` or CIDRs whose SSH and telnet connections start with a PROXY header")

	p.defineData(flags, &s.DataDir)
	define(flags, &s.AdminKeys, "admin-keys", "", p.parsePath,
		"an authorized_keys `FILE` of administrators, reloaded on SIGHUP")
	define(flags, &s.MOTD, "motd", "", p.parsePath,
		"a text `FILE` that players are shown on arrival, reloaded on SIGHUP")
	define(flags, &s.BlockedWords, "blocked-words", "", p.parsePath,
		"a `FILE` of words, one per line, that no new name or chat line may contain, reloaded on SIGHUP")

	define(flags, &s.json, "log-format", "text", parseLogFormat, "the `FORMAT` of the log on standard error: text or json")
	define(flags, &s.lang, "lang", string(defaults.Language), parseLang, "the `LANGUAGE` that sessions start in: "+languages())
	define(flags, &s.Timezone, "timezone", "Asia/Seoul", parseZone, "the `ZONE` whose midnight starts a new daily")

	define(flags, &s.MaxSessions, "max-sessions", strconv.Itoa(defaults.MaxSessions), parseCount,
		"at most `N` sessions; 0 is no limit")
	define(flags, &s.MaxPerAddress, "max-per-address", strconv.Itoa(defaults.MaxPerAddress), parseCount,
		"at most `N` connections per IPv4 address or IPv6 /64; 0 is no limit")
	define(flags, &s.ConnectRate, "connect-rate", strconv.Itoa(defaults.ConnectRate), parseCount,
		"at most `N` new connections a minute per address; 0 is no limit")
	define(flags, &s.HandshakeTimeout, "handshake-timeout", defaults.HandshakeTimeout.String(), parseTimeout,
		"the `TIME` allowed from connecting to a running session")
	define(flags, &s.IdleTimeout, "idle-timeout", fmt.Sprintf("%gm", defaults.IdleTimeout.Minutes()), parseDuration,
		"close a session after this `TIME` with no input; 0 is never")
	define(flags, &s.drain, "drain", "5s", parseDuration, "on SIGINT or SIGTERM, let games continue for this `TIME`")
	return flags, s
}

// readSettings parses and checks the flags of serve, and creates the logger.
func (p process) readSettings(args []string) (*settings, error) {
	flags, s := p.serveFlags()
	if _, err := p.parse(flags, args); err != nil {
		return nil, err
	}
	if err := s.check(); err != nil {
		return nil, usageError{err}
	}
	if s.Domain != "" {
		s.https.setDefault("", "443")
		s.web.setDefault(s.https.address, "80")
	}
	s.web.setDefault(cmp.Or(s.ssh.address, s.telnet.address), "2280")
	if s.ssh.address == "" {
		s.PublicSSHPort = 0
	}
	s.PublicHost = cmp.Or(s.PublicHost, s.Domain)
	s.Language = session.Language(s.lang)
	s.Logger = slog.New(slog.NewTextHandler(p.stderr, nil))
	if s.json {
		s.Logger = slog.New(slog.NewJSONHandler(p.stderr, nil))
	}
	for variable, meant := range p.misspelledVariables() {
		s.Logger.Warn("unknown environment variable; did you mean "+variableOf(meant)+" (--"+meant+")?", "variable", variable)
	}
	return s, nil
}

func (s *settings) check() error {
	switch {
	case s.DataDir == "":
		return errNoData
	case s.Domain == "" && s.https.address != "":
		return errors.New("--https needs --domain")
	case s.Domain == "" && s.ACMEDirectory != "":
		return errors.New("--acme-directory needs --domain")
	case s.Domain != "" && s.https.given && s.https.address == "":
		return errors.New("--domain is set, but --https is off")
	case s.Domain != "" && strings.HasPrefix(s.PublicURL, "http://"):
		return errors.New("with --domain, --public-url must be https")
	case s.Domain == "" && s.ssh.address == "" && s.telnet.address == "" && s.web.address == "":
		return errors.New("--ssh and --telnet are both off, and --web has no address")
	}
	return nil
}

// setDefault uses the host of another listener's address, so that a server
// that is confined to one interface stays so.
func (p *port) setDefault(beside, number string) {
	if !p.given && p.address == "" {
		host, _, _ := net.SplitHostPort(beside) // no host means all interfaces
		p.address = net.JoinHostPort(host, number)
	}
}
