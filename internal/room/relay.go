package room

import (
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Relay has one team cross one bridge, a move each.
var Relay = register(&Mode{
	Name:  "relay",
	Title: i18n.ModeRelay,
	About: i18n.AboutRelay,
	Deal:  model.RandomSecret,
	Turn:  15 * time.Second,
})
