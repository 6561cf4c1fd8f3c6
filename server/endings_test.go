package server_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func TestIdleTimeout(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	idle := onScreen(r.ssh).Open(t).See(askLength)
	typing := r.telnet.Open(t).Expect(askLength)
	waiting, _ := hostRoom(t, r.ssh, "race")

	r.clock.Jump(14 * time.Minute)
	idle.See("60초 뒤에 연결을 닫습니다")
	typing.Expect("* 입력이 없어")
	typing.Send("3").Expect(askMove)

	r.clock.Jump(time.Minute)
	idle.Expect(leaveScreen, "* 오랫동안 입력이 없어")
	equal(t, idle.Wait(), 1)
	typing.Send("U").Expect("[ O ]")
	equal(t, roomOf(t, waiting).State, "waiting")
	lacks(t, waiting.Output(), "입력이 없어")
}

func TestAReaderThatStallsIsDroppedAndSaved(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	frozen, socket := openStalling(t, r.telnet)
	frozen.Expect(askLength)
	socket.StopReading()
	frozen.Type(strings.Repeat("/help\r", 250))

	// This one's connection lives, and only its session's output is never read.
	player := r.newPlayer()
	unread, err := player.Connect()
	check(t, err)
	defer unread.Conn.Close()
	fall := strings.Repeat("U\r", 19) + "D\rR\r"
	_, err = io.WriteString(unread, "20\r"+strings.Repeat("/help\r", 290)+strings.Repeat(fall, 490)) // the answers overfill SSH's window
	check(t, err)

	playtest.Eventually(t, "both to be cut off", func() bool {
		_ = unread.RoundTrip() // fails once it is cut off
		r.linkClock.Jump(server.WatchTick / 2)
		return r.log.Count(`msg="cut off"`) == 2
	})
	equal(t, r.metric(refusals("stalled")), 2)
	r.awaitOnline(0)
	equal(t, profileOf(t, player).Unfinished, true)
}

func TestADeadLinkIsFoundAndALiveOneKept(t *testing.T) {
	t.Parallel()
	if 3*server.WatchTick > 45*time.Second {
		t.Error("three looks take more than the 45 s that are promised")
	}
	r := startServer(t)
	dead, socket := openStalling(t, r.ssh)
	dead.Expect(askLength)
	socket.StopReading()
	live := r.ssh.Open(t).Expect(askLength)

	playtest.Eventually(t, "the dead link to be cut off", func() bool {
		check(t, live.RoundTrip())
		r.linkClock.Jump(server.WatchTick / 2)
		return r.log.Count("the client stopped answering") > 0
	})
	equal(t, r.metric(refusals("dead_link")), 1)
	r.awaitOnline(1)
	live.Send("3").Expect(askMove)
}

func TestShutdownDrains(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	finishing := r.telnet.Open(t)
	finishing.Send("3", "U", "U").Expect("[ O | O ]")
	slow := onScreen(player).Open(t)
	slow.Send("5", "U").See("1/5")
	betweenGames := onScreen(r.ssh).Open(t)
	betweenGames.Send("3", "U", "U", "U").See(askAgain)
	connectTCP(t, r.ssh) // a handshake holds nothing up

	ctx, endDrain := context.WithCancel(t.Context())
	defer endDrain()
	stopped := make(chan error, 1)
	go func() { stopped <- r.Shutdown(ctx) }()

	betweenGames.Expect(leaveScreen, won, "* 서버가 종료되어")
	equal(t, betweenGames.Wait(), 0)
	finishing.Expect("* 서버가 곧 종료됩니다")
	finishing.Send("U").Expect(won)
	finishing.Wait()
	slow.See("서버가 곧 종료됩니다")
	slow.Type(up).See("2/5")
	if _, err := r.ssh.Connect(); err == nil {
		t.Error("a new connection was accepted")
	}

	endDrain()
	slow.Expect(leaveScreen, "* 서버가 종료되어")
	equal(t, slow.Wait(), 1)
	check(t, <-stopped)

	r.restart(&player)
	withCommand("resume", player).Open(t).Expect("[ O | O ]")
}
