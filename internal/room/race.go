package room

import (
	"cmp"
	"time"

	"glassbridge/internal/run"
	"glassbridge/internal/text"
)

// Race gives everyone a fair bridge of their own, and the first across wins.
var Race = register(&Mode{
	Name:      "race",
	Title:     text.ModeRace,
	About:     text.AboutRace,
	Deal:      run.Fair,
	Order:     func(a, b run.Result) int { return cmp.Compare(a.Millis, b.Millis) },
	Countdown: 3 * time.Second,
})
