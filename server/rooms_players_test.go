package server_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"glassbridge/server"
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

func TestDeletedResultsLeaveTheLiveTotalsAndChart(t *testing.T) {
	t.Parallel()
	deletions := map[string]func(t *testing.T, r *rig, player dial){
		"admin remove": func(t *testing.T, r *rig, player dial) {
			succeeds(t, r.admin, "admin remove "+historyOf(t, player)[0].ID)
		},
		"forget": func(t *testing.T, _ *rig, player dial) { succeeds(t, player, "forget mina") },
	}
	for name, remove := range deletions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startServer(t)
			teacher, code := hostRoom(t, asUser("en", r.newPlayer()), "class 3")
			player := r.newPlayerNamed("mina")
			first := joinRoom(t, player, code, "mina")
			second := joinRoom(t, r.ssh, code, "jun")
			teacher.Send("/start")
			r.crossSlowly(first)
			r.crossSlowly(second)
			teacher.Expect("Finished 2, did not finish 0", "Totals: 1. mina 2 pt, 2. jun 1 pt\n")
			first.Send("/leave").Expect(askLength)

			remove(t, r, player)
			teacher.Send("/room").Expect("Finished 1, did not finish 0")
			teacher.Send("/start")
			r.crossSlowly(second)
			teacher.Expect("Finished 2, did not finish 0", "Totals: 1. jun 2 pt\n")
		})
	}
}

func TestAnAdministratorRenamesAWatcher(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, code := hostRoom(t, r.newPlayer(), "race")
	player := withCommand("watch "+code, r.newPlayerNamed("rude")).Open(t).Expect(code)
	guest := r.ssh.Open(t).Send("/name vile", "/watch "+code).Expect(code)
	host.Send("/mute vile").Expect("채팅을 막았습니다")

	succeeds(t, r.admin, "admin rename rude kind")
	succeeds(t, r.admin, "admin rename vile nice")
	player.Send("/say one").Expect("* <~kind> one")
	guest.Send("/say two").Expect("[ERROR] ")
	host.Send("/unmute nice").Expect("채팅")
	guest.Send("/say three").Expect("* <~nice> three")
}

func TestAForgottenWatcherLeavesTheRoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.newPlayer(), "race")
	player := r.newPlayerNamed("mina")
	watcher := withCommand("watch "+code, player).Open(t).Expect(code)

	succeeds(t, player, "forget mina")
	watcher.Expect(askLength)
}

func TestAWordBlockedLaterKeepsNobodyFromTheirSeat(t *testing.T) {
	t.Parallel()
	words := fileWith(t, "darn\n")
	r := startServer(t, func(c *server.Config) { c.BlockedWords = words })
	host, code := hostRoom(t, r.newPlayer(), "race")
	joinRoom(t, r.ssh, code, "cathy").Disconnect()
	r.awaitOnline(1)
	check(t, os.WriteFile(words, []byte("cat\n"), 0o600))
	check(t, r.Reload())

	equal(t, roomOf(t, joinRoom(t, r.ssh, code, "cathy")).You, "cathy")
	fails(t, r.ssh, "join "+code+" cathy", 1, "쓸 수 없는 낱말")
	equal(t, len(roomOf(t, host).Players), 2)
}

func TestAnUnlinkedDeviceLosesTheHostCode(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	lost := r.newDeviceOf(desk)
	host, code := hostRoom(t, lost, "class")
	hostCode := roomOf(t, host).HostCode

	succeeds(t, desk, "unlink "+idOfDevice(t, lost))
	fails(t, lost, "join "+hostCode, 1, "방이 없습니다")
	contains(t, roomOf(t, withCommand("resume", desk).Open(t)).HostCode, code+"-")
}

func TestAHostsProjectorGetsBackIntoALockedRoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	teacher, code := hostRoom(t, player, "class")
	watcher := withCommand("watch "+code, r.ssh).Open(t).Expect(code)
	teacher.Send("/lock").Expect("잠")
	r.restart(&player)

	watcher.Expect("watch "+code, "잠금이 풀린 뒤에")
	fails(t, r.ssh, "watch "+code, 1, "잠")
	fails(t, r.newPlayer(), "watch "+code, 1, "잠")
	equal(t, roomOf(t, withCommand("watch "+code, player).Open(t)).Code, code)
}
