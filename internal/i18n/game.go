package i18n

// The console game. Scripts match these texts, so they never change.
var (
	Start     = def("다리 건너기 게임을 시작합니다.", "Starting the bridge crossing game.")
	AskLength = def("다리의 길이를 입력해주세요.", "Enter the length of the bridge.")
	AskMove   = def("이동할 칸을 선택해주세요. (위: U, 아래: D)", "Choose a pane to step on. (up: U, down: D)")
	AskRetry  = def("게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)", "Try again? (retry: R, quit: Q)")
	Final     = def("최종 게임 결과", "Final result")
	Outcome   = def("게임 성공 여부: %s", "Result: %s")
	Success   = def("성공", "success")
	Failure   = def("실패", "failure")
	Attempts  = def("총 시도한 횟수: %d", "Total attempts: %d")
	BadLength = def("다리 길이는 3부터 20 사이의 숫자여야 합니다.", "The length must be a number from 3 to 20.")
)

// Wrong answers.
var (
	MoveChoices  = def("U(위) 또는 D(아래)", "U (up) or D (down)")
	RetryChoices = def("R(재시도) 또는 Q(종료)", "R (retry) or Q (quit)")
	AgainChoices = def("R(새 게임), Q(종료) 또는 다리 길이", "R (new game), Q (quit) or a length")
	BadChoice    = def("%s만 입력할 수 있습니다.", "Answer with %s.")
	LowerCase    = def("대문자로 입력해주세요: %s", "Use capitals: %s.")
	HangulKey    = def("한/영 키를 눌러 영문으로 입력해주세요: %s", "Korean input is on. Press the 한/영 key, then type %s.")
	LineTooLong  = def("입력이 너무 깁니다. 한 줄은 1,024바이트까지 입력할 수 있습니다.", "That line is too long. The limit is 1,024 bytes.")
	NoCommands   = def("여기서는 명령어를 쓸 수 없습니다.", "There are no commands here.")
)

// Around the game, for people at a terminal.
var (
	AskAgain  = def("한 판 더 할까요? (새 게임: R, 종료: Q)", "Play another? (new game: R, quit: Q)")
	Rules     = def("칸마다 위아래 유리 중 하나만 버팁니다. 떨어져도 다리는 그대로입니다.", "In each column only one pane holds. The bridge stays the same after a fall.")
	PlainHint = def("명령어 목록은 /help, 종료는 /quit입니다. English: /lang en", "/help lists the commands and /quit leaves. 한국어: /lang ko")
	PaneHeld  = def("%d번째 칸, %s: 유리가 버텼습니다.", "Column %d, %s: the pane held.")
	PaneBroke = def("%d번째 칸, %s: 유리가 깨졌습니다.", "Column %d, %s: the pane broke.")
	UpperLane = def("위", "up")
	LowerLane = def("아래", "down")
	Details   = def("실수 %d번, 걸린 시간 %s", "Slips %d, time %s")
)

// Why a session ends, or never starts.
var (
	InputEnded    = def("게임이 끝나기 전에 입력이 끝났습니다.", "The input ended before the game did.")
	EndlessLine   = def("줄바꿈 없이 1 MiB가 입력되어 연결을 닫습니다.", "Closing: 1 MiB arrived with no line end.")
	EndlessOption = def("텔넷 협상이 끝나지 않아 연결을 닫습니다.", "Closing: a telnet subnegotiation ran past 1,024 bytes.").as(Notice)
	TooManyWrong  = def("잘못된 입력이 100번 이어져 연결을 닫습니다.", "Closing: 100 wrong answers in a row.")
	TooManyMoves  = def("한 게임에서 10,000번을 이동해 연결을 닫습니다.", "Closing: 10,000 moves in one game.")
	Internal      = def("서버에 문제가 생겼습니다. 잠시 뒤에 다시 시도해주세요.", "Something went wrong on the server. Try again in a moment.")
	Draining      = def("서버가 곧 종료됩니다. 하던 게임을 마무리해주세요.", "The server is about to stop. Finish your game now.")
	Stopped       = def("서버가 종료되어 연결을 닫습니다.", "Closing: the server is shutting down.").as(Notice)
	IdleWarning   = def("입력이 없어 %d초 뒤에 연결을 닫습니다. 계속하려면 아무 키나 입력하세요.", "No input for a while. Type something within %d s to stay connected.")
	Idle          = def("오랫동안 입력이 없어 연결을 닫습니다.", "Closing: idle for too long.").as(Notice)
	InputFlood    = def("입력이 너무 빠르게 들어와 연결을 닫습니다.", "Closing: input is arriving too fast.")
	RequestFlood  = def("요청이 너무 많아 연결을 닫습니다.", "Closing: too many requests.").as(Notice)
	Ejected       = def("관리자가 연결을 끊었습니다.", "An administrator closed this session.").as(Notice)
	Banned        = def("이 서버에서 차단되었습니다.", "You are banned from this server.").as(Notice)
	BannedUntil   = def("%s까지 이 서버 접속이 차단됩니다.", "You are banned from this server until %s.").as(Notice)
	ServerFull    = def("서버가 가득 찼습니다. 잠시 뒤에 다시 접속해주세요.", "The server is full. Try again in a moment.")
	AddressFull   = def("같은 주소에서 접속한 연결이 너무 많습니다.", "Too many connections from your address.")
	ConnectRate   = def("너무 자주 접속하고 있습니다. 잠시 뒤에 다시 접속해주세요.", "You are connecting too often. Try again in a moment.")
)
