package app

import (
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/view"
)

func soloCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "resume", Usage: "[ID]", Help: i18n.HelpResume, Plays: true, Costly: true, Run: resume},
		{Name: "daily", Help: i18n.HelpDaily, Plays: true, Costly: true, Run: daily},
		{Name: "ghost", Usage: "[ID]", Example: "k3v9q2mx7a", Help: i18n.HelpGhost, Plays: true, Costly: true, Run: raceGhosts},
		{Name: "share", Usage: "[ID]", Help: i18n.HelpShare, Costly: true, Run: share},
		{Name: "home", Help: i18n.HelpHome, Plays: true, Costly: true, Run: goHome},
	}
}

// goHome leaves whatever the session is doing for the length prompt. A game or a seat waits.
func goHome(s *Session, _ command.Args) (view.Report, error) {
	putAway := s.gameInHand()
	s.askLength()
	if putAway == nil || putAway.Mode() == model.Daily { // a daily says so itself
		return nil, nil
	}
	return view.Say(s.out.say(i18n.GamePutAway)), nil
}

func resume(s *Session, args command.Args) (view.Report, error) {
	id := command.Keyword(args.Words[0])
	if id == "" && returnToSeat(s) {
		return nil, nil
	}
	return resumeGame(s, func(r model.Record) bool { return id == "" || r.ID == id })
}

// resumeGame goes on with a wanted game, which may be the one in hand.
func resumeGame(s *Session, wanted func(model.Record) bool) (view.Report, error) {
	held, err := s.login.Claim(wanted)
	current := s.gameInHand()
	switch {
	case held != nil:
		playSolo(s, held, ghostsOf(s, held.Record()))
	case current != nil && wanted(current.Record()):
		held = current
	case err != nil:
		return nil, err
	default:
		return nil, i18n.NothingToResume
	}
	s.out.showMap(held.Status())
	record := held.Record()
	return view.Say(s.out.say(i18n.Resumed, records.ModeTitle(record.Mode), record.Length, record.Attempts)), nil
}
