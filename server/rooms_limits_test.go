package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

func TestChatIsOnlyText(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayerNamed("host"), "race")
	reader := joinRoom(t, r.ssh, code, "reader")
	narrow := asUser(code, onScreenOfSize(r.ssh, 40, 14)).Open(t).See(code)

	host.Send("/say \x1b[2J\u202ehi" + strings.Repeat(" ", 20) + strings.Repeat("x", 22) + " [ERROR] fake")
	lacks(t, reader.Match(`(?m)^\* <host> .*fake\n`)[0], "\x1b", "\u202e", "  ")
	narrow.See("\n  [ERROR] fake") // a wrapped line is indented, so it cannot pass for the server's

	host.Send("/say " + strings.Repeat("가", 201)).Expect("[ERROR] 채팅은")
	host.Send("/say "+strings.Repeat("가", 200), "/say 3", "/say 4", "/say 5").Expect("* <host> 5")
	lacks(t, host.Output(), "너무 빠릅니다")
	host.Type(strings.Repeat("/say more\r", 30)).Expect("[ERROR] 채팅이 너무 빠릅니다")
}

func TestWrongCodes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.newPlayer(), "race")
	asUser("ubuntu", r.ssh).Open(t).Expect(askLength)
	fails(t, asUser("2O1ABC", r.ssh), "", 1, "그런 코드의 방이 없습니다")
	guesser := r.ssh.Open(t)
	for range 19 {
		guesser.Send("/watch 2O1ABC").Expect("[ERROR] 그런 코드의 방이 없습니다")
	}
	fails(t, r.ssh, "results 2O1ABC", 1, "너무 많았습니다")
	joinRoom(t, r.ssh, code, "still-in")
}

func TestRoomsAreBoundedAndGoAway(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	const size = 200
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	players := make([]dial, size)
	students := make([]*client, size)
	runConcurrently(t, "student", size, func(_ *testing.T, n int) {
		players[n] = r.newPlayer()
		students[n] = withCommand(fmt.Sprintf("join %s s%d", code, n), players[n]).Open(t).Expect(code)
	})
	fails(t, r.ssh, "join "+code+" extra", 1, "가득")

	// A ban by name leaves the others at that address alone.
	succeeds(t, r.admin, "admin ban "+profileOf(t, players[0]).Name)
	students[0].Expect("* 이 서버에서 차단되었습니다")
	equal(t, students[0].Wait(), 1)

	teacher.Send("/start")
	for _, student := range students[1:] {
		student.Expect(askMove)
		student.Send("U", "U", "U")
	}
	teacher.Expect("완주 199명, 미완주 0명")
	if lines := strings.Count(teacher.Output(), "들어왔습니다"); lines >= size {
		t.Errorf("%d lines for one burst of arrivals", lines)
	}
}
