package room

import (
	"time"

	"glassbridge/internal/run"
	"glassbridge/internal/text"
)

// Relay has one team cross one bridge, a move each.
var Relay = register(&Mode{
	Name:  "relay",
	Title: text.ModeRelay,
	About: text.AboutRelay,
	Deal:  run.Random,
	Turn:  15 * time.Second,
})
