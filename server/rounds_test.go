package server_test

import (
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

func TestEachStudentAndEachRoundHasItsOwnBridge(t *testing.T) {
	t.Parallel()
	r := startServer(t, bridgesFrom(cycle(1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0)))
	teacher, code := hostRoom(t, r.ssh, "class 3")
	first := joinRoom(t, r.ssh, code, "first")
	second := joinRoom(t, r.ssh, code, "second")

	teacher.Send("/start")
	first.Expect(askMove)
	first.Send("U", "U", "U").Expect(won, "총 시도한 횟수: 1")
	second.Expect(askMove)
	second.Send("D", "D", "D").Expect(won, "총 시도한 횟수: 1")
	teacher.Expect("* 1라운드가 끝났습니다")

	teacher.Send("/start")
	first.Expect("* 2라운드를 시작합니다", askMove)
	first.Send("U", "D", "U").Expect(won, "총 시도한 횟수: 1")
}

func TestEachRacerHasAFairBridgeOfTheirOwn(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	host, code := hostRoom(t, r.ssh, "race 15")
	racers := []*client{host}
	for range 5 {
		racers = append(racers, joinRoom(t, r.ssh, code, "racer"))
	}
	r.startRace(host)

	bridges := map[string]bool{}
	for _, racer := range racers {
		equal(t, racer.Cross(), 8)
		bridges[lastMap(racer)] = true
	}
	if len(bridges) == 1 {
		t.Errorf("all six crossed %v", bridges)
	}
}

func TestTheTeacherDoesNotPlay(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start").Expect("* 1라운드를 시작합니다")
	teacher.Send("U").Expect("[ERROR] ")
	student.Cross()
	teacher.Expect("* 1라운드가 끝났습니다")
	lacks(t, teacher.Output(), askMove)
	equal(t, resultsOf(t, r.ssh, code), "1:1 kim true, ")
}

func TestARoundLastsTenMinutesAtMost(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	student.Expect(askMove)

	r.clock.Jump(9*time.Minute + 30*time.Second)
	student.Send("U").Expect("[ O ]", askMove)
	r.clock.Jump(30 * time.Second)
	student.Expect(lost, "* 1라운드가 끝났습니다")
}

func TestARoundDoesNotWaitLongForSomeoneWhoDropped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	staying := joinRoom(t, r.ssh, code, "staying")
	dropping := joinRoom(t, r.ssh, code, "dropping")
	teacher.Send("/start")
	dropping.Expect(askMove)
	dropping.Disconnect()
	teacher.Expect("* dropping 님의 접속이 끊겼습니다")

	staying.Cross()
	r.clock.Jump(time.Minute)
	teacher.Expect("* 1라운드가 끝났습니다")
	equal(t, resultsOf(t, r.ssh, code), "1:1 staying true, 1:2 dropping false, ")
}

func TestARoundWaitsWhenEveryoneHasDropped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	student := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	student.Expect(askMove)
	student.Send("U").Expect("[ O ]")
	student.Disconnect()
	teacher.Expect("* kim 님의 접속이 끊겼습니다")

	student = joinRoom(t, r.ssh, code, "kim").Expect("[ O ]", askMove)
	student.Send("U", "U").Expect(won)
}

func TestARelayTurnLastsFifteenSeconds(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("host"), "relay 3")
	mate := joinRoom(t, r.ssh, code, "mate")
	host.Send("/start").Expect(askMove)

	r.clock.Jump(10 * time.Second)
	mate.Send("U").Expect("[ERROR] 지금은 내 차례가")
	r.clock.Jump(5 * time.Second)
	host.Send("U").Expect("[ERROR] 지금은 내 차례가")
	mate.Expect("* 내 차례입니다", askMove)
}

func TestARacePassesToItsLongestSeatedPlayerAfterTwoMinutes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "race")
	older := joinRoom(t, r.ssh, code, "older")
	newer := joinRoom(t, r.ssh, code, "newer")
	host.Disconnect()
	older.Expect("접속이 끊겼습니다")

	r.clock.Jump(110 * time.Second)
	older.Send("/lock").Expect("[ERROR] 방장만")
	r.clock.Jump(10 * time.Second)
	older.Send("/lock").Expect("* 방을 잠갔습니다")
	newer.Expect("* 새 방장: older")
}

func TestOnlyTheHostRunsTheRoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.newPlayerNamed("host"), "race")
	guest := joinRoom(t, r.ssh, code, "guest")
	for _, command := range []string{"/start", "/stop", "/lock", "/unlock", "/kick host"} {
		guest.Send(command).Expect("[ERROR] 방장만")
	}
}

func TestSomeoneWhoWasKickedStaysOut(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "race")
	player := r.newPlayer()
	joinRoom(t, player, code, "keyed")
	joinRoom(t, r.ssh, code, "guest")
	host.Send("/kick keyed", "/kick guest")
	equal(t, len(roomOf(t, host).Players), 1)

	fails(t, player, "join "+code+" disguised", 1, "내보냈습니다")
	fails(t, r.ssh, "join "+code+" guest", 1, "내보냈습니다")
}

func TestAnEmptyRoomWaitsTenMinutes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.ssh, "race")
	host.Disconnect()
	r.awaitOnline(0)

	r.clock.Jump(9*time.Minute + 30*time.Second)
	joinRoom(t, r.ssh, code, "late").Disconnect()
	r.awaitOnline(0)
	r.clock.Jump(10 * time.Minute)
	playtest.Eventually(t, "the room to close", func() bool { return whoOf(t, r.newPlayer()).Rooms == 0 })
	fails(t, r.ssh, "join "+code, 1, "그런 코드의 방이 없습니다")
}
