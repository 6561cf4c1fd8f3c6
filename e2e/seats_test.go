package e2e

import (
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestDroppedRacersReturnToWhereTheyWere(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	host, code := rig.HostRoom(t, r.SSH, "race 4")
	keyed := rig.AsUser(code, rig.OnScreen(r.NewPlayerNamed("열쇠")))
	screen := keyed.Open(t).See(code)
	guest := rig.JoinRoom(t, r.Telnet, code, "손님")
	back := nameAndPIN(t, guest)
	watcher := rig.WithCommand("watch "+code, rig.OnScreen(r.SSH)).Open(t).See(ko(i18n.RoomCount, 3, 1))
	host.Send("/lock").Expect(news(i18n.NewsLocked))
	r.StartRace(host)

	var memory client.Memory
	screen.Step(&memory)
	screen.See(rig.AskMove)
	guest.Expect(rig.AskMove)
	screen.Disconnect()
	guest.Disconnect()
	r.AwaitOnline(2)
	watcher.See(ko(i18n.NewsDropped, ""))

	// A player returns by key and a guest by PIN, although the room is locked.
	screen = keyed.Open(t)
	for over := false; !over; {
		over = screen.Step(&memory)
	}
	screen.See(rig.Won, "총 시도한 횟수: 3", ko(i18n.WaitForRest))
	assert.Equal(t, rig.JoinRoom(t, r.Telnet, code, back).Cross(), 3)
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
	student.Type(strings.Repeat("/say a\r/say b\r/say c\r/leave\r"+rejoin+"\r", 4)).Expect(ko(i18n.ChatRate))
	teacher.Send("/stop").Expect(ko(i18n.HistogramRest, 1, 1))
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
	mate.Expect(ownTurn) // the turn passes at once
	mate.Send("U").Expect("[ O ]")

	rig.JoinRoom(t, r.SSH, code, room.You).Expect("-2") // a name does not open the host's seat
	rig.Fails(t, r.SSH, "join "+code+"-AAAAAAAAAAAAAAAA", 1, ko(i18n.NoSuchRoom))
	host = rig.AsUser(room.HostCode, r.SSH).Open(t).Expect(room.You, "[ O ]")
	host.Send("/stop").Expect(news(i18n.NewsEnded, 1))
}

func TestAClassClosesWhenItsTeacherIsForgotten(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher := r.NewPlayerNamed("teacher")
	_, code := rig.HostRoom(t, teacher, "class")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	rig.Succeeds(t, teacher, "forget teacher")
	student.Expect(news(i18n.RoomClosed), rig.AskLength)
}
