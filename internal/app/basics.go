package app

import (
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func basicCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "help", Usage: "[COMMAND]", Example: "join", Help: i18n.HelpHelp, Audience: command.Anyone, Run: help},
		{Name: "quit", Help: i18n.HelpQuit, Audience: command.Anyone, Free: true, Run: quit},
		{Name: "lang", Usage: "ko|en", Example: "en", Help: i18n.HelpLang, Audience: command.Anyone, Costly: true, Run: setLanguage},
		{Name: "plain", Help: i18n.HelpPlain, Audience: command.Anyone, Plays: true, Costly: true, Run: usePlain},
		{Name: "screen", Help: i18n.HelpScreen, Audience: command.Anyone, Plays: true, Costly: true, Run: useScreen},
		{Name: "encoding", Usage: "utf-8|cp949", Example: "cp949", Help: i18n.HelpEncoding, Audience: command.Anyone, Plays: true, Run: setEncoding},
		{Name: "who", Usage: "[--json]", Help: i18n.HelpWho, Run: who},
	}.In(command.Settings)
}

func quit(*Session, command.Args) (view.Report, error) { return nil, view.ErrQuit }

// remember stores a player's preference.
func remember(s *Session, write func(model.Identity) *store.Pending) error {
	if player := s.login.Player(); !player.Guest() && write(player).Wait(s.ctx) != nil {
		return i18n.StoreDown
	}
	return nil
}

func setLanguage(s *Session, args command.Args) (view.Report, error) {
	s.out.setLanguage(i18n.Lang(args.Words[0]))
	err := remember(s, func(player model.Identity) *store.Pending { return s.service.Store.SetLanguage(player, s.out.lang) })
	if err != nil {
		return nil, err // the language holds for this session all the same
	}
	return view.Say(s.out.say(i18n.LanguageSet)), nil
}

func usePlain(s *Session, _ command.Args) (view.Report, error) {
	return nil, prefer(s, view.PlainStyle)
}

func useScreen(s *Session, _ command.Args) (view.Report, error) {
	return nil, prefer(s, view.ScreenStyle)
}

func prefer(s *Session, style view.Style) error {
	if err := s.face.Restyle(style); err != nil {
		return err
	}
	err := remember(s, func(player model.Identity) *store.Pending {
		return s.service.Store.SetPlain(player, style == view.PlainStyle)
	})
	if err != nil {
		s.out.fail(err) // play goes on in the style all the same
	}
	return nil
}

func setEncoding(s *Session, args command.Args) (view.Report, error) {
	style := view.UTF8Style
	if args.Words[0] == term.CP949.String() {
		style = view.CP949Style
	}
	if err := s.face.Restyle(style); err != nil || s.activity == nil {
		return nil, err
	}
	return view.Say(s.out.say(i18n.EncodingSet, args.Words[0])), nil
}

type headcount struct {
	Online  int `json:"online"`
	Playing int `json:"playing"`
	Rooms   int `json:"rooms"`
}

func who(s *Session, args command.Args) (view.Report, error) {
	count := headcount{Online: s.service.Online.Online(), Playing: s.service.Online.Playing(), Rooms: s.service.Rooms.Len()}
	if args.Has("--json") {
		return view.JSON(count), nil
	}
	return view.Say(s.out.say(i18n.Who, count.Online, count.Playing, count.Rooms)), nil
}
