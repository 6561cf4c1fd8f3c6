package server_test

import (
	"strings"
	"testing"
	"time"
)

// crossSlowly crosses three columns whose upper panes hold, at a person's pace.
func (r *rig) crossSlowly(player *client) {
	r.t.Helper()
	for range 3 {
		player.Expect(askMove)
		r.clock.Jump(time.Second)
		player.Send("U")
	}
	player.Expect("총 시도한 횟수: 1")
}

func TestTheBotMarkReachesASeatOnAnotherConnection(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.newPlayer(), "class 3")
	player := r.newPlayer()
	student := joinRoom(t, player, code, "mina")

	succeeds(t, player, "bot on")
	teacher.Send("/start")
	r.crossSlowly(student)
	succeeds(t, player, "bot off")
	teacher.Send("/start")
	r.crossSlowly(student)

	equal(t, strings.Count(succeeds(t, asUser("en", r.ssh), "results "+code), "mina [bot]"), 1)
}
