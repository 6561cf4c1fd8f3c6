package app

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/store"
)

// report answers an action with a stream. An error in the stream becomes a Failure
// event, or fails the session if the report was its ssh command.
func (s *Session) report(action model.Action, title string, stream model.Stream) {
	s.emit(model.Report{Action: action, Title: title, Events: func(yield func(model.Event) bool) {
		for event, err := range stream {
			if err = s.forPlayer(err); err != nil && s.place == nil {
				s.ended = openingError{err}
				return
			}
			if err != nil {
				event = model.Failure{Err: err, Text: s.describe(err)}
			}
			if !yield(withCommands(event)) {
				return
			}
		}
	}})
}

// withCommands fills in the commands of a menu's offers.
func withCommands(event model.Event) model.Event {
	menu, ok := event.(model.Menu)
	if !ok {
		return event
	}
	menu.Offers = slices.Clone(menu.Offers)
	for i, offer := range menu.Offers {
		menu.Offers[i].Command = lineFor(offer.Action)
	}
	return menu
}

func reportJSON[T any](s *Session, action model.Action, value T) error {
	line, err := model.JSONLine(value)
	if err == nil {
		s.report(action, "", line)
	}
	return err
}

func (s *Session) asker() records.Asker {
	asker := records.Asker{
		Context: s.ctx, Player: s.login.Player(), Session: s.id, PINs: s.pins, Login: s.login, Lang: s.lang,
		Address: s.client.Address.Addr(), Playing: s.presence.Playing(),
	}
	if here, inRoom := s.place.(*roomPlace); inRoom {
		asker.Room = &here.view.Room
	}
	return asker
}

func (s *Session) showRecords(action model.Action) error {
	if results, ok := action.(model.ShowResults); ok && results.Format == model.XLSX {
		if s.onPage() {
			return i18n.FileInBrowser
		}
		if s.place != nil || s.ui.Device() != model.Pipe {
			return i18n.FileNeedsPipe
		}
	}
	title, stream, err := s.service.Records.Report(s.asker(), action)
	if err == nil {
		s.report(action, title, stream)
	}
	return err
}

func (s *Session) showOnline(a model.ShowOnline) error {
	count := struct {
		Online  int `json:"online"`
		Playing int `json:"playing"`
		Rooms   int `json:"rooms"`
	}{s.service.Admin.Online.Online(), s.service.Admin.Online.Playing(), s.service.Rooms.Len()}
	if a.Format == model.JSON {
		return reportJSON(s, a, count)
	}
	s.reply(s.say(i18n.Who, count.Online, count.Playing, count.Rooms))
	return nil
}

func (s *Session) showShare(a model.ShowShare) error {
	finished, err := s.service.Records.FindGame(s.login, a.ID)
	if err != nil {
		return err
	}
	share, err := s.shareText(finished)
	if err != nil {
		return err
	}
	s.lastShare = share
	s.report(a, s.say(i18n.OfferShare), model.StreamOf(model.Text{Role: model.Share, Text: share}))
	return nil
}

// shareText says what a game was, and how a friend can race or watch it.
func (s *Session) shareText(finished store.Game) (string, error) {
	lines, err := s.service.Records.Share(finished, s.lang)
	if err != nil {
		return "", err
	}
	invitation, path := i18n.ShareRace, "/g/"+finished.ID
	var action model.Action = model.RaceGhosts{ID: finished.ID}
	switch {
	case finished.Mode == model.Survival:
		invitation, action, path = i18n.SharePlay, model.JoinPublic{Mode: model.Survival}, "/"
	case finished.Player == 0: // a guest's game is not stored
		invitation, action, path = i18n.SharePlay, model.PlayDaily{}, "/"
	case !finished.Secret.Fair():
		invitation, action = i18n.ShareWatch, model.ShowReplay{ID: finished.ID}
	}
	lines = append(lines, s.say(invitation))
	addresses := s.client.Addresses()
	if addresses.URL != "" {
		lines = append(lines, addresses.page(path))
	}
	if addresses.SSH != 0 {
		lines = append(lines, addresses.sshPlaying(action))
	} else if addresses.URL == "" {
		lines = append(lines, addresses.telnetThen(action, s.lang))
	}
	return strings.Join(lines, "\n"), nil
}
