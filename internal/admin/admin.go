// Package admin has the administrator's commands.
package admin

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"

	"glassbridge/internal/clock"
	"glassbridge/internal/command"
	"glassbridge/internal/moderation"
	"glassbridge/internal/player"
	"glassbridge/internal/presence"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// Service is all that an administrator can act on.
type Service struct {
	Store   *store.Store
	Players *player.Directory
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
	Lang    text.Lang
}

// Commands returns the administrator's commands. Each use of one is logged.
func (s *Service) Commands() command.Table[Actor] {
	commands := command.Table[Actor]{
		{Name: "admin sessions", Usage: "[--json]", Help: text.HelpSessions, Run: s.sessions},
		{Name: "admin kick", Usage: "ID", Example: "42", Help: text.HelpEject, Run: s.kick},
		{Name: "admin ban", Usage: "NAME|ADDRESS|CIDR [DURATION] [--reason TEXT]", Example: "192.0.2.7 12h --reason spam", Help: text.HelpBan, Run: s.ban},
		{Name: "admin unban", Usage: "NAME|ADDRESS|CIDR", Example: "192.0.2.7", Help: text.HelpUnban, Run: s.unban},
		{Name: "admin bans", Help: text.HelpBans, Run: s.listBans},
		{Name: "admin mute", Usage: "NAME [DURATION]", Example: "Loud 30m", Help: text.HelpAdminMute, Run: s.mute},
		{Name: "admin unmute", Usage: "NAME", Example: "Loud", Help: text.HelpAdminUnmute, Run: s.unmute},
		{Name: "admin rooms", Usage: "[--json]", Help: text.HelpAdminRooms, Run: s.listRooms},
		{Name: "admin close", Usage: "CODE", Example: "7KQ2MX", Help: text.HelpAdminClose, Run: s.closeRoom},
		{Name: "admin rename", Usage: "OLD NEW", Example: "Rude Polite", Help: text.HelpRename, Run: s.rename},
		{Name: "admin remove", Usage: "GAME-ID", Example: "k3v9q2mx7a", Help: text.HelpRemove, Run: s.removeGame},
		{Name: "admin announce", Usage: "TEXT", Example: "Back at 15:00.", Help: text.HelpAnnounce, Run: s.announce},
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
		"arguments", text.Clean(strings.Join(args.Words, " ")+" "+args.Text), "outcome", outcome)
}

// done says that a command worked, if it did.
func (a Actor) done(err error) (view.Report, error) {
	if err != nil {
		return nil, err
	}
	return view.Say(text.Done.In(a.Lang)), nil
}

type sessionRow struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Address  string `json:"address"`
	Protocol string `json:"protocol"`
}

func (s *Service) sessions(actor Actor, args command.Args) (view.Report, error) {
	var rows []sessionRow
	t := view.NewTable(actor.Lang, text.ColumnID, text.ColumnName, text.ColumnAddress, text.ColumnProtocol, text.ColumnAlias)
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
			other.End(text.Ejected)
			return actor.done(nil)
		}
	}
	return nil, text.NoSuchSession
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
		return nil, text.NoSuchGame
	}
	return actor.done(err)
}

func (s *Service) announce(actor Actor, args command.Args) (view.Report, error) {
	s.Online.Announce(text.Announcement.With(text.Clean(args.Words[0])))
	return actor.done(nil)
}
