// Package app is one connection's state machine, whatever its protocol and its UI.
// A Session takes a model.Action, and gives a model.State and events. It never
// reads input.
package app

import (
	"log/slog"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/admin"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// Config holds a Service's dependencies and settings.
type Config struct {
	Store       *store.Store // nil for a local game, which has no records or rooms
	Clock       clock.Clock
	Log         *slog.Logger // may skip lines under a flood
	Audit       *slog.Logger // for what administrators do
	Metrics     *metrics.Set
	Generator   game.BridgeNumberGenerator
	Lang        i18n.Lang
	Zone        *time.Location
	IdleTimeout time.Duration // 0 is none
}

// Service is what all sessions share.
type Service struct {
	Config

	Players *account.Directory
	Rooms   *room.Registry // nil in a local game
	Admin   *admin.Service
	Records *records.Service

	motd        atomic.Pointer[string]
	maker       game.BridgeMaker
	commandRate *limit.Buckets[limit.Client]
	chatRate    *limit.Buckets[limit.Client]
}

// New returns a service with nobody online, and with the rooms that were open when the server last ran.
func New(config Config) (*Service, error) {
	s := &Service{
		Config:      config,
		Players:     account.NewDirectory(config.Store, config.Clock),
		maker:       game.NewBridgeMaker(config.Generator),
		commandRate: limit.NewBuckets[limit.Client](commandsPerSecond, commandBurst),
		chatRate:    limit.NewBuckets[limit.Client](chatPerSecond, chatBurst),
	}
	s.SetMessage("")
	if !s.local() {
		s.Rooms = room.NewRegistry(room.Config{
			Clock:    recoveringClock{s.Clock, s},
			Maker:    s.maker,
			Store:    s.Store,
			Finished: func(game model.Record) { s.Metrics.Finished(string(game.Mode), game.Success) },
			Failed:   s.logFailure,
		})
	}
	var err error
	s.Admin, err = admin.New(admin.Config{
		Store: s.Store, Players: s.Players, Rooms: s.Rooms, Clock: s.Clock, Zone: s.Zone, Metrics: s.Metrics, Audit: s.Audit,
	})
	if err != nil || s.local() {
		return s, err
	}
	s.Rooms.Restore()
	s.Records = &records.Service{Store: s.Store, Rooms: s.Rooms, Codes: s.Admin.Codes, Clock: s.Clock, Zone: s.Zone, Log: s.Log}
	s.Metrics.Gauge("rooms", "Open rooms.", s.Rooms.Len)
	s.Metrics.Gauge("games_in_progress", "Sessions in the middle of a game.", s.Admin.Online.Playing)
	return s, nil
}

// Close saves the open rooms. Call it when every Serve has returned.
func (s *Service) Close() { s.Rooms.Close() }

// local reports whether this is a game with no server.
func (s *Service) local() bool { return s.Store == nil }

// SetMessage replaces the message of the day. It keeps the text's layout, and
// removes anything that could control a terminal.
func (s *Service) SetMessage(message string) {
	message = strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(message, "\t", "    "))
	s.motd.Store(new(strings.TrimLeft(strings.TrimRightFunc(message, unicode.IsSpace), "\n")))
}

// logFailure logs and counts a failure of the store or the generator, if there is one.
func (s *Service) logFailure(err error) {
	if err != nil {
		s.Metrics.StoreFailed()
		s.Log.Error("store error", "error", err)
	}
}

// Recover logs a panic and stops it. It must be deferred.
func (s *Service) Recover() {
	if cause := recover(); cause != nil {
		s.logPanic(cause)
	}
}

func (s *Service) logPanic(cause any) {
	s.Metrics.Panicked()
	s.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
}

// recoveringClock keeps a panic in one room's timer from ending the process.
type recoveringClock struct {
	clock.Clock
	service *Service
}

func (c recoveringClock) AfterFunc(d time.Duration, f func()) clock.Timer {
	return c.Clock.AfterFunc(d, func() {
		defer c.service.Recover()
		f()
	})
}
