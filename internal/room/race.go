package room

import (
	"cmp"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Race gives everyone a fair bridge of their own, and the first across wins.
var Race = register(&Mode{
	Name:      "race",
	Title:     i18n.ModeRace,
	About:     i18n.AboutRace,
	Deal:      model.FairSecret,
	Order:     func(a, b model.Result) int { return cmp.Compare(a.Millis, b.Millis) },
	Countdown: 3 * time.Second,
})
