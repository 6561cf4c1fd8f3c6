// Package admin moderates a server. It tracks who is online, holds the bans,
// mutes and blocked words, limits the guessing of codes, and runs
// the administrator's commands.
package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"glassbridge/internal/account"
	"glassbridge/internal/clock"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

// Config is what a Service needs.
type Config struct {
	Store   *store.Store // nil in a local game, which has no administrator
	Players *account.Directory
	Rooms   *room.Registry
	Clock   clock.Clock
	Zone    *time.Location
	Metrics *metrics.Set
	Audit   *slog.Logger
}

// Service is the moderation state of one server.
type Service struct {
	Config
	Online  *Presence
	Bans    *Bans
	Mutes   *Mutes
	Blocked *BlockedWords
	Codes   *CodeGuard
}

// New returns a service with nobody online, and with the stored bans and mutes in force.
func New(config Config) (*Service, error) {
	s := &Service{
		Config:  config,
		Online:  newPresence(config.Clock),
		Bans:    &Bans{newRestrictions(config), config.Metrics},
		Mutes:   &Mutes{newRestrictions(config)},
		Blocked: &BlockedWords{},
		Codes:   newCodeGuard(config.Clock, config.Metrics),
	}
	if s.Store == nil {
		return s, nil
	}
	return s, errors.Join(s.Bans.load(s.Store.Bans()), s.Mutes.load(s.Store.Mutes()))
}

// Actor is the administrator who gives a command.
type Actor struct {
	Context context.Context
	Session *Session
	Lang    i18n.Lang
}

// Do runs a command and logs it. The caller has checked the actor's rights.
func (s *Service) Do(actor Actor, command model.Administer) ([]model.Event, error) {
	events, err := s.dispatch(actor, command)
	arguments := []string{command.Target, command.Text}
	if command.Duration != 0 {
		arguments = append(arguments, command.Duration.String())
	}
	outcome := "done"
	if err != nil {
		outcome = err.Error()
	}
	s.Audit.Info("admin", "session", actor.Session.ID, "key", actor.Session.Login.Player().Credential, "action", "admin "+command.Command,
		"arguments", i18n.Clean(strings.Join(arguments, " ")), "outcome", outcome)
	return events, err
}

func (s *Service) dispatch(actor Actor, c model.Administer) ([]model.Event, error) {
	switch c.Command {
	case "sessions":
		return s.sessions(actor, c.Recent, c.Format)
	case "kick":
		return s.kick(actor, c.Target)
	case "ban":
		return s.ban(actor, c.Target, c.Duration, c.Text)
	case "unban":
		return s.unban(actor, c.Target)
	case "bans":
		return s.listBans(actor)
	case "mute":
		return s.mute(actor, c.Target, c.Duration)
	case "unmute":
		return s.unmute(actor, c.Target)
	case "rooms":
		return s.listRooms(actor, c.Format)
	case "close":
		return s.closeRoom(actor, c.Target)
	case "rename":
		return s.rename(actor, c.Target, c.Text)
	case "remove":
		return s.removeGame(actor, c.Target)
	case "announce":
		for _, other := range s.Online.all() {
			other.Notify(i18n.Announcement.With(i18n.Clean(c.Text)))
		}
		return actor.done(nil)
	}
	return nil, fmt.Errorf("unknown admin command %q", c.Command)
}

// removeGame deletes a finished game, with its places on the boards and in a room's results.
func (s *Service) removeGame(actor Actor, typedID string) ([]model.Event, error) {
	id := i18n.Keyword(typedID)
	err := s.Store.RemoveGame(id).Wait(actor.Context)
	if err == nil {
		s.Rooms.RemoveGame(id)
	}
	return actor.done(err)
}

// listRooms lists the open rooms.
func (s *Service) listRooms(actor Actor, format model.Format) ([]model.Event, error) {
	rooms := s.Rooms.List()
	switch {
	case format == model.JSON:
		return jsonList(rooms)
	case len(rooms) == 0:
		return reply(i18n.NoOpenRooms.In(actor.Lang)), nil
	}
	table := model.NewTable(actor.Lang, i18n.ColumnCode, i18n.ColumnMode, i18n.ColumnState, i18n.ColumnSeats)
	for _, r := range rooms {
		table.Add(r.Code, r.Mode.Title().In(actor.Lang), phases[r.State].In(actor.Lang), fmt.Sprint(r.Players))
	}
	return []model.Event{table}, nil
}

var phases = map[model.Phase]*i18n.Message{
	model.PhaseWaiting:  i18n.PhaseWaiting,
	model.PhasePlaying:  i18n.PhasePlaying,
	model.PhaseFinished: i18n.PhaseFinished,
}

// closeRoom closes a room. Its results stay.
func (s *Service) closeRoom(actor Actor, typedCode string) ([]model.Event, error) {
	code, _, _ := room.SplitCode(i18n.Fold(typedCode))
	saved, err := s.Rooms.CloseRoom(code)
	if err == nil && saved.Wait(actor.Context) != nil {
		err = i18n.ChangeUnsaved
	}
	return actor.done(err)
}

// done confirms a command, unless it failed with err.
func (a Actor) done(err error) ([]model.Event, error) {
	if err != nil {
		return nil, err
	}
	return reply(i18n.Done.In(a.Lang)), nil
}

func reply(text string) []model.Event {
	return []model.Event{model.Text{Role: model.Reply, Text: text}}
}

// jsonList returns rows as one line of JSON, which is [] if there are none.
func jsonList[T any](rows []T) ([]model.Event, error) {
	line, err := json.Marshal(append([]T{}, rows...))
	if err != nil {
		return nil, err
	}
	return []model.Event{model.Data{Format: model.JSON, Bytes: append(line, '\n')}}, nil
}
