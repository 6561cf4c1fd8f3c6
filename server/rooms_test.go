package server_test

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func TestRace(t *testing.T) {
	r := startServer(t, randomBridges, func(c *server.Config) { c.PublicHost = "bridge.example" })
	keyed := r.newPlayerNamed("열쇠")
	host, code := hostRoom(t, r.newPlayerNamed("방장"), "race 4")
	host.Expect("bridge.example")
	screen := asUser(strings.ToLower(code), onScreen(keyed)).Open(t).See(code, "방장이 시작")
	guest := joinRoom(t, r.telnet, code, "손님").Send("/lang en", "U", "/start").Expect("[ERROR] You cannot move", "[ERROR] Only the host")
	twin := joinRoom(t, r.ssh, code, "손님").Expect("손님-2")
	watcher := withCommand("watch "+code, onScreen(r.ssh)).Open(t).See("참가 4명, 관전 1명")

	host.Send("/lock").Expect("* 방을 잠갔습니다")
	fails(t, r.ssh, "join "+code, 1, "잠겨")
	host.Send("/kick 손님-2")
	twin.Expect("* 방장이 방에서 내보냈습니다", askLength)
	r.startRace(host)

	// A player returns by key and a guest by name, locked or not, to where they were.
	var memory playtest.Memory
	screen.Step(&memory)
	screen.See(askMove)
	guest.Expect("Choose a pane")
	check(t, screen.Conn.Close())
	check(t, guest.Conn.Close())
	watcher.Await("two who are away", func() bool { return len(regexp.MustCompile(`\. 끊김`).FindAllString(watcher.Screen(), -1)) == 2 })
	screen, guest = asUser(code, onScreen(keyed)).Open(t), joinRoom(t, r.telnet, code, "손님")
	for over := false; !over; {
		over = screen.Step(&memory)
	}
	screen.See(won, "총 시도한 횟수: 3", "기다립니다")
	equal(t, resultsOf(t, r.ssh, code), "")
	equal(t, guest.Cross(), 3)
	now := roomOf(t, host)
	equal(t, fmt.Sprint(now.Mode, now.Length, now.State, now.You, now.Players), "race4playing방장[{방장 0 1 0 false} {열쇠 4 3 0 true} {손님 4 3 0 true}]")
	host.Cross()
	host.Expect("* 1라운드가 끝났습니다", "* 1위 열쇠")
	watcher.See("|       1        |", "열쇠").SeeNo("?")

	// The host leaves, and the longest seated runs a second round.
	host.Send("/unlock", "/leave").Expect(askLength)
	guest.Expect("* 새 방장: 열쇠")
	screen.Send("/start").See("초 뒤에")
	r.clock.Jump(3 * time.Second)
	guest.Expect("* 2라운드")
	late := joinRoom(t, r.ssh, code, "지각").Expect("다음 판부터")
	guest.Cross()
	screen.Send("/stop").See(lost)
	late.Expect("* 2라운드가 끝났습니다")
	r.restart()
	equal(t, resultsOf(t, r.ssh, code), "1:1 열쇠 true, 1:2 손님 true, 1:3 방장 true, 2:1 손님 true, 2:2 열쇠 false, ")
}

func TestQuickMatch(t *testing.T) {
	r := startServer(t, randomBridges)
	first := withCommand("race", r.newPlayer()).Open(t).Expect("ssh -t -p", " race\n", "아직 기다리는 사람이 없습니다")
	first.Send("/say hi", "/start").Expect("[ERROR] 공개 경주", "[ERROR] 공개 경주는 방장 없이")
	second := withCommand("race", r.ssh).Open(t)
	first.Expect("* 10초 뒤에")
	r.clock.Jump(10 * time.Second)
	equal(t, first.Cross(), 6)
	r.clock.Jump(time.Minute)
	second.Expect("* 한동안 움직이지 않아", askLength)
	first.Expect("* 1라운드가 끝났습니다")
}

