package server_test

import (
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

func TestTwoResumesAtOnceLoseNoMove(t *testing.T) {
	r := startServer(t)
	for range 40 {
		player := r.newPlayer()
		first, second := player.Open(t).Send("20", "U").Expect("[ O ]", askMove), player.Open(t).Expect(askLength)
		second.Send("/resume", "U", "/who")
		first.Send("/resume", "/who").Expect("게임 중")
		moved := strings.Contains(second.Expect("게임 중").Output(), "[ O | O ]")
		rows := withCommand("resume", player).Open(t).Match(`\[.*\]`)[0]
		equal(t, rows == "[ O | O ]", moved)
	}
}

func TestTheGameInHandIsTheLatest(t *testing.T) {
	player := startServer(t).newPlayer()
	player.Open(t).Send("5", "U", "/daily", "/resume", "/resume").Expect("(일반, 길이 5", "(오늘의 다리, 길이 15")
	withCommand("resume", player).Open(t).Expect("(오늘의 다리, 길이 15")
}

func TestResumeGoesBackToARoom(t *testing.T) {
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "class 3")
	host.Send("/daily").Expect("돌아가려면: /resume")
	student := joinRoom(t, r.ssh, code, "학생")
	host.Send("/resume", "/start").Expect("* 1라운드")
	student.Expect(askMove).Send("U", "/daily", "/resume").Expect("[ O ]", "돌아가려면", code, "[ O ]")
	student.Send("U", "U").Expect(won)
}

func TestAStudentGetsBackIntoALockedClass(t *testing.T) {
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := asUser(code, r.ssh).Open(t).Send("민수").Expect(code)
	teacher.Send("/start", "/lock").Expect("잠갔습니다")
	student.Expect(askMove).Send("U").Expect("[ O ]")
	fails(t, r.ssh, "join "+code+" 민수", 1, "45초")

	// Too early, they are a second person, and can move to their own seat later.
	teacher.Send("/unlock").Expect("열었습니다")
	early := joinRoom(t, r.ssh, code, "민수").Expect("민수-2", "/join "+code+" 민수")
	teacher.Send("/lock").Expect("잠갔습니다")
	check(t, student.Conn.Close())
	early.Expect("* 접속 끊김: 민수").Send("/join " + code + " 민수").Expect("[ O ]")
	check(t, early.Conn.Close())
	playtest.Eventually(t, "the second drop", func() bool { return r.metric("sessions") == 1 })
	asUser(code, r.ssh).Open(t).Expect("이름을 입력").Send("민수").Expect("[ O ]").Send("U", "U").Expect(won)
	equal(t, resultsOf(t, r.ssh, code), "1:1 민수 true, ")
}

func TestLeavingAndJoiningGainsNothing(t *testing.T) {
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	joinRoom(t, r.ssh, code, "other")
	student, again := joinRoom(t, r.newPlayer(), code, "kim"), "/join "+code+" kim"
	teacher.Send("/start")
	student.Expect(askMove).Send("D", "/leave", again).Expect("[ X ]", askLength, "[ X ]", askRetry)
	student.Send("R", "U", "U", "U", "/leave", again).Expect(won, "총 시도한 횟수: 2")
	student.Type(strings.Repeat("/say a\r/say b\r/say c\r/leave\r"+again+"\r", 4)).Expect("너무 빠릅니다")
	teacher.Send("/stop").Expect("완주 1명, 미완주 1명")
}

func TestAdministratorsCanUseNamesFromRooms(t *testing.T) {
	r := startServer(t)
	r.newPlayerNamed("alice")
	host, code := hostRoom(t, r.newPlayerNamed("rude"), "relay")
	troll, impostor := joinRoom(t, r.newPlayer(), code, "troll"), r.newPlayerNamed("mallory")
	joinRoom(t, impostor, code, "alice").Expect("방장이")

	succeeds(t, r.admin, "admin rename rude nice")
	equal(t, roomOf(t, host).You, "nice")
	contains(t, succeeds(t, r.admin, "admin sessions"), "troll")
	succeeds(t, r.admin, "admin ban troll")
	troll.Expect("차단").Wait()
	contains(t, succeeds(t, r.admin, "admin ban alice 1m"), "mallory")
	fails(t, r.admin, "admin ban 10.0.0.0/33", 2, "CIDR")
}

func TestAClassClosesWhenItsTeacherIsForgotten(t *testing.T) {
	r := startServer(t)
	teacher := r.newPlayerNamed("teacher")
	_, code := hostRoom(t, teacher, "class")
	student := joinRoom(t, r.ssh, code, "kim")
	succeeds(t, teacher, "forget teacher")
	student.Expect("* 방이 닫혔습니다", askLength)
}

func TestNothingHidesAStartOrATurn(t *testing.T) {
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "relay")
	screen := asUser(code, onScreenOfSize(r.ssh, 40, 12)).Open(t).See(code).Send("/help").See("1-")
	host.Send("/start").Expect(askMove)
	screen.See("0/10", "차례를 기다립니다").Type(up).See("[ERROR] 지금은 내 차례가")
	host.Send("U")
	screen.See("내 차례입니다", "<<").SeeNo("[ERROR]").Type("/sa"+up).See("> /sa", "1/10").Type("\x15" + up).See("2/10")
}
