package i18n

// The console game. Scripts match these texts, so they never change.
var (
	Start     = define("Start")
	AskLength = define("AskLength")
	AskMove   = define("AskMove")
	AskRetry  = define("AskRetry")
	Final     = define("Final")
	Outcome   = define("Outcome", "Result")
	Success   = define("Success")
	Failure   = define("Failure")
	Attempts  = define("Attempts", "Count")
	BadLength = define("BadLength")
)

// Wrong answers.
var (
	MoveChoices  = define("MoveChoices")
	RetryChoices = define("RetryChoices")
	AgainChoices = define("AgainChoices")
	BadChoice    = define("BadChoice", "Choices")
	LowerCase    = define("LowerCase", "Key")
	HangulKey    = define("HangulKey", "Key")
	LineTooLong  = define("LineTooLong")
	NoCommands   = define("NoCommands")
)

// Around the game, for people at a terminal.
var (
	AskAgain  = define("AskAgain")
	Rules     = define("Rules")
	PlainHint = define("PlainHint")
	PaneHeld  = define("PaneHeld", "Column", "Lane")
	PaneBroke = define("PaneBroke", "Column", "Lane")
	UpperLane = define("UpperLane")
	LowerLane = define("LowerLane")
	Details   = define("Details", "Count", "Time")
)

// Why a session ends, or never starts.
var (
	InputEnded   = define("InputEnded")
	TooManyWrong = define("TooManyWrong")
	TooManyMoves = define("TooManyMoves")
	Internal     = define("Internal")
	Draining     = define("Draining")
	Stopped      = define("Stopped").as(Notice)
	IdleWarning  = define("IdleWarning", "Count")
	Idle         = define("Idle").as(Notice)
)

// Help.
var (
	HelpRules          = define("HelpRules")
	HelpFair           = define("HelpFair")
	HelpMore           = define("HelpMore", "Prefix", "ExamplePrefix")
	HelpOne            = define("HelpOne", "Usage", "About", "Example")
	GroupNow           = define("GroupNow")
	GroupPlaying       = define("GroupPlaying")
	GroupTogether      = define("GroupTogether")
	GroupHosting       = define("GroupHosting")
	GroupRecords       = define("GroupRecords")
	GroupAccount       = define("GroupAccount")
	GroupSettings      = define("GroupSettings")
	GroupAdministering = define("GroupAdministering")
	HelpHelp           = define("HelpHelp")
	HelpQuit           = define("HelpQuit")
	HelpLang           = define("HelpLang")
	HelpPlain          = define("HelpPlain")
	HelpScreen         = define("HelpScreen")
	HelpEncoding       = define("HelpEncoding")
	HelpName           = define("HelpName")
	HelpResume         = define("HelpResume")
	HelpDaily          = define("HelpDaily")
	HelpHome           = define("HelpHome")
	HelpGhost          = define("HelpGhost")
	HelpShare          = define("HelpShare")
	HelpLink           = define("HelpLink")
	HelpDevices        = define("HelpDevices")
	HelpUnlink         = define("HelpUnlink")
	HelpBot            = define("HelpBot")
	HelpForget         = define("HelpForget")
	HelpWho            = define("HelpWho")
	HelpRace           = define("HelpRace")
	HelpHost           = define("HelpHost")
	HelpJoin           = define("HelpJoin")
	HelpWatch          = define("HelpWatch")
	HelpLeave          = define("HelpLeave")
	HelpStart          = define("HelpStart")
	HelpStop           = define("HelpStop")
	HelpLock           = define("HelpLock")
	HelpUnlock         = define("HelpUnlock")
	HelpKick           = define("HelpKick")
	HelpSay            = define("HelpSay")
	HelpRoom           = define("HelpRoom")
)

// Commands.
var (
	UnknownCommand = define("UnknownCommand").as(Misuse)
	Usage          = define("Usage", "Usage").as(Misuse)
	CommandRate    = define("CommandRate")
	NeedsServer    = define("NeedsServer")
	LanguageSet    = define("LanguageSet")
	EncodingSet    = define("EncodingSet", "Encoding")
	Who            = define("Who", "Online", "Playing", "Rooms")
	ForgottenGuest = define("ForgottenGuest")
)

