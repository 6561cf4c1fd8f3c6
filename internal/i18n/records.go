package i18n

// Names.
var (
	NameLength     = def("이름은 2자부터 16자까지 쓸 수 있습니다.", "A name has 2 to 16 characters.")
	NameCharacters = def("이름에는 글자, 숫자, _, - 만 쓸 수 있습니다.", "A name has only letters, digits, _ and -.")
	NameInvisible  = def("이름에 제어 문자나 보이지 않는 문자는 쓸 수 없습니다.", "A name cannot hold control or invisible characters.")
	NameTaken      = def("이미 다른 사람이 쓰는 이름입니다.", "That name is taken.")
	NameReserved   = def("자동으로 지어주는 이름과 같은 형식은 쓸 수 없습니다.", "Names of that form are kept for generated names.")
	Named          = def("이제 이름은 %s입니다.", "Your name is now %s.")
	NamedGuest     = def("이번 접속 동안 이름은 %s입니다.", "Your name is %s until you disconnect.")
	Renamed        = def("관리자가 이름을 바꿨습니다: %s", "An administrator changed your name to %s.")
	ForgetConfirm  = def("모든 기록을 지우려면 자기 이름을 함께 입력하세요: /forget %s", "To delete all your data, confirm with your own name: /forget %s")
	Forgotten      = def("이름과 모든 기록을 지웠습니다.", "Your name and all your data are deleted.")
)

// The store.
var (
	StoreDown = def("지금은 기록을 읽거나 저장할 수 없습니다. 잠시 뒤에 다시 시도해주세요.", "Records cannot be read or saved just now. Try again in a moment.")
	NotSaved  = def("결과를 아직 저장하지 못했습니다. 서버가 계속 저장을 시도합니다.", "This result is not saved yet. The server keeps trying.")
)

// Unfinished games and the daily.
var (
	HasUnfinished   = def("끝내지 않은 게임이 있습니다. 이어서 하려면: /resume", "You have an unfinished game. /resume goes on with it.")
	NothingToResume = def("이어서 할 게임이 없습니다.", "There is no unfinished game.")
	Resumed         = def("게임을 이어서 합니다. (%s, 길이 %d, %d번째 시도)", "Resuming your game (%s, length %d, attempt %d).")
	TakenOver       = def("이 게임은 다른 접속에서 이어받았거나 지워졌습니다.", "Another connection took this game over, or deleted it.")
	DailyTitle      = def("오늘의 다리 %s", "Daily %s")
	PracticeTitle   = def("연습", "Practice")
	DailyBegins     = def("오늘의 다리(%s) %d칸, 순위 도전은 하루 한 번! 지금부터 시간을 잽니다.", "The daily for %s: %d columns, one ranked run. The clock is running.")
	DailyDone       = def("오늘의 순위 도전은 이미 끝났습니다. 이번 게임은 연습입니다.", "You have had today's ranked run. This one is practice.")
	DailyGuest      = def("순위에 오르려면 SSH 키나 브라우저로 접속해야 합니다. 이번 게임은 연습입니다.", "Ranked runs need an SSH key or a browser. This one is practice.")
	DailyUnsaved    = def("시작을 기록하지 못했습니다. 이번 게임은 연습입니다.", "The start could not be recorded. This one is practice.")
	ParLine         = def("최소 기록: 시도 %d번, 이동 %d번 (나는 이동 %d번)", "Par: %d attempts, %d moves (you: %d moves)")
	RankLine        = def("%d위 / %d명, %d일 연속 성공", "Rank %d of %d, streak %d")
	RankLineOfBots  = def("봇 순위 %d위 / %d, %d일 연속 성공", "Rank %d of %d among bots, streak %d")
	BestLine        = def("개인 최고: 실수 %d번, %s", "Personal best: slips %d, %s")
	DailyRunsOn     = def("오늘의 다리는 자리를 비워도 시간이 계속 흐릅니다. 돌아가려면: %s", "Your daily's clock keeps running. To go back: %s")
	GamePutAway     = def("하던 게임은 그대로 있습니다. 이어서 하려면: /resume", "Your game waits. /resume goes on with it.")
)

// Reports.
var (
	Me             = def("%s: 게임 %d번, 성공 %d번, 오늘의 다리 %d일 연속", "%s: games %d, wins %d, daily streak %d")
	MeGuest        = def("손님으로 접속 중입니다. SSH 키나 브라우저로 접속하면 기록이 남습니다.", "You are a guest. Connect with an SSH key or a browser to keep your records.")
	BoardAll       = def("오늘의 다리 역대 순위", "The daily, all time")
	BoardWeek      = def("오늘의 다리 최근 7일 순위", "The daily, last 7 days")
	BoardYesterday = def("어제의 다리 %s", "Yesterday's daily, %s")
	DayUnfinished  = def("미완주", "not across")
	ColumnDay      = def("날짜", "Day")
	BoardEmpty     = def("아직 건넌 사람이 없습니다. 도전해보세요: /daily", "Nobody has crossed yet. Try /daily.")
	NoHistory      = def("아직 끝낸 게임이 없습니다.", "No finished games yet.")
	NoSuchGame     = def("그 ID로 끝난 게임이 없습니다. ID는 /history와 /top에 나옵니다.", "No finished game has that ID. IDs are shown by /history and /top.")
	ReplayTitle    = def("게임 %s (%s, 길이 %d, %s) - %s", "Game %s (%s, length %d, %s) by %s")
	Attempt        = def("%d번째 시도 (%s)", "Attempt %d (%s)")
	You            = def("나", "you")

	ColumnRank     = def("순위", "Rank")
	ColumnName     = def("이름", "Name")
	ColumnGame     = def("게임 ID", "Game ID")
	ColumnMode     = def("모드", "Mode")
	ColumnLength   = def("길이", "Length")
	ColumnResult   = def("결과", "Result")
	ColumnAttempts = def("시도", "Attempts")
	ColumnSlips    = def("실수", "Slips")
	ColumnTime     = def("시간", "Time")
	ColumnFinished = def("날짜", "Finished")
	ColumnRound    = def("라운드", "Round")
	ColumnPosition = def("위치", "Position")
	ColumnState    = def("상태", "State")
)
