package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"glassbridge/internal/admin"
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/records"
	"glassbridge/internal/view"
)

// A player may give 30 costly commands at once and then 5 a second, and ten
// times as many of the others.
const (
	commandBurst      = 300
	commandsPerSecond = 50
	costlyCommand     = 10
)

// allCommands joins the tables, each of which stands beside its handlers. A
// handler is given only the part of a session that it uses.
func allCommands(reports *records.Service, administration *admin.Service) command.Table[*Session] {
	return slices.Concat(
		basicCommands(),
		soloCommands(),
		accountCommands(),
		command.Narrow(reports.Commands(), asAsker),
		roomEntryCommands(),
		command.Narrow(roomCommands(), inRoom),
		command.Narrow(hostCommands(), inRoom),
		command.Narrow(reports.RoomCommands(), asAsker),
		command.Narrow(administration.Commands(), asAdmin),
	)
}

func asAsker(s *Session) (records.Asker, error) {
	asker := records.Asker{
		Context: s.ctx, Login: s.login, Lang: s.out.lang, Address: s.client.Address.Addr(),
		Playing: s.presence.Playing(), Graphical: s.face.Graphical(),
	}
	if here, ok := s.activity.(*roomActivity); ok {
		asker.Room = &here.seen.Room
	}
	return asker, nil
}

func asAdmin(s *Session) (admin.Actor, error) {
	return admin.Actor{Context: s.ctx, Session: s.presence, Lang: s.out.lang}, nil
}

func (s *Session) access() command.Access {
	return command.Access{Server: !s.service.local(), Admin: s.client.Admin != nil && s.client.Admin()}
}

func (s *Session) complete(line string) []string {
	return s.service.commands.Complete(s, line, s.access())
}

// parse reads a command line. ssh offers an agent's keys before the one that was
// asked for, so someone who may be an administrator is told which key was used.
func (s *Session) parse(line string) (*command.Command[*Session], command.Args, error) {
	c, args, err := s.service.commands.Parse(line, s.access())
	first, _, _ := strings.Cut(command.Keyword(line), " ")
	if errors.Is(err, i18n.UnknownCommand) && first == "admin" && s.client.Admin != nil {
		err = i18n.NotAdminKey.With(err, s.client.Credential)
	}
	return c, args, err
}

// command runs a line that was typed at a prompt. Its failure is shown, and play goes on.
func (s *Session) command(line string) error {
	c, args, err := s.parse(line)
	if err == nil {
		err = s.execute(c, args)
	}
	switch {
	case err == nil:
		return nil
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case i18n.KindOf(err) == i18n.Fault:
		return err
	}
	s.out.fail(err)
	return nil
}

// execute runs a command and prints its report. An error that is not from the
// catalogue ends the session.
func (s *Session) execute(c *command.Command[*Session], args command.Args) error {
	if err := s.charge(c); err != nil {
		return err
	}
	report, err := c.Run(s, args)
	if c.Costly && s.activity != nil {
		s.activity.refresh() // the language, the name or the records may have changed
	}
	if err != nil || report == nil {
		return s.inWords(err)
	}
	for entry, err := range report {
		if err != nil {
			return s.inWords(err)
		}
		if err := s.out.send(entry); err != nil {
			return err
		}
	}
	return nil
}

// charge takes a command out of the player's allowance.
func (s *Session) charge(c *command.Command[*Session]) error {
	cost := 1
	if c.Costly {
		cost = costlyCommand
	}
	if c.Free || c.Audience == command.Admins || s.service.commandAllowance.Take(s.limited(), cost, s.service.Clock.Now()) {
		return nil
	}
	s.service.Metrics.Refused(metrics.CommandRate)
	return i18n.CommandRate
}

// inWords gives a handler's error words for the player. One that has none yet is the store's.
func (s *Session) inWords(err error) error {
	if err == nil || i18n.KindOf(err) != i18n.Fault || errors.Is(err, view.ErrQuit) || s.ctx.Err() != nil {
		return err
	}
	return s.service.StoreFailed(err)
}
