package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/session"
)

const (
	defaultHandshakeTimeout = 30 * time.Second
	// maxHandshakes holds two full halls that are reading ssh's host key question.
	maxHandshakes = 1024
	// maxLingering is how many refused connections are kept open for their
	// message to be read. Any more get it and are closed at once.
	maxLingering = 128
	// adminSessions lets a few administrators into a full server.
	adminSessions = 4
	// spareFiles are for the database, listeners, metrics, logs and administrators.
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
	// PublicSSHPort and PublicTelnetPort are the ports in join lines. The default
	// is each listener's own.
	PublicSSHPort, PublicTelnetPort uint16
	// PublicURL is the base of every link and QR code. It may be https and may have
	// a path. The default is made of the host in join lines and the web listener's port.
	PublicURL string
	// WebProxy lists the proxies whose X-Forwarded-For and X-Forwarded-Proto are believed.
	WebProxy *Networks
	// AdminKeys is the path of an authorized_keys file that lists administrators.
	AdminKeys string
	// MOTD is the path of a text file that players are shown on arrival.
	MOTD string
	// BlockedWords is the path of a file of words, one a line, that no new name
	// or chat line may contain.
	BlockedWords string
	// ProxyProtocol lists the proxies. An SSH or telnet connection from one of them
	// must start with a PROXY header, whose address then counts as the client's.
	ProxyProtocol *Networks
	// Generator is the source of bridges, and must be safe for concurrent use.
	// The default is game.BridgeRandomNumberGenerator.
	Generator game.BridgeNumberGenerator

	// MaxSessions is lowered if the process may not open that many files. A few
	// administrators get in beyond it.
	MaxSessions int
	// MaxPerAddress bounds the connections from one IPv4 address or IPv6 /64.
	MaxPerAddress int
	// ConnectRate bounds the new connections a minute from one address.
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

// DefaultConfig returns the limits that suit a public server.
func DefaultConfig() Config {
	return Config{
		Language: session.Korean, MaxSessions: 10_000, MaxPerAddress: 512, ConnectRate: 600,
		HandshakeTimeout: defaultHandshakeTimeout, IdleTimeout: 15 * time.Minute,
	}
}

// complete checks c and fills in its defaults.
func (c *Config) complete() error {
	lang, known := i18n.ParseLang(string(cmp.Or(c.Language, session.Korean)))
	switch {
	case c.DataDir == "":
		return errors.New("no data directory is set")
	case !known:
		return fmt.Errorf("language %q is neither ko nor en", c.Language)
	case min(c.MaxSessions, c.MaxPerAddress, c.ConnectRate) < 0 || min(c.HandshakeTimeout, c.IdleTimeout) < 0:
		return errors.New("a limit is negative")
	}
	publicURL, err := ParsePublicURL(c.PublicURL)
	if err != nil {
		return fmt.Errorf("public URL: %w", err)
	}
	c.PublicURL = publicURL
	c.Language = session.Language(lang)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.Timezone = cmp.Or(c.Timezone, time.UTC)
	c.HandshakeTimeout = cmp.Or(c.HandshakeTimeout, defaultHandshakeTimeout)
	if c.Generator == nil {
		c.Generator = game.BridgeRandomNumberGenerator{}
	}
	c.Clock = cmp.Or[clock.Clock](c.Clock, clock.System{})
	c.NetworkClock = cmp.Or[clock.Clock](c.NetworkClock, clock.System{})
	return nil
}

// socketBudget says how many sockets may be open in each state.
type socketBudget struct {
	admitted       limit.Limits
	awaitingHeader int
	lingering      int
	pages          int // HTTP connections
}

// budget divides the files that the process may open, which is 0 if not known.
func (c *Config) budget(files int) socketBudget {
	b := socketBudget{
		admitted: limit.Limits{
			Sessions:      c.MaxSessions,
			AdminSessions: adminSessions,
			Handshakes:    maxHandshakes,
			PerAddress:    c.MaxPerAddress,
			PerMinute:     c.ConnectRate,
		},
		lingering: maxLingering,
		pages:     maxPageConnections,
	}
	if c.ProxyProtocol != nil {
		b.awaitingHeader = maxHandshakes
	}
	if files == 0 {
		return b
	}
	b.admitted.Handshakes = min(maxHandshakes, max(files/4, 1))
	b.awaitingHeader = min(b.awaitingHeader, max(files/8, 1))
	b.lingering = min(maxLingering, files/16)
	b.pages = min(b.pages, max(files/8, 1))
	fitting := max(files-b.admitted.Handshakes-b.awaitingHeader-b.lingering-b.pages-spareFiles, 1)
	if fitting < c.MaxSessions {
		c.Logger.Warn("max-sessions lowered to fit the open-file limit", "from", c.MaxSessions, "to", fitting, "open_files", files)
		b.admitted.Sessions = fitting
	}
	return b
}
