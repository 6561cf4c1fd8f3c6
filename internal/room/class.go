package room

import (
	"cmp"

	"glassbridge/internal/run"
	"glassbridge/internal/text"
)

// Class gives every student a random bridge. Attempts are then mostly luck,
// which is the lesson, so the ranking is by slips.
var Class = register(&Mode{
	Name:  "class",
	Title: text.ModeClass,
	About: text.AboutClass,
	Deal:  run.Random,
	Order: func(a, b run.Result) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) },
	Led:   true,
})
