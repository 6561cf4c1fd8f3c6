// Package admin has the administrator's commands.
package admin

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"

	"glassbridge/internal/account"
	"glassbridge/internal/clock"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/moderation"
	"glassbridge/internal/presence"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

// Service is all that an administrator can act on.
type Service struct {
	Store   *store.Store
	Players *account.Directory
	Online  *presence.List
	Bans    *moderation.Bans
	Mutes   *moderation.Mutes
	Blocked *moderation.BlockedWords
	Rooms   *room.Registry
	Clock   clock.Clock
	Audit   *slog.Logger
}

// Actor is the administrator who gives a command.
type Actor struct {
	Context context.Context
	Session *presence.Session
	Lang    i18n.Lang
}

// Commands returns the administrator's commands. Each use of one is logged.
func (s *Service) Commands() command.Table[Actor] {
	commands := command.Table[Actor]{
		{Name: "admin sessions", Usage: "[--json]", Help: i18n.HelpSessions, Run: s.sessions},
		{Name: "admin kick", Usage: "ID", Example: "42", Help: i18n.HelpEject, Run: s.kick},
		{Name: "admin ban", Usage: "NAME|ADDRESS|CIDR [DURATION] [--reason TEXT]", Example: "192.0.2.7 12h --reason spam", Help: i18n.HelpBan, Run: s.ban},
		{Name: "admin unban", Usage: "NAME|ADDRESS|CIDR", Example: "192.0.2.7", Help: i18n.HelpUnban, Run: s.unban},
		{Name: "admin bans", Help: i18n.HelpBans, Run: s.listBans},
		{Name: "admin mute", Usage: "NAME [DURATION]", Example: "Loud 30m", Help: i18n.HelpAdminMute, Run: s.mute},
		{Name: "admin unmute", Usage: "NAME", Example: "Loud", Help: i18n.HelpAdminUnmute, Run: s.unmute},
		{Name: "admin rooms", Usage: "[--json]", Help: i18n.HelpAdminRooms, Run: s.listRooms},
		{Name: "admin close", Usage: "CODE", Example: "7KQ2MX", Help: i18n.HelpAdminClose, Run: s.closeRoom},
		{Name: "admin rename", Usage: "OLD NEW", Example: "Rude Polite", Help: i18n.HelpRename, Run: s.rename},
		{Name: "admin remove", Usage: "GAME-ID", Example: "k3v9q2mx7a", Help: i18n.HelpRemove, Run: s.removeGame},
		{Name: "admin announce", Usage: "TEXT", Example: "Back at 15:00.", Help: i18n.HelpAnnounce, Run: s.announce},
	}
	for i, c := range commands {
		commands[i].Audience = command.Admins
		commands[i].Run = func(actor Actor, args command.Args) (view.Report, error) {
			report, err := c.Run(actor, args)
			s.audit(actor, c.Name, args, err)
			return report, err
		}
	}
	return commands.In(command.Administering)
}

func (s *Service) audit(actor Actor, action string, args command.Args, err error) {
	outcome := "done"
	if err != nil {
		outcome = err.Error()
	}
	s.Audit.Info("admin", "session", actor.Session.ID, "key", actor.Session.Login.Player().Credential, "action", action,
		"arguments", i18n.Clean(strings.Join(args.Words, " ")+" "+args.Text), "outcome", outcome)
}

// done says that a command worked, if it did.
func (a Actor) done(err error) (view.Report, error) {
	if err != nil {
		return nil, err
	}
	return view.Say(i18n.Done.In(a.Lang)), nil
}

type sessionRow struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Address  string `json:"address"`
	Protocol string `json:"protocol"`
}

func (s *Service) sessions(actor Actor, args command.Args) (view.Report, error) {
	var rows []sessionRow
	t := view.NewTable(actor.Lang, i18n.ColumnID, i18n.ColumnName, i18n.ColumnAddress, i18n.ColumnProtocol, i18n.ColumnAlias)
	for _, other := range s.Online.All() {
		row := sessionRow{strconv.Itoa(other.ID), other.Login.Name(), other.Address.Addr().String(), other.Protocol}
		rows = append(rows, row)
		t.Add(row.ID, row.Name, row.Address, row.Protocol, other.Alias())
	}
	if args.Has("--json") {
		return view.OnePage(rows).JSON(), nil
	}
	return view.Entries(t.Entry()), nil
}

func (s *Service) kick(actor Actor, args command.Args) (view.Report, error) {
	for _, other := range s.Online.All() {
		if strconv.Itoa(other.ID) == args.Words[0] {
			other.End(i18n.Ejected)
			return actor.done(nil)
		}
	}
	return nil, i18n.NoSuchSession
}

func (s *Service) removeGame(actor Actor, args command.Args) (view.Report, error) {
	id := command.Keyword(args.Words[0])
	game, err := s.Store.Game(id)
	if err == nil {
		err = s.Store.RemoveGame(id).Wait(actor.Context)
	}
	if err == nil {
		err = s.Rooms.RemoveGame(actor.Context, game.Player, id)
	}
	if errors.Is(err, store.ErrNoGame) {
		return nil, i18n.NoSuchGame
	}
	return actor.done(err)
}

func (s *Service) announce(actor Actor, args command.Args) (view.Report, error) {
	s.Online.Announce(i18n.Announcement.With(i18n.Clean(args.Words[0])))
	return actor.done(nil)
}
