package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestARoundWaitsForAWholeClassThatDropped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	quick := rig.JoinRoom(t, r.SSH, code, "quick")
	slow := rig.JoinRoom(t, r.SSH, code, "slow")
	quickBack, slowBack := nameAndPIN(t, quick), nameAndPIN(t, slow)
	teacher.Send("/start")
	quick.Cross()
	slow.Expect(rig.AskMove).Send("U").Expect("[ O ]")
	for _, c := range []*client.Client{teacher, slow, quick} {
		c.Disconnect()
	}
	r.AwaitOnline(0)
	r.Clock.Jump(2 * time.Minute)

	quick = rig.JoinRoom(t, r.SSH, code, quickBack).Expect(ko(i18n.WaitForAway, 1))
	r.Clock.Jump(40 * time.Second)
	assert.Equal(t, rig.RoomOf(t, quick).State, "playing")
	rig.JoinRoom(t, r.SSH, code, slowBack).Expect("[ O ]").Send("U", "U").Expect(rig.Won)
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 quick true, 1:2 slow true, ")
}

func TestNobodyWaitsForSomeoneWhoQuit(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	staying := rig.JoinRoom(t, r.SSH, code, "staying")
	quitting := rig.JoinRoom(t, r.SSH, code, "quitting")
	teacher.Send("/start")
	quitting.Expect(rig.AskMove).Send("U", "/quit").Wait()
	staying.Cross()
	teacher.Expect(about(i18n.NewsLeft, "quitting"), ko(i18n.NewsEnded, 1))
}

func TestARacerRanksByTheFurthestColumnEverReached(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	standing, code := rig.HostRoom(t, r.NewPlayerNamed("standing"), "race 10")
	retrying := rig.JoinRoom(t, r.SSH, code, "retrying")
	r.StartRace(standing)
	retrying.Expect(rig.AskMove)
	var memory client.Memory
	for furthest := 0; furthest < 5 || memory.Position > 0; furthest = max(furthest, memory.Position) {
		letter, _ := memory.Pick()
		held := retrying.Send(letter).Match(`아래: D\)|종료: Q\)`)[0] == "아래: D)"
		memory.Learn(held)
		if !held {
			retrying.Send("R").Expect(rig.AskMove)
		}
	}
	standing.Expect(rig.AskMove).Send("U").Expect("[ O ]")
	standing.Send("/stop").Expect(ko(i18n.NewsEnded, 1))
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 retrying false, 1:2 standing false, ")
}

func TestDroppedGuestsDoNotFillARoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.NoConnectionLimits)
	host, code := rig.HostRoom(t, r.SSH, "race")
	rig.RunConcurrently(t, "guests", 10, func(t *testing.T, group int) {
		for n := range 20 {
			assert.Equal(t, r.SSH.Run(t, fmt.Sprintf("join %s g%d-%d", code, group, n), "").Status, 0)
		}
	})
	rig.JoinRoom(t, r.SSH, code, "late")
	assert.Equal(t, len(rig.RoomOf(t, host).Players), 200)
}

func TestARoomWithNoResultsClosesWithItsLastPerson(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	guest := r.SSH.Open(t)
	for n := range 110 {
		guest.Send("/host " + []string{"race", "class"}[n%2]).Expect(ko(i18n.HostStarts))
		if n%3 == 0 { // the other times, they leave for the next room
			guest.Send("/leave").Expect(ko(i18n.RoomLeft))
		}
		r.Clock.Jump(time.Second) // for the allowance of commands
	}
	guest.Send("/leave").Expect(ko(i18n.RoomLeft))
	assert.Equal(t, rig.Who(t, r.SSH).Rooms, 0)
	r.Restart()
	assert.Equal(t, rig.Who(t, r.SSH).Rooms, 0)
}

func TestEachResultCountsOnce(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	dropping := rig.JoinRoom(t, r.SSH, code, "dropping")
	guest := rig.JoinRoom(t, r.SSH, code, "kim")
	teacher.Send("/start")
	guest.Cross()
	for range 2 {
		guest.Send("/leave", "/join "+code+" kim").Expect(rig.AskLength, rig.Won)
	}
	dropping.Disconnect()
	teacher.Expect(about(i18n.NewsDropped, "dropping")).Send("/stop").Expect(ko(i18n.NewsEnded, 1))

	guest.Send("/me --json").Expect(`"games":1,"wins":1`).Send("/history --json")
	assert.Equal(t, len(client.Decode[[]rig.Finished](t, guest.Match(`\[\{.*\n`)[0])), 1)
	assert.Equal(t, r.Metric("games_total"), 2)
	assert.Equal(t, scoresOf(t, r.SSH, hostCode), "[{1 kim 2 1 1} {2 dropping 0 1 0}]")
}

func TestAnAdministratorRenamesExactlyOneGuest(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.SSH, "race")
	_, otherCode := rig.HostRoom(t, r.SSH, "race")
	rude := r.SSH.Open(t).Send("/name rude", "/join "+code+" alias").Expect(code)
	stranger := rig.JoinRoom(t, r.SSH, otherCode, "alias")
	rig.Succeeds(t, r.Admin, "admin rename rude nice")
	assert.Equal(t, rig.RoomOf(t, rude).You, "nice")
	assert.Equal(t, rig.RoomOf(t, stranger).You, "alias")
}

