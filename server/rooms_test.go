package server_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/server"
)

func TestRace(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges, func(c *server.Config) { c.PublicHost = "bridge.example" })
	host, code := hostRoom(t, r.newPlayerNamed("방장"), "race 4")
	host.Expect("bridge.example")
	screen := asUser(strings.ToLower(code), onScreen(r.newPlayerNamed("열쇠"))).Open(t).See(code, "방장이 시작")
	guest := joinRoom(t, r.telnet, code, "손님")
	guest.Send("/lang en", "U").Expect("[ERROR] You cannot move")
	twin := joinRoom(t, r.ssh, code, "손님").Expect("손님-2")
	watcher := withCommand("watch "+code, onScreen(r.ssh)).Open(t).See("참가 4명, 관전 1명")

	host.Send("/lock").Expect("* 방을 잠갔습니다")
	fails(t, r.ssh, "join "+code, 1, "잠겨")
	host.Send("/kick 손님-2")
	twin.Expect("* 방장이 방에서 내보냈습니다", askLength)

	r.startRace(host)
	equal(t, screen.CrossScreen(), 3)
	equal(t, resultsOf(t, r.ssh, code), "") // the round is not over
	equal(t, guest.Cross(), 3)
	room := roomOf(t, host)
	equal(t, fmt.Sprintln(room.Mode, room.Length, room.State, room.You), "race 4 playing 방장\n")
	equal(t, room.Players[0], seatState{Name: "방장", Attempts: 1})
	equal(t, room.Players[1], seatState{Name: "열쇠", Position: 4, Attempts: 3, Finished: true})
	equal(t, room.Players[2], seatState{Name: "손님", Position: 4, Attempts: 3, Finished: true})
	host.Cross()
	host.Expect("* 1라운드가 끝났습니다", "* 1위 열쇠")
	watcher.See("|       1        |", "열쇠")
	watcher.SeeNo("?")

	// The host leaves, and the longest seated runs a second round.
	host.Send("/unlock", "/leave").Expect(askLength)
	guest.Expect("* New host: 열쇠")
	screen.Send("/start").See("초 뒤에")
	r.clock.Jump(3 * time.Second)
	guest.Expect("* Round 2 has started")
	late := joinRoom(t, r.ssh, code, "지각").Expect("다음 라운드부터")
	guest.Cross()
	screen.Send("/stop").See(lost)
	late.Expect("* 2라운드가 끝났습니다")

	r.restart()
	equal(t, resultsOf(t, r.ssh, code), "1:1 열쇠 true, 1:2 손님 true, 1:3 방장 true, 2:1 손님 true, 2:2 열쇠 false, ")
}

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	first := withCommand("race", r.newPlayer()).Open(t).Expect("ssh -t -p", " race\n", "아직 기다리는 사람이 없습니다")
	first.Send("/say hi").Expect("[ERROR] 공개 경주")
	first.Send("/start").Expect("[ERROR] 공개 경주는 방장 없이")

	absent := withCommand("race", r.ssh).Open(t)
	first.Expect("* 10초 뒤에")
	r.clock.Jump(10 * time.Second)
	equal(t, first.Cross(), 6)

	r.clock.Jump(time.Minute)
	absent.Expect("* 한동안 움직이지 않아", askLength)
	first.Expect("* 1라운드가 끝났습니다")
}

