package i18n

// Help.
var (
	HelpRules = def(`다리는 3~20칸이고, 칸마다 위(U)와 아래(D) 유리 중 하나만 버팁니다.
떨어지면 R로 같은 다리를 처음부터 다시 건너거나 Q로 종료합니다.
이미 밟아본 칸에서 또 떨어지면 실수로 셉니다.`,
		`A bridge has 3 to 20 columns. In each, one pane holds: up (U) or down (D).
After a fall, R starts the same bridge again and Q gives up.
A slip is a fall in a column that you had already stepped on.`)
	HelpFair = def(`오늘의 다리와 경주는 공정한 다리입니다. 처음 밟으면 깨지는 칸이 게임마다
몰래 정해져 있어서, 한 번도 실수하지 않으면 누구나 같은 시도 횟수와 이동
횟수로 건넙니다. 이것이 최소 기록입니다.`,
		`The daily and races use a fair bridge: a secret pattern says in which columns
your first step breaks, so perfect memory always takes the same attempts and
moves, the par.`)
	HelpMore = def("명령어 하나를 자세히 보려면 %shelp 뒤에 이름을 적어주세요. 예: %shelp join", "%shelp COMMAND shows all of one command's arguments, such as %shelp join.")
	HelpOne  = def("%s\n  %s\n  예: %s", "%s\n  %s\n  Example: %s")

	GroupNow           = def("지금 해볼 만한 것", "Right now")
	GroupPlaying       = def("혼자 하기", "Play")
	GroupTogether      = def("같이 하기", "Play with others")
	GroupHosting       = def("방 이끌기", "Host a room")
	GroupRecords       = def("기록 보기", "See records")
	GroupAccount       = def("내 이름과 기기", "Your name and devices")
	GroupSettings      = def("설정과 그 밖의 것", "Settings and more")
	GroupAdministering = def("서버 관리", "Run the server")

	HelpHelp     = def("규칙과 명령어", "the rules and commands")
	HelpQuit     = def("나가기 (Ctrl+C, Ctrl+D)", "leave (Ctrl+C, Ctrl+D)")
	HelpLang     = def("언어 바꾸기", "switch language")
	HelpPlain    = def("화면 낭독기에 맞는 텍스트 모드", "plain text, for screen readers")
	HelpScreen   = def("전체 화면 모드", "the full screen")
	HelpEncoding = def("글자가 깨질 때 인코딩 바꾸기", "change encoding, if text is garbled")
	HelpMe       = def("내 기록", "your record")
	HelpName     = def("이름 정하기", "take a name")
	HelpResume   = def("끝내지 않은 게임 이어 하기", "go on with an unfinished game")
	HelpDaily    = def("오늘의 다리에 도전", "today's ranked run")
	HelpTop      = def("오늘의 다리 순위", "the daily's board")
	HelpHistory  = def("끝낸 게임 목록", "your finished games")
	HelpReplay   = def("끝낸 게임 다시 보기", "watch a finished game again")
	HelpHome     = def("처음 화면으로 (하던 게임은 남겨둠)", "back to the first prompt; your game waits")
	HelpGhost    = def("다른 사람의 기록과 경주", "race finished games")
	HelpShare    = def("내 기록을 친구에게 보낼 글로 만들기", "a few lines to paste into a chat")
	HelpLink     = def("다른 기기를 내 계정에 연결", "make another key or browser you")
	HelpDevices  = def("연결된 기기 목록", "your linked devices")
	HelpUnlink   = def("기기 연결 해제", "remove a device")
	HelpBot      = def("내 게임을 봇의 기록으로 표시", "mark your games as a bot's")
	HelpForget   = def("내 이름과 기록 모두 지우기", "delete all your data")
	HelpWho      = def("접속한 사람 수", "how many are here")
	HelpRace     = def("공개 경주에 참가", "join the public race")
	HelpHost     = def("방 열기", "open a private room")
	HelpJoin     = def("방에 참가", "take a seat in a room")
	HelpWatch    = def("방 관전", "watch a room")
	HelpLeave    = def("방에서 나가기", "leave the room")
	HelpStart    = def("(방장) 시작", "host: start a round")
	HelpStop     = def("(방장) 이번 라운드 끝내기", "host: end the round")
	HelpLock     = def("(방장) 방 잠그기", "host: let nobody else in")
	HelpUnlock   = def("(방장) 잠금 풀기", "host: open the room again")
	HelpKick     = def("(방장) 내보내기", "host: remove someone")
	HelpSay      = def("채팅", "chat in a private room")
	HelpRoom     = def("방 상황", "who is in the room, and how far")
	HelpResults  = def("방의 지난 결과", "a room's finished rounds")

	HelpSessions    = def("접속 목록", "list the sessions")
	HelpEject       = def("접속 끊기", "close a session")
	HelpBan         = def("차단 (기간: 30m, 12h, 7d)", "ban, for ever or for 30m, 12h, 7d")
	HelpUnban       = def("차단 풀기", "lift a ban")
	HelpBans        = def("차단 목록", "list the bans")
	HelpRename      = def("이름 바꾸기", "rename a player")
	HelpRemove      = def("게임 기록 지우기", "delete a finished game")
	HelpAnnounce    = def("모두에게 알리기", "tell everyone")
	HelpAdminMute   = def("모든 방에서 채팅 막기", "keep a player from chatting")
	HelpAdminUnmute = def("채팅 금지 풀기", "lift a mute")
	HelpAdminRooms  = def("열려 있는 방 목록", "list the open rooms")
	HelpAdminClose  = def("방 닫기", "close a room")
)

