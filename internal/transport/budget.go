package transport

const (
	// maxHandshakes fits two full lecture halls that are reading ssh's host key question.
	maxHandshakes = 1024
	// maxHTTPConns fits a hall of 512 browsers, each of which opens up to six.
	maxHTTPConns = 4096
	// maxLingering is how many refused connections stay open so that the client
	// can read the reason. Any others are sent it and closed at once.
	maxLingering = 128
	// adminSessions lets a few administrators into a full server.
	adminSessions = 4
	// spareFiles are for the database, listeners, metrics, logs and administrators.
	spareFiles = 48
)

// socketBudget says how many sockets may be open in each state.
type socketBudget struct {
	admitted       limits
	awaitingHeader int
	lingering      int
	http           int
}

// budget divides up the number of files that the process may open.
func (c *Config) budget(files int) socketBudget {
	share := func(most, divisor int) int { return min(most, max(files/divisor, 1)) }
	b := socketBudget{
		admitted: limits{
			sessions:      c.MaxSessions,
			adminSessions: adminSessions,
			handshakes:    share(maxHandshakes, 4),
			perAddress:    c.MaxPerAddress,
			perMinute:     c.ConnectRate,
		},
		lingering: share(maxLingering, 16),
		http:      share(maxHTTPConns, 8),
	}
	if c.SendsProxyHeader != nil {
		b.awaitingHeader = share(maxHandshakes, 8)
	}
	rest := max(files-b.admitted.handshakes-b.awaitingHeader-b.lingering-b.http-spareFiles, 1)
	if rest < c.MaxSessions {
		c.Log.Warn("max-sessions lowered to fit the open-file limit", "from", c.MaxSessions, "to", rest, "open_files", files)
		b.admitted.sessions = rest
	}
	return b
}
