package i18n

// Why a session ends, or never starts.
var (
	EndlessLine = define("EndlessLine")
	ServerFull  = define("ServerFull")
	AddressFull = define("AddressFull")
	ConnectRate = define("ConnectRate")
)

// Help.
var (
	HelpMe      = define("HelpMe")
	HelpTop     = define("HelpTop")
	HelpHistory = define("HelpHistory")
	HelpReplay  = define("HelpReplay")
	HelpResults = define("HelpResults")
)

// Administration.
var (
	ColumnProtocol = define("ColumnProtocol")
	ColumnAlias    = define("ColumnAlias")
	ColumnTarget   = define("ColumnTarget")
)

// Ghosts.
var (
	PaceSetter = define("PaceSetter", "Number")
)

// Sharing.
var (
	ShareTitle      = define("ShareTitle", "Mode", "Day")
	ShareRanked     = define("ShareRanked", "Summary", "Rank", "Count")
	ShareUnfinished = define("ShareUnfinished", "Summary")
	ShareFalls      = define("ShareFalls", "Count")
	ShareSurvived   = define("ShareSurvived", "Summary")
	SharePrize      = define("SharePrize", "Summary", "Prize", "Rank")
)

// Getting into a room.
var (
	AskName = define("AskName")
)

// Linked devices.
var (
	ColumnDevice = define("ColumnDevice")
	ColumnKind   = define("ColumnKind")
)

// Unfinished games and the daily.
var (
	TakenOver  = define("TakenOver")
	DailyTitle = define("DailyTitle", "Day")
	BestLine   = define("BestLine", "Count", "Time")
)

// Reports.
var (
	Me             = define("Me", "Name", "Games", "Wins", "Streak")
	MeGuest        = define("MeGuest")
	BoardAll       = define("BoardAll")
	BoardWeek      = define("BoardWeek")
	BoardYesterday = define("BoardYesterday", "Day")
	DayUnfinished  = define("DayUnfinished")
	ColumnDay      = define("ColumnDay")
	BoardEmpty     = define("BoardEmpty")
	NoHistory      = define("NoHistory")
	ReplayTitle    = define("ReplayTitle", "ID", "Mode", "Length", "Result", "Name")
	Attempt        = define("Attempt", "Attempt", "Time")
	You            = define("You")
	ColumnRank     = define("ColumnRank")
	ColumnName     = define("ColumnName")
	ColumnGame     = define("ColumnGame")
	ColumnMode     = define("ColumnMode")
	ColumnLength   = define("ColumnLength")
	ColumnResult   = define("ColumnResult")
	ColumnAttempts = define("ColumnAttempts")
	ColumnSlips    = define("ColumnSlips")
	ColumnTime     = define("ColumnTime")
	ColumnFinished = define("ColumnFinished")
	ColumnRound    = define("ColumnRound")
	ColumnPosition = define("ColumnPosition")
	ColumnState    = define("ColumnState")
	MeUnfinished   = define("MeUnfinished")
)

// Help for the host's commands and a room's records.
var (
	HelpScores = define("HelpScores")
	HelpChart  = define("HelpChart")
	HelpRooms  = define("HelpRooms")
)

// A room's records.
var (
	NoResults         = define("NoResults")
	NoClassRound      = define("NoClassRound")
	WhichRoom         = define("WhichRoom").as(Misuse)
	NoRoomsOpened     = define("NoRoomsOpened")
	GuestHasNoRooms   = define("GuestHasNoRooms")
	WorkbookTooLarge  = define("WorkbookTooLarge")
	OutcomeCrossed    = define("OutcomeCrossed")
	OutcomeGaveUp     = define("OutcomeGaveUp")
	OutcomeStopped    = define("OutcomeStopped")
	MarkBot           = define("MarkBot")
	MarkOpen          = define("MarkOpen")
	MarkClosed        = define("MarkClosed")
	ColumnPoints      = define("ColumnPoints")
	ColumnRounds      = define("ColumnRounds")
	ColumnWins        = define("ColumnWins")
	ColumnCode        = define("ColumnCode")
	ColumnOpenedOn    = define("ColumnOpenedOn")
	ColumnNeeded      = define("ColumnNeeded")
	ColumnSeconds     = define("ColumnSeconds")
	ColumnEndedAt     = define("ColumnEndedAt")
	ColumnExpected    = define("ColumnExpected")
	ColumnNote        = define("ColumnNote")
	WorkbookTitle     = define("WorkbookTitle", "Code")
	SheetResults      = define("SheetResults")
	SheetScores       = define("SheetScores")
	SheetChart        = define("SheetChart", "Length")
	NoChartOfLength   = define("NoChartOfLength", "Length")
	OwnResultsOnly    = define("OwnResultsOnly")
	ResultsIncomplete = define("ResultsIncomplete")
	ResultsBusy       = define("ResultsBusy")
	LatestRoundsOnly  = define("LatestRoundsOnly", "Rounds")
	OutcomeFell       = define("OutcomeFell")
	ColumnFalls       = define("ColumnFalls")
	NoOwnResults      = define("NoOwnResults")
)

