package command

import (
	"slices"
	"strings"
	"unicode"

	"glassbridge/internal/answer"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

// Phones turn two hyphens into a dash.
var dashes = strings.NewReplacer("—", "--", "–", "--")

// Keyword reads a word that is not the player's own, in any case and width.
func Keyword(word string) string { return strings.ToLower(dashes.Replace(answer.Fold(word))) }

// Parse finds the command of a line, given without its slash.
func (t Table[C]) Parse(line string, access Access) (*Command[C], Args, error) {
	if len(line) > term.MaxLine {
		return nil, Args{}, text.LineTooLong
	}
	first, afterFirst := cutKeyword(line)
	second, afterSecond := cutKeyword(afterFirst)
	var family []string // the second words that would make a command of the first
	for i := range t {
		c := &t[i]
		head, sub, _ := strings.Cut(c.Name, " ")
		switch {
		case head != first:
		case c.Audience == Online && !access.Server:
			return nil, Args{}, text.NeedsServer
		case !access.allows(c.Audience):
		case sub == "":
			return c.bind(afterFirst)
		case sub == second:
			return c.bind(afterSecond)
		default:
			family = append(family, sub)
		}
	}
	if family != nil {
		return nil, Args{}, text.Usage.With(first + " " + strings.Join(family, "|"))
	}
	return nil, Args{}, text.UnknownCommand
}

func cutKeyword(line string) (keyword, rest string) {
	line = answer.Trim(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return Keyword(line[:i]), line[i:]
	}
	return Keyword(line), ""
}

// parameter is one word of a usage.
type parameter struct {
	choices  []string // in lower case; nil if any word will do
	optional bool
	greedy   bool // if it is the last, it takes the rest of the line
}

// parameters reads a usage.
func parameters(usage string) (positional, flags []parameter) {
	for word := range strings.FieldsSeq(usage) {
		bare := strings.Trim(word, "[]")
		p := parameter{optional: bare != word, greedy: bare == "TEXT" || bare == "NAME"}
		if bare == strings.ToLower(bare) {
			p.choices = strings.Split(bare, "|")
		}
		if bare[0] == '-' {
			flags = append(flags, p)
		} else {
			positional = append(positional, p)
		}
	}
	return positional, flags
}

// bind matches the words of a line to the command's usage.
func (c *Command[C]) bind(line string) (*Command[C], Args, error) {
	args := Args{synopsis: c.Synopsis()}
	positional, flags := parameters(c.Usage)
	words := strings.Fields(line)
	for _, flag := range flags {
		i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(flag.choices, Keyword(word)) })
		if i >= 0 {
			args.flags = append(args.flags, Keyword(words[i]))
			words = slices.Delete(words, i, i+1)
		}
	}
	for i, p := range positional {
		word, used := p.take(words, i == len(positional)-1)
		if used == 0 && !p.optional {
			return nil, Args{}, args.Misused()
		}
		args.Words = append(args.Words, word)
		words = words[used:]
	}
	if len(words) > 0 {
		return nil, Args{}, args.Misused()
	}
	return c, args, nil
}

// take returns the parameter's value, and how many of the words it is made of.
func (p parameter) take(words []string, last bool) (value string, used int) {
	switch {
	case len(words) == 0:
		return "", 0
	case p.greedy && last:
		return strings.Join(words, " "), len(words)
	case p.choices == nil:
		return words[0], 1
	}
	word := Keyword(words[0])
	for _, choice := range p.choices {
		if word == choice || word == strings.ReplaceAll(choice, "-", "") {
			return choice, 1
		}
	}
	return "", 0
}
