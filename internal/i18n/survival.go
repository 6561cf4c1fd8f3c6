package i18n

// Refusals in a beat.
var (
	AlreadyChosen = define("AlreadyChosen")
	NoLivesLeft   = define("NoLivesLeft")
	NotABeatInput = define("NotABeatInput")
)

// SeatIdle ends a membership of the public room.
var SeatIdle = define("SeatIdle")

// What line mode and plain mode say in a beat.
var (
	FirstBeat       = define("FirstBeat", "Column", "Length", "Prize", "Stake")
	NextBeat        = define("NextBeat", "Column", "Length", "Prize")
	ChoiceTaken     = define("ChoiceTaken")
	YouWonShare     = define("YouWonShare", "Share", "Prize")
	YouLostALife    = define("YouLostALife", "Count")
	EnterPlaysAgain = define("EnterPlaysAgain")
)

// The answer to a choice while the beat goes on.
var (
	ChosenSoFar = define("ChosenSoFar", "Chosen", "Alive")
)