// A class's chart.
var (
	ChartTitle     = define("ChartTitle", "Length", "Count")
	ChartAttempts  = define("ChartAttempts")
	ChartPeople    = define("ChartPeople")
	ChartObserved  = define("ChartObserved")
	ChartExpected  = define("ChartExpected", "Trials")
	HistogramMeans = define("HistogramMeans", "Mean", "Expected")
	HistogramRest  = define("HistogramRest", "Finished", "Unfinished")
)

// The titles of pages, and what a messenger shows of a link to one.
var (
	SiteName       = define("SiteName")
	SiteAbout      = define("SiteAbout")
	RoomPageTitle  = define("RoomPageTitle", "Code")
	RoomPageAbout  = define("RoomPageAbout", "Mode", "Count")
	ProjectorTitle = define("ProjectorTitle", "Code")
	ResultsTitle   = define("ResultsTitle", "Code")
	ResultsAbout   = define("ResultsAbout")
	ResultsRound   = define("ResultsRound", "Round", "Count")
	CrossedTitle   = define("CrossedTitle", "Name", "Count")
	FellTitle      = define("FellTitle", "Name", "Count")
	GamePageAbout  = define("GamePageAbout", "Attempts", "Slips", "Time")
	TopPageTitle   = define("TopPageTitle")
	TopPageAbout   = define("TopPageAbout")
	LinkPageTitle  = define("LinkPageTitle")
	LinkPageAbout  = define("LinkPageAbout")
)

// What a browser or a socket is refused, and told at its end.
var (
	NoSuchPage    = define("NoSuchPage")
	NoGamePage    = define("NoGamePage")
	OtherSite     = define("OtherSite")
	PageRate      = define("PageRate")
	BadForm       = define("BadForm")
	NeedsCookies  = define("NeedsCookies")
	ConfirmMerge  = define("ConfirmMerge")
	TerminalOnly  = define("TerminalOnly")
	FileInBrowser = define("FileInBrowser")
	Goodbye       = define("Goodbye")
	NoLinkPage    = define("NoLinkPage")
	RoomEndedPage = define("RoomEndedPage", "Code")
	NoUpgrade     = define("NoUpgrade")
)

// What a report offers.
var (
	PeriodToday        = define("PeriodToday")
	PeriodYesterday    = define("PeriodYesterday")
	PeriodWeek         = define("PeriodWeek")
	PeriodAll          = define("PeriodAll")
	BoardOfPeople      = define("BoardOfPeople")
	BoardOfBots        = define("BoardOfBots")
	OfferRaceRun       = define("OfferRaceRun")
	OfferChartOfLength = define("OfferChartOfLength", "Length")
	OfferReopenRoom    = define("OfferReopenRoom")
	OfferEnterRoom     = define("OfferEnterRoom")
	OfferDeleteRoom    = define("OfferDeleteRoom")
	ConfirmDeleteRoom  = define("ConfirmDeleteRoom", "Code")
	OfferDeleteRound   = define("OfferDeleteRound", "Round")
	ConfirmDeleteRound = define("ConfirmDeleteRound", "Round")
)

// WithBotMark returns a name as it is shown in a ranking.
func WithBotMark(name string, bot bool, lang Lang) string {
	if !bot {
		return name
	}
	return name + " [" + MarkBot.In(lang) + "]"
}
