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
	HelpMore           = define("HelpMore", "All", "One")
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
	HomeStreak         = define("HomeStreak", "Count")
	HomeLeader         = define("HomeLeader", "Name", "Details")
	HomeNoLeader       = define("HomeNoLeader")
	HomeOnline         = define("HomeOnline", "Count")
	HomeGuest          = define("HomeGuest")
	HomeGuestOrBrowser = define("HomeGuestOrBrowser", "URL")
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
	ShareRace  = define("ShareRace")
	ShareWatch = define("ShareWatch")
	SharePlay  = define("SharePlay")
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
	AlreadyHere          = define("AlreadyHere")
)

// Leaving a room, and coming back.
var (
	RoomLeft        = define("RoomLeft")
	SeatWaits       = define("SeatWaits", "Code")
	NextHint        = define("NextHint", "Code")
	RoundPaused     = define("RoundPaused", "Round")
	WayBack         = define("WayBack", "Command")
	HostCode        = define("HostCode", "HostCode")
	HostCodeStandIn = define("HostCodeStandIn")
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
	YourTurn        = define("YourTurn", "Next", "Count")
	TheirTurn       = define("TheirTurn", "Name", "Next")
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
	RoomTitle      = define("RoomTitle", "Code", "Mode", "Length")
	RoomCount      = define("RoomCount", "Players", "Watchers")
	HostStarts     = define("HostStarts")
	HostRematches  = define("HostRematches")
	WaitForHost    = define("WaitForHost")
	WaitForRematch = define("WaitForRematch")
	WaitForRound   = define("WaitForRound")
	WaitForTurn    = define("WaitForTurn")
	WaitForRest    = define("WaitForRest")
	WaitForAway    = define("WaitForAway", "Count")
	RoundIsOn      = define("RoundIsOn", "Round", "Players", "Count")
	MarkHost       = define("MarkHost")
	MarkAway       = define("MarkAway")
	MarkGaveUp     = define("MarkGaveUp")
	MarkAcross     = define("MarkAcross")
	MarkMuted      = define("MarkMuted")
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
	DailyGuest      = define("DailyGuest")
	DailyUnsaved    = define("DailyUnsaved")
	ParLine         = define("ParLine", "Count", "ParMoves", "Moves")
	RankLine        = define("RankLine", "Rank", "Players", "Streak")
	RankLineOfBots  = define("RankLineOfBots", "Rank", "Bots", "Streak")
	DailyRunsOn     = define("DailyRunsOn")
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

// Parts of other messages.
var (
	Verbatim   = define("Verbatim", "Text")
	Suggestion = define("Suggestion", "Text", "Commands")
)

// More wrong answers.
var (
	BeatChoices        = define("BeatChoices")
	NeedsSlash         = define("NeedsSlash", "Message", "Command")
	NeedsPTY           = define("NeedsPTY")
	NoGame             = define("NoGame")
	NameNeeded         = define("NameNeeded")
	NameNeedsLetter    = define("NameNeedsLetter")
	WaitOnlyInSurvival = define("WaitOnlyInSurvival", "Choices")
)

// Help for more commands.
var (
	HelpPractice    = define("HelpPractice")
	HelpSurvival    = define("HelpSurvival")
	HelpFinale      = define("HelpFinale")
	HelpPeople      = define("HelpPeople")
	HelpErasePerson = define("HelpErasePerson")
	HelpEraseRound  = define("HelpEraseRound")
	HelpEraseRoom   = define("HelpEraseRoom")
	HelpAnimation   = define("HelpAnimation")
)

// Offers: the labels of buttons and menu items.
var (
	OfferThisLanguage    = define("OfferThisLanguage")
	OfferUp              = define("OfferUp")
	OfferDown            = define("OfferDown")
	OfferWait            = define("OfferWait")
	OfferRetry           = define("OfferRetry")
	OfferGiveUp          = define("OfferGiveUp")
	OfferAgain           = define("OfferAgain")
	OfferHome            = define("OfferHome")
	OfferBridge          = define("OfferBridge", "Length")
	OfferDaily           = define("OfferDaily")
	OfferContinueDaily   = define("OfferContinueDaily")
	OfferPractice        = define("OfferPractice")
	OfferResume          = define("OfferResume")
	OfferSeat            = define("OfferSeat", "Code")
	OfferSurvival        = define("OfferSurvival")
	OfferRace            = define("OfferRace")
	OfferGhosts          = define("OfferGhosts")
	OfferGhostsMeanwhile = define("OfferGhostsMeanwhile")
	OfferJoin            = define("OfferJoin")
	OfferOpenRoom        = define("OfferOpenRoom", "Mode")
	OfferTryAgain        = define("OfferTryAgain")
	OfferEnter           = define("OfferEnter")
	OfferContinueAs      = define("OfferContinueAs", "Name")
	OfferSomeoneElse     = define("OfferSomeoneElse")
	OfferShare           = define("OfferShare")
	OfferShareDaily      = define("OfferShareDaily")
	OfferReplay          = define("OfferReplay")
	OfferTop             = define("OfferTop")
	OfferProfile         = define("OfferProfile")
	OfferHistory         = define("OfferHistory")
	OfferRooms           = define("OfferRooms")
	OfferName            = define("OfferName")
	OfferLinkDevice      = define("OfferLinkDevice")
	OfferUseLink         = define("OfferUseLink")
	OfferMergeRecords    = define("OfferMergeRecords")
	OfferDevices         = define("OfferDevices")
	OfferUnlink          = define("OfferUnlink")
	OfferNotBot          = define("OfferNotBot")
	OfferForget          = define("OfferForget")
	OfferAnimationOn     = define("OfferAnimationOn")
	OfferAnimationOff    = define("OfferAnimationOff")
	OfferPlain           = define("OfferPlain")
	OfferHelp            = define("OfferHelp")
	OfferQuit            = define("OfferQuit")
	OfferStay            = define("OfferStay")
	OfferChat            = define("OfferChat")
	OfferTakeSeat        = define("OfferTakeSeat")
	OfferSitOut          = define("OfferSitOut")
	OfferRoomInfo        = define("OfferRoomInfo")
	OfferScores          = define("OfferScores")
	OfferResults         = define("OfferResults")
	OfferChart           = define("OfferChart")
	OfferLeave           = define("OfferLeave")
	OfferStart           = define("OfferStart")
	OfferNextRound       = define("OfferNextRound")
	OfferStop            = define("OfferStop")
	OfferFinale          = define("OfferFinale")
	OfferPeople          = define("OfferPeople")
	OfferPlan            = define("OfferPlan", "Mode")
	OfferLock            = define("OfferLock")
	OfferUnlock          = define("OfferUnlock")
	OfferChatOn          = define("OfferChatOn")
	OfferChatOff         = define("OfferChatOff")
	OfferReadmitAll      = define("OfferReadmitAll")
	OfferRename          = define("OfferRename")
	OfferMute            = define("OfferMute")
	OfferUnmute          = define("OfferUnmute")
	OfferKick            = define("OfferKick")
	OfferReadmit         = define("OfferReadmit")
	OfferMerge           = define("OfferMerge")
	OfferErasePerson     = define("OfferErasePerson")
)

// The second line of an offer.
var (
	DetailBridge        = define("DetailBridge")
	DetailDaily         = define("DetailDaily")
	DetailContinueDaily = define("DetailContinueDaily")
	DetailPractice      = define("DetailPractice")
	DetailSurvival      = define("DetailSurvival")
	DetailRace          = define("DetailRace")
	DetailGhosts        = define("DetailGhosts")
	DetailPlan          = define("DetailPlan", "Mode", "Length")
	DetailGame          = define("DetailGame", "Mode", "Length", "Attempt")
)

// What an offer asks for.
var (
	AskRoomCode  = define("AskRoomCode")
	AskNewName   = define("AskNewName")
	AskMergeName = define("AskMergeName")
	AskLinkCode  = define("AskLinkCode")
	AskChat      = define("AskChat")
)

// What an offer warns of.
var (
	ConfirmDaily        = define("ConfirmDaily")
	ConfirmGiveUpDaily  = define("ConfirmGiveUpDaily")
	ConfirmForget       = define("ConfirmForget")
	ConfirmMergeRecords = define("ConfirmMergeRecords")
	ConfirmUnlink       = define("ConfirmUnlink")
	ConfirmUnlinkThis   = define("ConfirmUnlinkThis")
	ConfirmLeave        = define("ConfirmLeave")
	ConfirmStepOut      = define("ConfirmStepOut")
	ConfirmLeaveGame    = define("ConfirmLeaveGame")
	ConfirmLeaveAsHost  = define("ConfirmLeaveAsHost")
	ConfirmStop         = define("ConfirmStop")
	ConfirmKick         = define("ConfirmKick", "Name")
	ConfirmMergePeople  = define("ConfirmMergePeople", "Name")
	ConfirmErasePerson  = define("ConfirmErasePerson", "Name")
)

// Answers to settings and erasures.
var (
	AnimationOn     = define("AnimationOn")
	AnimationOff    = define("AnimationOff")
	ResultsErased   = define("ResultsErased")
	ForgottenInRoom = define("ForgottenInRoom")
)

// More about the first screen, the daily and ghosts.
var (
	HomeNextDaily       = define("HomeNextDaily", "Hours", "Minutes")
	HomeGuestOnPage     = define("HomeGuestOnPage")
	DailyChanged        = define("DailyChanged")
	DailyUsed           = define("DailyUsed")
	DailyPaused         = define("DailyPaused", "Command")
	GhostsNobodyCrossed = define("GhostsNobodyCrossed")
)

// More about rooms.
var (
	YourPIN         = define("YourPIN", "Name", "PIN")
	NamedInRoom     = define("NamedInRoom", "Name")
	ReadmittedHint  = define("ReadmittedHint")
	SeatsMerged     = define("SeatsMerged", "Name")
	NextPlan        = define("NextPlan", "Mode", "Length")
	NewsYouHost     = define("NewsYouHost")
	NewsOut         = define("NewsOut", "People")
	NewsDealFailed  = define("NewsDealFailed")
	NewsRoundErased = define("NewsRoundErased", "Round")
	NewsChampion    = define("NewsChampion", "People", "Count")
	WatchForStart   = define("WatchForStart")
	WatchingRound   = define("WatchingRound", "Round")
	WatcherList     = define("WatcherList", "Names")
	MarkWatching    = define("MarkWatching")
	MarkGone        = define("MarkGone")
	MarkKicked      = define("MarkKicked")
	MarkFell        = define("MarkFell")
	ColumnLives     = define("ColumnLives")
	ColumnPrize     = define("ColumnPrize")
)

// A beat of survival.
var (
	BeatPushes    = define("BeatPushes", "Name")
	BeatPushesYou = define("BeatPushesYou")
	SurvivalStake = define("SurvivalStake", "Count", "Prize")
	PrizeOf       = define("PrizeOf", "Prize")
	ChoiceMade    = define("ChoiceMade")
	FallenWatch   = define("FallenWatch")
)

// A relay.
var (
	TurnSeconds = define("TurnSeconds", "Count")
)
