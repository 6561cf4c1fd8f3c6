package e2e

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

// These match messages whose figures follow the clock.
var (
	startsSoon    = strings.TrimPrefix(ko(i18n.NewsStartsIn, 0), "0")
	ownTurn, _, _ = strings.Cut(ko(i18n.YourTurn, "", 0), "!")
	turnBanner    = ko(i18n.ScreenYourTurn, "")
)

func TestRace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges, func(c *server.Config) { c.PublicHost = "bridge.example" })
	host, code := rig.HostRoom(t, r.NewPlayerNamed("방장"), "race 4")
	host.Expect("bridge.example")
	screen := rig.AsUser(strings.ToLower(code), rig.OnScreen(r.NewPlayerNamed("열쇠"))).Open(t).See(code, ko(i18n.WaitForHost))
	guest := rig.JoinRoom(t, r.Telnet, code, "손님")
	guest.Send("/lang en", "U").Expect("[ERROR] You cannot move")
	twin := rig.JoinRoom(t, r.SSH, code, "손님").Expect("손님-2")
	watcher := rig.WithCommand("watch "+code, rig.OnScreen(r.SSH)).Open(t).See(ko(i18n.RoomCount, 4, 1))

	host.Send("/lock").Expect(news(i18n.NewsLocked))
	rig.Fails(t, r.SSH, "join "+code, 1, ko(i18n.RoomLocked))
	host.Send("/kick 손님-2")
	twin.Expect(news(i18n.Kicked), rig.AskLength)

	r.StartRace(host)
	assert.Equal(t, screen.CrossScreen(), 3)
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "") // the round is not over
	assert.Equal(t, guest.Cross(), 3)
	room := rig.RoomOf(t, host)
	assert.Equal(t, fmt.Sprintln(room.Mode, room.Length, room.State, room.You), "race 4 playing 방장\n")
	assert.Equal(t, room.Players[0], rig.SeatState{Name: "방장", Attempts: 1})
	assert.Equal(t, room.Players[1], rig.SeatState{Name: "열쇠", Position: 4, Attempts: 3, Finished: true})
	assert.Equal(t, room.Players[2], rig.SeatState{Name: "손님", Position: 4, Attempts: 3, Finished: true})
	host.Cross()
	host.Expect(news(i18n.NewsEnded, 1), "* "+ko(i18n.Place, 1, "열쇠"))
	watcher.See("열쇠")
	watcher.SeeNo("?")

	// The host leaves, and the longest seated runs a second round.
	host.Send("/unlock", "/leave").Expect(rig.AskLength)
	guest.Expect(i18n.NewsHost.In("en", "열쇠"))
	screen.Send("/start").See(startsSoon)
	r.Clock.Jump(3 * time.Second)
	guest.Expect("* Round 2 has started")
	late := rig.JoinRoom(t, r.SSH, code, "지각").Expect(ko(i18n.WaitForRound))
	guest.Cross()
	screen.Send("/stop").See(rig.Lost)
	late.Expect(news(i18n.NewsEnded, 2))

	r.Restart()
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 열쇠 true, 1:2 손님 true, 1:3 방장 true, 2:1 손님 true, 2:2 열쇠 false, ")
}

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	first := rig.WithCommand("race", r.NewPlayer()).Open(t).Expect("ssh -t -p", " race\n", ko(i18n.NobodyWaiting))
	first.Send("/say hi").Expect(refusal(i18n.NoPublicChat))
	first.Send("/start").Expect(refusal(i18n.NoHost))

	absent := rig.WithCommand("race", r.SSH).Open(t)
	first.Expect(news(i18n.NewsStartsIn, 10))
	r.Clock.Jump(10 * time.Second)
	assert.Equal(t, first.Cross(), 6)

	r.Clock.Jump(time.Minute)
	absent.Expect(news(i18n.SeatAbsent), rig.AskLength)
	first.Expect(news(i18n.NewsEnded, 1))
}

