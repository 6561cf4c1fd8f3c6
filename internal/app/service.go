// Package app is one connection's state machine, whatever its protocol and its UI.
// A Session takes a model.Action, and gives a model.State and events. It never
// reads input.
package app

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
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

// Config is what a Service is made of.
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
	Online  *admin.List
	Bans    *admin.Bans
	Mutes   *admin.Mutes
	Blocked *admin.BlockedWords
	Codes   *admin.CodeGuard
	Rooms   *room.Registry
	Records *records.Service

	admin       *admin.Service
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
		Online:      admin.NewList(),
		Bans:        admin.NewBans(config.Clock, config.Zone, config.Metrics),
		Mutes:       admin.NewMutes(config.Clock, config.Zone),
		Blocked:     &admin.BlockedWords{},
		Codes:       admin.NewCodeGuard(config.Clock, config.Metrics),
		maker:       game.NewBridgeMaker(config.Generator),
		commandRate: limit.NewBuckets[limit.Client](commandsPerSecond, commandBurst),
		chatRate:    limit.NewBuckets[limit.Client](chatPerSecond, chatBurst),
	}
	s.SetMessage("")
	if s.local() {
		return s, nil
	}
	if err := errors.Join(s.Bans.Load(s.Store.Bans()), s.Mutes.Load(s.Store.Mutes())); err != nil {
		return nil, err
	}
	s.Rooms = room.NewRegistry(room.Config{
		Clock:    recoveringClock{s.Clock, s},
		Maker:    s.maker,
		Store:    s.Store,
		Finished: func(game model.Record) { s.Metrics.Finished(string(game.Mode), game.Success) },
		Failed:   s.logFailure,
	})
	s.Rooms.Restore()
	s.Records = &records.Service{Store: s.Store, Rooms: s.Rooms, Codes: s.Codes, Clock: s.Clock, Zone: s.Zone, Log: s.Log}
	s.admin = &admin.Service{
		Store: s.Store, Players: s.Players, Online: s.Online, Bans: s.Bans, Mutes: s.Mutes, Blocked: s.Blocked,
		Rooms: s.Rooms, Clock: s.Clock, Audit: s.Audit,
	}
	s.Metrics.Gauge("rooms", "Open rooms.", s.Rooms.Len)
	s.Metrics.Gauge("games_in_progress", "Sessions in the middle of a game.", s.Online.Playing)
	return s, nil
}

// Close saves the open rooms. Call it when every Serve has returned.
func (s *Service) Close() { s.Rooms.Close() }

// local reports whether this is a game with no server.
func (s *Service) local() bool { return s.Store == nil }

// SetMessage replaces the message of the day. It keeps the host's layout, and
// drops anything that could act on a terminal.
func (s *Service) SetMessage(message string) {
	message = strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(message, "\t", "    "))
	s.motd.Store(new(strings.TrimLeft(strings.TrimRightFunc(message, unicode.IsSpace), "\n")))
}

// PeekLink returns the name of the player that a code would link to, and leaves the code unused.
func (s *Service) PeekLink(from netip.Addr, code string) (name string, err error) {
	err = s.Codes.TryLink(from, func() error {
		var owner model.Identity
		owner, name, err = s.Players.PeekLink(code)
		if err != nil {
			return err
		}
		return s.Bans.Check(owner.Credential, from) // or a banned player could bring in a new device
	})
	return name, err
}

// Link links a device that has no session to the player who made a code. The
// error is i18n.LinkNeedsMerge if the device has records and merge is not set.
func (s *Service) Link(ctx context.Context, from netip.Addr, device model.Credential, code string, merge bool) error {
	login, _, err := s.Players.LogIn(device, from, func() {})
	defer login.Close()
	if err != nil {
		return err
	}
	return s.link(ctx, from, login, model.UseLink{Code: code, Merge: merge})
}

func (s *Service) link(ctx context.Context, from netip.Addr, login *account.Login, a model.UseLink) error {
	before := login.Player()
	if err := s.Bans.Check(before.Credential, from); err != nil {
		return err
	}
	if _, err := s.PeekLink(from, a.Code); err != nil {
		return err
	}
	if err := login.Link(ctx, a.Code, a.Merge); err != nil {
		return err
	}
	s.Rooms.Merge(before.ID, login.Player())
	// A mute must cover the new device too, or unlinking the old one would lift it.
	credentials, err := login.Devices()
	s.logFailure(errors.Join(err, s.Mutes.Spread(ctx, credentials)))
	return nil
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
