package app

import (
	"strings"

	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

func share(s *Session, args command.Args) (view.Report, error) {
	finished, err := s.service.Records.FindGame(s.login, args.Words[0])
	if err != nil {
		return nil, err
	}
	lines, err := shareLines(s, finished)
	if err != nil {
		return nil, err
	}
	s.out.shared = lines
	return view.Entries(view.Line(view.ShareEntry, lines)), nil
}

// shareLines says what a game was, and how a friend can take it on.
func shareLines(s *Session, finished store.Game) (string, error) {
	lines, err := s.service.Records.Share(finished, s.out.lang)
	if err != nil {
		return "", err
	}
	invitation, command, path := i18n.ShareRace, "ghost "+finished.ID, "/g/"+finished.ID
	switch {
	case finished.Player == 0: // a guest's game is not stored
		invitation, command, path = i18n.SharePlay, "daily", "/"
	case !finished.Secret.Fair():
		invitation, command = i18n.ShareWatch, "replay "+finished.ID
	}
	return strings.Join(append(lines, s.out.say(invitation, strings.Join(s.client.Addresses().ways(path, command, s.out.lang), "\n"))), "\n"), nil
}
