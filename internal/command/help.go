package command

import (
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

// List returns the commands that a session may use, each with a prefix before its name.
func (t Table[C]) List(access Access, lang text.Lang, prefix string) *view.Table {
	list := &view.Table{Columns: make([]view.Column, 2)}
	for _, c := range t {
		if access.allows(c.Audience) {
			list.Add("  "+prefix+c.Synopsis(), c.Help.In(lang))
		}
	}
	return list
}
