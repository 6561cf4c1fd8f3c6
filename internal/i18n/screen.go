package i18n

// Commands.
var (
	NoScreen = define("NoScreen")
)

// Leaving a room, and coming back.
var (
	HostCodeHint = define("HostCodeHint")
)

// A room's state.
var (
	MarkLocked  = define("MarkLocked")
	MarkChatOff = define("MarkChatOff")
)

// A room's records.
var (
	FileNeedsPipe = define("FileNeedsPipe")
)

// A class's chart.
var (
	ChartOwn = define("ChartOwn", "Count")
)

// The screen.
var (
	GameName        = define("GameName")
	Figure          = define("Figure")
	Progress        = define("Progress")
	TooSmall        = define("TooSmall")
	ReportCut       = define("ReportCut")
	RoundTitle      = define("RoundTitle", "Round")
	SecretTitle     = define("SecretTitle")
	SecretThen      = define("SecretThen")
	ScreenGhost     = define("ScreenGhost")
	ReplayBanner    = define("ReplayBanner", "Name", "Time", "Move", "Moves")
	ReplayChallenge = define("ReplayChallenge", "ID")
	ChartTheory     = define("ChartTheory")
	MoreUnlisted    = define("MoreUnlisted", "Count")
	KeysLength      = define("KeysLength")
	KeysMove        = define("KeysMove")
	KeysRetry       = define("KeysRetry")
	KeysAgain       = define("KeysAgain")
	KeysName        = define("KeysName")
	KeysPager       = define("KeysPager")
	KeysStart       = define("KeysStart")
	KeysRematch     = define("KeysRematch")
	KeysNext        = define("KeysNext")
	KeysProject     = define("KeysProject")
	KeysShare       = define("KeysShare")
	KeysChoose      = define("KeysChoose")
	KeysOpen        = define("KeysOpen")
	KeysClose       = define("KeysClose")
	KeysPause       = define("KeysPause")
	KeysStep        = define("KeysStep")
	KeysStop        = define("KeysStop")
	KeysSay         = define("KeysSay")
	KeysLeave       = define("KeysLeave")
	KeysHelp        = define("KeysHelp")
	KeysQuit        = define("KeysQuit")
	KeysLanguage    = define("KeysLanguage")
	KeysEncoding    = define("KeysEncoding")
)
