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
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestAnEveningOfRematchesAndModes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race 3")
	friend := rig.AsUser(code, r.SSH).Open(t).Expect(ko(i18n.NameHint))
	friend.Send("hello").Expect(refusal(i18n.SayHint)).Send("/name 민 수").Expect("민_수")
	host.Expect("민_수")
	r.StartRace(host)
	friend.Cross()
	host.Cross()
	host.Expect(totals(1, "민_수", 2, 2, "host", 1), news(i18n.HostRematches))

	friend.Send("").Expect("[ERROR]")
	host.Send("").Expect(ko(i18n.NewsStartsIn, 3))
	r.Clock.Jump(3 * time.Second)
	host.Cross()
	host.Send("/next relay 4").Expect(news(i18n.NextPlan, i18n.ModeRelay, 4))
	assert.Equal(t, rig.RoomOf(t, host).Mode, "race")
	friend.Expect(ko(i18n.NewsStarted, 2), rig.AskMove).Send("U", "U", "Q").Expect(rig.Lost, totals(1, "host", 3, 2, "민_수", 2))

	host.Send("").Expect(ko(i18n.NewsStarted, 3), rig.AskMove).Send("/stop").Expect(ko(i18n.NewsEnded, 3))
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
	friend.Send("/scores").Expect(ko(i18n.ColumnRank), "host").Send("/results --csv").Expect("outcome,bot\n1,1,민_수")
	rig.Fails(t, r.SSH, "scores", 2, ko(i18n.WhichRoom))
}

func TestAKickOrARenameNeverRepeatsTheName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	rude := rig.JoinRoom(t, r.SSH, code, "rude")
	crude := rig.JoinRoom(t, r.SSH, code, "crude")
	rudeBack := nameAndPIN(t, rude)
	teacher.Send("/start")
	rude.Cross()
	crude.Cross()
	teacher.Expect(news(i18n.HostRematches))
	projector := rig.WithCommand("watch "+code, rig.OnScreen(r.SSH)).Open(t).See(code)
	before := len(teacher.Output())

	teacher.Send("/rename crude kim", "/kick rude", "/start", "/stop").Expect(totals(1, model.HiddenName, 2, 2, "kim", 1))
	assert.Lacks(t, teacher.Output()[before:], "rude")
	projector.See(ko(i18n.NewsEnded, 2)).SeeNo("rude")
	crude.Expect(ko(i18n.NewsYourName, "kim")).Send("/name crude").Expect(refusal(i18n.NameHasResults))
	crude.Send("/leave", "/join "+code+" crude").Expect(ko(i18n.RoomEntered, code, i18n.ModeClass, 3, "kim"))
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 rude true, 1:2 kim true, 2:1 kim false, ")

	rig.Fails(t, r.SSH, "join "+code+" RUDE", 1, ko(i18n.Kicked))
	teacher.Send("/readmit kim").Expect(refusal(i18n.NotKicked)).Send("/readmit").Expect(ko(i18n.Readmitted, 1))
	r.SSH.Open(t).Send("/join " + code + " " + rudeBack).Expect(ko(i18n.ReadmittedHint)).Send("Sam").Expect(code)
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 Sam true, 1:2 kim true, 2:1 kim false, ")
}

func TestMutesAndChatOff(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	loud := rig.JoinRoom(t, r.NewPlayer(), code, "loud")
	quiet := rig.JoinRoom(t, r.SSH, code, "quiet")
	watcher := r.SSH.Open(t).Send("/name heckler", "/watch "+code).Expect(code)
	muted := refusal(i18n.MutedHere)

	host.Send("/mute loud", "/mute heckler").Expect(ko(i18n.SeatMuted), ko(i18n.SeatMuted))
	watcher.Send("/say boo").Expect(muted)
	loud.Send("/say 1", "/watch "+code, "/say 2", "/join "+code+" other", "/say 3").Expect(muted, muted, muted)
	host.Send("/unmute other", "/chat off").Expect(ko(i18n.NewsChatOff))
	quiet.Send("/say hi").Expect(refusal(i18n.ChatIsOff))
	host.Send("/say listen", "/chat on")
	loud.Expect("<host> listen", ko(i18n.NewsChatOn)).Send("/say sorry")
	quiet.Expect("<other> sorry")
}

func TestAHostsCommandIsRefusedClearly(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	guest := rig.JoinRoom(t, r.SSH, code, "kim")
	before := fmt.Sprint(rig.RoomOf(t, host))
	for _, command := range []string{"next relay", "rename host boss", "mute host", "unmute host", "chat off", "readmit", "kick host", "finale", "erase round 1"} {
		guest.Send("/" + command).Expect(refusal(i18n.NotHost))
		rig.Fails(t, r.SSH, command, 1, ko(i18n.NotInRoom))
	}
	for command, why := range map[string]*i18n.Message{
		"rename nobody lee": i18n.NoSuchSeat, "mute nobody": i18n.NoSuchSeat, "kick nobody": i18n.NoSuchSeat,
		"rename kim HOST": i18n.NameTakenMerge, "rename kim =1": i18n.RoomNameCharacters, "unmute kim": i18n.NotMuted, "mute host": i18n.MuteSelf,
		"readmit": i18n.NobodyKicked, "next relay 2": i18n.BadLength, "stop": i18n.NoRound,
		"rename kim nobody --merge": i18n.NoSuchSeat, "rename kim kim --merge": i18n.MergeSelf, "erase person nobody": i18n.NoSuchSeat,
		"erase round 1": i18n.NoSuchRound, "finale": i18n.NoChampion,
	} {
		host.Send("/" + command).Expect(refusal(why))
	}
	assert.Equal(t, fmt.Sprint(rig.RoomOf(t, host)), before)
}

