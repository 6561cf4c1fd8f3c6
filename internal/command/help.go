package command

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

// Group is what a player wants to do, under which help lists a command.
type Group uint8

// The groups, in the order of help.
const (
	Playing Group = iota
	Together
	Hosting
	Records
	Account
	Settings
	Administering
)

var groupTitles = [...]*i18n.Message{
	Playing: i18n.GroupPlaying, Together: i18n.GroupTogether, Hosting: i18n.GroupHosting, Records: i18n.GroupRecords,
	Account: i18n.GroupAccount, Settings: i18n.GroupSettings, Administering: i18n.GroupAdministering,
}

// Reader is whom help is written for.
type Reader struct {
	Access
	Lang i18n.Lang
	// Prefix stands before each command: a slash at a prompt, and nothing after ssh.
	Prefix string
}

// Help lists the commands that a reader may use, group by group, after the few
// that fit the moment.
func (t Table[C]) Help(reader Reader, fitting ...string) []view.Entry {
	var first Table[C]
	for _, name := range fitting {
		first = append(first, t.named(name)...)
	}
	entries := first.section(reader, i18n.GroupNow)
	for group, title := range groupTitles {
		members := slices.DeleteFunc(slices.Clone(t), func(c Command[C]) bool { return c.Group != Group(group) })
		entries = append(entries, members.section(reader, title)...)
	}
	return entries
}

// named returns the command with a name, or the family with that first word.
func (t Table[C]) named(name string) Table[C] {
	return slices.DeleteFunc(slices.Clone(t), func(c Command[C]) bool {
		return c.Name != name && !strings.HasPrefix(c.Name, name+" ")
	})
}

// section is a title and a list, or nothing if the reader may use none of t.
func (t Table[C]) section(reader Reader, title *i18n.Message) []view.Entry {
	list := &view.Table{Columns: make([]view.Column, 2)}
	for _, c := range t {
		if reader.allows(c.Audience) {
			required, _, _ := strings.Cut(c.Synopsis(), " [")
			list.Add("  "+reader.Prefix+required, c.Help.In(reader.Lang))
		}
	}
	if len(list.Rows) == 0 {
		return nil
	}
	return []view.Entry{view.Line(view.ReportEntry, "\n"+title.In(reader.Lang)), list.Entry()}
}

// Explain gives the whole usage of a command, or of a family, and an example.
func (t Table[C]) Explain(reader Reader, typed string) (string, error) {
	var paragraphs []string
	for _, c := range t.named(strings.TrimPrefix(Keyword(typed), "/")) {
		if reader.allows(c.Audience) {
			example := strings.TrimSpace(reader.Prefix + c.Name + " " + c.Example)
			paragraphs = append(paragraphs, i18n.HelpOne.In(reader.Lang, reader.Prefix+c.Synopsis(), c.Help, example))
		}
	}
	if paragraphs == nil {
		return "", i18n.UnknownCommand
	}
	return strings.Join(paragraphs, "\n\n"), nil
}
