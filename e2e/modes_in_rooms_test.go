package e2e

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

const (
	aboutRace   = "모두 동시에 출발해 먼저 건너는 사람이 이깁니다."
	aboutRelay  = "한 팀이 되어 한 사람씩 돌아가며 한 칸씩 건넙니다."
	hostStarts  = "모두 모이면 /start로 시작하세요."
	waitForHost = "방장이 시작하기를 기다립니다."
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
		hostStarts,
	)
	host.Match(`^접속이 끊기면 .* /join ` + code + `-\w{16}\n`)

	player := rig.WithCommand("join "+code+" lee", r.SSH).Open(t)
	player.ExpectLines(rig.Greeting, code+" 방에 들어왔습니다. (경주, 길이 3) 내 이름: lee", aboutRace, waitForHost)
	host.ExpectLines("* lee 님이 들어왔습니다.")

	watcher := rig.WithCommand("watch "+code, r.SSH).Open(t)
	watcher.ExpectLines(rig.Greeting, code+" 방을 관전합니다. (경주, 길이 3)", aboutRace, waitForHost)

	player.Send("/leave").ExpectLines("방에서 나왔습니다.", "", rig.AskLength)
	host.ExpectLines("* lee 님이 나갔습니다.")
}

func TestTheHostCodeIsPrintedOnlyForAGuestWithNoScreen(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	keyed, code := rig.HostRoom(t, r.NewPlayer(), "race")
	keyed.Send("/quit").Wait()
	assert.Lacks(t, keyed.Output(), code+"-")

	plain, code := rig.HostRoom(t, rig.OnDumbTerminal(r.SSH), "race")
	plain.Expect("/join " + code + "-")

	screen := rig.WithCommand("host race", rig.OnScreen(r.SSH)).Open(t).See("/room --json")
	screen.SeeNo("남에게 보여주지 마세요: /join")
}

func TestWhatEachModeSaysInARace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	screen := rig.WithCommand("host race 3", rig.OnScreen(r.NewPlayerNamed("screen"))).Open(t)
	code := rig.CodeOnScreen(screen)
	line := rig.JoinRoom(t, r.SSH, code, "line")
	plain := rig.JoinRoom(t, rig.OnDumbTerminal(r.SSH), code, "plain").Expect(waitForHost + "\r\n")
	line.Expect("* plain 님이 들어왔습니다.\n")
	screen.See(aboutRace, "참가 3명", hostStarts)

	screen.Send("/start").See("초 뒤에 시작합니다.")
	screen.SeeNo("* 3초 뒤에")
	line.ExpectLines("* 3초 뒤에 시작합니다.")
	plain.ExpectLines("* 3초 뒤에 시작합니다.")
	r.Clock.Jump(3 * time.Second)
	line.ExpectLines("* 1라운드를 시작합니다.", "", rig.AskMove)
	plain.ExpectLines("* 1라운드를 시작합니다.", "", rig.AskMove)
	screen.See("* 1라운드를 시작합니다.", rig.AskMove)

	// On this fair bridge, the first step in the second column breaks.
	line.Send("U", "U", "R", "U", "D", "U").Expect("최종 게임 결과\n")
	line.ExpectLines("[ O |   | O ]", "[   | O |   ]", "", rig.Won, "총 시도한 횟수: 2", "* line 님 도착!")
	plain.ExpectLines("* line 님 도착!")

	plain.Send("U").ExpectLines("U", "[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.", "", rig.AskMove)
	plain.Send("U", "Q").Expect(rig.Lost, "총 시도한 횟수: 1\r\n")
	plain.Match(detailsPattern)
	plain.ExpectLines("* plain 님이 포기했습니다.")
	line.ExpectLines("* plain 님이 포기했습니다.")

	screen.Send("/stop").See(rig.Lost, "실수 0번, 걸린 시간", "* 1라운드가 끝났습니다.")
	screen.SeeNo("* 1위", rig.AskAgain)
	for _, c := range []*client.Client{line, plain} {
		c.ExpectLines("* 1라운드가 끝났습니다.")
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
	screen := rig.WithCommand("join "+code+" screen", rig.OnScreen(r.SSH)).Open(t).See(waitForHost)
	line.Expect("* screen 님이 들어왔습니다.\n")

	line.Send("/start").ExpectLines("* 1라운드를 시작합니다.")
	expectOwnTurn(line, "screen")
	line.Send("U").ExpectLines("[ O ]", "[   ]", "* 차례: screen, 다음: line")
	screen.See(">> 내 차례입니다! 다음: line <<", "[ O ]", rig.AskMove)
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
		"* 팀이 처음부터 다시 건넙니다.",
	)
	expectOwnTurn(line, "screen")
}

func expectOwnTurn(c *client.Client, next string) {
	c.Match(`^\* 내 차례입니다! 다음: ` + next + ` \(\d+초 남음\)\r?\n`)
	c.ExpectLines("", rig.AskMove)
}
