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
	MoveChoices        = define("MoveChoices")
	RetryChoices       = define("RetryChoices")
	AgainChoices       = define("AgainChoices")
	BadChoice          = define("BadChoice", "Choices")
	LowerCase          = define("LowerCase", "Key")
	HangulKey          = define("HangulKey", "Key")
	LineTooLong        = define("LineTooLong")
	NoCommands         = define("NoCommands")
	BeatChoices        = define("BeatChoices")
	NeedsSlash         = define("NeedsSlash", "Message", "Command")
	NeedsPTY           = define("NeedsPTY")
	NoGame             = define("NoGame")
	NameNeeded         = define("NameNeeded")
	NameNeedsLetter    = define("NameNeedsLetter")
	WaitOnlyInSurvival = define("WaitOnlyInSurvival", "Choices")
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
	InputEnded    = define("InputEnded")
	TooManyWrong  = define("TooManyWrong")
	TooManyMoves  = define("TooManyMoves")
	Internal      = define("Internal")
	Draining      = define("Draining")
	Stopped       = define("Stopped").as(Notice)
	IdleWarning   = define("IdleWarning", "Count")
	Idle          = define("Idle").as(Notice)
	Ejected       = define("Ejected").as(Notice)
	Banned        = define("Banned").as(Notice)
	BannedUntil   = define("BannedUntil", "Time").as(Notice)
	EndlessLine   = define("EndlessLine")
	ServerFull    = define("ServerFull")
	AddressFull   = define("AddressFull")
	ConnectRate   = define("ConnectRate")
	EndlessOption = define("EndlessOption").as(Notice)
	InputFlood    = define("InputFlood")
	RequestFlood  = define("RequestFlood").as(Notice)
	NoProxyHeader = define("NoProxyHeader")
)

// Parts of other messages.
var (
	Verbatim   = define("Verbatim", "Text")
	Suggestion = define("Suggestion", "Text", "Commands")
)

// The modes.
var (
	ModeGhost     = define("ModeGhost")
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

// The first screen.
var (
	HomeStreak         = define("HomeStreak", "Count")
	HomeLeader         = define("HomeLeader", "Name", "Details")
	HomeNoLeader       = define("HomeNoLeader")
	HomeOnline         = define("HomeOnline", "Count")
	HomeGuest          = define("HomeGuest")
	HomeGuestOrBrowser = define("HomeGuestOrBrowser", "URL")
	HomeNextDaily      = define("HomeNextDaily", "Hours", "Minutes")
	HomeGuestOnPage    = define("HomeGuestOnPage")
)

// Unfinished games and the daily.
var (
	NothingToResume = define("NothingToResume")
	Resumed         = define("Resumed", "Mode", "Length", "Attempt")
	PracticeTitle   = define("PracticeTitle")
	DailyBegins     = define("DailyBegins", "Day", "Count")
	DailyGuest      = define("DailyGuest")
	DailyUnsaved    = define("DailyUnsaved")
	ParLine         = define("ParLine", "Count", "ParMoves", "Moves")
	RankLine        = define("RankLine", "Rank", "Players", "Streak")
	RankLineOfBots  = define("RankLineOfBots", "Rank", "Bots", "Streak")
	DailyRunsOn     = define("DailyRunsOn")
	GamePutAway     = define("GamePutAway")
	DailyChanged    = define("DailyChanged")
	DailyUsed       = define("DailyUsed")
	DailyPaused     = define("DailyPaused", "Command")
	TakenOver       = define("TakenOver")
	DailyTitle      = define("DailyTitle", "Day")
	BestLine        = define("BestLine", "Count", "Time")
)

// Ghosts.
var (
	AboutGhost          = define("AboutGhost")
	GhostTitle          = define("GhostTitle")
	GhostNamed          = define("GhostNamed", "Name")
	GhostBegins         = define("GhostBegins", "Count", "Rivals")
	NotAGhost           = define("NotAGhost")
	GhostsBeaten        = define("GhostsBeaten")
	GhostAhead          = define("GhostAhead", "Place", "Count", "Gap")
	GhostsWon           = define("GhostsWon")
	RivalCame           = define("RivalCame")
	GhostsNobodyCrossed = define("GhostsNobodyCrossed")
	PaceSetter          = define("PaceSetter", "Number")
)
