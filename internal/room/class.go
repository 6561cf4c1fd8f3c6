package room

import (
	"cmp"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Class gives every student a random bridge. Attempts are then mostly luck,
// which is the lesson, so the ranking is by slips.
var Class = register(&Mode{
	Name:  "class",
	Title: i18n.ModeClass,
	About: i18n.AboutClass,
	Deal:  model.RandomSecret,
	Order: func(a, b model.Result) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) },
	Led:   true,
})
