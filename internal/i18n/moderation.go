package i18n

// What a host's rules say to players.
var (
	Because           = def("%s 사유: %s", "%s Reason: %s").as(Notice)
	BlockedWord       = def("이 서버에서 쓸 수 없는 낱말이 들어 있습니다.", "That holds a word that this server does not allow.")
	MutedByAdmin      = def("관리자가 채팅을 막았습니다.", "An administrator has muted you.")
	MutedByAdminUntil = def("관리자가 %s까지 채팅을 막았습니다.", "An administrator has muted you until %s.")
	TooManyRefusals   = def("거절된 입력이 너무 많아 연결을 닫습니다.", "Closing: too much of your input was refused.")
	GameNotStored     = def("짧은 시간에 게임이 너무 많아 이번 게임은 기록에 남기지 않습니다.", "Too many games in a short time, so this one is not kept.")
	NotAdminKey       = def("%s 지금 쓴 키는 %s입니다. 관리자 키가 따로 있다면 ssh에 -o IdentitiesOnly=yes -i 키파일을 붙여주세요.", "%s The key that you used is %s. If you meant another, add -o IdentitiesOnly=yes to ssh's -i.").as(Misuse)
)

// Mutes and rooms, for administrators.
var (
	GuestMuted     = def("손님이라 이번 접속 동안만 채팅을 막았습니다.", "A guest has no key, so the mute lasts only for this connection.")
	ReasonLength   = def("사유는 1자부터 200자까지 쓸 수 있습니다.", "A reason has 1 to 200 characters.").as(Misuse)
	NoSuchMute     = def("채팅이 막혀 있지 않습니다.", "That player is not muted.")
	NoOpenRooms    = def("열려 있는 방이 없습니다.", "No room is open.")
	ColumnRoomCode = def("방 코드", "Code")
	ColumnSeats    = def("인원", "Players")
	ColumnReason   = def("사유", "Reason")
	PhaseWaiting   = def("대기 중", "waiting")
	PhasePlaying   = def("진행 중", "playing")
	PhaseFinished  = def("라운드 끝", "finished")
)
