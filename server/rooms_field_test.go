package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

func TestARoundWaitsForAWholeClassThatDropped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	quick := joinRoom(t, r.ssh, code, "quick")
	slow := joinRoom(t, r.ssh, code, "slow")
	teacher.Send("/start")
	quick.Cross()
	slow.Expect(askMove).Send("U").Expect("[ O ]")
	for _, c := range []*client{teacher, slow, quick} {
		c.Disconnect()
	}
	r.awaitOnline(0)
	r.clock.Jump(2 * time.Minute)

	quick = joinRoom(t, r.ssh, code, "quick").Expect("1명을 1분까지 기다립니다")
	r.clock.Jump(40 * time.Second)
	equal(t, roomOf(t, quick).State, "playing")
	joinRoom(t, r.ssh, code, "slow").Expect("[ O ]").Send("U", "U").Expect(won)
	equal(t, resultsOf(t, r.ssh, code), "1:1 quick true, 1:2 slow true, ")
}

func TestNobodyWaitsForSomeoneWhoQuit(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	staying := joinRoom(t, r.ssh, code, "staying")
	quitting := joinRoom(t, r.ssh, code, "quitting")
	teacher.Send("/start")
	quitting.Expect(askMove).Send("U", "/quit").Wait()
	staying.Cross()
	teacher.Expect("quitting 님이 나갔습니다", "1라운드가 끝났습니다")
}

func TestARacerRanksByTheFurthestColumnEverReached(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	standing, code := hostRoom(t, r.newPlayerNamed("standing"), "race 10")
	retrying := joinRoom(t, r.ssh, code, "retrying")
	r.startRace(standing)
	retrying.Expect(askMove)
	var memory playtest.Memory
	for furthest := 0; furthest < 5 || memory.Position > 0; furthest = max(furthest, memory.Position) {
		letter, _ := memory.Pick()
		held := retrying.Send(letter).Match(`아래: D\)|종료: Q\)`)[0] == "아래: D)"
		memory.Learn(held)
		if !held {
			retrying.Send("R").Expect(askMove)
		}
	}
	standing.Expect(askMove).Send("U").Expect("[ O ]")
	standing.Send("/stop").Expect("끝났습니다")
	equal(t, resultsOf(t, r.ssh, code), "1:1 retrying false, 1:2 standing false, ")
}

func TestDroppedGuestsDoNotFillARoom(t *testing.T) {
	t.Parallel()
	r := startServer(t, noConnectionLimits)
	host, code := hostRoom(t, r.ssh, "race")
	runConcurrently(t, "guests", 10, func(t *testing.T, group int) {
		for n := range 20 {
			succeeds(t, r.ssh, fmt.Sprintf("join %s g%d-%d", code, group, n))
		}
	})
	joinRoom(t, r.ssh, code, "late").Expect("내 이름: late")
	equal(t, len(roomOf(t, host).Players), 200)
}

func TestARoomWithNoResultsClosesWithItsLastPerson(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	guest := r.ssh.Open(t)
	for n := range 110 {
		guest.Send("/host " + []string{"race", "class"}[n%2]).Expect("방을 열었습니다")
		if n%3 == 0 { // the other times, they leave for the next room
			guest.Send("/leave").Expect("방에서 나왔습니다")
		}
		r.clock.Jump(time.Second) // for the allowance of commands
	}
	guest.Send("/leave").Expect("방에서 나왔습니다")
	equal(t, whoOf(t, r.ssh).Rooms, 0)
	r.restart()
	equal(t, whoOf(t, r.ssh).Rooms, 0)
}

func TestEachResultCountsOnce(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	dropping := joinRoom(t, r.ssh, code, "dropping")
	guest := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	guest.Cross()
	for range 2 {
		guest.Send("/leave", "/join "+code+" kim").Expect(askLength, won)
	}
	dropping.Disconnect()
	teacher.Expect("접속이 끊겼습니다").Send("/stop").Expect("끝났습니다")

	guest.Send("/me --json").Expect(`"games":1,"wins":1`).Send("/history --json")
	equal(t, len(playtest.Decode[[]finished](t, guest.Match(`\[\{.*\n`)[0])), 1)
	equal(t, r.metric("games_total"), 2)
	equal(t, scoresOf(t, r.ssh, code), "[{1 kim 2 1 1} {2 dropping 0 1 0}]")
}

func TestAnAdministratorRenamesExactlyOneGuest(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.ssh, "race")
	_, otherCode := hostRoom(t, r.ssh, "race")
	rude := r.ssh.Open(t).Send("/name rude", "/join "+code+" alias").Expect(code)
	stranger := joinRoom(t, r.ssh, otherCode, "alias")
	succeeds(t, r.admin, "admin rename rude nice")
	equal(t, roomOf(t, rude).You, "nice")
	equal(t, roomOf(t, stranger).You, "alias")
}

