package i18n

// Ghosts.
var (
	ModeGhost = define("ModeGhost")
)

// The modes.
var (
	ModeSolo      = define("ModeSolo")
	ModeDaily     = define("ModeDaily")
	ModePractice  = define("ModePractice")
	ModeRace      = define("ModeRace")
	ModeRelay     = define("ModeRelay")
	ModeClass     = define("ModeClass")
	ModeSurvival  = define("ModeSurvival")
	AboutSurvival = define("AboutSurvival")
	AboutRace     = define("AboutRace")
	AboutRelay    = define("AboutRelay")
	AboutClass    = define("AboutClass")
)

// Getting into a room.
var (
	NoSuchRoom   = define("NoSuchRoom")
	RoomFull     = define("RoomFull")
	RoomLocked   = define("RoomLocked")
	TooManyRooms = define("TooManyRooms")
	TooManyOwn   = define("TooManyOwn")
)

// Leaving a room, and coming back.
var (
	Kicked     = define("Kicked")
	SeatMoved  = define("SeatMoved")
	SeatAbsent = define("SeatAbsent")
	SeatGone   = define("SeatGone")
	RoomClosed = define("RoomClosed")
	RoomPaused = define("RoomPaused")
)

// Refusals in a room.
var (
	NotHost       = define("NotHost")
	NoHost        = define("NoHost")
	NotYourTurn   = define("NotYourTurn")
	NotPlaying    = define("NotPlaying")
	RoundRunning  = define("RoundRunning")
	NoRound       = define("NoRound")
	NoPlayers     = define("NoPlayers")
	NoSuchSeat    = define("NoSuchSeat")
	KickSelf      = define("KickSelf")
	NotKicked     = define("NotKicked")
	NobodyKicked  = define("NobodyKicked")
	MuteSelf      = define("MuteSelf")
	NotMuted      = define("NotMuted")
	SeatNameTaken = define("SeatNameTaken")
	NameFixed     = define("NameFixed")
	NoPublicChat  = define("NoPublicChat")
	MutedHere     = define("MutedHere")
	ChatIsOff     = define("ChatIsOff")
	ChatLength    = define("ChatLength")
)

// The store.
var (
	StoreDown = define("StoreDown")
)

// Participants, the owner and results.
var (
	WrongPIN           = define("WrongPIN")
	RoomEnded          = define("RoomEnded")
	NameKicked         = define("NameKicked")
	RoomNameLength     = define("RoomNameLength")
	RoomNameCharacters = define("RoomNameCharacters")
	NameHasResults     = define("NameHasResults")
	NameTakenMerge     = define("NameTakenMerge")
	MergeSelf          = define("MergeSelf")
	NotOwner           = define("NotOwner")
	OwnerImmune        = define("OwnerImmune")
	AlreadyKicked      = define("AlreadyKicked")
	NoSuchPlan         = define("NoSuchPlan")
	NoSuchRound        = define("NoSuchRound")
	NoChampion         = define("NoChampion")
	TooManyResults     = define("TooManyResults")
	ForgetInRoom       = define("ForgetInRoom", "Name")
	Erased             = define("Erased")
	EraseDelayed       = define("EraseDelayed")
	HostCodeRenewed    = define("HostCodeRenewed")
	ResultsPrivate     = define("ResultsPrivate")
)
