// Package records answers questions about what has been played: boards,
// histories, replays and rooms' results. Its answers are typed, and its commands
// turn them into tables, JSON or files.
package records

import (
	"cmp"
	"context"
	"net/netip"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/clock"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/moderation"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// Service reads the records. An error is from the catalogue, or else the store's.
type Service struct {
	Store *store.Store
	Rooms *room.Registry
	Codes *moderation.CodeGuard
	Clock clock.Clock
	Zone  *time.Location
}

// Asker is who asks for a record.
type Asker struct {
	Context context.Context
	Login   *account.Login
	Lang    i18n.Lang
	Address netip.Addr
	Playing bool
	Room    *view.Room // nil outside a room
	// Graphical is set if the answer is drawn, and so is not read by a script.
	Graphical bool
}

// Commands returns the commands that report records.
func (s *Service) Commands() command.Table[Asker] {
	return command.Table[Asker]{
		{Name: "me", Usage: "[--json]", Help: i18n.HelpMe, Costly: true, Run: s.me},
		{Name: "top", Usage: "[today|yesterday|week|all] [people|bots] [--json]", Example: "week", Help: i18n.HelpTop, Costly: true, Run: s.top},
		{Name: "history", Usage: "[--all] [--json]", Help: i18n.HelpHistory, Costly: true, Run: s.history},
		{Name: "replay", Usage: "[ID] [--json]", Example: "k3v9q2mx7a", Help: i18n.HelpReplay, Costly: true, Run: s.replay},
	}.In(command.Records)
}

// Today returns the day of the current daily.
func (s *Service) Today() model.Day { return model.DayOf(s.Clock.Now().In(s.Zone)) }

// ModeTitle returns what players call a mode.
func ModeTitle(mode model.Mode) *i18n.Message {
	if m := room.ModeNamed(string(mode)); m != nil {
		return m.Title
	}
	return cmp.Or(soloModes[mode], i18n.ModeSolo)
}

var soloModes = map[model.Mode]*i18n.Message{model.Daily: i18n.ModeDaily, model.Practice: i18n.ModePractice, model.Ghost: i18n.ModeGhost}

func outcomeTitle(success bool) *i18n.Message {
	if success {
		return i18n.Success
	}
	return i18n.Failure
}