func TestRelay(t *testing.T) {
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "relay 3")
	hostCode := roomOf(t, host).HostCode
	name := roomOf(t, host).You
	screen := withCommand("join "+code+" 둘째", onScreen(r.newPlayer())).Open(t).See("둘째")
	third := joinRoom(t, asUser("en", r.ssh), code, "third")
	equal(t, roomOf(t, third).HostCode, "")

	host.Send("/start").Expect("* 내 차례입니다! 다음: 둘째", askMove)
	third.Expect("* Turn: " + name + ". Next: 둘째").Send("U").Expect("[ERROR] It is not your turn.")
	host.Send("U").Expect("[ O ]")
	screen.See("내 차례입니다! 다음: third", "[ O ]").Type(down).See("[   | X ]").SeeNo("재시도")
	third.Expect("[ O ]", "* 둘째: Column 2, down: the pane broke.\n[ O |   ]\n[   | X ]\n* The team starts again.", "* Your turn!", "Choose a pane")
	equal(t, fmt.Sprint(roomOf(t, third).Turn, roomOf(t, third).Players[0]), "third{"+name+" 0 2 0 false}")

	r.clock.Jump(15 * time.Second)
	host.Expect("차례 넘어감: third", askMove)
	check(t, host.Conn.Close()) // the turn passes at once
	screen.See("내 차례입니다").Type(up)
	joinRoom(t, r.ssh, code, name).Expect("-2") // a name does not open the host's seat
	fails(t, r.ssh, "join "+code+"-AAAAAAAAAAAAAAAA", 1, "없습니다")
	host = asUser(hostCode, r.ssh).Open(t).Expect(name, "[ O ]")
	third.Expect("Choose a pane").Send("U")
	host.Expect(askMove).Send("U").Expect(won, "총 시도한 횟수: 2")
	third.Expect("Result: success")
	screen.See(won)
	contains(t, resultsOf(t, r.ssh, code), "1:1 둘째 true", "1:1 third true", "1:1 "+name+" true")

	// After two minutes without its host, the room passes on.
	check(t, host.Conn.Close())
	third.Expect("* Dropped: " + name)
	r.clock.Jump(2 * time.Minute)
	third.Expect("* New host: 둘째")
	screen.Send("/start").See("내 차례입니다")
	r.clock.Jump(10 * time.Minute)
	third.Expect("Result: failure", "* Round 2 is over.")
}

