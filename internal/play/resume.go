package play

import (
	"glassbridge/internal/command"
	"glassbridge/internal/records"
	"glassbridge/internal/run"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func soloCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "resume", Usage: "[ID]", Help: text.HelpResume, Plays: true, Costly: true, Run: resume},
		{Name: "daily", Help: text.HelpDaily, Plays: true, Costly: true, Run: daily},
		{Name: "ghost", Usage: "[ID]", Example: "k3v9q2mx7a", Help: text.HelpGhost, Plays: true, Costly: true, Run: raceGhosts},
		{Name: "share", Usage: "[ID]", Help: text.HelpShare, Costly: true, Run: share},
		{Name: "home", Help: text.HelpHome, Plays: true, Costly: true, Run: goHome},
	}
}

// goHome leaves whatever the session is doing for the length prompt. A game or a seat waits.
func goHome(s *Session, _ command.Args) (view.Report, error) {
	putAway := s.gameInHand()
	s.askLength()
	if putAway == nil || putAway.Mode() == run.Daily { // a daily says so itself
		return nil, nil
	}
	return view.Say(s.out.say(text.GamePutAway)), nil
}

func resume(s *Session, args command.Args) (view.Report, error) {
	id := command.Keyword(args.Words[0])
	if id == "" && returnToSeat(s) {
		return nil, nil
	}
	return resumeGame(s, func(r run.Record) bool { return id == "" || r.ID == id })
}

// resumeGame goes on with a wanted game, which may be the one in hand.
func resumeGame(s *Session, wanted func(run.Record) bool) (view.Report, error) {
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
		return nil, text.NothingToResume
	}
	s.out.showMap(held.Status())
	record := held.Record()
	return view.Say(s.out.say(text.Resumed, records.ModeTitle(record.Mode), record.Length, record.Attempts)), nil
}
