package i18n

// Linked devices.
var (
	LinkOffer      = def("연결 코드: %s\n10분 안에 한 번만 쓸 수 있습니다. 이 코드를 쓴 기기는 내 계정이 되니 남에게 보여주지 마세요.\n새 기기에서 아래 명령을 실행하거나 링크를 열어주세요.", "Link code: %s\nIt works once, for 10 minutes. Whoever uses it becomes you, so keep it private.\nOn the other device, run the line or open the link.")
	Linked         = def("이 기기를 연결했습니다. 이제 %s 님입니다.", "This device is linked. You are now %s.")
	LinkGuest      = def("손님에게는 연결할 기기가 없습니다. SSH 키나 브라우저로 접속해주세요.", "A guest has no device to link. Connect with an SSH key or a browser.")
	NoSuchLink     = def("없거나, 이미 썼거나, 10분이 지난 연결 코드입니다.", "That link code is wrong, used or more than 10 minutes old.")
	LinkNeedsMerge = def("이 기기에도 기록이 있습니다. 기록을 합쳐서 연결하려면: /link %s --merge", "This device has records of its own. To move them over: /link %s --merge")
	LinkedAlready  = def("이미 연결된 기기입니다. 코드는 다른 기기에서 써주세요.", "This device is that player's already. Use the code on the other one.")
	TooManyDevices = def("기기는 %d대까지 연결할 수 있습니다. /unlink로 안 쓰는 기기를 먼저 빼주세요.", "A player can have %d devices. Remove one with /unlink first.")
	NoSuchDevice   = def("그 ID의 기기가 없습니다. 기기 목록: /devices", "You have no device with that ID. /devices lists them.")
	LastDevice     = def("마지막 기기는 뺄 수 없습니다. 기록을 지우려면 /forget을 써주세요.", "Your last device cannot be removed. To delete your data, use /forget.")
	Unlinked       = def("기기 연결을 해제했습니다.", "The device is unlinked.")
	DeviceUnlinked = def("이 기기의 연결이 해제되어 접속을 마칩니다.", "Closing: this device was unlinked.").as(Notice)

	ColumnDevice  = def("기기 ID", "Device ID")
	ColumnKind    = def("종류", "Kind")
	DeviceKey     = def("SSH 키", "SSH key")
	DeviceBrowser = def("브라우저", "browser")
	DeviceCurrent = def("%s (지금 이 기기)", "%s (this one)")
)

// Bots.
var (
	BotOn  = def("다음 게임부터 봇의 기록으로 표시합니다.", "Your coming games are marked as a bot's.")
	BotOff = def("다음 게임부터 사람의 기록으로 남깁니다. 입력이 평균 60ms보다 빠른 게임은 계속 봇으로 표시합니다.", "Your coming games are a person's, unless they average under 60 ms an input.")
)
