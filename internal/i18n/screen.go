package i18n

// Why a terminal cannot do something.
var (
	NoScreen        = define("NoScreen")
	FileNeedsPipe   = define("FileNeedsPipe")
	ScreenTooSmall  = define("ScreenTooSmall")
	ScreenReportCut = define("ScreenReportCut")
	ScreenGarbled   = define("ScreenGarbled")
)

// The menu and the footer.
var (
	ScreenGameName    = define("ScreenGameName")
	ScreenMore        = define("ScreenMore")
	ScreenClose       = define("ScreenClose")
	ScreenCancel      = define("ScreenCancel")
	ScreenTabNow      = define("ScreenTabNow")
	ScreenTabHost     = define("ScreenTabHost")
	ScreenTabRoom     = define("ScreenTabRoom")
	ScreenTabPlay     = define("ScreenTabPlay")
	ScreenTabRecords  = define("ScreenTabRecords")
	ScreenTabAccount  = define("ScreenTabAccount")
	ScreenTabSettings = define("ScreenTabSettings")
	ScreenKeySelect   = define("ScreenKeySelect")
	ScreenKeySection  = define("ScreenKeySection")
	ScreenKeyOK       = define("ScreenKeyOK")
	ScreenKeyMenu     = define("ScreenKeyMenu")
	ScreenKeyDismiss  = define("ScreenKeyDismiss")
	ScreenKeyScroll   = define("ScreenKeyScroll")
	ScreenKeyQuit     = define("ScreenKeyQuit")
	ScreenKeyPause    = define("ScreenKeyPause")
	ScreenKeyStep     = define("ScreenKeyStep")
)

// Games and replays.
var (
	ScreenProgress        = define("ScreenProgress")
	ScreenReplay          = define("ScreenReplay", "Name", "Time", "Move", "Moves")
	ScreenReplayChallenge = define("ScreenReplayChallenge", "ID")
)

// Rooms.
var (
	ScreenHostCodeHint = define("ScreenHostCodeHint")
	ScreenShowHostCode = define("ScreenShowHostCode")
	ScreenHostCode     = define("ScreenHostCode", "Code")
	ScreenLocked       = define("ScreenLocked")
	ScreenChatOff      = define("ScreenChatOff")
	ScreenGhost        = define("ScreenGhost")
	ScreenRound        = define("ScreenRound", "Round")
	ScreenWinner       = define("ScreenWinner", "Name")
	ScreenYourTurn     = define("ScreenYourTurn", "Next")
	ScreenTeam         = define("ScreenTeam")
	ScreenRaceBoard    = define("ScreenRaceBoard")
	ScreenLeader       = define("ScreenLeader", "Name")
	ScreenClassBoard   = define("ScreenClassBoard", "Done", "Players")
	ScreenOwnBin       = define("ScreenOwnBin", "Attempts")
	ScreenChampion     = define("ScreenChampion", "Name", "Points")
)

// Survival.
var (
	ScreenSurvivalRule = define("ScreenSurvivalRule")
	ScreenColumn       = define("ScreenColumn", "Column", "Length")
	ScreenPrize        = define("ScreenPrize", "Prize")
	ScreenChosen       = define("ScreenChosen", "Chosen", "Alive")
	ScreenAlive        = define("ScreenAlive", "Alive", "Players")
	ScreenWinners      = define("ScreenWinners", "Share")
	ScreenFallen       = define("ScreenFallen")
	ScreenPushed       = define("ScreenPushed", "Name")
	ScreenPushedYou    = define("ScreenPushedYou")
	ScreenLives        = define("ScreenLives")
	ScreenWon          = define("ScreenWon", "Prize")
	ScreenChoseUp      = define("ScreenChoseUp")
	ScreenChoseDown    = define("ScreenChoseDown")
	ScreenChoseWait    = define("ScreenChoseWait")
)
