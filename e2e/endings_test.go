package e2e

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
)

func TestIdleTimeout(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	idle := rig.OnScreen(r.SSH).Open(t).See(rig.AskLength)
	typing := r.Telnet.Open(t).Expect(rig.AskLength)
	waiting, _ := rig.HostRoom(t, r.SSH, "race")

	r.Clock.Jump(14 * time.Minute)
	idle.See("60초 뒤에 연결을 닫습니다")
	typing.Expect("* 입력이 없어")
	typing.Send("3").Expect(rig.AskMove)

	r.Clock.Jump(time.Minute)
	idle.Expect(rig.LeaveScreen, "* 오랫동안 입력이 없어")
	assert.Equal(t, idle.Wait(), 1)
	typing.Send("U").Expect("[ O ]")
	assert.Equal(t, rig.RoomOf(t, waiting).State, "waiting")
	assert.Lacks(t, waiting.Output(), "입력이 없어")
}

func TestAReaderThatStallsIsDroppedAndSaved(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	frozen, socket := rig.OpenStalling(t, r.Telnet)
	frozen.Expect(rig.AskLength)
	socket.StopReading()
	frozen.Type(strings.Repeat("/help all\r", 250))

	// This one's connection lives, and only its session's output is never read.
	player := r.NewPlayer()
	unread, err := player.Connect()
	assert.NoError(t, err)
	defer unread.Conn.Close()
	fall := strings.Repeat("U\r", 19) + "D\rR\r"
	_, err = io.WriteString(unread, "20\r"+strings.Repeat("/help all\r", 290)+strings.Repeat(fall, 490)) // the answers overfill SSH's window
	assert.NoError(t, err)

	assert.Eventually(t, "both to be cut off", func() bool {
		_ = unread.RoundTrip() // fails once it is cut off
		r.NetworkClock.Jump(watchTick / 2)
		return r.Log.Count(`msg="cut off"`) == 2
	})
	assert.Equal(t, r.Metric(rig.Refusals("stalled")), 2)
	r.AwaitOnline(0)
	assert.Equal(t, rig.ProfileOf(t, player).Unfinished, true)
}

func TestADeadLinkIsFoundAndALiveOneKept(t *testing.T) {
	t.Parallel()
	if 3*watchTick > 45*time.Second {
		t.Error("three looks take more than the 45 s that are promised")
	}
	r := rig.Start(t)
	dead, socket := rig.OpenStalling(t, r.SSH)
	dead.Expect(rig.AskLength)
	socket.StopReading()
	live := r.SSH.Open(t).Expect(rig.AskLength)

	assert.Eventually(t, "the dead link to be cut off", func() bool {
		assert.NoError(t, live.RoundTrip())
		r.NetworkClock.Jump(watchTick / 2)
		return r.Log.Count("the client stopped answering") > 0
	})
	assert.Equal(t, r.Metric(rig.Refusals("dead_link")), 1)
	r.AwaitOnline(1)
	live.Send("3").Expect(rig.AskMove)
}

func TestShutdownDrains(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	finishing := r.Telnet.Open(t)
	finishing.Send("3", "U", "U").Expect("[ O | O ]")
	slow := rig.OnScreen(player).Open(t)
	slow.Send("5", "U").See("1/5")
	betweenGames := rig.OnScreen(r.SSH).Open(t)
	betweenGames.Send("3", "U", "U", "U").See(rig.AskAgain)
	rig.ConnectTCP(t, r.SSH) // a handshake holds nothing up

	ctx, endDrain := context.WithCancel(t.Context())
	defer endDrain()
	stopped := make(chan error, 1)
	go func() { stopped <- r.Shutdown(ctx) }()

	betweenGames.Expect(rig.LeaveScreen, rig.Won, "* 서버가 종료되어")
	assert.Equal(t, betweenGames.Wait(), 0)
	finishing.Expect("* 서버가 곧 종료됩니다")
	finishing.Send("U").Expect(rig.Won)
	finishing.Wait()
	slow.See("서버가 곧 종료됩니다")
	slow.Type(rig.Up).See("2/5")
	if _, err := r.SSH.Connect(); err == nil {
		t.Error("a new connection was accepted")
	}

	endDrain()
	slow.Expect(rig.LeaveScreen, "* 서버가 종료되어")
	assert.Equal(t, slow.Wait(), 1)
	assert.NoError(t, <-stopped)

	r.Restart(&player)
	rig.WithCommand("resume", player).Open(t).Expect("[ O | O ]")
}