func TestRelay(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("첫째"), "relay 3")
	screen := withCommand("join "+code+" 둘째", onScreen(r.newPlayer())).Open(t).See("둘째")
	third := joinRoom(t, asUser("en", r.ssh), code, "third")

	host.Send("/start").Expect("* 내 차례입니다! 다음: 둘째", askMove)
	third.Expect("* Turn: 첫째. Next: 둘째")
	third.Send("U").Expect("[ERROR] It is not your turn.")
	host.Send("U").Expect("[ O ]")
	screen.See("내 차례입니다! 다음: third", "[ O ]")

	// A fall restarts the team, and nobody is asked.
	screen.Type(down).See("[   | X ]")
	screen.SeeNo("재시도")
	third.Expect("[ O ]", "* 둘째: Column 2, down: the pane broke.\n[ O |   ]\n[   | X ]\n* The team starts again.")
	third.Expect("* Your turn!", "Choose a pane")
	room := roomOf(t, third)
	equal(t, room.Turn, "third")
	equal(t, room.Players[0], seatState{Name: "첫째", Attempts: 2})

	r.clock.Jump(15 * time.Second)
	host.Expect("third 님의 차례가 넘어갑니다", askMove)
	host.Send("U").Expect("[ O ]")
	screen.See("내 차례입니다")
	screen.Type(up)
	third.Expect("[ O | O ]", "Choose a pane")
	third.Send("U").Expect("Result: success")
	host.Expect(won, "총 시도한 횟수: 2")
	screen.See(won)
	contains(t, resultsOf(t, r.ssh, code), "1:1 첫째 true", "1:1 둘째 true", "1:1 third true")

	// After two minutes without its host, the room passes on.
	host.Disconnect()
	third.Expect("* Dropped: 첫째")
	r.clock.Jump(2 * time.Minute)
	third.Expect("* New host: 둘째")
	screen.Send("/start").See("내 차례입니다")
	r.clock.Jump(10 * time.Minute)
	third.Expect("Result: failure", "* Round 2 is over.")
}

func TestClass(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	teacher := withCommand("host class 5", onScreen(r.ssh)).Open(t)
	code := codeOnScreen(teacher)
	teacher.See("혼자 보세요", "/join "+code+"-")
	teacher.Send("").SeeNo(code+"-").See("참가 0명", "/room --json") // the host code is not for the projector
	teacher.Send("/room --json").See("host_code")
	unwrapped := strings.Join(strings.Fields(teacher.Screen()), "")
	hostCode := regexp.MustCompile(code + `-\w{16}`).FindString(unwrapped)
	teacher.Send("").SeeNo("host_code")
	teacher.Send("/start").See("참가자가 없습니다")

	first := asUser(code, r.ssh).Open(t).Expect("이름을 입력해주세요.")
	first.Send("=1+1").Expect("[ERROR]")
	first.Send("김 민수").Expect("김_민수")
	second := onScreen(r.telnet).Open(t)
	second.Send("/join " + code).See("이름을 입력")
	second.Send("-2-3").See("방장이 시작")
	joinRoom(t, r.ssh, code, "구경만")
	teacher.See("참가 3명")

	teacher.Send("/start").See("3명 중 0명")
	attempts := first.Cross()
	attempts += second.CrossScreen()
	attempts += joinRoom(t, r.newPlayer(), code, "지각생").Cross()
	teacher.See("4명 중 3명", "OK 김_민수", " 0 구경만")
	teacher.SeeNo("[ O")

	// A class waits for its teacher for ever.
	teacher.Disconnect()
	first.Expect("접속이 끊겼습니다")
	r.clock.Jump(3 * time.Minute)
	equal(t, roomOf(t, first).HostCode, "")
	teacher = asUser(hostCode, onScreen(r.ssh)).Open(t).See("4명 중 3명")

	means := fmt.Sprintf("평균 %.2f, 이론 평균 3.50", float64(attempts)/3)
	teacher.Send("/stop").See("B(5, 1/2)", means, "완주 3명, 미완주 1명")
	first.Expect("* " + means)

	sheet, hasByteOrderMark := strings.CutPrefix(succeeds(t, r.ssh, "results "+code+" --csv"), "\ufeff")
	equal(t, hasByteOrderMark, true)
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	check(t, err)
	equal(t, len(rows), 5)
	equal(t, strings.Join(rows[0], ","), "round,rank,name,length,success,attempts,slips,millis,mode,finished_at,outcome")
	contains(t, sheet, ",'-2-3,", ",김_민수,", "4,구경만,5,false")
}

func TestNothingHidesAStartOrATurn(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "relay")
	screen := asUser(code, onScreenOfSize(r.ssh, 40, 12)).Open(t).See(code)
	screen.Send("/help").See("1-")
	host.Send("/start").Expect(askMove)
	screen.See("0/10", "차례를 기다립니다")
	screen.Type(up).See("[ERROR] 지금은 내 차례가")

	host.Send("U")
	screen.See("내 차례입니다", "<<")
	screen.SeeNo("[ERROR]")
	screen.Type("/sa"+up).See("> /sa", "1/10") // an arrow is no move while a line is being typed
	screen.Type(ctrlU + up).See("2/10")
}