// The first screen.
var (
	HoursMinutes       = define("HoursMinutes", "Hours", "Minutes")
	HomeDailyOpen      = define("HomeDailyOpen", "Wait")
	HomeDailyStarted   = define("HomeDailyStarted", "Wait")
	HomeDailyDone      = define("HomeDailyDone", "Wait")
	HomeStreak         = define("HomeStreak", "Count")
	HomeLeader         = define("HomeLeader", "Name", "Count", "Time")
	HomeNoLeader       = define("HomeNoLeader")
	HomeOnline         = define("HomeOnline", "Count")
	HomeGuest          = define("HomeGuest")
	HomeGuestOrBrowser = define("HomeGuestOrBrowser", "URL")
	WayDaily           = define("WayDaily")
	WayDailyStarted    = define("WayDailyStarted")
	WayResume          = define("WayResume")
	WayTop             = define("WayTop")
	WayRace            = define("WayRace")
	WayGhost           = define("WayGhost")
	WayName            = define("WayName")
)

// Ghosts.
var (
	AboutGhost   = define("AboutGhost")
	GhostTitle   = define("GhostTitle")
	GhostNamed   = define("GhostNamed", "Name")
	GhostBegins  = define("GhostBegins", "Count", "Rivals")
	NotAGhost    = define("NotAGhost")
	GhostsBeaten = define("GhostsBeaten")
	GhostAhead   = define("GhostAhead", "Place", "Count", "Gap")
	GhostsWon    = define("GhostsWon")
	RivalCame    = define("RivalCame")
)

// Sharing.
var (
	ShareRace  = define("ShareRace", "Link")
	ShareWatch = define("ShareWatch", "Link")
	SharePlay  = define("SharePlay", "Link")
)

// Getting into a room.
var (
	RoomOpened           = define("RoomOpened", "Code", "Mode", "Length")
	RoomEntered          = define("RoomEntered", "Code", "Mode", "Length", "Name")
	RoomWatching         = define("RoomWatching", "Code", "Mode", "Length")
	JoinWith             = define("JoinWith", "Command")
	JoinByTelnet         = define("JoinByTelnet", "Connect", "Command")
	JoinByBrowser        = define("JoinByBrowser", "URL")
	NameHint             = define("NameHint")
	NameInUse            = define("NameInUse", "Name")
	NobodyWaiting        = define("NobodyWaiting")
	NeitherLengthNorCode = define("NeitherLengthNorCode", "Message")
	LockedOutHost        = define("LockedOutHost")
	AlreadyHere          = define("AlreadyHere")
)

// Leaving a room, and coming back.
var (
	RoomLeft         = define("RoomLeft")
	SeatWaits        = define("SeatWaits", "Code")
	NextHint         = define("NextHint", "Code", "Mode", "Length")
	RoundPaused      = define("RoundPaused", "Round")
	WayBack          = define("WayBack", "Command")
	WatchAfterUnlock = define("WatchAfterUnlock")
	HostCode         = define("HostCode", "HostCode")
	HostCodeReminder = define("HostCodeReminder", "Code")
	HostCodeStandIn  = define("HostCodeStandIn")
)

// Refusals in a room.
var (
	NotInRoom    = define("NotInRoom")
	SayHint      = define("SayHint")
	ChatRate     = define("ChatRate")
	RoomNotSaved = define("RoomNotSaved")
)

// A room's news. None repeats a name that the host has removed or replaced.
var (
	People          = define("People", "Names")
	AndOthers       = define("AndOthers", "Names", "Count")
	NewsJoined      = define("NewsJoined", "People")
	NewsReturned    = define("NewsReturned", "People")
	NewsDropped     = define("NewsDropped", "People")
	NewsSteppedOut  = define("NewsSteppedOut", "People")
	NewsLeft        = define("NewsLeft", "People")
	NewsCrossed     = define("NewsCrossed", "People")
	NewsGaveUp      = define("NewsGaveUp", "People")
	NewsPassed      = define("NewsPassed", "People")
	NewsHost        = define("NewsHost", "Name")
	NewsRenamed     = define("NewsRenamed", "OldName", "NewName")
	NewsYourName    = define("NewsYourName", "Name")
	NewsKicked      = define("NewsKicked")
	NewsUnmuted     = define("NewsUnmuted")
	NewsChatOn      = define("NewsChatOn")
	NewsChatOff     = define("NewsChatOff")
	NewsLocked      = define("NewsLocked")
	NewsUnlocked    = define("NewsUnlocked")
	NewsStartsIn    = define("NewsStartsIn", "Count")
	NewsCancelled   = define("NewsCancelled")
	NewsStarted     = define("NewsStarted", "Round")
	NewsEnded       = define("NewsEnded", "Round")
	NewsRestart     = define("NewsRestart")
	NewsMissed      = define("NewsMissed", "Count")
	YourTurn        = define("YourTurn", "Next")
	TheirTurn       = define("TheirTurn", "Name", "Next")
	TurnSeconds     = define("TurnSeconds", "Count")
	ComingPlan      = define("ComingPlan", "Mode", "Length")
	Place           = define("Place", "Place", "Name")
	PlaceWithPoints = define("PlaceWithPoints", "Place", "Name", "Count")
	TotalsTitle     = define("TotalsTitle")
	Readmitted      = define("Readmitted", "Count")
	SeatMuted       = define("SeatMuted")
	SeatUnmuted     = define("SeatUnmuted")
	SeatRenamed     = define("SeatRenamed", "Name")
)

