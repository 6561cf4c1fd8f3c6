package i18n

// Refusals in a beat.
var (
	AlreadyChosen = define("AlreadyChosen")
	NoLivesLeft   = define("NoLivesLeft")
	NotABeatInput = define("NotABeatInput")
)

// SeatIdle ends a membership of the public room.
var SeatIdle = define("SeatIdle")
