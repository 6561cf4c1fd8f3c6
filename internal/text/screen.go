package text

// The screen.
var (
	GameName     = def("다리 건너기", "Glassbridge")
	Figure       = def("웃", "@") // the syllable is a stick figure to any Korean
	Progress     = def("진행", "Progress")
	LengthHint   = def("3부터 20까지 고르세요. /daily 오늘의 다리, /race 경주", "Pick 3 to 20. Or try /daily and /race.")
	LengthRange  = def("3부터 20까지 고르세요.", "Pick 3 to 20.")
	TooSmall     = def("창을 40x12 이상으로 키우거나 /plain을 입력해주세요.", "Please enlarge the window to 40x12, or type /plain.")
	ReportCut    = def("너무 길어 여기까지만 보여줍니다. 전체는 /plain에서 볼 수 있습니다.", "Too long to show here. /plain shows all of it.")
	RoundTitle   = def("%d라운드", "Round %d")
	SecretTitle  = def("화면을 띄우기 전에 혼자 보세요", "For you, before you project")
	SecretThen   = def("적어 두었다면 Enter를 눌러 수업 화면으로 넘어가세요.", "Note it down, then press Enter for the class's view.")
	MoreUnlisted = def("외 %d명", "and %d more")

	KeysLength   = def("숫자 + Enter", "Number + Enter")
	KeysMove     = def("위/아래 방향키", "Up/Down arrows")
	KeysRetry    = def("R 재시도  Q 포기", "R retry, Q quit")
	KeysAgain    = def("Enter 새 게임", "Enter: new game")
	KeysName     = def("이름 + Enter", "Name + Enter")
	KeysPager    = def("방향키 스크롤  Enter 닫기", "Arrows scroll, Enter closes")
	KeysStart    = def("/start 시작", "/start")
	KeysRematch  = def("Enter 한 번 더", "Enter: rematch")
	KeysNext     = def("/next 모드 바꾸기", "/next mode")
	KeysProject  = def("Enter 수업 화면으로", "Enter: class view")
	KeysStop     = def("/stop 끝내기", "/stop")
	KeysSay      = def("/say 채팅", "/say chat")
	KeysLeave    = def("/leave 나가기", "/leave")
	KeysHelp     = def("/help 도움말", "/help")
	KeysQuit     = def("Ctrl+C 종료", "Ctrl+C: quit")
	KeysLanguage = def("English(영어): /lang en", "한국어: /lang ko")
	KeysEncoding = def("Garbled? 글자가 깨지면: /encoding cp949", "Garbled? /encoding cp949")
)
