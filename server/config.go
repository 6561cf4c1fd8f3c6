package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/crypto/acme"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/session"
)

const defaultHandshakeTimeout = 30 * time.Second

// Config describes a server. Only DataDir is required. A limit of zero is no
// limit, so start from DefaultConfig for a public server.
type Config struct {
	// DataDir holds the host keys, the database and the certificates. It is
	// created if it is missing.
	DataDir string
	// Logger gets a line for each arrival and departure. If nil, nothing is logged.
	Logger *slog.Logger
	// Language is what sessions start in. The default is Korean.
	Language session.Language
	// Timezone decides when the daily changes. The default is UTC.
	Timezone *time.Location
	// Generator is the source of bridges, and must be safe for concurrent use.
	// The default is game.BridgeRandomNumberGenerator.
	Generator game.BridgeNumberGenerator

	// Domain is the name for ServeHTTPS, and the default for PublicHost and
	// PublicURL. Setting it accepts the certificate authority's terms of service.
	Domain string
	// ACMEDirectory is the certificate authority's URL. The default is Let's Encrypt's.
	ACMEDirectory string
	// PublicHost is the host in join instructions. The default is the address that
	// the client connected to, or the LAN address if that is loopback.
	PublicHost string
	// PublicSSHPort and PublicTelnetPort are the ports in join instructions. The
	// default is each listener's own.
	PublicSSHPort, PublicTelnetPort uint16
	// PublicURL is the base of every link and QR code. It may be https and may have
	// a path. The default is made of the public host and the web listener's port.
	PublicURL string
	// WebProxy lists the proxies whose X-Forwarded-For and X-Forwarded-Proto are trusted.
	WebProxy *Networks
	// ProxyProtocol lists the proxies whose SSH and telnet connections must start
	// with a PROXY header, which gives the client's address.
	ProxyProtocol *Networks

	// AdminKeys is the path of an authorized_keys file that lists administrators.
	AdminKeys string
	// MOTD is the path of a text file that players are shown on arrival.
	MOTD string
	// BlockedWords is the path of a file of words, one per line, that no new name
	// or chat line may contain.
	BlockedWords string

	// MaxSessions is lowered if the process may not open that many files. A few
	// administrators get in beyond it.
	MaxSessions int
	// MaxPerAddress limits the connections from one IPv4 address or IPv6 /64.
	MaxPerAddress int
	// ConnectRate limits the new connections per minute from one address.
	ConnectRate int
	// HandshakeTimeout runs from accept to a running session, or to the login of
	// an OpenSSH client, which may share its connection later. Zero means 30 s.
	HandshakeTimeout time.Duration
	// IdleTimeout closes a session that sends nothing, after a warning, and an
	// SSH connection that has no session.
	IdleTimeout time.Duration

	// Clock is the time of games, rooms and rate limits. The default is the system's.
	Clock Clock
	// NetworkClock times the checks for dead and stalled connections. It is separate
	// so that a test can skip ahead without every connection looking dead.
	NetworkClock Clock
}

// Clock tells the time and schedules calls. Tests supply their own.
type Clock = clock.Clock

// Timer is a call that a Clock has scheduled.
type Timer = clock.Timer

// DefaultConfig returns limits that suit a public server.
func DefaultConfig() Config {
	return Config{
		Language:         session.Korean,
		MaxSessions:      10_000,
		MaxPerAddress:    512,
		ConnectRate:      600,
		HandshakeTimeout: defaultHandshakeTimeout,
		IdleTimeout:      15 * time.Minute,
	}
}

// complete validates c and fills in its defaults.
func (c *Config) complete() (err error) {
	lang, known := i18n.ParseLang(string(cmp.Or(c.Language, session.Korean)))
	switch {
	case c.DataDir == "":
		return errors.New("no data directory is set")
	case !known:
		return fmt.Errorf("language %q is not one of %v", c.Language, i18n.Languages())
	case min(c.MaxSessions, c.MaxPerAddress, c.ConnectRate) < 0 || min(c.HandshakeTimeout, c.IdleTimeout) < 0:
		return errors.New("a limit is negative")
	}
	if c.Domain, err = ParseDomain(c.Domain); err != nil {
		return fmt.Errorf("domain: %w", err)
	}
	if c.PublicURL, err = ParsePublicURL(c.PublicURL); err != nil {
		return fmt.Errorf("public URL: %w", err)
	}
	if c.Domain != "" {
		c.PublicHost = cmp.Or(c.PublicHost, c.Domain)
		c.PublicURL = cmp.Or(c.PublicURL, "https://"+c.Domain)
		c.ACMEDirectory = cmp.Or(c.ACMEDirectory, acme.LetsEncryptURL)
		if !strings.HasPrefix(c.PublicURL, "https://") {
			return errors.New("with a domain, the public URL must be https")
		}
	}
	c.Language = session.Language(lang)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Timezone = cmp.Or(c.Timezone, time.UTC)
	c.HandshakeTimeout = cmp.Or(c.HandshakeTimeout, defaultHandshakeTimeout)
	if c.Generator == nil {
		c.Generator = game.BridgeRandomNumberGenerator{}
	}
	if c.Clock == nil {
		c.Clock = clock.System{}
	}
	if c.NetworkClock == nil {
		c.NetworkClock = clock.System{}
	}
	return nil
}
