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

func TestChatIsOnlyText(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")
	reader := rig.JoinRoom(t, r.SSH, code, "reader")
	narrow := rig.AsUser(code, rig.OnScreenOfSize(r.SSH, 40, 14)).Open(t).See(code)

	host.Send("/say \x1b[2J\u202ehi" + strings.Repeat(" ", 20) + strings.Repeat("x", 22) + " [ERROR] fake")
	assert.Lacks(t, reader.Match(`(?m)^\* <host> .*fake\n`)[0], "\x1b", "\u202e", "  ")
	narrow.See("<host>").SeeNo("\n [ERROR] fake") // a wrapped line must not pass for the server's

	host.Send("/say " + strings.Repeat("가", 201)).Expect(refusal(i18n.ChatLength))
	host.Send("/say "+strings.Repeat("가", 200), "/say 3", "/say 4", "/say 5").Expect("* <host> 5")
	assert.Lacks(t, host.Output(), ko(i18n.ChatRate))
	host.Type(strings.Repeat("/say more\r", 30)).Expect(refusal(i18n.ChatRate))
}

func TestWrongCodes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.NewPlayer(), "race")
	rig.AsUser("ubuntu", r.SSH).Open(t).Expect(rig.AskLength)
	rig.Fails(t, rig.AsUser("2O1ABC", r.SSH), "", 1, ko(i18n.NoSuchRoom))
	guesser := r.SSH.Open(t)
	for range 19 {
		guesser.Send("/watch 2O1ABC").Expect(refusal(i18n.NoSuchRoom))
	}
	rig.Fails(t, r.SSH, "results 2O1ABC", 1, ko(i18n.TooManyCodes))
	rig.JoinRoom(t, r.SSH, code, "still-in")
}

func TestRoomsAreBoundedAndGoAway(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	for range 5 {
		assert.Equal(t, player.Run(t, "host race", "").Status, 0)
	}
	rig.Fails(t, player, "host race", 1, ko(i18n.TooManyOwn))
	r.AwaitOnline(0)
	assert.Equal(t, rig.Succeeds(t, player, "who --json"), `{"online":1,"playing":0,"rooms":5}`+"\n")
	r.Clock.Jump(10 * time.Minute)
	assert.Eventually(t, "the rooms to close", func() bool { return rig.Who(t, r.NewPlayer()).Rooms == 0 })
}

func TestAWholeClassGetsInFromOneAddress(t *testing.T) {
	t.Parallel()
	const size = 200
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	players := make([]client.Dial, size)
	students := make([]*client.Client, size)
	rig.RunConcurrently(t, "student", size, func(_ *testing.T, n int) {
		players[n] = r.NewPlayer()
		students[n] = rig.WithCommand(fmt.Sprintf("join %s s%d", code, n), players[n]).Open(t).Expect(code)
	})
	rig.Fails(t, r.SSH, "join "+code+" extra", 1, ko(i18n.RoomFull))

	// A ban by name leaves the others at that address alone.
	rig.Succeeds(t, r.Admin, "admin ban "+rig.ProfileOf(t, players[0]).Name)
	students[0].Expect(news(i18n.Banned))
	assert.Equal(t, students[0].Wait(), 1)

	teacher.Send("/start")
	for _, student := range students[1:] {
		student.Expect(rig.AskMove)
		student.Send("U", "U", "U")
	}
	teacher.Expect(ko(i18n.HistogramRest, 199, 0))
	if lines := strings.Count(teacher.Output(), ko(i18n.NewsJoined, "")); lines >= size {
		t.Errorf("%d lines for one burst of arrivals", lines)
	}
}
