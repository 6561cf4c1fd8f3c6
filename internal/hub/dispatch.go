package hub

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"glassbridge/internal/answer"
	"glassbridge/internal/metrics"
	"glassbridge/internal/term"
	"glassbridge/internal/text"
)

// A player may give 30 costly commands at once and then 5 a second, and ten
// times as many of the others.
const (
	commandBurst      = 300
	commandsPerSecond = 50
	costlyCommand     = 10
)

// call is a command with its arguments.
type call struct {
	*command
	args  []string // one for each in the usage, empty if left out
	flags []string
}

func (c call) has(flag string) bool { return slices.Contains(c.flags, flag) }

func (c *command) synopsis() string { return strings.TrimSpace(c.name + " " + c.usage) }

func (c *command) misused() error { return text.Usage.With(c.synopsis()) }

// visible reports whether a session knows of a command. To everyone but an
// administrator, an admin command is like any word that is not a command.
func (v *visit) visible(c *command) bool {
	return c.audience == anyone || v.hub.Store != nil && (c.audience == online || v.Admin != nil && v.Admin())
}

// keyword reads a word that is not the player's own, in any case and width.
// Phones turn two hyphens into a dash.
func keyword(word string) string {
	return strings.ToLower(strings.NewReplacer("—", "--", "–", "--").Replace(answer.Fold(word)))
}

func cutWord(line string) (word, rest string) {
	line = answer.Trim(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], answer.Trim(line[i:])
	}
	return line, ""
}

func (v *visit) parse(line string) (call, error) {
	if len(line) > term.MaxLine {
		return call{}, text.LineTooLong
	}
	first, rest := cutWord(line)
	second, tail := cutWord(rest)
	first, second = keyword(first), keyword(second)
	var family []string // the second words that would make a command of the first
	for i := range commands {
		c := &commands[i]
		head, sub, _ := strings.Cut(c.name, " ")
		switch {
		case head != first:
		case c.audience == online && v.hub.Store == nil:
			return call{}, text.NeedsServer
		case !v.visible(c):
		case sub == "":
			return c.bind(rest)
		case sub == second:
			return c.bind(tail)
		default:
			family = append(family, sub)
		}
	}
	if family != nil {
		return call{}, text.Usage.With(first + " " + strings.Join(family, "|"))
	}
	return call{}, text.UnknownCommand
}

// parameter is one word of a usage.
type parameter struct {
	choices  []string // in lower case; nil if any word will do
	optional bool
	flag     bool
	greedy   bool // if it is the last, it takes the rest of the line
}

func (c *command) parameters() (all []parameter) {
	for word := range strings.FieldsSeq(c.usage) {
		bare := strings.Trim(word, "[]")
		p := parameter{optional: bare != word, flag: bare[0] == '-', greedy: bare == "TEXT" || bare == "NAME"}
		if bare == strings.ToLower(bare) {
			p.choices = strings.Split(bare, "|")
		}
		all = append(all, p)
	}
	return all
}

// bind matches the words of a line to the command's usage.
func (c *command) bind(line string) (call, error) {
	bound, parameters := call{command: c}, c.parameters()
	words := strings.Fields(line)
	for _, p := range parameters {
		if i := slices.IndexFunc(words, func(w string) bool { return slices.Contains(p.choices, keyword(w)) }); p.flag && i >= 0 {
			bound.flags, words = append(bound.flags, keyword(words[i])), slices.Delete(words, i, i+1)
		}
	}
	parameters = slices.DeleteFunc(parameters, func(p parameter) bool { return p.flag })
	for i, p := range parameters {
		word := ""
		switch {
		case len(words) == 0 && !p.optional:
			return call{}, c.misused()
		case len(words) == 0:
		case p.greedy && i == len(parameters)-1:
			word, words = strings.Join(words, " "), nil
		case p.choices != nil:
			if word, words = p.choose(words[0]), words[1:]; word == "" {
				return call{}, c.misused()
			}
		default:
			word, words = words[0], words[1:]
		}
		bound.args = append(bound.args, word)
	}
	if len(words) > 0 {
		return call{}, c.misused()
	}
	return bound, nil
}

// choose returns the choice that a word spells, with or without its hyphen.
func (p parameter) choose(word string) string {
	for _, choice := range p.choices {
		if word := keyword(word); word == choice || word == strings.ReplaceAll(choice, "-", "") {
			return choice
		}
	}
	return ""
}

// identity is what allowances are counted by, so that a new session on the
// same key or connection does not bring new ones.
func (v *visit) identity() string { return cmp.Or(v.Key, v.Address.String()) }

func (v *visit) execute(c call) error {
	cost := 1
	if c.costly {
		cost = costlyCommand
	}
	if c.audience != admins && !v.hub.commands.Take(v.identity(), cost, v.hub.Clock.Now()) {
		v.hub.Metrics.Refused(metrics.CommandRate)
		return text.CommandRate
	}
	err := c.run(v, c)
	if c.audience == admins {
		v.audit(c, err)
	}
	return err
}

// command runs a line that was typed at a prompt. Its failure is shown, and play goes on.
func (v *visit) command(line string) error {
	c, err := v.parse(line)
	if err == nil {
		err = v.execute(c)
	}
	switch {
	case err == nil:
		return nil
	case v.ctx.Err() != nil:
		return context.Cause(v.ctx)
	}
	if _, forPlayer := text.Describe(err, v.lang); !forPlayer {
		return err
	}
	v.fail(err)
	return nil
}

// complete returns the lines that Tab could make of a command's beginning.
func (v *visit) complete(line string) (lines []string) {
	line = strings.ToLower(line)
	offer := func(whole string) {
		if strings.HasPrefix(whole, line) {
			lines = append(lines, whole)
		}
	}
	for i := range commands {
		c := &commands[i]
		if !v.visible(c) {
			continue
		}
		if offer("/" + c.name); !strings.HasPrefix(line, "/"+c.name+" ") {
			continue
		}
		typed := line[:strings.LastIndexByte(line, ' ')+1]
		for n, p := range c.parameters() {
			for _, choice := range p.choices {
				if (p.flag || n == 0 && typed == "/"+c.name+" ") && !strings.Contains(typed, " "+choice+" ") {
					offer(typed + choice)
				}
			}
		}
	}
	return lines
}
