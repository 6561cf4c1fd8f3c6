// Package app runs a connection's session, whatever its protocol and its face:
// the loop of prompts and answers, and the game or room that it is in.
package app

import (
	"errors"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"glassbridge/game"
	"glassbridge/internal/account"
	"glassbridge/internal/admin"
	"glassbridge/internal/clock"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/moderation"
	"glassbridge/internal/presence"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// Config is what a Service is made of.
type Config struct {
	Store       *store.Store // nil for a local game, which has no records or rooms
	Clock       clock.Clock
	Log         *slog.Logger // thinned under a flood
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
	Online  *presence.List
	Bans    *moderation.Bans
	Mutes   *moderation.Mutes
	Blocked *moderation.BlockedWords
	Codes   *moderation.CodeGuard
	Rooms   *room.Registry
	Records *records.Service

	message          atomic.Pointer[string]     // of the day
	challenges       *lru.Cache[string, string] // a ghost race's ID to that of the game that it is against
	maker            game.BridgeMaker
	commands         command.Table[*Session]
	commandAllowance *limit.Buckets[limit.Client]
	chatAllowance    *limit.Buckets[limit.Client]
}

// New returns a service with nobody online.
func New(config Config) (*Service, error) {
	challenges, _ := lru.New[string, string](maxChallenges) // fails only for a size below 1
	s := &Service{
		Config:           config,
		Players:          account.NewDirectory(config.Store, config.Clock),
		Online:           presence.NewList(),
		Bans:             moderation.NewBans(config.Clock, config.Zone, config.Metrics),
		Mutes:            moderation.NewMutes(config.Clock, config.Zone),
		Blocked:          &moderation.BlockedWords{},
		challenges:       challenges,
		Codes:            moderation.NewCodeGuard(config.Clock, config.Metrics),
		maker:            game.NewBridgeMaker(config.Generator),
		commandAllowance: limit.NewBuckets[limit.Client](commandsPerSecond, commandBurst),
		chatAllowance:    limit.NewBuckets[limit.Client](chatPerSecond, chatBurst),
	}
	if !s.local() {
		if err := errors.Join(s.Bans.Load(s.Store.Bans()), s.Mutes.Load(s.Store.Mutes())); err != nil {
			return nil, err
		}
	}
	s.Rooms = newRegistry(s)
	s.Records = &records.Service{Store: s.Store, Rooms: s.Rooms, Codes: s.Codes, Clock: s.Clock, Zone: s.Zone}
	s.commands = allCommands(s.Records, &admin.Service{
		Store: s.Store, Players: s.Players, Online: s.Online, Bans: s.Bans, Mutes: s.Mutes, Blocked: s.Blocked,
		Rooms: s.Rooms, Clock: s.Clock, Audit: s.Audit,
	})
	s.Metrics.Gauge("rooms", "Open rooms.", s.Rooms.Len)
	s.Metrics.Gauge("games_in_progress", "Sessions in the middle of a game.", s.Online.Playing)
	return s, nil
}

// Close records the rounds that are running. Call it when every Serve has returned.
func (s *Service) Close() { s.Rooms.Close() }

// local reports whether this is a game with no server.
func (s *Service) local() bool { return s.Store == nil }

// Recover logs a panic and ends it. It must be deferred.
func (s *Service) Recover() {
	if cause := recover(); cause != nil {
		s.panicked(cause)
	}
}

func (s *Service) panicked(cause any) {
	s.Metrics.Panicked()
	s.Log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
}

// StoreFailed counts and logs a failure of the store, and returns the words for a player.
func (s *Service) StoreFailed(err error) error {
	s.Metrics.StoreFailed()
	s.Log.Error("store error", "error", err)
	return i18n.StoreDown
}