func TestAGameRemovedDuringItsRoundStaysGone(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	player := r.newPlayer()
	cheat := joinRoom(t, player, code, "cheat")
	honest := joinRoom(t, r.ssh, code, "honest")
	teacher.Send("/start")
	cheat.Cross()
	id := historyOf(t, player)[0].ID
	succeeds(t, r.admin, "admin remove "+id)
	honest.Cross()
	equal(t, resultsOf(t, r.ssh, code), "1:1 honest true, ")
	equal(t, len(historyOf(t, player)), 0)
	fails(t, player, "replay "+id, 1, "없습니다")
}

// startPublicRound returns the two players of a public round that has just begun.
func startPublicRound(t *testing.T, r *rig) (first, second *client) {
	t.Helper()
	first = withCommand("race", r.ssh).Open(t).Expect("아직 기다리는 사람이 없습니다")
	second = withCommand("race", r.ssh).Open(t)
	first.Expect("10초 뒤에")
	r.clock.Jump(10 * time.Second)
	first.Expect("라운드를 시작합니다")
	second.Expect("라운드를 시작합니다")
	return first, second
}

func TestTwoWhoComeDuringAPublicRoundRaceEachOther(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	running, _ := startPublicRound(t, r)
	late, later := startPublicRound(t, r)
	equal(t, roomOf(t, late).Code, roomOf(t, later).Code)
	equal(t, roomOf(t, running).State, "playing")
}

func TestTwoLeftInSeparatePublicRoomsFindEachOther(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	staying, leaving := startPublicRound(t, r)
	late := withCommand("race", r.ssh).Open(t).Expect("아직 기다리는 사람이 없습니다")
	leaving.Send("/leave").Expect(askLength)
	staying.Cross()
	late.Expect("초 뒤에")
	staying.Expect("초 뒤에")
	r.clock.Jump(10 * time.Second)
	late.Expect(askMove)
	staying.Expect(askMove)
	equal(t, whoOf(t, r.ssh).Rooms, 1)
}

func TestAHostWhoOpensAnotherRoomIsPointedToNext(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("host"), "race")
	friend := joinRoom(t, r.ssh, code, "friend")
	host.Send("/host relay 5").Expect("방을 열었습니다", code, "/next relay 5")
	friend.Expect("* host 님이 나갔습니다.", "* 새 방장: friend")
	lacks(t, friend.Output(), "끊겼습니다")
}

func TestAKeylessTeacherIsRemindedOfTheWayBack(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class")
	hostCode := teacher.Match(code + `-\w{16}`)[0]
	lacks(t, asUser(code, r.ssh).Open(t).Expect("이름을 입력").Output(), "방장 코드")
	teacher.Disconnect()
	r.awaitOnline(1)

	teacher = asUser(code, r.ssh).Open(t).Expect("방장이라면 적어둔 방장 코드로", "이름을 입력")
	equal(t, roomOf(t, teacher.Send(hostCode)).HostCode, hostCode)
}

func TestAGuestTakesBackTheSeatOfADeadLinkOnly(t *testing.T) {
	t.Parallel()
	for name, way := range map[string]func(*rig) dial{
		"ssh":    func(r *rig) dial { return r.ssh },
		"telnet": func(r *rig) dial { return onScreen(r.telnet) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startServer(t)
			teacher, code := hostRoom(t, r.ssh, "class 3")
			student, socket := openStalling(t, way(r))
			student.Send("/join " + code + " kim").Expect(code)
			teacher.Send("/start")
			student.Expect("아래: D)").Send("U")
			playtest.Eventually(t, "the move", func() bool { return roomOf(t, teacher).Players[0].Position == 1 })
			joinRoom(t, r.ssh, code, "kim").Expect("내 이름: kim-2").Send("/leave").Expect(askLength)

			socket.StopReading()
			teacher.Send("/lock", "/say this ends the read that was under way").Expect("<")
			student.Send("/who")
			joinRoom(t, r.ssh, code, "kim").Expect("내 이름: kim\n", "[ O ]").Send("U", "U").Expect(won)
		})
	}
}

func TestLoginNamesThatOnlyLookLikeCodes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	asUser("202401", r.ssh).Open(t).ExpectLines(greeting, "", askLength)
	asUser("2ABCDE", onScreen(r.ssh)).Open(t).See("[ERROR] 그런 코드의 방이 없습니다", askLength)
	asUser("2ABCDE", onDumbTerminal(r.ssh)).Open(t).Expect("[ERROR] 그런 코드의 방이 없습니다", askLength)
	fails(t, r.ssh, "host race --json", 2, "사용법: host ")
}

func TestACodeAtTheLengthPromptJoins(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.ssh, "race")
	friend := r.ssh.Open(t)
	friend.Send("2ABCDE").Expect("[ERROR] 다리 길이는 3부터", "그런 코드의 방이 없습니다", askLength)
	friend.Send(" "+strings.ToLower(code)).Expect(code+" 방에 들어왔습니다", "/name 이름")
}
