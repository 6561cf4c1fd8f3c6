// Package metrics counts what a server does, for Prometheus. Every label value
// is a constant, so no client can add a series.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Cause is the reason for refusing or disconnecting a client.
type Cause string

// The causes.
const (
	MaxSessions      Cause = "max_sessions"
	MaxPerAddress    Cause = "max_per_address"
	ConnectRate      Cause = "connect_rate"
	Banned           Cause = "banned"
	HandshakeTimeout Cause = "handshake_timeout"
	HandshakeEvicted Cause = "handshake_evicted"
	ProxyHeader      Cause = "proxy_header"
	AcceptError      Cause = "accept_error"
	Channels         Cause = "channels"
	Requests         Cause = "requests"
	InputRate        Cause = "input_rate"
	Stalled          Cause = "stalled"
	DeadLink         Cause = "dead_link"
	Idle             Cause = "idle"
	CommandRate      Cause = "command_rate"
	CodeGuesses      Cause = "code_guesses"
	Refusals         Cause = "refused_input"
	StoredGames      Cause = "stored_games"
)

var causes = []Cause{
	MaxSessions, MaxPerAddress, ConnectRate, Banned, HandshakeTimeout, HandshakeEvicted, ProxyHeader, AcceptError,
	Channels, Requests, InputRate, Stalled, DeadLink, Idle, CommandRate, CodeGuesses, Refusals, StoredGames,
}

// Set is one server's metrics.
type Set struct {
	registry    *prometheus.Registry
	sessions    *prometheus.GaugeVec
	arrivals    *prometheus.CounterVec
	games       *prometheus.CounterVec
	refusals    *prometheus.CounterVec
	storeErrors prometheus.Counter
	panics      prometheus.Counter
	latency     prometheus.Histogram
}

// New returns a Set with everything at zero.
func New() *Set {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.CounterOpts {
		return prometheus.CounterOpts{Name: "glassbridge_" + name + "_total", Help: help}
	}
	s := &Set{
		registry:    registry,
		sessions:    with.NewGaugeVec(prometheus.GaugeOpts{Name: "glassbridge_sessions", Help: "Open sessions."}, []string{"protocol"}),
		arrivals:    with.NewCounterVec(counter("arrivals", "Sessions started."), []string{"protocol"}),
		games:       with.NewCounterVec(counter("games", "Games finished."), []string{"mode", "success"}),
		refusals:    with.NewCounterVec(counter("refusals", "Connections and commands refused or closed by a limit."), []string{"cause"}),
		storeErrors: with.NewCounter(counter("store_errors", "Failed database reads and commits.")),
		panics:      with.NewCounter(counter("panics", "Panics, each of which ended one session.")),
		latency: with.NewHistogram(prometheus.HistogramOpts{
			Name: "glassbridge_key_latency_seconds", Help: "Time from reading input to writing the response.",
			Buckets: prometheus.ExponentialBuckets(50e-6, 3, 10),
		}),
	}
	for _, cause := range causes {
		s.refusals.WithLabelValues(string(cause))
	}
	for _, protocol := range []string{"ssh", "telnet", "web"} {
		s.sessions.WithLabelValues(protocol)
		s.arrivals.WithLabelValues(protocol)
	}
	s.games.WithLabelValues("solo", "true")
	return s
}

// Handler serves the metrics.
func (s *Set) Handler() http.Handler {
	return promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Gauge adds a gauge whose value is read at each scrape.
func (s *Set) Gauge(name, help string, read func() int) {
	promauto.With(s.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "glassbridge_" + name, Help: help},
		func() float64 { return float64(read()) })
}

// Arrived counts the start of a session.
func (s *Set) Arrived(protocol string) {
	s.arrivals.WithLabelValues(protocol).Inc()
	s.sessions.WithLabelValues(protocol).Inc()
}

// Left counts the end of a session.
func (s *Set) Left(protocol string) { s.sessions.WithLabelValues(protocol).Dec() }

// Finished counts a game's result.
func (s *Set) Finished(mode string, success bool) {
	s.games.WithLabelValues(mode, strconv.FormatBool(success)).Inc()
}

// Refused counts a refusal.
func (s *Set) Refused(cause Cause) { s.refusals.WithLabelValues(string(cause)).Inc() }

// StoreFailed counts a database error.
func (s *Set) StoreFailed() { s.storeErrors.Inc() }

// Panicked counts a recovered panic.
func (s *Set) Panicked() { s.panics.Inc() }

// Answered records the time from reading input to writing the response.
func (s *Set) Answered(d time.Duration) {
	s.latency.Observe(d.Seconds())
}
