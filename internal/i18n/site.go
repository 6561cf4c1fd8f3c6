package i18n

// The titles of pages, and what a messenger shows of a link to one.
var (
	SiteName       = def("유리 다리 건너기", "Glassbridge")
	SiteAbout      = def("유리 두 장 중 하나만 버팁니다. 기억력으로 다리를 건너보세요. 가입도 설치도 필요 없습니다.", "Of two panes, only one holds. Cross the bridge by memory, with nothing to install.")
	RoomPageTitle  = def("%s 방에 초대합니다 · 유리 다리 건너기", "Join room %s · Glassbridge")
	RoomPageAbout  = def("%s, %d칸 다리. 링크를 열면 바로 참가합니다.", "A %s on a bridge of %d columns. Open the link and you are in.")
	ProjectorTitle = def("%s 방 큰 화면 · 유리 다리 건너기", "Projector of room %s · Glassbridge")
	ResultsTitle   = def("%s 방의 결과 · 유리 다리 건너기", "Results of room %s · Glassbridge")
	ResultsAbout   = def("라운드별 순위와 누적 점수를 확인해보세요.", "The ranks of each round, and the scores over all of them.")
	ResultsRound   = def("%d라운드 · %d칸", "Round %d · %d columns")
	CrossedTitle   = def("%s 님이 %d칸 유리 다리를 건넜습니다", "%s crossed a glass bridge of %d columns")
	FellTitle      = def("%s 님이 %d칸 유리 다리에 도전했습니다", "%s tried a glass bridge of %d columns")
	GamePageAbout  = def("시도 %d번, 실수 %d번, 걸린 시간 %s. 다시 보고 도전해보세요.", "Attempts %d, slips %d, time %s. Watch it, then try it yourself.")
	TopPageTitle   = def("순위 · 유리 다리 건너기", "Leaderboard · Glassbridge")
	TopPageAbout   = def("오늘의 다리를 가장 적은 실수로, 가장 빨리 건넌 사람들입니다.", "Who crossed the daily bridge with the fewest slips, and the fastest.")
	LinkPageTitle  = def("기기 연결 · 유리 다리 건너기", "Link this browser · Glassbridge")
	LinkPageAbout  = def("다른 기기의 이름과 기록을 이 브라우저에서 이어갑니다.", "Use your name and records from another device in this browser.")
)

// What a browser or a socket is refused, and told at its end.
var (
	NoSuchPage    = def("그런 페이지는 없습니다.", "There is no such page.")
	NoGamePage    = def("그런 게임은 없습니다. 링크가 잘렸거나 기록이 지워졌을 수 있습니다.", "There is no such game. The link may be cut short, or the game deleted.")
	OtherSite     = def("다른 사이트에서 보낸 요청은 받지 않습니다.", "A request from another site is not accepted.")
	PageRate      = def("같은 주소에서 온 요청이 너무 많습니다. 잠시 뒤에 다시 열어주세요.", "Too many requests from your address. Try again in a moment.")
	BadForm       = def("보낸 내용을 읽을 수 없습니다. 링크를 다시 열어주세요.", "The form could not be read. Open the link again.")
	NeedsCookies  = def("이 브라우저는 쿠키를 저장하지 않아 연결할 수 없습니다. 다른 브라우저에서 링크를 열어주세요.", "This browser keeps no cookies, so it cannot be linked. Open the link in another browser.")
	ConfirmMerge  = def("이 브라우저에도 기록이 있습니다. 기록을 합쳐야 연결할 수 있습니다.", "This browser has records of its own. To link it, agree to merge them.")
	TerminalOnly  = def("터미널에서만 쓸 수 있는 명령어입니다.", "That command is for terminals.")
	FileInBrowser = def("파일은 방의 결과 페이지에서 내려받을 수 있습니다.", "Download the file from the room's results page.")
	Goodbye       = def("게임을 종료했습니다.", "You have left the game.")
)
