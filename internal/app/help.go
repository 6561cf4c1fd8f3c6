package app

import (
	"glassbridge/internal/command"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

func help(s *Session, args command.Args) (view.Report, error) {
	reader := command.Reader{Access: s.access(), Lang: s.out.lang}
	state := &view.State{}
	if s.activity != nil { // or it is an ssh command
		reader.Prefix = "/"
		state = s.describe()
	}
	if args.Words[0] != "" {
		words, err := s.service.commands.Explain(reader, args.Words[0])
		return view.Say(words), err
	}
	last := s.out.say(i18n.HelpMore, reader.Prefix, reader.Prefix)
	if !s.service.local() {
		last = s.out.say(i18n.HelpFair) + "\n\n" + last
	}
	entries := []view.Entry{view.Line(view.ReportEntry, s.out.say(i18n.HelpRules))}
	entries = append(entries, s.service.commands.Help(reader, fittingCommands(state)...)...)
	return view.Entries(append(entries, view.Line(view.ReportEntry, "\n"+last))...), nil
}

// fittingCommands names the few commands that a player most likely wants at a moment.
func fittingCommands(state *view.State) []string {
	here := state.Room
	switch {
	case state.Closed && state.Mode == model.Daily:
		return []string{"share", "top", "replay", "ghost"}
	case here == nil && state.Closed, state.Closed && state.Mode == model.Ghost:
		return []string{"replay", "daily", "ghost", "race"}
	case here == nil && state.Game.Size > 0, state.Mode == model.Ghost:
		return []string{"home", "quit"}
	case here == nil:
		return []string{"daily", "race", "join", "name"}
	case here.Public:
		return []string{"ghost", "leave"}
	case here.Host && here.Phase == view.Playing:
		return []string{"stop", "room", "say"}
	case here.Host:
		return []string{"start", "next", "lock", "results"}
	}
	return []string{"say", "name", "scores", "leave"}
}
