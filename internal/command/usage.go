package command

import (
	"slices"
	"strings"
)

// parameter is one word of a usage.
type parameter struct {
	name     string   // as the usage has it, without brackets
	choices  []string // in lower case; nil if any word will do
	optional bool
	valued   bool // a flag that the rest of the line belongs to
}

// parameters reads a usage.
func parameters(usage string) (all []parameter) {
	for word := range strings.FieldsSeq(usage) {
		name := strings.Trim(word, "[]")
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
func (p parameter) greedy() bool { return p.name == "TEXT" || p.name == "NAME" || p.name == "COMMAND" }

// mayHaveHyphens reports whether a word that looks like a flag can be a value, as a name can.
func (p parameter) mayHaveHyphens() bool {
	return p.greedy() || p.name == "OLD" || p.name == "NEW" || strings.HasPrefix(p.name, "NAME|")
}

// choose returns the choice that a word spells, with or without its hyphen.
func (p parameter) choose(word string) string {
	word = Keyword(word)
	for _, choice := range p.choices {
		if word == choice || !p.flag() && word == strings.ReplaceAll(choice, "-", "") {
			return choice
		}
	}
	return ""
}

// pick takes the first word that is one of the choices out of words.
func (p parameter) pick(words []string) (choice string, at int, rest []string) {
	at = slices.IndexFunc(words, func(word string) bool { return p.choose(word) != "" })
	if at < 0 {
		return "", len(words), words
	}
	choice = p.choose(words[at])
	return choice, at, slices.Delete(words, at, at+1)
}

// take returns the parameter's value, which is empty if words have none, and the words that are left.
func (p parameter) take(words []string, last bool) (value string, rest []string) {
	switch {
	case p.choices != nil:
		value, _, rest = p.pick(words)
		return value, rest
	case len(words) == 0, strings.HasPrefix(Keyword(words[0]), "--") && !p.mayHaveHyphens():
		return "", words
	case p.greedy() && last:
		return strings.Join(words, " "), nil
	}
	return words[0], words[1:]
}

// bind matches the words of a line to the command's usage. Flags and choices may stand anywhere.
func (c *Command[C]) bind(line string) (*Command[C], Args, error) {
	args := Args{synopsis: c.Synopsis()}
	words := strings.Fields(line)
	all := parameters(c.Usage)
	for _, p := range slices.Backward(all) {
		if p.flag() {
			words = args.takeFlag(p, words)
		}
	}
	positional := slices.DeleteFunc(all, parameter.flag)
	for i, p := range positional {
		var value string
		value, words = p.take(words, i == len(positional)-1)
		if value == "" && !p.optional {
			return nil, Args{}, args.Misused()
		}
		args.Words = append(args.Words, value)
	}
	if len(words) > 0 {
		return nil, Args{}, args.Misused()
	}
	return c, args, nil
}

// takeFlag notes a flag if words have it, and returns the other words.
func (a *Args) takeFlag(p parameter, words []string) []string {
	flag, at, words := p.pick(words)
	if flag == "" {
		return words
	}
	a.flags = append(a.flags, flag)
	if !p.valued {
		return words
	}
	a.Text = strings.Join(words[at:], " ")
	return words[:at]
}
