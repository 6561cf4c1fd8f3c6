// Package hub is what a connection can do, whatever its protocol: the commands,
// the games in progress, and who is online.
package hub

import (
	"context"
	"log/slog"
	"maps"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

// Config is what a Hub is made of.
type Config struct {
	Store       *store.Store // nil for a local game, which has no records or rooms
	Clock       clock.Clock
	Log         *slog.Logger // thinned under a flood
	Audit       *slog.Logger // for what administrators do
	Metrics     *metrics.Set
	Generator   game.BridgeNumberGenerator
	Lang        text.Lang
	Zone        *time.Location
	IdleTimeout time.Duration // 0 is none
}

// Client is one session's way in.
type Client struct {
	Conn     *term.Conn
	Protocol string
	Address  netip.AddrPort
	Key      string // the fingerprint of a verified key; empty for a guest
	User     string
	Command  string // in place of a game, from an ssh command line
	// CRLF is set if even line mode must end its lines so.
	CRLF bool
	// LineMode starts in line mode even on a terminal.
	LineMode bool

	// Stderr takes a command's errors.
	Stderr *term.Output
	// Admin reports whether the client is an administrator now.
	Admin func() bool
	// Door says how others can reach the server.
	Door func() Door
	// Raw, if set, is told whether the terminal must pass on each key.
	Raw func(bool)
	// Hangup closes the connection under a session that is stuck in a write.
	Hangup func()
}

// Door is where a server listens. A port is 0 if that protocol is off.
type Door struct {
	Host        string
	SSH, Telnet uint16
}

// Hub is the state that sessions share.
type Hub struct {
	Config
	maker          game.BridgeMaker
	rooms          *room.Registry
	bans           banList
	codes          *codeGuard
	commands, chat *limit.Buckets[string] // by a visit's identity
	playing        atomic.Int64
	draining       atomic.Bool

	mu       sync.Mutex
	visits   map[int]*visit
	lastID   int
	accounts map[string]*account // of players online, by key
	guests   map[string]*account // by the key of their name
	empty    chan struct{}       // closed when a drain has seen the last visit out
}

// New returns a hub with nobody online.
func New(config Config) (*Hub, error) {
	h := &Hub{
		Config: config, maker: game.NewBridgeMaker(config.Generator),
		codes: newCodeGuard(), commands: limit.NewBuckets[string](commandsPerSecond, commandBurst),
		chat:   limit.NewBuckets[string](chatPerSecond, chatBurst),
		visits: map[int]*visit{}, accounts: map[string]*account{}, guests: map[string]*account{}, empty: make(chan struct{}),
	}
	h.rooms = room.NewRegistry(room.Config{
		Clock: guardedClock{config.Clock, h}, Maker: h.maker,
		Record: func(r room.Result) room.Receipt {
			return h.Store.SavePlacing(r.Key, r.Game, store.Placing{Code: r.Code, Round: r.Round, Rank: r.Rank, Name: r.Name})
		},
		Used: func(code string) bool {
			used, _ := h.Store.HasResults(code) // a failing store must not keep a room from opening
			return used
		},
	})
	h.Metrics.Gauge("rooms", "Open rooms.", h.rooms.Len)
	h.Metrics.Gauge("games_in_progress", "Sessions in the middle of a game.", func() int { return int(h.playing.Load()) })
	if h.Store == nil {
		return h, nil
	}
	bans, err := h.Store.Bans()
	for _, ban := range bans {
		h.bans.put(ban)
	}
	return h, err
}

// Recover logs a panic and ends it. It must be deferred.
func (h *Hub) Recover() {
	if cause := recover(); cause != nil {
		h.panicked(cause)
	}
}

func (h *Hub) panicked(cause any) {
	h.Metrics.Panicked()
	h.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
}

// guardedClock keeps a panic in one room's timer from ending the process.
type guardedClock struct {
	clock.Clock
	hub *Hub
}

func (c guardedClock) AfterFunc(d time.Duration, f func()) clock.Timer {
	return c.Clock.AfterFunc(d, func() {
		defer c.hub.Recover()
		f()
	})
}

// online returns the visits, the oldest first.
func (h *Hub) online() []*visit {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(maps.Values(h.visits), func(a, b *visit) int { return a.id - b.id })
}

// Drain tells everyone that the server is stopping, lets in nobody new, and
// returns when the last game has ended or ctx has.
func (h *Hub) Drain(ctx context.Context) {
	h.mu.Lock()
	if !h.draining.Swap(true) {
		for _, v := range h.visits {
			v.notify(text.Draining)
		}
		if len(h.visits) == 0 {
			close(h.empty)
		}
	}
	h.mu.Unlock()
	select {
	case <-h.empty:
	case <-ctx.Done():
	}
}

// Close records the rounds that are running. Call it when every Serve has returned.
func (h *Hub) Close() { h.rooms.Close() }

// stored turns the error of a read into words for a player.
func (h *Hub) stored(err error) error {
	if err == nil {
		return nil
	}
	if _, forPlayer := text.Describe(err, text.English); forPlayer {
		return err
	}
	h.Metrics.StoreFailed()
	h.Log.Error("store error", "error", err)
	return text.StoreDown
}
