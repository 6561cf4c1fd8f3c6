package app

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/session"
)

// maxCommand is the longest command in bytes, as for any typed line.
const maxCommand = 1024

// Parse implements model.Session.
func (s *Session) Parse(line string) model.Action {
	if command, ok := session.CutCommand(line); ok {
		return s.parseCommand(command)
	}
	action, err := s.parseAnswer(line)
	if err == nil {
		return action
	}
	between := s.prompt == model.LengthPrompt || s.prompt == model.AgainPrompt
	word, _ := cutKeyword(line)
	switch {
	case slices.ContainsFunc(s.commands(), func(c command) bool { return c.name == word }):
		err = i18n.NeedsSlash.With(err, "/"+word)
	case between && looksLikeCode(line) && !s.service.local():
		return codeAsAnswer{model.JoinRoom{Code: i18n.Fold(line)}}
	}
	return model.Invalid{Err: err, Answer: true}
}

func (s *Session) parseAnswer(line string) (model.Action, error) {
	switch here := s.place.(type) {
	case *homePlace:
		length, err := session.ParseBridgeSize(line)
		return model.NewGame{Length: length}, err
	case *resultPlace:
		return here.parseAnswer(line)
	case *namePlace:
		if i18n.Trim(line) == "" {
			return nil, i18n.NameNeeded
		}
		return here.answer(i18n.Trim(line)), nil
	case *roomPlace:
		if s.prompt == model.NoPrompt {
			return here.parseWhileWaiting(line)
		}
		if here.view.Mode == model.Survival {
			letter, err := session.ParseLetter(line, "UDW", i18n.BeatChoices)
			return moves[letter], err
		}
	}
	allowed, choices := "UD", i18n.MoveChoices
	if s.prompt == model.RetryPrompt {
		allowed, choices = "RQ", i18n.RetryChoices
	}
	if i18n.Fold(line) == "W" {
		return nil, i18n.WaitOnlyInSurvival.With(choices)
	}
	letter, err := session.ParseLetter(line, allowed, choices)
	return moves[letter], err
}

// parseAnswer takes Enter for a rematch, R for another length, Q, or the next bridge's length.
func (p *resultPlace) parseAnswer(line string) (model.Action, error) {
	if length, err := session.ParseBridgeSize(line); err == nil {
		return model.NewGame{Length: length}, nil
	}
	if i18n.Trim(line) == "" {
		return p.rematch(), nil
	}
	letter, err := session.ParseLetter(line, "RQ", i18n.AgainChoices)
	if letter == 'Q' {
		return model.Quit{}, nil
	}
	return model.GoHome{}, err
}

// parseWhileWaiting reads a line from someone who has no move to make. The room says why a move is refused.
func (p *roomPlace) parseWhileWaiting(line string) (model.Action, error) {
	view, word := &p.view, strings.ToUpper(i18n.Fold(line))
	switch {
	case len(word) == 1 && moves[word[0]] != nil:
		return moves[word[0]], nil
	case word == "" && view.You.Host && view.Round > 0 && view.Phase != model.PhasePlaying:
		return model.StartRound{}, nil
	case word == "" && view.Public && view.You.Entered && !view.You.Playing && view.Phase == model.PhasePlaying:
		return model.JoinPublic{Mode: view.Mode}, nil
	case word != "" && !view.Public:
		return nil, i18n.SayHint
	case view.You.Playing:
		return nil, i18n.NotYourTurn
	}
	return nil, i18n.NotPlaying
}

// parseCommand reads a command without its slash.
func (s *Session) parseCommand(line string) model.Action {
	action, err := parseCommand(line, s.commands())
	if first, _ := cutKeyword(line); errors.Is(err, i18n.UnknownCommand) && first == "admin" && s.client.Admin != nil {
		// ssh tries an agent's keys before the one given with -i, so say which key was used.
		err = i18n.NotAdminKey.With(err, s.client.Credential)
	}
	if err != nil {
		return model.Invalid{Err: err}
	}
	return action
}

// commands returns the player's commands. Only an administrator learns that the admin commands exist.
func (s *Session) commands() []command {
	if s.isAdmin() {
		return allCommands()
	}
	return playerCommands()
}

func parseCommand(line string, commands []command) (model.Action, error) {
	if len(line) > maxCommand {
		return nil, i18n.LineTooLong
	}
	first, afterFirst := cutKeyword(line)
	second, afterSecond := cutKeyword(afterFirst)
	var family []string // the subcommands of the first word
	for _, c := range commands {
		switch head, sub, _ := strings.Cut(c.name, " "); {
		case head != first:
		case sub == "":
			return c.parse(afterFirst)
		case sub == second:
			return c.parse(afterSecond)
		default:
			family = append(family, sub)
		}
	}
	if family != nil {
		return nil, i18n.Usage.With(first + " " + strings.Join(family, "|"))
	}
	return nil, i18n.UnknownCommand
}

func cutKeyword(line string) (keyword, rest string) {
	line = i18n.Trim(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return i18n.Keyword(line[:i]), line[i:]
	}
	return i18n.Keyword(line), ""
}

// Complete implements model.Session.
func (s *Session) Complete(line string) (lines []string) {
	line = strings.ToLower(line)
	for _, c := range s.available() {
		lines = append(lines, "/"+c.name)
		if strings.HasPrefix(line, "/"+c.name+" ") {
			lines = append(lines, c.completions(line, s.suggestions(c.name))...)
		}
	}
	return slices.DeleteFunc(lines, func(whole string) bool { return !strings.HasPrefix(strings.ToLower(whole), line) })
}

// available leaves out the commands that need a server, if there is none.
func (s *Session) available() []command {
	return slices.DeleteFunc(slices.Clone(s.commands()), func(c command) bool {
		example, _ := c.parse(c.example)
		return s.service.local() && !worksLocally(example)
	})
}

// suggestions returns the words that Tab offers as a command's first argument.
func (s *Session) suggestions(command string) (words []string) {
	here, inRoom := s.place.(*roomPlace)
	switch {
	case command == "unlink":
		credentials, _ := s.login.Devices() // on an error, Tab suggests nothing
		for _, credential := range credentials {
			words = append(words, credential.ID())
		}
	case inRoom && slices.Contains([]string{"rename", "kick", "readmit", "mute", "unmute", "erase person"}, command):
		for _, person := range here.view.People {
			if person.Kicked == (command == "readmit") && person.ID != here.view.You.ID {
				words = append(words, person.Name)
			}
		}
	}
	return words
}
