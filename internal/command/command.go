// Package command reads command lines against a table, from which help and
// completion follow too. It knows no handler.
package command

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// Audience is who may use a command.
type Audience uint8

// The audiences.
const (
	Online Audience = iota // anyone on a server
	Anyone                 // in a local game too
	Admins
)

// Access is what a session may use.
type Access struct {
	Server bool
	Admin  bool
}

// allows hides an admin command from everyone else, to whom it is like any word
// that is not a command.
func (a Access) allows(audience Audience) bool {
	return audience == Anyone || a.Server && (audience == Online || a.Admin)
}

// Command is an entry of a table. C is all that its handler is given of a session.
type Command[C any] struct {
	Name string
	// Usage is the arguments as help shows them, and also their grammar: WORD is
	// any word, a last TEXT, NAME or COMMAND the rest of the line, a|b a choice,
	// [x] optional, and a last [--flag TEXT] a flag with the rest of the line.
	Usage string
	// Example is arguments for help to show.
	Example  string
	Group    Group
	Help     *i18n.Message
	Audience Audience
	Plays    bool // as an ssh command, it goes on as a session
	Costly   bool // it uses the database or makes a room
	Free     bool // it works even when the allowance for commands is spent
	// Run does the command. A command with nothing to say returns a nil report.
	Run func(C, Args) (view.Report, error)
	// Suggest, if set, returns the words that Tab offers as the first argument.
	Suggest func(C) []string
}

// Synopsis returns the command's name and usage.
func (c *Command[C]) Synopsis() string { return strings.TrimSpace(c.Name + " " + c.Usage) }

// Table is a list of commands.
type Table[C any] []Command[C]

// In puts all of a table's commands into one group.
func (t Table[C]) In(group Group) Table[C] {
	for i := range t {
		t[i].Group = group
	}
	return t
}

// Narrow lets a session of type S run commands whose handlers take only a part
// of it. An error from part refuses the command.
func Narrow[S, C any](commands Table[C], part func(S) (C, error)) Table[S] {
	widened := make(Table[S], len(commands))
	for i, c := range commands {
		widened[i] = Command[S]{
			Name: c.Name, Usage: c.Usage, Example: c.Example, Group: c.Group, Help: c.Help,
			Audience: c.Audience, Plays: c.Plays, Costly: c.Costly, Free: c.Free,
		}
		widened[i].Run = func(session S, args Args) (view.Report, error) {
			caller, err := part(session)
			if err != nil {
				return nil, err
			}
			return c.Run(caller, args)
		}
		if c.Suggest == nil {
			continue
		}
		widened[i].Suggest = func(session S) []string {
			caller, err := part(session)
			if err != nil {
				return nil
			}
			return c.Suggest(caller)
		}
	}
	return widened
}

// Args is a command's arguments.
type Args struct {
	// Words has one word for each in the usage, empty if it was left out.
	Words []string
	// Text is what follows a flag that takes the rest of the line.
	Text string

	flags    []string
	synopsis string
}

// Has reports whether a flag was given.
func (a Args) Has(flag string) bool { return slices.Contains(a.flags, flag) }

// Misused returns the error that shows the command's usage.
func (a Args) Misused() error { return i18n.Usage.With(a.synopsis) }
