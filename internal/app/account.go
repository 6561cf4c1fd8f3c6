package app

import (
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/view"
)

func accountCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "name", Usage: "NAME", Example: "Mina", Help: i18n.HelpName, Costly: true, Run: takeName},
		{Name: "link", Usage: "[CODE] [--merge] [--json]", Example: "7KQ2MX9PLA", Help: i18n.HelpLink, Costly: true, Run: link},
		{Name: "devices", Usage: "[--json]", Help: i18n.HelpDevices, Costly: true, Run: devices},
		{Name: "unlink", Usage: "ID", Example: "3fa94c07", Help: i18n.HelpUnlink, Costly: true, Run: unlink, Suggest: deviceIDs},
		{Name: "bot", Usage: "on|off", Example: "on", Help: i18n.HelpBot, Costly: true, Run: markBot},
		{Name: "forget", Usage: "NAME", Example: "Mina", Help: i18n.HelpForget, Costly: true, Run: forget},
	}.In(command.Account)
}

func takeName(s *Session, args command.Args) (view.Report, error) {
	if asked, ok := s.activity.(*nameActivity); ok {
		return nil, asked.answer(args.Words[0])
	}
	if err := s.service.Blocked.Check(args.Words[0]); err != nil {
		return nil, err
	}
	name, alias, err := renameWithSeat(s, args.Words[0])
	if err != nil {
		return nil, err
	}
	words := s.out.say(i18n.Named, name)
	if s.login.Player().Guest() {
		words = s.out.say(i18n.NamedGuest, name)
	}
	if alias != name {
		words += " " + s.out.say(i18n.NameInUse, alias)
	}
	return view.Say(words), nil
}

func markBot(s *Session, args command.Args) (view.Report, error) {
	bot := args.Words[0] == "on"
	err := remember(s, func(player model.Identity) *store.Pending { return s.service.Store.SetBot(player, bot) })
	if err != nil {
		return nil, err
	}
	s.login.SetBot(bot)
	if bot {
		return view.Say(s.out.say(i18n.BotOn)), nil
	}
	return view.Say(s.out.say(i18n.BotOff)), nil
}

func forget(s *Session, args command.Args) (view.Report, error) {
	if model.NameKey(args.Words[0]) != model.NameKey(s.login.Name()) {
		return nil, i18n.ForgetConfirm.With(s.login.Name())
	}
	forgotten := s.login.Player()
	if err := s.login.Forget(s.ctx); err != nil {
		return nil, err
	}
	if !forgotten.Guest() {
		if err := s.service.Rooms.Forget(s.ctx, forgotten.ID); err != nil {
			_ = s.service.StoreFailed(err) // the player is forgotten all the same
		}
	}
	if s.activity != nil {
		s.askLength()
	}
	s.out.closing = nil
	s.out.shared = ""
	s.waitingSeat = nil
	switch {
	case forgotten.Guest():
		return view.Say(s.out.say(i18n.ForgottenGuest)), nil
	case s.service.Store.Erase().Wait(s.ctx) != nil:
		return view.Say(s.out.say(i18n.Forgotten) + " " + s.out.say(i18n.StillErasing)), nil
	}
	return view.Say(s.out.say(i18n.Forgotten)), nil
}
