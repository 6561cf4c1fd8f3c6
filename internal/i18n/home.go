package i18n

// The first screen.
var (
	HoursMinutes       = def("%d시간 %d분", "%d h %d min")
	HomeDailyOpen      = def("오늘의 다리가 기다립니다. 다음 다리까지 %s", "Today's daily is waiting. The next comes in %s.")
	HomeDailyStarted   = def("오늘의 다리를 건너는 중입니다. 다음 다리까지 %s", "Your daily is under way. The next comes in %s.")
	HomeDailyDone      = def("오늘의 다리는 끝냈습니다. 다음 다리까지 %s", "Today's daily is done. The next comes in %s.")
	HomeStreak         = def("%d일 연속으로 건넜습니다!", "Your daily streak: %d")
	HomeLeader         = def("오늘 1위: %s (실수 %d번, %s)", "Today's leader: %s (slips %d, %s)")
	HomeNoLeader       = def("오늘은 아직 아무도 건너지 않았습니다.", "Nobody has crossed today yet.")
	HomeOnline         = def("지금 %d명 접속 중", "Online now: %d")
	HomeGuest          = def("지금은 손님입니다. ssh-keygen으로 SSH 키를 만들어 접속하면 기록이 남습니다.", "You are a guest. To keep records, make an SSH key with ssh-keygen.")
	HomeGuestOrBrowser = def("지금은 손님입니다. 기록을 남기려면 SSH 키(ssh-keygen)나 브라우저로: %s", "You are a guest. To keep records, use an SSH key (ssh-keygen) or %s")

	WayDaily        = def("오늘의 다리", "today's ranked run")
	WayDailyStarted = def("오늘의 다리 이어 하기", "back to your daily")
	WayResume       = def("하던 게임 이어 하기", "go on with your game")
	WayTop          = def("오늘의 순위", "today's board")
	WayRace         = def("사람들과 경주", "race other people")
	WayGhost        = def("고스트와 경주", "race ghosts")
	WayName         = def("이름 정하기", "take a name")
)

// Ghosts.
var (
	ModeGhost    = def("고스트", "ghost")
	AboutGhost   = def("누군가 건넜던 기록이 그때 속도 그대로 함께 달립니다.", "Finished games run beside you at their own pace.")
	GhostTitle   = def("고스트 경주", "Ghost race")
	GhostNamed   = def("고스트 %s", "ghost %s")
	PaceSetter   = def("페이스메이커%d", "pace-setter-%d")
	GhostBegins  = def("%d칸 고스트 경주, 출발! 상대: %s", "A ghost race over %d columns. Go! Against: %s")
	NotAGhost    = def("고스트가 될 수 없는 게임입니다. 오늘의 다리나 경주처럼 공정한 다리에서 한 게임을 골라주세요.", "That game cannot be a ghost. Pick one on a fair bridge, such as a daily or a race.")
	GhostsBeaten = def("고스트보다 먼저 건넜습니다!", "You crossed before every ghost!")
	GhostAhead   = def("%d위 / %d명, 1위와 %s 차이", "Place %d of %d, %s behind the first")
	GhostsWon    = def("이번에는 고스트가 이겼습니다.", "The ghosts win this time.")
	RivalCame    = def("공개 경주에 사람이 왔습니다! 같이 달리려면: /race", "Someone has come to the public race! To join them: /race")
)

// Sharing.
var (
	ShareTitle      = def("다리 건너기 · %s %s", "Glassbridge · %s %s")
	ShareRanked     = def("%s, %d위 / %d명", "%s, rank %d of %d")
	ShareUnfinished = def("%s, 미완주", "%s, not across")
	ShareRace       = def("이 기록과 겨뤄보세요:\n%s", "Race this run:\n%s")
	ShareWatch      = def("다시 보기:\n%s", "Watch this run:\n%s")
	SharePlay       = def("도전해보세요:\n%s", "Try it yourself:\n%s")
)
