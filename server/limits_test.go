package server_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

// admissions are the ways to set a limit of two, and the words for the third.
var admissions = map[string]struct {
	limit option
	words string
}{
	"max_sessions":    {func(c *server.Config) { c.MaxSessions = 2 }, "The server is full"},
	"max_per_address": {func(c *server.Config) { c.MaxPerAddress = 2 }, "Too many connections from your address"},
	"connect_rate":    {func(c *server.Config) { c.ConnectRate = 2 }, "You are connecting too often"},
}

func TestAdmission(t *testing.T) {
	for cause, a := range admissions {
		t.Run(cause, func(t *testing.T) {
			r := startServer(t, a.limit)
			first := r.ssh.Open(t).Expect(askLength)
			r.telnet.Open(t).Expect(askLength)
			contains(t, awaitClose(t, connectTCP(t, r.ssh)), a.words)
			contains(t, awaitClose(t, connectTCP(t, r.telnet)), "[ERROR] "+a.words)
			equal(t, r.metric(refusals(cause)), 2)

			check(t, first.Conn.Close())
			r.clock.Jump(30 * time.Second)
			playtest.Eventually(t, "a free place", func() bool {
				wire, err := r.ssh.Connect()
				return err == nil && wire.Conn.Close() == nil
			})
		})
	}
}

func TestHandshakesTakeNoPlaceAndTimeOut(t *testing.T) {
	r := startServer(t, func(c *server.Config) { c.MaxSessions = 1 })
	silent, late := connectTCP(t, r.ssh), connectTCP(t, r.ssh)
	loggedIn, err := r.ssh.Handshake(connectTCP(t, r.ssh))
	check(t, err)
	player := r.ssh.Open(t).Expect(askLength)

	r.clock.Jump(20 * time.Second)
	wire := &playtest.Wire{Conn: late}
	wire.SSH, err = r.ssh.Handshake(late)
	check(t, errors.Join(err, r.ssh.OpenSession(wire)))
	equal(t, r.ssh.Follow(t, wire).Wait(), 1)
	contains(t, wire.Stderr.String(), "The server is full")

	r.clock.Jump(10 * time.Second)
	awaitClose(t, silent)
	_ = loggedIn.Wait() // it opened no session
	player.Send("3").Expect(askMove)
}

func TestChannelsPerConnection(t *testing.T) {
	r := startServer(t)
	first := r.ssh.Open(t).Expect(askLength)
	for range server.MaxChannels - 1 {
		wire := &playtest.Wire{SSH: first.SSH}
		check(t, onScreen(r.ssh).OpenSession(wire))
		onScreen(r.ssh).Follow(t, wire).See(askLength)
		defer wire.Session.Close()
	}
	_, err := first.SSH.NewSession()
	contains(t, err.Error(), "too many sessions")

	// A closed channel leaves nothing behind, although its connection stays.
	check(t, first.Session.Close())
	r.awaitOnline(server.MaxChannels - 1)
	playtest.Eventually(t, "a free channel", func() bool {
		_, err := first.SSH.NewSession()
		return err == nil
	})
}

func TestNothingIsForwarded(t *testing.T) {
	r := startServer(t)
	c := r.ssh.Open(t)
	if _, err := c.SSH.Dial("tcp", r.telnet.Address); err == nil {
		t.Error("a local forward was opened")
	}
	if _, err := c.SSH.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote forward was opened")
	}
	session, err := c.SSH.NewSession()
	check(t, err)
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "subsystem"} {
		if ok, err := session.SendRequest(request, true, ssh.Marshal(struct{ Name string }{"sftp"})); ok || err != nil {
			t.Errorf("%s: %v, %v", request, ok, err)
		}
	}
	c.Send("3").Expect(askMove)
}

func TestAuthenticationTries(t *testing.T) {
	r := startServer(t)
	for wrong, admitted := range map[int]bool{server.MaxAuthTries - 1: true, server.MaxAuthTries: false} {
		signers := make([]ssh.Signer, wrong, wrong+1)
		for i := range signers {
			signers[i] = borrowed{playtest.NewKey(), unusable{playtest.NewKey().PublicKey()}}
		}
		_, _, _, err := ssh.NewClientConn(connectTCP(t, r.ssh), "", &ssh.ClientConfig{
			HostKeyCallback: ssh.InsecureIgnoreHostKey(), Auth: []ssh.AuthMethod{ssh.PublicKeys(append(signers, playtest.NewKey())...)},
		})
		if (err == nil) != admitted {
			t.Errorf("after %d useless keys: %v", wrong, err)
		}
	}
}

// unusable is a key of a type that the server does not know.
type unusable struct{ ssh.PublicKey }

func (unusable) Type() string { return "unknown@example.org" }

func TestRequestRate(t *testing.T) {
	r := startServer(t)
	c := onScreen(r.ssh).Open(t).See(askLength)
	for range server.RequestBurst - 10 {
		check(t, c.Resize(80, 24))
	}
	c.Send("3").See(askMove)
	for c.Resize(80, 24) == nil && r.metric(refusals("requests")) == 0 {
		for range 50 {
			_ = c.Resize(80, 24) // until it is closed
		}
	}
	equal(t, c.Expect(leaveScreen, "요청이 너무 많아").Wait(), 1)
}

