package server_test

import (
	"testing"
	"time"
)

const (
	aboutRace   = "모두 동시에 출발해 먼저 건너는 사람이 이깁니다."
	aboutRelay  = "한 팀이 되어 한 사람씩 돌아가며 한 칸씩 건넙니다."
	hostStarts  = "모두 모이면 /start로 시작하세요."
	waitForHost = "방장이 시작하기를 기다립니다."
)

func TestWhatLineModeSaysOnEnteringARoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := withCommand("host race 3", r.ssh).Open(t).ExpectLines(greeting)
	code := host.Match(`^방을 열었습니다\. 코드: (\w{6}) \(경주, 길이 3\)\n`)[1]
	host.ExpectLines(
		aboutRace,
		"참가: ssh -p "+portOf(r.ssh)+" "+code+"@127.0.0.1",
		"참가: telnet 127.0.0.1 "+portOf(r.telnet)+" 접속 후 /join "+code,
		"브라우저로 참가: http://"+r.web+"/r/"+code,
		hostStarts,
	)
	host.Match(`^접속이 끊기면 .* /join ` + code + `-\w{16}\n`)

	player := withCommand("join "+code+" lee", r.ssh).Open(t)
	player.ExpectLines(greeting, code+" 방에 들어왔습니다. (경주, 길이 3) 내 이름: lee", aboutRace, waitForHost)
	host.ExpectLines("* lee 님이 들어왔습니다.")

	watcher := withCommand("watch "+code, r.ssh).Open(t)
	watcher.ExpectLines(greeting, code+" 방을 관전합니다. (경주, 길이 3)", aboutRace, waitForHost)

	player.Send("/leave").ExpectLines("방에서 나왔습니다.", "", askLength)
	host.ExpectLines("* lee 님이 나갔습니다.")
}

func TestTheHostCodeIsPrintedOnlyForAGuestWithNoScreen(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	keyed, code := hostRoom(t, r.newPlayer(), "race")
	keyed.Send("/quit").Wait()
	lacks(t, keyed.Output(), code+"-")

	plain, code := hostRoom(t, onDumbTerminal(r.ssh), "race")
	plain.Expect("/join " + code + "-")

	screen := withCommand("host race", onScreen(r.ssh)).Open(t).See("/room --json")
	screen.SeeNo("남에게 보여주지 마세요: /join")
}

func TestWhatEachModeSaysInARace(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	screen := withCommand("host race 3", onScreen(r.newPlayerNamed("screen"))).Open(t)
	code := codeOnScreen(screen)
	line := joinRoom(t, r.ssh, code, "line")
	plain := joinRoom(t, onDumbTerminal(r.ssh), code, "plain").Expect(waitForHost + "\r\n")
	line.Expect("* plain 님이 들어왔습니다.\n")
	screen.See(aboutRace, "참가 3명", hostStarts)

	screen.Send("/start").See("초 뒤에 시작합니다.")
	screen.SeeNo("* 3초 뒤에")
	line.ExpectLines("* 3초 뒤에 시작합니다.")
	plain.ExpectLines("* 3초 뒤에 시작합니다.")
	r.clock.Jump(3 * time.Second)
	line.ExpectLines("* 1라운드를 시작합니다.", "", askMove)
	plain.ExpectLines("* 1라운드를 시작합니다.", "", askMove)
	screen.See("* 1라운드를 시작합니다.", askMove)

	// On this fair bridge, the first step in the second column breaks.
	line.Send("U", "U", "R", "U", "D", "U").Expect("최종 게임 결과\n")
	line.ExpectLines("[ O |   | O ]", "[   | O |   ]", "", won, "총 시도한 횟수: 2", "* line 님 도착!")
	plain.ExpectLines("* line 님 도착!")

	plain.Send("U").ExpectLines("U", "[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.", "", askMove)
	plain.Send("U", "Q").Expect(lost, "총 시도한 횟수: 1\r\n")
	plain.Match(detailsPattern)
	plain.ExpectLines("* plain 님이 포기했습니다.")
	line.ExpectLines("* plain 님이 포기했습니다.")

	screen.Send("/stop").See(lost, "실수 0번, 걸린 시간", "* 1라운드가 끝났습니다.")
	screen.SeeNo("* 1위", askAgain)
	for _, c := range []*client{line, plain} {
		c.ExpectLines("* 1라운드가 끝났습니다.")
		c.Match(`^\* 1위 line( \[봇\])? \(\d+:\d\d\.\d\)\r?\n`)
		c.Match(`^\* 누적 점수: 1위 line 3점, 2위 plain 0점, 2위 screen 0점\r?\n`)
	}
	line.Send("/quit")
	expectEnd(t, line)
}

func TestWhatEachModeSaysInARelay(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	line, code := hostRoom(t, r.newPlayerNamed("line"), "relay 3")
	screen := withCommand("join "+code+" screen", onScreen(r.ssh)).Open(t).See(waitForHost)
	line.Expect("* screen 님이 들어왔습니다.\n")

	line.Send("/start").ExpectLines("* 1라운드를 시작합니다.")
	expectOwnTurn(line, "screen")
	line.Send("U").ExpectLines("[ O ]", "[   ]", "* 차례: screen, 다음: line")
	screen.See(">> 내 차례입니다! 다음: line <<", "[ O ]", askMove)
	screen.SeeNo("* 내 차례입니다")

	screen.Send("/plain").Expect(leaveScreen)
	screen.ExpectLines(
		greeting,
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

func expectOwnTurn(c *client, next string) {
	c.Match(`^\* 내 차례입니다! 다음: ` + next + ` \(\d+초 남음\)\r?\n`)
	c.ExpectLines("", askMove)
}
