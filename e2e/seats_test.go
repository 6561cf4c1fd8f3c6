package e2e

import (
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

func TestDroppedRacersReturnToWhereTheyWere(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	host, code := rig.HostRoom(t, r.SSH, "race 4")
	keyed := rig.AsUser(code, rig.OnScreen(r.NewPlayerNamed("열쇠")))
	screen := keyed.Open(t).See(code)
	guest := rig.JoinRoom(t, r.Telnet, code, "손님")
	watcher := rig.WithCommand("watch "+code, rig.OnScreen(r.SSH)).Open(t).See("참가 3명, 관전 1명")
	host.Send("/lock").Expect("* 방을 잠갔습니다")
	r.StartRace(host)

	var memory client.Memory
	screen.Step(&memory)
	screen.See(rig.AskMove)
	guest.Expect(rig.AskMove)
	screen.Disconnect()
	guest.Disconnect()
	watcher.Await("two who are away", func() bool { return strings.Count(watcher.Screen(), ". 끊김") == 2 })

	// A player returns by key and a guest by name, although the room is locked.
	screen = keyed.Open(t)
	for over := false; !over; {
		over = screen.Step(&memory)
	}
	screen.See(rig.Won, "총 시도한 횟수: 3", "기다립니다")
	assert.Equal(t, rig.JoinRoom(t, r.Telnet, code, "손님").Cross(), 3)
}

func TestAStudentGetsBackIntoALockedClass(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	student := rig.AsUser(code, r.SSH).Open(t)
	student.Send("민수").Expect(code)
	teacher.Send("/start", "/lock").Expect("잠갔습니다")
	student.Expect(rig.AskMove)
	student.Send("U").Expect("[ O ]")
	rig.Fails(t, r.SSH, "join "+code+" 민수", 1, "접속 중인 사람")

	// Too early, they are a second person, and can move to their own seat later.
	teacher.Send("/unlock").Expect("열었습니다")
	early := rig.JoinRoom(t, r.SSH, code, "민수").Expect("민수-2")
	teacher.Send("/lock").Expect("잠갔습니다")
	student.Disconnect()
	early.Expect("* 민수 님의 접속이 끊겼습니다")
	early.Send("/join " + code + " 민수").Expect("[ O ]")

	early.Disconnect()
	r.AwaitOnline(1)
	student = rig.AsUser(code, r.SSH).Open(t).Expect("이름을 입력")
	student.Send("민수").Expect("[ O ]")
	student.Send("U", "U").Expect(rig.Won)
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 민수 true, ")
}

func TestLeavingAndJoiningGainsNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	rig.JoinRoom(t, r.SSH, code, "other")
	student := rig.JoinRoom(t, r.NewPlayer(), code, "kim")
	rejoin := "/join " + code + " kim"
	teacher.Send("/start")

	student.Expect(rig.AskMove)
	student.Send("D").Expect("[ X ]")
	student.Send("/leave", rejoin).Expect(rig.AskLength, "[ X ]", rig.AskRetry)
	student.Send("R", "U", "U", "U", "/leave", rejoin).Expect(rig.Won, "총 시도한 횟수: 2")
	student.Type(strings.Repeat("/say a\r/say b\r/say c\r/leave\r"+rejoin+"\r", 4)).Expect("너무 빠릅니다")
	teacher.Send("/stop").Expect("완주 1명, 미완주 1명")
}

func TestAGuestHostReturnsOnlyByTheHostCode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "relay 3")
	room := rig.RoomOf(t, host)
	mate := rig.JoinRoom(t, r.SSH, code, "mate")
	assert.Equal(t, rig.RoomOf(t, mate).HostCode, "")
	host.Send("/start").Expect(rig.AskMove)
	host.Disconnect()
	mate.Expect("* 내 차례입니다") // the turn passes at once
	mate.Send("U").Expect("[ O ]")

	rig.JoinRoom(t, r.SSH, code, room.You).Expect("-2") // a name does not open the host's seat
	rig.Fails(t, r.SSH, "join "+code+"-AAAAAAAAAAAAAAAA", 1, "없습니다")
	host = rig.AsUser(room.HostCode, r.SSH).Open(t).Expect(room.You, "[ O ]")
	host.Send("/stop").Expect("* 1라운드가 끝났습니다")
}

func TestAClassClosesWhenItsTeacherIsForgotten(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher := r.NewPlayerNamed("teacher")
	_, code := rig.HostRoom(t, teacher, "class")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	rig.Succeeds(t, teacher, "forget teacher")
	student.Expect("* 방이 닫혔습니다", rig.AskLength)
}
