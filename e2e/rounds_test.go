package e2e

import (
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestEachStudentAndEachRoundHasItsOwnBridge(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.BridgesFrom(rig.Cycle(1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0)))
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	first := rig.JoinRoom(t, r.SSH, code, "first")
	second := rig.JoinRoom(t, r.SSH, code, "second")

	teacher.Send("/start")
	first.Expect(rig.AskMove)
	first.Send("U", "U", "U").Expect(rig.Won, "총 시도한 횟수: 1")
	second.Expect(rig.AskMove)
	second.Send("D", "D", "D").Expect(rig.Won, "총 시도한 횟수: 1")
	teacher.Expect(news(i18n.NewsEnded, 1))

	teacher.Send("/start")
	first.Expect(news(i18n.NewsStarted, 2), rig.AskMove)
	first.Send("U", "D", "U").Expect(rig.Won, "총 시도한 횟수: 1")
}

func TestEachRacerHasAFairBridgeOfTheirOwn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	host, code := rig.HostRoom(t, r.SSH, "race 15")
	racers := []*client.Client{host}
	for range 5 {
		racers = append(racers, rig.JoinRoom(t, r.SSH, code, "racer"))
	}
	r.StartRace(host)

	bridges := map[string]bool{}
	for _, racer := range racers {
		assert.Equal(t, racer.Cross(), 8)
		bridges[rig.LastMap(racer)] = true
	}
	if len(bridges) == 1 {
		t.Errorf("all six crossed %v", bridges)
	}
}

func TestTheTeacherDoesNotPlay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start").Expect(news(i18n.NewsStarted, 1))
	teacher.Send("U").Expect("[ERROR] ")
	student.Cross()
	teacher.Expect(news(i18n.NewsEnded, 1))
	assert.Lacks(t, teacher.Output(), rig.AskMove)
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 kim true, ")
}

func TestARoundLastsTenMinutesAtMost(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start")
	student.Expect(rig.AskMove)

	r.Clock.Jump(9*time.Minute + 30*time.Second)
	student.Send("U").Expect("[ O ]", rig.AskMove)
	r.Clock.Jump(30 * time.Second)
	student.Expect(rig.Lost, news(i18n.NewsEnded, 1))
}

func TestARoundDoesNotWaitLongForSomeoneWhoDropped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	staying := rig.JoinRoom(t, r.SSH, code, "staying")
	dropping := rig.JoinRoom(t, r.SSH, code, "dropping")
	teacher.Send("/start")
	dropping.Expect(rig.AskMove)
	dropping.Disconnect()
	teacher.Expect(about(i18n.NewsDropped, "dropping"))

	staying.Cross()
	r.Clock.Jump(time.Minute)
	teacher.Expect(news(i18n.NewsEnded, 1))
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 staying true, 1:2 dropping false, ")
}

func TestARoundWaitsWhenEveryoneHasDropped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	back := nameAndPIN(t, student)
	teacher.Send("/start")
	student.Expect(rig.AskMove)
	student.Send("U").Expect("[ O ]")
	student.Disconnect()
	teacher.Expect(about(i18n.NewsDropped, "kim"))

	student = rig.JoinRoom(t, r.SSH, code, back).Expect("[ O ]", rig.AskMove)
	student.Send("U", "U").Expect(rig.Won)
}

func TestARelayTurnLastsFifteenSeconds(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "relay 3")
	mate := rig.JoinRoom(t, r.SSH, code, "mate")
	host.Send("/start").Expect(rig.AskMove)

	r.Clock.Jump(10 * time.Second)
	mate.Send("U").Expect(refusal(i18n.NotYourTurn))
	r.Clock.Jump(5 * time.Second)
	host.Send("U").Expect(refusal(i18n.NotYourTurn))
	mate.Expect(ownTurn, rig.AskMove)
}

func TestARacePassesToItsLongestSeatedPlayerAfterTwoMinutes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "race")
	older := rig.JoinRoom(t, r.SSH, code, "older")
	newer := rig.JoinRoom(t, r.SSH, code, "newer")
	host.Disconnect()
	older.Expect(ko(i18n.NewsDropped, ""))

	r.Clock.Jump(110 * time.Second)
	older.Send("/lock").Expect(refusal(i18n.NotHost))
	r.Clock.Jump(10 * time.Second)
	older.Send("/lock").Expect(news(i18n.NewsLocked))
	newer.Expect(news(i18n.NewsHost, "older"))
}

func TestOnlyTheHostRunsTheRoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	guest := rig.JoinRoom(t, r.SSH, code, "guest")
	for _, command := range []string{"/start", "/stop", "/lock", "/unlock", "/kick host"} {
		guest.Send(command).Expect(refusal(i18n.NotHost))
	}
}

func TestSomeoneWhoWasKickedStaysOut(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "race")
	player := r.NewPlayer()
	rig.JoinRoom(t, player, code, "keyed")
	rig.JoinRoom(t, r.SSH, code, "guest")
	host.Send("/kick keyed", "/kick guest")
	assert.Equal(t, len(rig.RoomOf(t, host).Players), 1)

	rig.Fails(t, player, "join "+code+" disguised", 1, ko(i18n.Kicked))
	rig.Fails(t, r.SSH, "join "+code+" guest", 1, ko(i18n.Kicked))
}

func TestAnEmptyRoomWaitsTenMinutes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "race")
	host.Disconnect()
	r.AwaitOnline(0)

	r.Clock.Jump(9*time.Minute + 30*time.Second)
	rig.JoinRoom(t, r.SSH, code, "late").Disconnect()
	r.AwaitOnline(0)
	r.Clock.Jump(10 * time.Minute)
	assert.Eventually(t, "the room to close", func() bool { return rig.Who(t, r.NewPlayer()).Rooms == 0 })
	rig.Fails(t, r.SSH, "join "+code, 1, ko(i18n.NoSuchRoom))
}