func TestRelay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("첫째"), "relay 3")
	screen := rig.WithCommand("join "+code+" 둘째", rig.OnScreen(r.NewPlayer())).Open(t).See("둘째")
	third := rig.JoinRoom(t, rig.AsUser("en", r.SSH), code, "third")

	host.Send("/start").Expect(news(i18n.YourTurn, "둘째", 15), rig.AskMove)
	third.Expect("* Turn: 첫째. Next: 둘째")
	third.Send("U").Expect("[ERROR] It is not your turn.")
	host.Send("U").Expect("[ O ]")
	screen.See(turnBanner, "[ O ]")

	// A fall restarts the team, and nobody is asked.
	screen.Type(rig.Down).See("[   | X ]")
	screen.SeeNo("재시도")
	third.Expect("[ O ]", "* 둘째: Column 2, down: the pane broke.\n[ O |   ]\n[   | X ]\n* The team starts again.")
	third.Expect("* Your turn!", "Choose a pane")
	room := rig.RoomOf(t, third)
	assert.Equal(t, room.Turn, "third")
	assert.Equal(t, room.Players[0], rig.SeatState{Name: "첫째", Attempts: 2})

	r.Clock.Jump(15 * time.Second)
	host.Expect(about(i18n.NewsPassed, "third"), rig.AskMove)
	host.Send("U").Expect("[ O ]")
	screen.See(turnBanner)
	screen.Type(rig.Up)
	third.Expect("[ O | O ]", "Choose a pane")
	third.Send("U").Expect("Result: success")
	host.Expect(rig.Won, "총 시도한 횟수: 2")
	screen.See(rig.Won)
	assert.Contains(t, rig.ResultsOf(t, r.SSH, code), "1:1 첫째 true", "1:1 둘째 true", "1:1 third true")

	// After two minutes without its host, the room passes on.
	host.Disconnect()
	third.Expect(i18n.NewsDropped.In("en", "첫째"))
	r.Clock.Jump(2 * time.Minute)
	third.Expect(i18n.NewsHost.In("en", "둘째"))
	screen.Send("/start").See(turnBanner)
	r.Clock.Jump(10 * time.Minute)
	third.Expect("Result: failure", "* Round 2 is over.")
}

func TestClass(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	teacher := rig.WithCommand("host class 5", rig.OnScreen(r.SSH)).Open(t)
	code := rig.CodeOnScreen(teacher)
	teacher.See(ko(i18n.ScreenHostCodeHint)).SeeNo(code + "-") // the host code is not for the projector
	teacher.Send("/room --json").See("host_code")
	unwrapped := strings.Join(strings.Fields(teacher.Screen()), "")
	hostCode := regexp.MustCompile(code + `-\w{16}`).FindString(unwrapped)
	teacher.Send("").SeeNo("host_code")
	teacher.Send("/start").See(ko(i18n.NoPlayers))

	first := rig.AsUser(code, r.SSH).Open(t).Expect(ko(i18n.AskName))
	first.Send("=1+1").Expect("[ERROR]")
	first.Send("김 민수").Expect("김_민수")
	second := rig.OnScreen(r.Telnet).Open(t)
	second.Send("/join " + code).See(ko(i18n.AskName))
	second.Send("-2-3").See(ko(i18n.WaitForHost))
	rig.JoinRoom(t, r.SSH, code, "구경만")
	teacher.See(ko(i18n.RoomCount, 3, 0))

	teacher.Send("/start").See(ko(i18n.RoundIsOn, 1, 3, 0))
	attempts := first.Cross()
	attempts += second.CrossScreen()
	attempts += rig.JoinRoom(t, r.NewPlayer(), code, "지각생").Cross()
	teacher.See(ko(i18n.RoundIsOn, 1, 4, 3), "김_민수", "구경만")
	teacher.SeeNo("[ O")

	// A class waits for its teacher for ever.
	teacher.Disconnect()
	first.Expect(ko(i18n.NewsDropped, ""))
	r.Clock.Jump(3 * time.Minute)
	assert.Equal(t, rig.RoomOf(t, first).HostCode, "")
	teacher = rig.AsUser(hostCode, rig.OnScreen(r.SSH)).Open(t).See(ko(i18n.RoundIsOn, 1, 4, 3))

	means := ko(i18n.HistogramMeans, float64(attempts)/3, 3.5)
	teacher.Send("/stop").See("B(5, 1/2)", means, ko(i18n.HistogramRest, 3, 1))
	first.Expect("* " + means)

	sheet, hasByteOrderMark := strings.CutPrefix(rig.Succeeds(t, r.SSH, "results "+hostCode+" --csv"), "\ufeff")
	assert.Equal(t, hasByteOrderMark, true)
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	assert.NoError(t, err)
	assert.Equal(t, len(rows), 5)
	assert.Equal(t, strings.Join(rows[0], ","), "round,rank,name,length,success,attempts,slips,millis,mode,finished_at,outcome,bot")
	assert.Contains(t, sheet, ",'-2-3,", ",김_민수,", "4,구경만,5,false")
}

func TestNothingHidesAStartOrATurn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "relay")
	screen := rig.AsUser(code, rig.OnScreenOfSize(r.SSH, 40, 12)).Open(t).See(code)
	screen.Send("/help").See("1-")
	host.Send("/start").Expect(rig.AskMove)
	screen.See("0/10", ko(i18n.WaitForTurn))
	screen.Type(rig.Up).See(refusal(i18n.NotYourTurn))

	host.Send("U")
	screen.See(turnBanner)
	screen.SeeNo("[ERROR]")
	screen.Type("/sa"+rig.Up).See("> /sa", "1/10") // an arrow is no move while a line is being typed
	screen.Type(rig.CtrlU + rig.Up).See("2/10")
}
