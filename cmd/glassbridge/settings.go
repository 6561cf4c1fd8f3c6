package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"strconv"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/server"
	"glassbridge/session"
)

// settings are what the flags of serve say.
type settings struct {
	server.Config
	ssh, telnet, metrics string // empty for off
	web                  webAddress
	lang                 i18n.Lang
	json                 bool
	drain                time.Duration
}

func (p process) serveFlags() (*flag.FlagSet, *settings) {
	flags := newFlags()
	s := &settings{}
	defaults := server.DefaultConfig()

	define(flags, &s.ssh, "ssh", ":2222", parseAddress, "the `ADDRESS` or port for SSH, or off")
	define(flags, &s.telnet, "telnet", ":2323", parseAddress, "the `ADDRESS` or port for telnet, or off")
	define(flags, &s.web, "web", "", parseWebAddress,
		"the `ADDRESS` or port for browsers, or off (default port 2280 on the host of --ssh)")
	define(flags, &s.metrics, "metrics", "off", parseAddress, "the `ADDRESS` or port for /metrics and /healthz")
	define(flags, &s.PublicHost, "public-host", "", parseHost,
		"the `HOST` shown in join lines (default the address connected to)")
	define(flags, &s.PublicSSHPort, "public-ssh-port", "", parsePublicPort,
		"the SSH `PORT` shown in join lines (default the listener's)")
	define(flags, &s.PublicTelnetPort, "public-telnet-port", "", parsePublicPort,
		"the telnet `PORT` shown in join lines (default the listener's)")
	define(flags, &s.PublicURL, "public-url", "", server.ParsePublicURL,
		"the `URL` that links and QR codes start with (default from --public-host and --web)")
	define(flags, &s.WebProxy, "web-proxy", "", server.ParseNetworks,
		"the `ADDRESSES` or CIDRs, with commas, whose X-Forwarded-For and X-Forwarded-Proto are believed")
	define(flags, &s.ProxyProtocol, "proxy-protocol", "", server.ParseNetworks,
		"the `ADDRESSES` or CIDRs, with commas, whose SSH and telnet connections start with a PROXY header")

	p.defineData(flags, &s.DataDir)
	define(flags, &s.AdminKeys, "admin-keys", "", p.parsePath,
		"an authorized_keys `FILE` of administrators, read again on SIGHUP")
	define(flags, &s.MOTD, "motd", "", p.parsePath,
		"a text `FILE` that players are shown on arrival, read again on SIGHUP")
	define(flags, &s.BlockedWords, "blocked-words", "", p.parsePath,
		"a `FILE` of words, one a line, that no new name or chat line may contain, read again on SIGHUP")

	define(flags, &s.json, "log-format", "text", parseLogFormat, "the `FORMAT` of the log on standard error: text or json")
	define(flags, &s.lang, "lang", string(defaults.Language), parseLang, "the `LANGUAGE` that sessions start in: ko or en")
	define(flags, &s.Timezone, "timezone", "Asia/Seoul", parseZone, "the `ZONE` whose midnight starts a new daily")

	define(flags, &s.MaxSessions, "max-sessions", strconv.Itoa(defaults.MaxSessions), parseCount,
		"at most `N` sessions; 0 is no limit")
	define(flags, &s.MaxPerAddress, "max-per-address", strconv.Itoa(defaults.MaxPerAddress), parseCount,
		"at most `N` connections per IPv4 address or IPv6 /64; 0 is no limit")
	define(flags, &s.ConnectRate, "connect-rate", strconv.Itoa(defaults.ConnectRate), parseCount,
		"at most `N` new connections a minute per address; 0 is no limit")
	define(flags, &s.HandshakeTimeout, "handshake-timeout", defaults.HandshakeTimeout.String(), parseTimeout,
		"the `TIME` from accept to a running session")
	define(flags, &s.IdleTimeout, "idle-timeout", fmt.Sprintf("%gm", defaults.IdleTimeout.Minutes()), parseDuration,
		"close a session after this `TIME` with no input; 0 is never")
	define(flags, &s.drain, "drain", "5s", parseDuration, "on SIGINT or SIGTERM, let games go on for this `TIME`")
	return flags, s
}

// readSettings parses and checks the flags of serve, and makes the logger.
func (p process) readSettings(args []string) (*settings, error) {
	flags, s := p.serveFlags()
	if _, err := p.parse(flags, args); err != nil {
		return nil, err
	}
	if s.DataDir == "" {
		return nil, errNoData
	}
	if s.ssh == "" && s.telnet == "" && s.web.address == "" {
		return nil, usageError{errors.New("--ssh and --telnet are both off, and --web has no address")}
	}
	s.web.defaultBeside(cmp.Or(s.ssh, s.telnet))
	s.Language = session.Language(s.lang)
	s.Logger = slog.New(slog.NewTextHandler(p.stderr, nil))
	if s.json {
		s.Logger = slog.New(slog.NewJSONHandler(p.stderr, nil))
	}
	return s, nil
}
