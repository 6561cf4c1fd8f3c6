package app

import (
	"strings"
	"unicode"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// SetMessage replaces the message of the day. It keeps the host's layout, and
// nothing that could act on a terminal.
func (s *Service) SetMessage(message string) {
	message = strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(message, "\t", "    "))
	s.message.Store(new(strings.TrimLeft(strings.TrimRightFunc(message, unicode.IsSpace), "\n")))
}

// admissibleName returns a name for a seat, in the form in which it is shown.
func admissibleName(s *Session, typed string) (string, error) {
	name, err := model.ParseName(typed)
	if err != nil {
		return "", err
	}
	return name, s.service.Blocked.Check(name)
}

// mayChat returns why the player may not say some words in any room, or nil.
func mayChat(s *Session, words string) error {
	if until, muted := s.presence.MutedUntil(); muted && (until.IsZero() || s.service.Clock.Now().Before(until)) {
		return s.service.Mutes.Words(until)
	}
	credentials, _ := s.login.Devices() // it has this device's in any case
	if err := s.service.Mutes.Check(credentials...); err != nil {
		return err
	}
	return s.service.Blocked.Check(i18n.Clean(words))
}
