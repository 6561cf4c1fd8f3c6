package i18n

// Help for the host's commands and a room's records.
var (
	HelpNext       = def("(방장) 다음 라운드의 모드와 길이 바꾸기", "host: set the coming rounds' mode and length")
	HelpRenameSeat = def("(방장) 참가자 이름 고치기", "host: rename someone, in the results too")
	HelpReadmit    = def("(방장) 내보낸 사람 다시 받기", "host: undo a kick, or all of them")
	HelpMuteSeat   = def("(방장) 한 사람의 채팅 막기", "host: keep someone from chatting")
	HelpUnmuteSeat = def("(방장) 막은 채팅 풀기", "host: let them chat again")
	HelpChat       = def("(방장) 채팅 켜고 끄기", "host: turn chat on or off")
	HelpScores     = def("방의 누적 점수", "a room's totals over all rounds")
	HelpChart      = def("몇 번 만에 건넜는지 그래프로 보기", "a room's chart of attempts")
	HelpRooms      = def("내가 연 방 목록", "the rooms that you opened")
)

// A room's records.
var (
	NoResults        = def("아직 끝난 라운드가 없습니다.", "No round has finished yet.")
	NoClassRound     = def("그래프는 수업 라운드가 끝나면 볼 수 있습니다.", "There is a chart once a class round has finished.")
	WhichRoom        = def("방 밖에서는 명령어 뒤에 방 코드를 적어주세요.", "Outside a room, give the room's code after the command.").as(Misuse)
	NoRoomsOpened    = def("아직 연 방이 없습니다. 방 열기: /host race", "You have opened no room. To open one: /host race")
	GuestHasNoRooms  = def("손님이 연 방은 목록에 남지 않습니다. 코드를 알면 /results 코드로 결과를 볼 수 있습니다.", "A guest's rooms are not listed. With its code, /results CODE still shows a room's results.")
	ReopenHint       = def("결과 보기: /results 코드, 같은 코드로 다시 열기: /join 코드", "/results CODE shows a room's results, and /join CODE opens it again.")
	FileNeedsPipe    = def("엑셀 파일은 화면에 보여줄 수 없습니다. 브라우저의 결과 페이지에서 받거나 이렇게 저장하세요: ssh 서버 results 코드 --xlsx > results.xlsx", "A workbook cannot be shown. Get it from the results page in a browser, or save it: ssh HOST results CODE --xlsx > results.xlsx")
	WorkbookTooLarge = def("결과가 20,000줄을 넘어 엑셀 파일로 만들 수 없습니다. CSV로 받아주세요.", "A workbook holds 20,000 results at most. Use the CSV.")

	OutcomeCrossed = def("성공", "crossed")
	OutcomeGaveUp  = def("포기", "gave up")
	OutcomeStopped = def("미완주", "stopped")
	MarkBot        = def("봇", "bot")
	MarkOpen       = def("열림", "open")
	MarkClosed     = def("닫힘", "closed")

	ColumnPoints   = def("점수", "Points")
	ColumnRounds   = def("라운드", "Rounds")
	ColumnWins     = def("우승", "Wins")
	ColumnCode     = def("코드", "Code")
	ColumnOpenedOn = def("만든 날", "Opened")
	ColumnNeeded   = def("시도 − 실수", "Attempts − slips")
	ColumnSeconds  = def("시간(초)", "Seconds")
	ColumnEndedAt  = def("마친 시각", "Finished at")
	ColumnExpected = def("이론값", "Theory")
	ColumnNote     = def("비고", "Note")

	WorkbookTitle = def("%s 방의 결과", "Results of room %s")
	SheetResults  = def("결과", "Results")
	SheetScores   = def("점수", "Scores")
	SheetChart    = def("그래프", "Chart")
)

// WithBotMark returns a name as it stands where a game is ranked.
func WithBotMark(name string, bot bool, lang Lang) string {
	if !bot {
		return name
	}
	return name + " [" + MarkBot.In(lang) + "]"
}

// A class's chart.
var (
	ChartTitle     = def("몇 번 만에 건넜을까? (길이 %d, %d개 라운드)", "Attempts needed (length %d, rounds: %d)")
	ChartAttempts  = def("시도 횟수 (실수 제외)", "Attempts, without slips")
	ChartPeople    = def("건넌 사람 수", "People who crossed")
	ChartObserved  = def("실제 결과", "What happened")
	ChartExpected  = def("이론상 기댓값: 1 + B(%d, 1/2)", "What theory expects: 1 + Binomial(%d, 1/2)")
	ChartAxes      = def("세로: 시도 횟수(실수 제외), 가로: 사람 수", "Down: attempts without slips. Across: people.")
	ChartLegend    = def("# 실제 결과, o (괄호) 이론값 1 + B(%d, 1/2)", "# happened, o (and brackets) theory: 1 + Binomial(%d, 1/2)")
	ChartOwn       = def("내 기록: 실수를 빼면 %d번", "You needed %d, without slips.")
	HistogramMeans = def("평균 %.2f, 이론 평균 %.2f", "Mean %.2f, in theory %.2f")
	HistogramRest  = def("완주 %d명, 미완주 %d명", "Finished %d, did not finish %d")
)