func TestTabCompletesNames(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, rig.OnDumbTerminal(r.NewPlayerNamed("host")), "race")
	rig.JoinRoom(t, r.SSH, code, "MinSu")
	rig.JoinRoom(t, r.SSH, code, "김민수")
	host.Expect("김민수")
	host.Type("/mute mi\t\r").Expect(ko(i18n.SeatMuted))
	host.Type("/rename 김\t lee\r").Expect(ko(i18n.SeatRenamed, "lee"))
	host.Type("/kick L\t\r").Expect(ko(i18n.NewsKicked))
	host.Type("/readmit \t\r").Expect(ko(i18n.Readmitted, 1))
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
	rounds := 0
	playRound := func(length string, inputs ...string) {
		rounds++
		teacher.Send("/next class "+length, "/start")
		student.Expect(rig.AskMove).Send(inputs...).Expect(ko(i18n.NewsEnded, rounds))
	}
	assert.Equal(t, chartOf(), "{3 0 0 0 [{1 0 0} {2 0 0} {3 0 0} {4 0 0}]}")
	playRound("3", "U", "U", "U")
	playRound("4", "D", "Q")
	assert.Equal(t, chartOf(), "{4 1 0 1 [{1 0 0} {2 0 0} {3 0 0} {4 0 0} {5 0 0}]}")
	playRound("3", "D", "R", "D", "R", "U", "U", "U") // three attempts, of which one was a slip
	assert.Equal(t, chartOf(), "{3 2 2 0 [{1 1 0.25} {2 1 0.75} {3 0 0.75} {4 0 0.25}]}")
	student.Match(`\* +2 \|#.* < 나\n`)
	assert.Equal(t, client.Ask[chart](t, r.SSH, "chart "+code+" 4").Unfinished, 1)
	student.Send("/chart").Match(`(?m)^ +2 \|#.* < 나\n`)
}

func TestTheWorkbookKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	names := []string{"0312", "3-15", "1e5", "-2-3", "김민수", "O'Brien"}
	var students []*client.Client
	for _, name := range names {
		students = append(students, rig.JoinRoom(t, r.SSH, code, name))
	}
	teacher.Send("/start").Expect(ko(i18n.NewsStarted, 1))
	for _, student := range students {
		r.Clock.Jump(10 * time.Second)
		student.Expect(rig.AskMove).Send("D", "R", "D", "R", "U", "U", "U").Expect(rig.Won)
	}
	teacher.Send("/results --xlsx").Expect(refusal(i18n.FileNeedsPipe))
	book, err := excelize.OpenReader(bytes.NewBufferString(rig.Succeeds(t, rig.AsUser("en", r.SSH), "results "+hostCode+" --xlsx")))
	assert.NoError(t, err)
	defer func() { assert.NoError(t, book.Close()) }()
	assert.Equal(t, fmt.Sprint(book.GetSheetList()), "[Results Scores Chart 3]")
	rows, err := book.GetRows("Results")
	assert.NoError(t, err)
	results := client.Ask[[]rig.Placing](t, r.SSH, "results "+hostCode)
	for i, name := range names {
		kind, err := book.GetCellType("Results", fmt.Sprint("E", i+2))
		assert.NoError(t, err)
		assert.Equal(t, kind, excelize.CellTypeInlineString)
		seconds := fmt.Sprintf("%.3f", float64(results[i].Millis)/1000)
		assert.Equal(t, fmt.Sprint(rows[i+1]), fmt.Sprint([]any{1, "class", 3, i + 1, name, "crossed", 3, 1, 2, seconds, len(names) - i, results[i].FinishedAt.Format(time.DateTime)}))
	}
	scores, err := book.GetRows("Scores")
	assert.NoError(t, err)
	assert.Equal(t, fmt.Sprint(scores[1]), "[1 0312 6 1 1]")
	bins, err := book.GetRows("Chart 3")
	assert.NoError(t, err)
	assert.Equal(t, fmt.Sprint(bins[2]), "[2 6 2.25]")
}

func TestTheChartLeavesOutRacesAndRelays(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "relay 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start", "/stop").Expect(ko(i18n.NewsEnded, 1))
	assert.Contains(t, rig.Succeeds(t, r.SSH, "chart "+code), ko(i18n.NoClassRound))

	student.Expect(ko(i18n.NewsEnded, 1))
	teacher.Send("/next class", "/start")
	student.Expect(rig.AskMove).Send("U", "U", "U").Expect(ko(i18n.ChartTitle, 3, 1), ko(i18n.HistogramRest, 1, 0))
	teacher.Send("/next race 4")
	r.StartRace(teacher)
	teacher.Expect(rig.AskMove).Send("/stop").Expect(ko(i18n.NewsEnded, 3))
	assert.Equal(t, fmt.Sprint(client.Ask[chart](t, r.SSH, "chart "+code)), "{3 1 1 0 [{1 1 0.125} {2 0 0.375} {3 0 0.375} {4 0 0.125}]}")
}

func TestModerationTakesAPersonsLinesOffTheProjector(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"/kick rude", "/mute rude"} {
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
