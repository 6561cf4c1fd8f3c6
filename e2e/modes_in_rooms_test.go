package e2e

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

var (
	aboutRace   = ko(i18n.AboutRace)
	aboutRelay  = ko(i18n.AboutRelay)
	hostStarts  = ko(i18n.HostStarts)
	waitForHost = ko(i18n.WaitForHost)
)

func TestWhatLineModeSaysOnEnteringARoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := rig.WithCommand("host race 3", r.SSH).Open(t).ExpectLines(rig.Greeting)
	code := host.Match(`^방을 열었습니다\. 코드: (\w{6}) \(경주, 길이 3\)\n`)[1]
	host.ExpectLines(
		aboutRace,
		"참가: ssh -p "+rig.PortOf(r.SSH)+" "+code+"@127.0.0.1",
		"참가: telnet 127.0.0.1 "+rig.PortOf(r.Telnet)+" 접속 후 /join "+code,
		"브라우저로 참가: http://"+r.Web+"/r/"+code,
		ko(i18n.Suggestion, hostStarts, "/start"),
	)
	host.Match(`^.*/join ` + code + `-\w{16}.*\n`)

	player := rig.WithCommand("join "+code+" lee", r.SSH).Open(t)
	player.ExpectLines(rig.Greeting, ko(i18n.RoomEntered, code, i18n.ModeRace, 3, "lee"))
	player.Match(`^.*/join ` + code + ` lee \d{4}.*\n`)
	player.ExpectLines(aboutRace, waitForHost)
	host.ExpectLines(about(i18n.NewsJoined, "lee"))

	watcher := rig.WithCommand("watch "+code, r.NewPlayer()).Open(t)
	watcher.ExpectLines(rig.Greeting, ko(i18n.RoomWatching, code, i18n.ModeRace, 3), aboutRace, ko(i18n.WatchForStart))

	player.Send("/leave").ExpectLines(ko(i18n.RoomLeft), "", rig.AskLength)
	host.ExpectLines(about(i18n.NewsLeft, "lee"))
}

func TestTheHostCodeIsPrintedOnlyForAGuestWithNoScreen(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	keyed, code := rig.HostRoom(t, r.NewPlayer(), "race")
	keyed.Send("/quit").Wait()
	assert.Lacks(t, keyed.Output(), code+"-")

	plain, code := rig.HostRoom(t, rig.OnDumbTerminal(r.SSH), "race")
	plain.Expect("/join " + code + "-")

	screen := rig.WithCommand("host race", rig.OnScreen(r.SSH)).Open(t).See(ko(i18n.ScreenHostCodeHint))
	screen.SeeNo(rig.CodeOnScreen(screen) + "-")
}

func TestWhatEachModeSaysInARace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	screen := rig.WithCommand("host race 3", rig.OnScreen(r.NewPlayerNamed("screen"))).Open(t)
	code := rig.CodeOnScreen(screen)
	line := rig.JoinRoom(t, r.NewPlayer(), code, "line")
	plain := rig.JoinRoom(t, rig.OnDumbTerminal(r.SSH), code, "plain").Expect(waitForHost + "\r\n")
	line.Expect("* plain 님이 들어왔습니다.\n")
	screen.See(aboutRace, "참가 3명", hostStarts)

	screen.Send("/start").See("초 뒤에 시작합니다.")
	screen.SeeNo(news(i18n.NewsStartsIn, 3))
	line.ExpectLines(news(i18n.NewsStartsIn, 3))
	plain.ExpectLines(news(i18n.NewsStartsIn, 3))
	r.Clock.Jump(3 * time.Second)
	line.ExpectLines(news(i18n.NewsStarted, 1), "", rig.AskMove)
	plain.ExpectLines(news(i18n.NewsStarted, 1), "", rig.AskMove)
	screen.See(ko(i18n.NewsStarted, 1), rig.AskMove)

	// On this fair bridge, the first step in the second column breaks.
	line.Send("U", "U", "R", "U", "D", "U").Expect("최종 게임 결과\n")
	line.ExpectLines("[ O |   | O ]", "[   | O |   ]", "", rig.Won, "총 시도한 횟수: 2", about(i18n.NewsCrossed, "line"))
	plain.ExpectLines(about(i18n.NewsCrossed, "line"))

	plain.Send("U").ExpectLines("U", "[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.", "", rig.AskMove)
	plain.Send("U", "Q").Expect(rig.Lost, "총 시도한 횟수: 1\r\n")
	plain.Match(detailsPattern)
	plain.ExpectLines(about(i18n.NewsGaveUp, "plain"))
	line.ExpectLines(about(i18n.NewsGaveUp, "plain"))

	screen.Send("/stop").See(rig.Lost, noSlips)
	screen.SeeNo("* 1위", rig.AskAgain)
	for _, c := range []*client.Client{line, plain} {
		c.ExpectLines(news(i18n.NewsEnded, 1))
		c.Match(`^\* 1위 line( \[봇\])? \(\d+:\d\d\.\d\)\r?\n`)
		c.Match(`^\* 누적 점수: 1위 line 3점, 2위 plain 0점, 2위 screen 0점\r?\n`)
	}
	line.Send("/quit")
	expectEnd(t, line)
}

func TestWhatEachModeSaysInARelay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	line, code := rig.HostRoom(t, r.NewPlayerNamed("line"), "relay 3")
	screen := rig.WithCommand("join "+code+" screen", rig.OnScreen(r.NewPlayer())).Open(t).See(waitForHost)
	line.Expect("* screen 님이 들어왔습니다.\n")

	line.Send("/start").ExpectLines(news(i18n.NewsStarted, 1))
	expectOwnTurn(line, "screen")
	line.Send("U").ExpectLines("[ O ]", "[   ]", news(i18n.TheirTurn, "screen", "line"))
	screen.See(turnBanner, "[ O ]", rig.AskMove)
	screen.SeeNo("* 내 차례입니다")

	screen.Send("/plain").Expect(rig.LeaveScreen)
	screen.ExpectLines(
		rig.Greeting,
		code+" 방에 들어왔습니다. (릴레이, 길이 3) 내 이름: screen",
		aboutRelay,
		"[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.",
	)
	expectOwnTurn(screen, "line")

	screen.Send("D")
	line.ExpectLines(
		"* screen: 2번째 칸, 아래: 유리가 깨졌습니다.",
		"[ O |   ]", "[   | X ]",
		news(i18n.NewsRestart),
	)
	expectOwnTurn(line, "screen")
}

func expectOwnTurn(c *client.Client, next string) {
	c.Match(`^\* 내 차례입니다! 다음: ` + next + ` \(\d+초 남음\)\r?\n`)
	c.ExpectLines("", rig.AskMove)
}