// Commands.
var (
	UnknownCommand = def("없는 명령어입니다. 명령어 목록: /help", "There is no such command. /help lists them.").as(Misuse)
	Usage          = def("사용법: %s", "Usage: %s").as(Misuse)
	CommandRate    = def("명령어가 너무 잦습니다. 잠시 뒤에 다시 시도해주세요.", "Too many commands. Wait a moment.")
	NeedsServer    = def("이 명령어는 서버에 접속해야 쓸 수 있습니다.", "That command needs a server.")
	NoScreen       = def("전체 화면에는 터미널이 필요합니다. ssh에는 -t 옵션을 붙여주세요.", "The screen needs a terminal. With ssh, add -t.")
	LanguageSet    = def("이제 한국어로 안내합니다.", "The language is now English.")
	EncodingSet    = def("인코딩: %s", "Encoding: %s")
	Who            = def("접속 %d명, 게임 중 %d명, 방 %d개", "Online %d, playing %d, rooms %d")
	ForgottenGuest = def("이번 접속의 기록을 지웠습니다. 손님의 방 결과는 90일 뒤에 지워집니다.", "This connection's data is deleted. A guest's room results go after 90 days.")
)

// Administration.
var (
	Done                = def("완료했습니다.", "Done.")
	Announcement        = def("공지: %s", "Announcement: %s")
	NoSuchSession       = def("그 ID의 접속이 없습니다.", "No session has that ID.")
	NoSuchPlayer        = def("그런 이름의 플레이어가 없습니다.", "No player has that name.")
	AlsoInRooms         = def("방에서 그 이름을 쓰는 다른 사람: %s", "Others who use that name in a room: %s")
	BadAddress          = def("주소나 CIDR의 형식이 틀렸습니다. 예: 192.0.2.7, 192.0.2.0/24", "That is not an address or a CIDR, such as 192.0.2.7 or 192.0.2.0/24.").as(Misuse)
	NoSuchBan           = def("그런 차단이 없습니다.", "There is no such ban.")
	NoBans              = def("차단이 없습니다.", "There are no bans.")
	TooManyRestrictions = def("차단과 채팅 금지는 각각 10,000개까지 둘 수 있습니다.", "The limit is 10,000 bans, and as many mutes.")
	GuestEjected        = def("손님에게는 차단할 키가 없어 접속만 끊었습니다. 주소: %s", "A guest has no key to ban, so was only disconnected. Address: %s")
	BannedSelf          = def("주의: 이 차단은 지금 쓰는 주소나 키에도 적용됩니다.", "Note: this ban covers your own address or key.")
	RestrictionUnsaved  = def("적용했지만 저장하지 못했습니다. 서버를 다시 시작하면 되돌아갑니다.", "It is in force but not saved, so a restart would undo it.")
	Forever             = def("무기한", "never")

	ColumnID       = def("접속 ID", "ID")
	ColumnAddress  = def("주소", "Address")
	ColumnProtocol = def("프로토콜", "Protocol")
	ColumnAlias    = def("방에서 쓰는 이름", "Name in a room")
	ColumnTarget   = def("대상", "Target")
	ColumnExpires  = def("만료", "Expires")
)
