// Package records reports what has been played: leaderboards, histories,
// replays, and the results of rooms. It only reads.
package records

import (
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"glassbridge/internal/account"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// Service reads the records. Its errors are i18n messages, or else the store's.
// It is safe for concurrent use, and must not be copied.
type Service struct {
	Store *store.Store
	Rooms *room.Registry
	Codes CodeGuard
	Clock clock.Clock
	Zone  *time.Location
	Log   *slog.Logger

	once       sync.Once
	semaphores *lru.Cache[share, *semaphore.Weighted]
}

// CodeGuard limits the guessing of room codes.
type CodeGuard interface {
	// TryRoom calls use with the parts of a room code or a host code, and
	// counts i18n.NoSuchRoom against the address.
	TryRoom(from netip.Addr, typed string, use func(code, token string) error) error
}

// Asker is who asks for a report.
type Asker struct {
	Context context.Context
	Player  model.Identity
	Login   *account.Login    // nil on an HTTP page
	Session string            // as in room.Visitor; empty on an HTTP page
	PINs    map[string]string // that rooms have accepted from the asker, by code
	Lang    i18n.Lang
	Address netip.Addr
	Room    *model.Room // the room that they are in, or nil
	Playing bool
}

// Identify returns the player behind a page's cookie, and their language if they
// chose one. If the store cannot tell, the visitor is a guest.
func (s *Service) Identify(credential model.Credential) (model.Identity, i18n.Lang) {
	if credential == "" {
		return model.Identity{}, ""
	}
	profile, err := s.Store.Resolve(credential)
	if err != nil {
		s.Log.Error("a page's visitor could not be looked up", "error", err)
		return model.Identity{}, ""
	}
	return model.Identity{ID: profile.ID, Credential: credential}, profile.Lang
}

// Report answers any of the actions that ask for records. The title is for a window.
func (s *Service) Report(asker Asker, action model.Action) (title string, events model.Stream, err error) {
	var name *i18n.Message
	switch action := action.(type) {
	case model.ShowProfile:
		name = i18n.OfferProfile
		events, err = s.profile(asker, action)
	case model.ShowTop:
		name = i18n.OfferTop
		events, err = s.top(asker, action)
	case model.ShowHistory:
		name, events = i18n.OfferHistory, s.history(asker, action)
	case model.ShowReplay:
		name = i18n.OfferReplay
		events, err = s.replay(asker, action)
	case model.ShowResults:
		name = i18n.OfferResults
		events, err = s.results(asker, action)
	case model.ShowScores:
		name = i18n.OfferScores
		events, err = s.scores(asker, action)
	case model.ShowChart:
		name = i18n.OfferChart
		events, err = s.chart(asker, action)
	case model.ShowRooms:
		name = i18n.OfferRooms
		events, err = s.ownedRooms(asker, action)
	default:
		return "", nil, fmt.Errorf("records: %T is not a report", action)
	}
	return name.In(asker.Lang), events, err
}

// Today returns the day of the current daily.
func (s *Service) Today() model.Day { return s.dayOf(s.Clock.Now()) }

func (s *Service) dayOf(t time.Time) model.Day { return model.DayOf(t.In(s.Zone)) }

// offer returns an offer with a label in the asker's language.
func (a Asker) offer(action model.Action, label *i18n.Message, args ...any) model.Offer {
	return model.Offer{Action: action, Group: model.RecordsGroup, Label: label.In(a.Lang, args...)}
}

// free reports whether the asker can start something without leaving a room or a game.
func (a Asker) free() bool { return a.Room == nil && !a.Playing }
