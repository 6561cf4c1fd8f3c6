package play

import (
	"glassbridge/internal/command"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

func basicCommands() command.Table[*Session] {
	return command.Table[*Session]{
		{Name: "help", Usage: "[COMMAND]", Example: "join", Help: text.HelpHelp, Audience: command.Anyone, Run: help},
		{Name: "quit", Help: text.HelpQuit, Audience: command.Anyone, Free: true, Run: quit},
		{Name: "lang", Usage: "ko|en", Example: "en", Help: text.HelpLang, Audience: command.Anyone, Costly: true, Run: setLanguage},
		{Name: "plain", Help: text.HelpPlain, Audience: command.Anyone, Plays: true, Costly: true, Run: usePlain},
		{Name: "screen", Help: text.HelpScreen, Audience: command.Anyone, Plays: true, Costly: true, Run: useScreen},
		{Name: "encoding", Usage: "utf-8|cp949", Example: "cp949", Help: text.HelpEncoding, Audience: command.Anyone, Plays: true, Run: setEncoding},
		{Name: "who", Usage: "[--json]", Help: text.HelpWho, Run: who},
	}.In(command.Settings)
}

func quit(*Session, command.Args) (view.Report, error) { return nil, view.ErrQuit }

// remember stores a player's preference.
func remember(s *Session, write func(identity.Player) *commit.Pending) error {
	if player := s.login.Player(); !player.Guest() && write(player).Wait(s.ctx) != nil {
		return text.StoreDown
	}
	return nil
}

func setLanguage(s *Session, args command.Args) (view.Report, error) {
	s.out.setLanguage(text.Lang(args.Words[0]))
	err := remember(s, func(player identity.Player) *commit.Pending { return s.service.Store.SetLanguage(player, s.out.lang) })
	if err != nil {
		return nil, err // the language holds for this session all the same
	}
	return view.Say(s.out.say(text.LanguageSet)), nil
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
	err := remember(s, func(player identity.Player) *commit.Pending {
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
	return view.Say(s.out.say(text.EncodingSet, args.Words[0])), nil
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
	return view.Say(s.out.say(text.Who, count.Online, count.Playing, count.Rooms)), nil
}
