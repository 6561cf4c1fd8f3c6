package server_test

import (
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

func TestDroppedRacersReturnToWhereTheyWere(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	host, code := hostRoom(t, r.ssh, "race 4")
	keyed := asUser(code, onScreen(r.newPlayerNamed("열쇠")))
	screen := keyed.Open(t).See(code)
	guest := joinRoom(t, r.telnet, code, "손님")
	watcher := withCommand("watch "+code, onScreen(r.ssh)).Open(t).See("참가 3명, 관전 1명")
	host.Send("/lock").Expect("* 방을 잠갔습니다")
	r.startRace(host)

	var memory playtest.Memory
	screen.Step(&memory)
	screen.See(askMove)
	guest.Expect(askMove)
	screen.Disconnect()
	guest.Disconnect()
	watcher.Await("two who are away", func() bool { return strings.Count(watcher.Screen(), ". 끊김") == 2 })

	// A player returns by key and a guest by name, although the room is locked.
	screen = keyed.Open(t)
	for over := false; !over; {
		over = screen.Step(&memory)
	}
	screen.See(won, "총 시도한 횟수: 3", "기다립니다")
	equal(t, joinRoom(t, r.telnet, code, "손님").Cross(), 3)
}

func TestAStudentGetsBackIntoALockedClass(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := asUser(code, r.ssh).Open(t)
	student.Send("민수").Expect(code)
	teacher.Send("/start", "/lock").Expect("잠갔습니다")
	student.Expect(askMove)
	student.Send("U").Expect("[ O ]")
	fails(t, r.ssh, "join "+code+" 민수", 1, "접속 중인 사람")

	// Too early, they are a second person, and can move to their own seat later.
	teacher.Send("/unlock").Expect("열었습니다")
	early := joinRoom(t, r.ssh, code, "민수").Expect("민수-2")
	teacher.Send("/lock").Expect("잠갔습니다")
	student.Disconnect()
	early.Expect("* 민수 님의 접속이 끊겼습니다")
	early.Send("/join " + code + " 민수").Expect("[ O ]")

	early.Disconnect()
	r.awaitOnline(1)
	student = asUser(code, r.ssh).Open(t).Expect("이름을 입력")
	student.Send("민수").Expect("[ O ]")
	student.Send("U", "U").Expect(won)
	equal(t, resultsOf(t, r.ssh, code), "1:1 민수 true, ")
}

func TestLeavingAndJoiningGainsNothing(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	joinRoom(t, r.ssh, code, "other")
	student := joinRoom(t, r.newPlayer(), code, "kim")
	rejoin := "/join " + code + " kim"
	teacher.Send("/start")

	student.Expect(askMove)
	student.Send("D").Expect("[ X ]")
	student.Send("/leave", rejoin).Expect(askLength, "[ X ]", askRetry)
	student.Send("R", "U", "U", "U", "/leave", rejoin).Expect(won, "총 시도한 횟수: 2")
	student.Type(strings.Repeat("/say a\r/say b\r/say c\r/leave\r"+rejoin+"\r", 4)).Expect("너무 빠릅니다")
	teacher.Send("/stop").Expect("완주 1명, 미완주 1명")
}

func TestAGuestHostReturnsOnlyByTheHostCode(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "relay 3")
	room := roomOf(t, host)
	mate := joinRoom(t, r.ssh, code, "mate")
	equal(t, roomOf(t, mate).HostCode, "")
	host.Send("/start").Expect(askMove)
	host.Disconnect()
	mate.Expect("* 내 차례입니다") // the turn passes at once
	mate.Send("U").Expect("[ O ]")

	joinRoom(t, r.ssh, code, room.You).Expect("-2") // a name does not open the host's seat
	fails(t, r.ssh, "join "+code+"-AAAAAAAAAAAAAAAA", 1, "없습니다")
	host = asUser(room.HostCode, r.ssh).Open(t).Expect(room.You, "[ O ]")
	host.Send("/stop").Expect("* 1라운드가 끝났습니다")
}

func TestAClassClosesWhenItsTeacherIsForgotten(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher := r.newPlayerNamed("teacher")
	_, code := hostRoom(t, teacher, "class")
	student := joinRoom(t, r.ssh, code, "kim")
	succeeds(t, teacher, "forget teacher")
	student.Expect("* 방이 닫혔습니다", askLength)
}