// A room's state.
var (
	RoomTitle        = define("RoomTitle", "Code", "Mode", "Length")
	RoomCount        = define("RoomCount", "Players", "Watchers")
	HostStarts       = define("HostStarts")
	HostRematches    = define("HostRematches")
	HostWaitsForAway = define("HostWaitsForAway", "Count")
	WaitForHost      = define("WaitForHost")
	WaitForRematch   = define("WaitForRematch")
	WaitForRound     = define("WaitForRound")
	WaitForTurn      = define("WaitForTurn")
	WaitForRest      = define("WaitForRest")
	WaitForAway      = define("WaitForAway", "Count")
	RoundIsOn        = define("RoundIsOn", "Round", "Players", "Count")
	MarkHost         = define("MarkHost")
	MarkAway         = define("MarkAway")
	MarkGaveUp       = define("MarkGaveUp")
	MarkAcross       = define("MarkAcross")
	MarkMuted        = define("MarkMuted")
)

// Linked devices.
var (
	LinkOffer      = define("LinkOffer", "Code")
	Linked         = define("Linked", "Name")
	Unlinked       = define("Unlinked")
	DeviceUnlinked = define("DeviceUnlinked").as(Notice)
	DeviceKey      = define("DeviceKey")
	DeviceBrowser  = define("DeviceBrowser")
	DeviceCurrent  = define("DeviceCurrent", "Device")
)

// Bots.
var (
	BotOn  = define("BotOn")
	BotOff = define("BotOff")
)

// What a host's rules say to players.
var (
	TooManyRefusals = define("TooManyRefusals")
	GameNotStored   = define("GameNotStored")
	NotAdminKey     = define("NotAdminKey", "Message", "Fingerprint").as(Misuse)
)

// What the store could not do, or not yet.
var (
	ResultDropped = define("ResultDropped")
	StillErasing  = define("StillErasing")
)

// Names.
var (
	Named         = define("Named", "Name")
	NamedGuest    = define("NamedGuest", "Name")
	ForgetConfirm = define("ForgetConfirm", "Name")
	Forgotten     = define("Forgotten")
)

// The store.
var (
	NotSaved = define("NotSaved")
)

// Unfinished games and the daily.
var (
	NothingToResume = define("NothingToResume")
	Resumed         = define("Resumed", "Mode", "Length", "Attempt")
	PracticeTitle   = define("PracticeTitle")
	DailyBegins     = define("DailyBegins", "Day", "Count")
	DailyDone       = define("DailyDone")
	DailyGuest      = define("DailyGuest")
	DailyUnsaved    = define("DailyUnsaved")
	ParLine         = define("ParLine", "Count", "ParMoves", "Moves")
	RankLine        = define("RankLine", "Rank", "Players", "Streak")
	RankLineOfBots  = define("RankLineOfBots", "Rank", "Bots", "Streak")
	DailyRunsOn     = define("DailyRunsOn", "Command")
	GamePutAway     = define("GamePutAway")
)

// Help for the host's commands and a room's records.
var (
	HelpNext       = define("HelpNext")
	HelpRenameSeat = define("HelpRenameSeat")
	HelpReadmit    = define("HelpReadmit")
	HelpMuteSeat   = define("HelpMuteSeat")
	HelpUnmuteSeat = define("HelpUnmuteSeat")
	HelpChat       = define("HelpChat")
)

// A class's chart.
var (
	ChartAxes   = define("ChartAxes")
	ChartLegend = define("ChartLegend", "Trials")
)

// The screen.
var (
	LengthRange = define("LengthRange")
	ShareOffer  = define("ShareOffer")
)

// Survival.
var (
	RevealHolds   = define("RevealHolds", "Column", "Lane")
	RevealPushed  = define("RevealPushed")
	RevealWinners = define("RevealWinners", "People", "Share")
	RevealFallen  = define("RevealFallen", "People")
)
