package play

import (
	"glassbridge/internal/command"
	"glassbridge/internal/names"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func accountCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "name", Usage: "NAME", Help: text.HelpName, Costly: true, Run: takeName},
		{Name: "forget", Usage: "NAME", Help: text.HelpForget, Costly: true, Run: forget},
	}
}

func takeName(s *Session, args command.Args) (view.Report, error) {
	if asked, ok := s.activity.(*nameActivity); ok {
		return nil, asked.answer(args.Words[0])
	}
	name, alias, err := renameWithSeat(s, args.Words[0])
	if err != nil {
		return nil, err
	}
	words := s.out.say(text.Named, name)
	if s.login.Player().Guest() {
		words = s.out.say(text.NamedGuest, name)
	}
	if alias != name {
		words += " " + s.out.say(text.NameInUse, alias)
	}
	return view.Say(words), nil
}

func forget(s *Session, args command.Args) (view.Report, error) {
	if names.Key(args.Words[0]) != names.Key(s.login.Name()) {
		return nil, text.ForgetConfirm.With(s.login.Name())
	}
	if s.activity != nil {
		s.askLength()
	}
	s.out.closing = nil
	s.waitingSeat = nil
	if err := s.login.Forget(s.ctx, s.service.Rooms.Forget); err != nil {
		return nil, err
	}
	if s.login.Player().Guest() {
		return view.Say(s.out.say(text.ForgottenGuest)), nil
	}
	if s.service.Store.Erase().Wait(s.ctx) != nil {
		return view.Say(s.out.say(text.Forgotten) + " " + s.out.say(text.StillErasing)), nil
	}
	return view.Say(s.out.say(text.Forgotten)), nil
}
