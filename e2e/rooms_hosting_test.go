package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

func TestAnEveningOfRematchesAndModes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race 3")
	friend := rig.AsUser(code, r.SSH).Open(t).Expect("/name 이름")
	friend.Send("hello").Expect("[ERROR] 채팅은 앞에 /say").Send("/name 민 수").Expect("민_수")
	host.Expect("새 이름: 민_수")
	r.StartRace(host)
	friend.Cross()
	host.Cross()
	host.Expect("* 누적 점수: 1위 민_수 2점, 2위 host 1점", "* Enter를 누르면")

	friend.Send("").Expect("[ERROR]")
	host.Send("").Expect("3초 뒤에")
	r.Clock.Jump(3 * time.Second)
	host.Cross()
	host.Send("/next relay 4").Expect("* 다음 라운드: 릴레이, 길이 4")
	assert.Equal(t, rig.RoomOf(t, host).Mode, "race")
	friend.Expect("2라운드", rig.AskMove).Send("U", "U", "Q").Expect(rig.Lost, "* 누적 점수: 1위 host 3점, 2위 민_수 2점")

	host.Send("").Expect("3라운드", "초 남음", rig.AskMove).Send("/stop").Expect("3라운드가 끝났습니다")
	assert.Equal(t, scoresOf(t, r.SSH, code), "[{1 host 3 3 1} {2 민_수 2 3 1}]")
	var rows strings.Builder
	for _, row := range client.Ask[[]rig.Placing](t, r.SSH, "results "+code) {
		fmt.Fprintln(&rows, row.Round, row.Mode, row.Length, row.Name, row.Outcome, row.FinishedAt.Format(time.DateOnly))
	}
	assert.Equal(t, rows.String(), `1 race 3 민_수 crossed 2026-12-25
1 race 3 host crossed 2026-12-25
2 race 3 host crossed 2026-12-25
2 race 3 민_수 gave_up 2026-12-25
3 relay 4 host stopped 2026-12-25
3 relay 4 민_수 stopped 2026-12-25
`)
	friend.Send("/scores").Expect("순위", "host").Send("/results --csv").Expect("outcome\n1,1,민_수")
	rig.Fails(t, r.SSH, "scores", 2, "방 코드를")
}

func TestAKickOrARenameNeverRepeatsTheName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	rude := rig.JoinRoom(t, r.SSH, code, "rude")
	crude := rig.JoinRoom(t, r.SSH, code, "crude")
	teacher.Send("/start")
	rude.Cross()
	crude.Cross()
	teacher.Expect("* Enter를 누르면")
	projector := rig.WithCommand("watch "+code, rig.OnScreen(r.SSH)).Open(t).See(code)
	before := len(teacher.Output())

	teacher.Send("/rename crude kim", "/kick rude", "/start", "/stop").Expect("* 누적 점수: 1위 kim 1점\n")
	assert.Lacks(t, teacher.Output()[before:], "rude")
	projector.See("2라운드가 끝났습니다").SeeNo("rude")
	crude.Expect("내 이름이 바뀌었습니다: kim").Send("/name crude").Expect("[ERROR] 방장이 정해둔 이름")
	crude.Send("/leave", "/join "+code+" crude").Expect("내 이름: kim")
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 rude true, 1:2 kim true, 2:1 kim false, ")

	rig.Fails(t, r.SSH, "join "+code+" RUDE", 1, "내보냈습니다")
	teacher.Send("/readmit kim").Expect("[ERROR] 내보낸 사람 중에").Send("/readmit").Expect("1명이 다시")
	rig.JoinRoom(t, r.SSH, code, "rude").Expect("내 이름: rude\n")
}

func TestMutesAndChatOff(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	loud := rig.JoinRoom(t, r.NewPlayer(), code, "loud")
	quiet := rig.JoinRoom(t, r.SSH, code, "quiet")
	watcher := r.SSH.Open(t).Send("/name heckler", "/watch "+code).Expect("관전")
	const muted = "[ERROR] 방장이 내 채팅을 막았습니다"

	host.Send("/mute loud", "/mute heckler").Expect("막았습니다", "막았습니다")
	watcher.Send("/say boo").Expect(muted)
	loud.Send("/say 1", "/watch "+code, "/say 2", "/join "+code+" other", "/say 3").Expect(muted, muted, muted)
	host.Send("/unmute other", "/chat off").Expect("채팅을 껐습니다")
	quiet.Send("/say hi").Expect("[ERROR] 지금은 방장만")
	host.Send("/say listen", "/chat on")
	loud.Expect("<host> listen", "모두 채팅할 수").Send("/say sorry")
	quiet.Expect("<other> sorry")
}

func TestAHostsCommandIsRefusedClearly(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	guest := rig.JoinRoom(t, r.SSH, code, "kim")
	before := fmt.Sprint(rig.RoomOf(t, host))
	for _, command := range []string{"next relay", "rename host boss", "mute host", "unmute host", "chat off", "readmit", "kick host"} {
		guest.Send("/" + command).Expect("[ERROR] 방장만")
		rig.Fails(t, r.SSH, command, 1, "방 안에서만")
	}
	for command, why := range map[string]string{
		"rename nobody lee": "이 방에 그런 이름의", "mute nobody": "이 방에 그런 이름의", "kick nobody": "이 방에 그런 이름의",
		"rename kim HOST": "이 방에서 이미", "rename kim =1": "이름", "unmute kim": "채팅이 막혀 있지", "mute host": "방장 자신",
		"readmit": "내보낸 사람이 없습니다", "next relay 2": "다리 길이는", "next tag": "사용법", "stop": "진행 중인 라운드가",
	} {
		host.Send("/" + command).Expect("[ERROR] " + why)
	}
	assert.Equal(t, fmt.Sprint(rig.RoomOf(t, host)), before)
}

