package app

import (
	"errors"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// command is how an action is typed.
type command struct {
	name    string
	usage   string // its arguments as help shows them, which is also their grammar
	example string
	help    *i18n.Message
	build   func(*args) model.Action
}

func (c command) synopsis() string { return strings.TrimSpace(c.name + " " + c.usage) }

// args is a command's arguments.
type args struct {
	words []string // one for each word of the usage, empty if it was left out
	flags []string
	text  string // what follows a flag that takes the rest of the line
	err   error  // set by a build that refuses an argument
}

func (a *args) has(flag string) bool { return slices.Contains(a.flags, flag) }

// parse matches the words of a line to the command's usage. Flags and choices may stand anywhere.
func (c command) parse(line string) (model.Action, error) {
	var a args
	misused := i18n.Usage.With(c.synopsis())
	words := strings.Fields(line)
	all := parameters(c.usage)
	for _, p := range slices.Backward(all) {
		if p.flag() {
			words = a.takeFlag(p, words)
		}
	}
	positional := slices.DeleteFunc(all, parameter.flag)
	for i, p := range positional {
		var value string
		value, words = p.take(words, i == len(positional)-1)
		if value == "" && !p.optional {
			return nil, misused
		}
		a.words = append(a.words, value)
	}
	if len(words) > 0 {
		return nil, misused
	}
	action := c.build(&a)
	if errors.Is(a.err, i18n.Usage) {
		return nil, misused
	}
	return action, a.err
}

// takeFlag notes a flag if words have it, and returns the other words.
func (a *args) takeFlag(p parameter, words []string) []string {
	flag, at, words := p.extract(words)
	if flag == "" {
		return words
	}
	a.flags = append(a.flags, flag)
	if !p.valued {
		return words
	}
	a.text = strings.Join(words[at:], " ")
	return words[:at]
}

// completions returns line with each word that could be its last.
func (c command) completions(line string, suggested []string) (lines []string) {
	typed := line[:strings.LastIndexByte(line, ' ')+1]
	first := typed == "/"+c.name+" "
	if first {
		for _, word := range suggested {
			lines = append(lines, typed+word)
		}
	}
	for i, p := range parameters(c.usage) {
		given := slices.ContainsFunc(p.choices, func(choice string) bool { return strings.Contains(typed, " "+choice+" ") })
		if given || !p.optional && (i > 0 || !first) {
			continue
		}
		for _, choice := range p.choices {
			lines = append(lines, typed+choice)
		}
	}
	return lines
}

// parameter is one word of a usage.
type parameter struct {
	name     string   // as the usage has it, without brackets
	choices  []string // in lower case; nil if any word will do
	optional bool
	valued   bool // a flag that the rest of the line belongs to
}

// parameters parses a usage, whose grammar is:
//
//	WORD           any one word
//	TEXT           as the last parameter, the rest of the line; so are NAME, NEW and COMMAND
//	a|b            one of the choices
//	[x]            optional
//	[--flag TEXT]  a last flag that takes the rest of the line
func parameters(usage string) (all []parameter) {
	for word := range strings.FieldsSeq(usage) {
		name := strings.Trim(word, "[]")
		if name == "PIN" {
			break // it is read as the end of the name before it
		}
		p := parameter{name: name, optional: word[0] == '['}
		if name == strings.ToLower(name) {
			p.choices = strings.Split(name, "|")
		}
		p.valued = p.optional && !strings.HasSuffix(word, "]")
		all = append(all, p)
		if p.valued {
			break
		}
	}
	return all
}

func (p parameter) flag() bool { return p.name[0] == '-' }

// greedy reports whether the parameter, if it is the last, takes the rest of the line.
func (p parameter) greedy() bool {
	return slices.Contains([]string{"TEXT", "NAME", "NEW", "COMMAND"}, p.name)
}

// mayHaveHyphens reports whether a word that looks like a flag can be a value, as a name can.
func (p parameter) mayHaveHyphens() bool {
	return p.greedy() || p.name == "OLD" || strings.HasPrefix(p.name, "NAME|")
}

// match returns the choice that a word spells, with or without its hyphen.
func (p parameter) match(word string) string {
	word = i18n.Keyword(word)
	for _, choice := range p.choices {
		if word == choice || !p.flag() && word == strings.ReplaceAll(choice, "-", "") {
			return choice
		}
	}
	return ""
}

// extract takes the first word that is one of the choices out of words.
func (p parameter) extract(words []string) (choice string, at int, rest []string) {
	at = slices.IndexFunc(words, func(word string) bool { return p.match(word) != "" })
	if at < 0 {
		return "", len(words), words
	}
	choice = p.match(words[at])
	return choice, at, slices.Delete(words, at, at+1)
}

// take returns the parameter's value, which is empty if words have none, and the words that are left.
func (p parameter) take(words []string, last bool) (value string, rest []string) {
	switch {
	case p.choices != nil:
		value, _, rest = p.extract(words)
		return value, rest
	case len(words) == 0, strings.HasPrefix(i18n.Keyword(words[0]), "--") && !p.mayHaveHyphens():
		return "", words
	case p.greedy() && last:
		return strings.Join(words, " "), nil
	}
	return words[0], words[1:]
}
