package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/text"
	"glassbridge/session"
)

const (
	defaultHandshakeTimeout = 30 * time.Second
	// maxHandshakes holds two full halls that are reading ssh's host key question.
	maxHandshakes = 1024
	// maxLingering is how many refused connections are kept open for their
	// message to be read. Any more get it and are closed at once.
	maxLingering = 128
	// spareFiles are for the database, listeners, metrics and logs.
	spareFiles = 48
)

// Config describes a server. Only DataDir is required. A limit of zero is no
// limit, so start from DefaultConfig for a public server.
type Config struct {
	// DataDir holds the host keys and the database. It is made if it is missing.
	DataDir string
	// Logger gets a line for each arrival and departure. If nil, nothing is logged.
	Logger *slog.Logger
	// Language is what sessions start in. The default is Korean.
	Language session.Language
	// Timezone decides when the daily changes. The default is UTC.
	Timezone *time.Location
	// PublicHost is the host in join lines. The default is the address that the
	// client connected to, or the LAN address if that is loopback.
	PublicHost string
	// AdminKeys is the path of an authorized_keys file that lists administrators.
	AdminKeys string
	// Generator is the source of bridges, and must be safe for concurrent use.
	// The default is game.BridgeRandomNumberGenerator.
	Generator game.BridgeNumberGenerator

	// MaxSessions is lowered if the process may not open that many files.
	MaxSessions int
	// MaxPerAddress bounds the connections from one IPv4 address or IPv6 /64.
	MaxPerAddress int
	// ConnectRate bounds the new connections a minute from one address.
	ConnectRate int
	// HandshakeTimeout runs from accept to a running session. Zero means 30 s.
	HandshakeTimeout time.Duration
	// IdleTimeout closes a session that sends nothing, after a warning.
	IdleTimeout time.Duration

	// Tests move these apart, since a jump in time would make every link look dead.
	clock, linkClock clock.Clock
}

// DefaultConfig returns the limits that suit a public server.
func DefaultConfig() Config {
	return Config{
		Language: session.Korean, MaxSessions: 10_000, MaxPerAddress: 512, ConnectRate: 600,
		HandshakeTimeout: defaultHandshakeTimeout, IdleTimeout: 15 * time.Minute,
	}
}

// complete checks c and fills in its defaults.
func (c *Config) complete() error {
	lang, known := text.ParseLang(string(cmp.Or(c.Language, session.Korean)))
	switch {
	case c.DataDir == "":
		return errors.New("no data directory is set")
	case !known:
		return fmt.Errorf("language %q is neither ko nor en", c.Language)
	case min(c.MaxSessions, c.MaxPerAddress, c.ConnectRate) < 0 || min(c.HandshakeTimeout, c.IdleTimeout) < 0:
		return errors.New("a limit is negative")
	}
	c.Language = session.Language(lang)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Timezone = cmp.Or(c.Timezone, time.UTC)
	c.HandshakeTimeout = cmp.Or(c.HandshakeTimeout, defaultHandshakeTimeout)
	if c.Generator == nil {
		c.Generator = game.BridgeRandomNumberGenerator{}
	}
	c.clock, c.linkClock = cmp.Or[clock.Clock](c.clock, clock.System{}), cmp.Or[clock.Clock](c.linkClock, clock.System{})
	return nil
}

// limits divides the files that the process may open, which is 0 if not known.
func (c *Config) limits(files int) (gate limit.Limits, lingering int) {
	gate = limit.Limits{Sessions: c.MaxSessions, Handshakes: maxHandshakes, PerAddress: c.MaxPerAddress, PerMinute: c.ConnectRate}
	if files == 0 {
		return gate, maxLingering
	}
	gate.Handshakes, lingering = min(maxHandshakes, max(files/4, 1)), min(maxLingering, files/16)
	if fitting := max(files-gate.Handshakes-lingering-spareFiles, 1); fitting < gate.Sessions {
		c.Logger.Warn("max-sessions lowered to fit the open-file limit", "from", gate.Sessions, "to", fitting, "open_files", files)
		gate.Sessions = fitting
	}
	return gate, lingering
}
