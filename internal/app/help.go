package app

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// shortHelpRows keeps the short help, with its rules and its last line, on one screen.
const shortHelpRows = 10

func (s *Session) showHelp(a model.ShowHelp) error {
	slash := "/"
	if s.place == nil { // help was an ssh command, and those have no slash
		slash = ""
	}
	events := []model.Event{model.ReplyText(s.say(i18n.HelpRules))}
	switch topic := strings.TrimPrefix(i18n.Keyword(a.Topic), "/"); topic {
	case "":
		events = append(events, model.ReplyText("\n"+s.say(i18n.GroupNow)), s.shortHelp(slash),
			model.ReplyText("\n"+s.say(i18n.HelpMore, slash+"help all", slash+"help join")))
	case "all":
		events = append(events, s.fullHelp(slash)...)
	default:
		explanation := s.explainCommand(topic, slash)
		if explanation == "" {
			return i18n.UnknownCommand
		}
		events = []model.Event{model.ReplyText(explanation)}
	}
	s.report(a, s.say(i18n.OfferHelp), model.StreamOf(events...))
	return nil
}

// shortHelp lists the first few offers that are commands.
func (s *Session) shortHelp(slash string) *model.Table {
	if s.place == nil {
		s.agenda.load(s)
	}
	table := &model.Table{Columns: make([]model.Column, 2)}
	var listed []string
	for _, offer := range append(s.state().Offers, s.Menu()...) {
		command, isCommand := strings.CutPrefix(offer.Command, "/")
		name, _ := cutKeyword(command)
		label := offer.Label
		switch name {
		case "quit", "forget":
			continue
		case "host", "next": // one row stands for all modes
			command, label = name+" MODE", s.say(pick(name == "host", i18n.HelpHost, i18n.HelpNext))
		case "resume":
			label += " (" + offer.Detail + ")"
		}
		if isCommand && !slices.Contains(listed, command) && len(listed) < shortHelpRows {
			listed = append(listed, command)
			table.Add("  "+slash+command, label)
		}
	}
	if s.place != nil {
		table.Add("  /quit", s.say(i18n.HelpQuit))
	}
	return table
}

func (s *Session) fullHelp(slash string) (events []model.Event) {
	available := s.available()
	for _, section := range append(playerSections(), adminCommands) {
		table := &model.Table{Columns: make([]model.Column, 2)}
		for _, c := range section.commands {
			if slices.ContainsFunc(available, func(other command) bool { return other.name == c.name }) {
				required, _, _ := strings.Cut(c.synopsis(), " [")
				table.Add("  "+slash+strings.Replace(required, "survival|race|relay|class", "MODE", 1), s.say(c.help))
			}
		}
		if len(table.Rows) > 0 {
			events = append(events, model.ReplyText("\n"+s.say(section.title)), table)
		}
	}
	if !s.service.local() {
		events = append(events, model.ReplyText("\n"+s.say(i18n.HelpFair)))
	}
	return events
}

// explainCommand gives the whole usage and an example of a command, or of each in a family.
func (s *Session) explainCommand(name, slash string) string {
	var paragraphs []string
	for _, c := range s.available() {
		if c.name == name || strings.HasPrefix(c.name, name+" ") {
			paragraphs = append(paragraphs, s.say(i18n.HelpOne, slash+c.synopsis(), c.help, slash+spaced(c.name, c.example)))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}