func TestInputRate(t *testing.T) {
	r := startServer(t)
	filler := strings.Repeat("x", server.InputBurst/4) + "\r"
	for _, d := range []dial{r.ssh, r.telnet} {
		c := d.Open(t).Type(strings.Repeat(filler, 3)).Send("3").Expect(askMove)
		for range 4 {
			_, _ = io.WriteString(c, filler) // it is closed on the way
		}
		c.Expect("[ERROR] 입력이 너무 빠르게").Wait()
	}
}

func TestCommandRate(t *testing.T) {
	r := startServer(t)
	c := r.newPlayer().Open(t).Type(strings.Repeat("/top\r", 30)).Send("3").Expect(askMove)
	lacks(t, c.Output(), "[ERROR]")
	c.Type(strings.Repeat("/top\r", 60)).Expect("[ERROR] 명령어가 너무 잦습니다").Send("U").Expect("[ O ]")
}

func TestIdleTimeout(t *testing.T) {
	r := startServer(t)
	idle, typing := onScreen(r.ssh).Open(t).See(askLength), r.telnet.Open(t).Expect(askLength)
	waiting, _ := hostRoom(t, r.ssh, "race")
	r.clock.Jump(14 * time.Minute)
	idle.See("60초 뒤에 연결을 닫습니다")
	typing.Expect("* 입력이 없어").Send("3").Expect(askMove)
	r.clock.Jump(time.Minute)
	equal(t, idle.Expect(leaveScreen, "* 오랫동안 입력이 없어").Wait(), 1)
	typing.Send("U").Expect("[ O ]")
	equal(t, roomOf(t, waiting).State, "waiting")
	lacks(t, waiting.Output(), "입력이 없어")
}

func TestAReaderThatStallsIsDroppedAndSaved(t *testing.T) {
	r := startServer(t)
	player, socket := r.newPlayer(), &playtest.StallingConn{}
	frozen := r.telnet
	frozen.Through = socket.Wrap
	c := frozen.Open(t).Expect(askLength)
	socket.StopReading()
	c.Type(strings.Repeat("/help\r", 250))

	// This one answers keep-alives, and only its channel is never read.
	wire, err := player.Connect()
	check(t, err)
	defer wire.Conn.Close()
	_, err = io.WriteString(wire, "20\r"+strings.Repeat("/x\r", 40_000)) // whose errors overfill SSH's window
	check(t, err)
	playtest.Eventually(t, "both stalls", func() bool {
		_, _, _ = wire.SSH.SendRequest("alive", true, nil) // until it is dropped
		r.linkClock.Jump(server.WatchTick / 8)
		return r.metric(refusals("stalled")) == 2
	})
	r.awaitOnline(0)
	equal(t, profileOf(t, player).Unfinished, true)
}

func TestADeadLinkIsFoundAndALiveOneKept(t *testing.T) {
	r := startServer(t)
	socket := &playtest.StallingConn{}
	frozen := r.ssh
	frozen.Through = socket.Wrap
	frozen.Open(t).Expect(askLength)
	socket.StopReading()
	live := r.ssh.Open(t).Expect(askLength)
	playtest.Eventually(t, "the dead link", func() bool {
		live.Send("/who").Expect(askLength)
		r.clock.Jump(time.Second)
		r.linkClock.Jump(server.WatchTick)
		return r.metric(refusals("dead_link")) == 1
	})
	if 3*server.WatchTick > 45*time.Second {
		t.Error("three looks take more than the 45 s that are promised")
	}
	r.awaitOnline(1)
	live.Send("3").Expect(askMove)
}

func TestShutdownDrains(t *testing.T) {
	r := startServer(t)
	player := r.newPlayer()
	finishing := r.telnet.Open(t).Send("3", "U", "U").Expect("[ O | O ]")
	slow := onScreen(player).Open(t).Send("5", "U").See("1/5")
	between := onScreen(r.ssh).Open(t).Send("3", "U", "U", "U").See(askAgain)
	connectTCP(t, r.ssh) // a handshake holds nothing up

	ctx, hurry := context.WithCancel(t.Context())
	defer hurry()
	stopped := make(chan error)
	go func() { stopped <- r.Shutdown(ctx) }()
	equal(t, between.Expect(leaveScreen, won, "* 서버가 종료되어").Wait(), 0)
	finishing.Expect("* 서버가 곧 종료됩니다").Send("U").Expect(won).Wait()
	slow.See("서버가 곧 종료됩니다").Type(up).See("2/5")
	if _, err := r.ssh.Connect(); err == nil {
		t.Error("a new connection was accepted")
	}
	hurry()
	equal(t, slow.Expect(leaveScreen, "* 서버가 종료되어").Wait(), 1)
	check(t, <-stopped)

	r.listen()
	player.Address = r.ssh.Address
	withCommand("resume", player).Open(t).Expect("[ O | O ]")
}