func TestTabCompletesNames(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, rig.OnDumbTerminal(r.NewPlayerNamed("host")), "race")
	rig.JoinRoom(t, r.SSH, code, "MinSu")
	rig.JoinRoom(t, r.SSH, code, "김민수")
	host.Type("/mute mi\t\r").Expect("채팅을 막았습니다")
	host.Type("/rename 김\t lee\r").Expect("이름을 바꿨습니다: lee")
	host.Type("/kick L\t\r").Expect("한 사람을 내보냈습니다")
	host.Type("/readmit \t\r").Expect("1명이 다시")
}

type chart struct {
	Length, Rounds, Finished, Unfinished int
	Bins                                 []struct {
		Attempts, Count int
		Expected        float64
	}
}

func TestTheChartPoolsRoundsOfTheLatestLength(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	chartOf := func() string { return fmt.Sprint(client.Ask[chart](t, r.SSH, "chart "+code)) }
	playRound := func(length string, inputs ...string) {
		teacher.Send("/next class "+length, "/start")
		student.Expect(rig.AskMove).Send(inputs...).Expect("라운드가 끝났습니다")
	}
	assert.Equal(t, chartOf(), "{3 0 0 0 [{1 0 0} {2 0 0} {3 0 0} {4 0 0}]}")
	playRound("3", "U", "U", "U")
	playRound("4", "D", "Q")
	assert.Equal(t, chartOf(), "{4 1 0 1 [{1 0 0} {2 0 0} {3 0 0} {4 0 0} {5 0 0}]}")
	playRound("3", "D", "R", "D", "R", "U", "U", "U") // three attempts, of which one was a slip
	assert.Equal(t, chartOf(), "{3 2 2 0 [{1 1 0.25} {2 1 0.75} {3 0 0.75} {4 0 0.25}]}")
	student.Expect("2개 라운드", "가로: 사람 수").Match(`\* +2 \|#.* < 나\n`)
	student.Send("/chart").Match(`(?m)^ +2 \|#.* < 나\n`)
}

func TestTheWorkbookKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	names := []string{"0312", "3-15", "1e5", "-2-3", "김민수"}
	var students []*client.Client
	for _, name := range names {
		students = append(students, rig.JoinRoom(t, r.SSH, code, name))
	}
	teacher.Send("/start").Expect("1라운드")
	for _, student := range students {
		r.Clock.Jump(10 * time.Second)
		student.Expect(rig.AskMove).Send("D", "R", "D", "R", "U", "U", "U").Expect(rig.Won)
	}
	teacher.Send("/results --xlsx").Expect("[ERROR] 엑셀 파일은 화면에")
	book, err := excelize.OpenReader(bytes.NewBufferString(rig.Succeeds(t, rig.AsUser("en", r.SSH), "results "+code+" --xlsx")))
	assert.NoError(t, err)
	defer func() { assert.NoError(t, book.Close()) }()
	assert.Equal(t, fmt.Sprint(book.GetSheetList()), "[Results Scores Chart]")
	rows, err := book.GetRows("Results")
	assert.NoError(t, err)
	results := client.Ask[[]rig.Placing](t, r.SSH, "results "+code)
	for i, name := range names {
		kind, err := book.GetCellType("Results", fmt.Sprint("E", i+2))
		assert.NoError(t, err)
		assert.Equal(t, kind, excelize.CellTypeSharedString)
		seconds := fmt.Sprintf("%.3f", float64(results[i].Millis)/1000)
		assert.Equal(t, fmt.Sprint(rows[i+1]), fmt.Sprint([]any{1, "class", 3, i + 1, name, "crossed", 3, 1, 2, seconds, 5 - i, results[i].FinishedAt.Format(time.DateTime)}))
	}
	scores, err := book.GetRows("Scores")
	assert.NoError(t, err)
	assert.Equal(t, fmt.Sprint(scores[1]), "[1 0312 5 1 1]")
	bins, err := book.GetRows("Chart")
	assert.NoError(t, err)
	assert.Equal(t, fmt.Sprint(bins[2]), "[2 5 1.88]")
}

func TestTheChartLeavesOutRacesAndRelays(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "relay 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start", "/stop").Expect("1라운드가 끝났습니다")
	assert.Contains(t, rig.Succeeds(t, r.SSH, "chart "+code), "수업 라운드가 끝나면")

	student.Expect("1라운드가 끝났습니다")
	teacher.Send("/next class", "/start")
	student.Expect(rig.AskMove).Send("U", "U", "U").Expect("1개 라운드", "완주 1명, 미완주 0명")
	teacher.Send("/next race 4")
	r.StartRace(teacher)
	teacher.Expect(rig.AskMove).Send("/stop").Expect("3라운드가 끝났습니다")
	assert.Equal(t, fmt.Sprint(client.Ask[chart](t, r.SSH, "chart "+code)), "{3 1 1 0 [{1 1 0.125} {2 0 0.375} {3 0 0.375} {4 0 0.125}]}")
}

func TestModerationTakesAPersonsLinesOffTheProjector(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"/kick rude", "/rename rude kim", "/mute rude"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t)
			teacher, code := rig.HostRoom(t, r.SSH, "class 3")
			projector := rig.WithCommand("watch "+code, rig.OnScreenOfSize(r.SSH, 100, 40)).Open(t).See(code)
			rig.JoinRoom(t, r.SSH, code, "prude").Send("/say hello")
			projector.See("<prude> hello")
			rig.JoinRoom(t, r.SSH, code, "rude").Send("/say boo")
			projector.See("<rude> boo")

			teacher.Send(command)
			projector.SeeNo("boo", "* rude").See("<prude> hello")
		})
	}
}
