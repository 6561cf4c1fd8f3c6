package i18n

import "maps"

// Web is what the browser's templates and scripts say, by the key that they use.
// Scripts fill in only %s, %d and %[n]s.
var Web = joined(webFrame, webHome, webGame, webRoom, webProjector, webPlayer, webRecords)

func joined(parts ...map[string]*Message) map[string]*Message {
	all := map[string]*Message{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

// webFrame is what stands around every page.
var webFrame = map[string]*Message{
	"gameName":      GameName,
	"home":          def("처음으로", "Home"),
	"menu":          def("메뉴", "Menu"),
	"close":         def("닫기", "Close"),
	"cancel":        def("취소", "Cancel"),
	"save":          def("저장", "Save"),
	"copy":          def("복사", "Copy"),
	"copied":        def("복사 완료", "Copied"),
	"selected":      def("선택된 글을 복사하세요", "Copy the selected text"),
	"terminalToo":   def("터미널에서도 할 수 있어요.", "It also plays in a terminal."),
	"connecting":    def("접속하는 중…", "Connecting…"),
	"reconnecting":  def("다시 연결하는 중…", "Reconnecting…"),
	"reconnect":     def("다시 연결", "Reconnect"),
	"unreachable":   def("서버에 연결할 수 없어요.", "The server cannot be reached."),
	"stay":          def("계속하기", "I am here"),
	"go":            def("바로 가기", "Go"),
	"notice":        def("공지", "Notice"),
	"needsScripts":  def("게임을 하려면 JavaScript를 켜거나 아래 ssh 명령을 쓰세요.", "To play, turn JavaScript on, or use the ssh line below."),
	"openElsewhere": def("다른 브라우저로 열기", "Open in another browser"),
	"inApp": def("앱 안의 브라우저에서는 기록이 사라지거나 파일을 받지 못할 수 있어요. 앱 메뉴에서 ‘다른 브라우저로 열기’를 누르거나 이 주소를 Safari나 Chrome에 붙여 넣으세요.",
		"An app's own browser may lose your records and block downloads. Choose “Open in browser” in its menu, or paste this address into Safari or Chrome."),
	"noCookies": def("쿠키가 꺼져 있어 손님으로 플레이 중이에요. 기록을 남기려면 쿠키를 켜거나 이 주소를 다른 브라우저에서 여세요.",
		"This browser keeps no cookies, so you are a guest. To keep your records, allow cookies or open this address in another browser."),
}

// webHome stands around the first prompt.
var webHome = map[string]*Message{
	"tagline":        def("두 장의 유리, 버티는 건 하나뿐.", "Two panes. Only one holds."),
	"cross":          def("건너기", "Cross"),
	"shorter":        def("한 칸 짧게", "Shorter"),
	"longer":         def("한 칸 길게", "Longer"),
	"resume":         def("하던 게임 이어 하기", "Resume your game"),
	"daily":          def("오늘의 다리", "Today's bridge"),
	"dailyOpen":      def("15칸, 순위 도전은 하루 한 번. 운이 아니라 기억력 싸움이에요.", "15 columns, one ranked run a day. All memory, no luck."),
	"dailyStarted":   def("건너는 중이에요. 시간은 계속 흐르고 있어요.", "You are on your way, and the clock is running."),
	"dailyDone":      def("오늘의 도전 끝! 내일 새 다리가 놓여요.", "Done for today. Tomorrow brings another bridge."),
	"dailyPlay":      def("도전하기", "Play the daily"),
	"dailyResume":    def("이어서 건너기", "Go on"),
	"dailyPractise":  def("연습하기", "Practise"),
	"streak":         def("%d일 연속", "%d-day streak"),
	"leader":         def("오늘 1위 %s · 실수 %d번 · %s", "Leader: %s · slips %d · %s"),
	"noLeader":       def("오늘은 아직 건넌 사람이 없어요.", "Nobody has crossed yet today."),
	"nextDaily":      def("다음 다리까지 %d시간 %d분", "Next bridge in %d h %d min"),
	"online":         def("%d명 접속 중", "%d online"),
	"race":           def("경주", "Race"),
	"tile.race":      def("지금 온 사람과", "Whoever is here"),
	"ghostRace":      def("고스트 경주", "Ghost race"),
	"tile.ghostRace": def("지난 기록과", "Past runs"),
	"openRoom":       def("방 만들기", "Open a room"),
	"tile.openRoom":  def("친구, 우리 반과", "Friends or a class"),
	"haveCode":       def("방 코드가 있나요?", "Have a room code?"),
	"code":           def("방 코드", "Room code"),
	"join":           def("참가", "Join"),
	"watch":          def("관전", "Watch"),
	"watchRoom":      def("관전만 하기", "Just watch"),
	"rules":          def("게임 방법", "How to play"),
	"rulesText":      HelpRules,
	"fairText":       HelpFair,
	"keysText":       def("키보드로는 ↑ ↓로 건너고, 떨어지면 Enter, Space, →로 다시 시도해요.", "On a keyboard, ↑ and ↓ step. After a fall, Enter, Space or → tries again."),
}

// webGame is the bridge and its buttons.
var webGame = map[string]*Message{
	"up":         def("위", "Up"),
	"down":       def("아래", "Down"),
	"retry":      def("재시도", "Retry"),
	"giveUp":     def("종료", "Quit"),
	"again":      def("%d칸 한 번 더", "%d columns again"),
	"newGame":    def("새 게임", "New game"),
	"share":      def("공유하기", "Share"),
	"attempts":   ColumnAttempts,
	"slips":      ColumnSlips,
	"time":       ColumnTime,
	"rank":       ColumnRank,
	"paneHeld":   PaneHeld,
	"paneBroke":  PaneBroke,
	"upperLane":  UpperLane,
	"lowerLane":  LowerLane,
	"position":   def("%[2]d칸 중 %[1]d칸을 건넜어요.", "%d of %d columns crossed."),
	"seconds":    def("%d초", "%d s"),
	"yourTurn":   def("내 차례!", "Your turn!"),
	"turn":       def("%s 차례 · 다음 %s", "%s's turn · then %s"),
	"ghostAgain": def("또 경주하기", "Another race"),
}