func TestClass(t *testing.T) {
	r := startServer(t, randomBridges)
	teacher := withCommand("host class 5", onScreen(r.ssh)).Open(t).See("@127.0.0.1", "참가 0명")
	code := regexp.MustCompile(`(\w{6})@`).FindStringSubmatch(teacher.Screen())[1]
	lacks(t, teacher.Output(), code+"-")
	teacher.Send("/room --json").See("host_code")
	hostCode := regexp.MustCompile(code + `-\w{16}`).FindString(strings.Join(strings.Fields(teacher.Screen()), ""))
	teacher.Send("").SeeNo("host_code").Send("/start").See("참가자가 없습니다")

	first := asUser(code, r.ssh).Open(t).Expect("이름을 입력해주세요.").Send("=1+1").Expect("[ERROR]").Send("김 민수").Expect("김_민수")
	second := onScreen(r.telnet).Open(t).Send("/join " + code).See("이름을 입력").Send("-2-3").See("방장이 시작")
	joinRoom(t, r.ssh, code, "구경만")
	teacher.See("참가 3명").Send("/start").See("3명 중 0명")
	attempts := first.Cross() + second.CrossScreen() + joinRoom(t, r.newPlayer(), code, "지각생").Cross()
	teacher.See("4명 중 3명", "OK 김_민수", " 0 구경만").SeeNo("[ O")

	// A class waits for its teacher for ever.
	check(t, teacher.Conn.Close())
	first.Expect("* 접속 끊김")
	r.clock.Jump(3 * time.Minute)
	equal(t, roomOf(t, first).HostCode, "")
	teacher = asUser(hostCode, onScreen(r.ssh)).Open(t).See("4명 중 3명").Send("/stop")
	means := fmt.Sprintf("평균 %.2f, 이론 평균 3.50", float64(attempts)/3)
	teacher.See("B(5, 1/2)", means, "완주 3명, 미완주 1명")
	first.Expect("* " + means)

	sheet, hasBOM := strings.CutPrefix(succeeds(t, r.ssh, "results "+code+" --csv"), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	check(t, err)
	equal(t, fmt.Sprint(hasBOM, len(rows), rows[0]), "true 5 [round rank name length success attempts slips millis]")
	contains(t, sheet, ",'-2-3,", ",김_민수,", "4,구경만,5,false")
}

func TestChatIsOnlyText(t *testing.T) {
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("host"), "race")
	reader, screen := joinRoom(t, r.ssh, code, "reader"), asUser(code, onScreenOfSize(r.ssh, 40, 12)).Open(t).See(code)
	host.Send("/say \x1b[2J\u202ehi" + strings.Repeat(" ", 20) + strings.Repeat("x", 22) + " [ERROR] fake")
	lacks(t, reader.Match(`(?m)^\* <host> .*fake\n`)[0], "\x1b", "\u202e", "  ")
	screen.See("\n  [ERROR] fake")
	host.Send("/say " + strings.Repeat("가", 201)).Expect("[ERROR] 채팅은").Send("/say " + strings.Repeat("가", 200))
	host.Send("/say 3", "/say 4", "/say 5").Expect("* <host> 5")
	lacks(t, host.Output(), "너무 빠릅니다")
	host.Type(strings.Repeat("/say more\r", 30)).Expect("[ERROR] 채팅이 너무 빠릅니다")
}

func TestWrongCodes(t *testing.T) {
	r := startServer(t)
	_, code := hostRoom(t, r.newPlayer(), "race")
	asUser("ubuntu", r.ssh).Open(t).Expect(askLength)
	fails(t, asUser("2O1ABC", onScreen(r.ssh)), "", 1, "그런 코드의 방이 없습니다")
	c := r.ssh.Open(t)
	for range 19 {
		c.Send("/watch 2O1ABC").Expect("[ERROR] 그런 코드의 방이 없습니다")
	}
	fails(t, r.ssh, "results 2O1ABC", 1, "너무 많았습니다")
	joinRoom(t, r.ssh, code, "still-in")
}

func TestRoomsAreBoundedAndGoAway(t *testing.T) {
	r := startServer(t)
	player := r.newPlayer()
	for range 5 {
		succeeds(t, player, "host race")
	}
	fails(t, player, "host race", 1, "너무 많습니다")
	r.awaitOnline(0)
	equal(t, succeeds(t, player, "who --json"), `{"online":1,"playing":0,"rooms":5}`+"\n")
	r.clock.Jump(10 * time.Minute)
	playtest.Eventually(t, "the rooms to close", func() bool { return whoOf(t, r.newPlayer()).Rooms == 0 })
}

func TestAWholeClassGetsInFromOneAddress(t *testing.T) {
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	students, dials := make([]*client, 200), make([]dial, 200)
	outer := t
	runConcurrently(t, "student", len(students), func(_ *testing.T, n int) {
		dials[n] = r.newPlayer()
		students[n] = withCommand(fmt.Sprintf("join %s s%d", code, n), dials[n]).Open(outer).Expect(code)
	})
	fails(t, r.ssh, "join "+code+" extra", 1, "가득")
	succeeds(t, r.admin, "admin ban "+profileOf(t, dials[0]).Name)
	equal(t, students[0].Expect("* 이 서버에서 차단되었습니다").Wait(), 1)
	teacher.Send("/start")
	for _, student := range students[1:] {
		student.Expect(askMove).Send("U", "U", "U")
	}
	teacher.Expect("완주 199명, 미완주 0명")
	if lines := strings.Count(teacher.Output(), "* 입장"); lines >= 200 {
		t.Errorf("%d lines for one burst", lines)
	}
}
