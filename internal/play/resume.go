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
		{Name: "resume", Help: text.HelpResume, Plays: true, Costly: true, Run: resume},
		{Name: "daily", Help: text.HelpDaily, Plays: true, Costly: true, Run: daily},
	}
}

func resume(s *Session, _ command.Args) (view.Report, error) {
	if returnToSeat(s) {
		return nil, nil
	}
	return resumeGame(s, func(run.Record) bool { return true })
}

// resumeGame goes on with a wanted game, which may be the one in hand.
func resumeGame(s *Session, wanted func(run.Record) bool) (view.Report, error) {
	held, err := s.login.Claim(wanted)
	current, _ := s.activity.(*soloActivity)
	switch {
	case held != nil:
		playSolo(s, held)
	case current != nil && current.game != nil && !current.closed && wanted(current.game.Record()):
		held = current.game
	case err != nil:
		return nil, err
	default:
		return nil, text.NothingToResume
	}
	s.out.showMap(held.Status())
	record := held.Record()
	return view.Say(s.out.say(text.Resumed, records.ModeTitle(record.Mode), record.Length, record.Attempts)), nil
}