func TestAGameRemovedDuringItsRoundStaysGone(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	player := r.NewPlayer()
	cheat := rig.JoinRoom(t, player, code, "cheat")
	honest := rig.JoinRoom(t, r.SSH, code, "honest")
	teacher.Send("/start")
	cheat.Cross()
	id := rig.HistoryOf(t, player)[0].ID
	rig.Succeeds(t, r.Admin, "admin remove "+id)
	honest.Cross()
	assert.Equal(t, rig.ResultsOf(t, r.SSH, hostCode), "1:1 honest true, ")
	assert.Equal(t, len(rig.HistoryOf(t, player)), 0)
	rig.Fails(t, player, "replay "+id, 1, ko(i18n.NoSuchGame))
}

// startPublicRound returns the two players of a public round that has just begun.
func startPublicRound(t *testing.T, r *rig.Server) (first, second *client.Client) {
	t.Helper()
	first = rig.WithCommand("race", r.SSH).Open(t).Expect(ko(i18n.NobodyWaiting))
	second = rig.WithCommand("race", r.SSH).Open(t)
	first.Expect(ko(i18n.NewsStartsIn, 10))
	r.Clock.Jump(10 * time.Second)
	first.Expect(ko(i18n.NewsStarted, 1))
	second.Expect(ko(i18n.NewsStarted, 1))
	return first, second
}

func TestTwoWhoComeDuringAPublicRoundRaceEachOther(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	running, _ := startPublicRound(t, r)
	late, later := startPublicRound(t, r)
	assert.Equal(t, rig.RoomOf(t, late).Code, rig.RoomOf(t, later).Code)
	assert.Equal(t, rig.RoomOf(t, running).State, "playing")
}

func TestTwoLeftInSeparatePublicRoomsFindEachOther(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	staying, leaving := startPublicRound(t, r)
	late := rig.WithCommand("race", r.SSH).Open(t).Expect(ko(i18n.NobodyWaiting))
	leaving.Send("/leave").Expect(rig.AskLength)
	staying.Cross()
	late.Expect(ko(i18n.NewsStartsIn, 10))
	staying.Expect(ko(i18n.NewsStartsIn, 10))
	r.Clock.Jump(10 * time.Second)
	late.Expect(rig.AskMove)
	staying.Expect(rig.AskMove)
	assert.Equal(t, rig.Who(t, r.SSH).Rooms, 1)
}

func TestAHostWhoOpensAnotherRoomIsPointedToNext(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	friend := rig.JoinRoom(t, r.SSH, code, "friend")
	host.Expect(about(i18n.NewsJoined, "friend")).Send("/host relay 5").Expect(code, "/next relay 5")
	friend.Expect(about(i18n.NewsLeft, "host"), news(i18n.NewsYouHost))
	assert.Lacks(t, friend.Output(), ko(i18n.NewsDropped, ""))
}

func TestAKeylessTeacherCanGiveTheHostCodeAsAName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class")
	hostCode := teacher.Match(code + `-\w{16}`)[0]
	teacher.Disconnect()
	r.AwaitOnline(0)

	teacher = rig.AsUser(code, r.SSH).Open(t).Expect(ko(i18n.AskName))
	assert.Equal(t, rig.RoomOf(t, teacher.Send(hostCode)).HostCode, hostCode)
}

func TestAPINTakesASeatBackAtOnce(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	student := rig.JoinRoom(t, r.Telnet, code, "kim")
	back := nameAndPIN(t, student)
	teacher.Send("/start", "/lock")
	student.Expect(rig.AskMove).Send("U").Expect("[ O ]")

	rig.JoinRoom(t, r.SSH, code, back).Expect("[ O ]").Send("U", "U").Expect(rig.Won)
	student.Expect(ko(i18n.SeatMoved))
}

func TestLoginNamesThatOnlyLookLikeCodes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rig.AsUser("202401", r.SSH).Open(t).ExpectLines(rig.Greeting, "", rig.AskLength)
	rig.AsUser("2ABCDE", rig.OnScreen(r.SSH)).Open(t).See(refusal(i18n.NoSuchRoom), rig.AskLength)
	rig.AsUser("2ABCDE", rig.OnDumbTerminal(r.SSH)).Open(t).Expect(refusal(i18n.NoSuchRoom), rig.AskLength)
	rig.Fails(t, r.SSH, "host race --json", 2, ko(i18n.Usage, "host "))
}

func TestACodeAtTheLengthPromptJoins(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.SSH, "race")
	friend := r.SSH.Open(t)
	friend.Send("2ABCDE").Expect(refusal(i18n.NeitherLengthNorCode, i18n.BadLength), rig.AskLength)
	friend.Send(" "+strings.ToLower(code)).Expect(code, ko(i18n.NameHint))
}
