package server_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

// limitsOfTwo are the ways to let two connections in, by the cause that the third is refused for.
var limitsOfTwo = map[string]struct {
	set     option
	refusal string
}{
	"max_sessions":    {func(c *server.Config) { c.MaxSessions = 2 }, "The server is full"},
	"max_per_address": {func(c *server.Config) { c.MaxPerAddress = 2 }, "Too many connections from your address"},
	"connect_rate":    {func(c *server.Config) { c.ConnectRate = 2 }, "You are connecting too often"},
}

func noAdministrators(c *server.Config) { c.AdminKeys = "" }

func TestAdmission(t *testing.T) {
	t.Parallel()
	for cause, limit := range limitsOfTwo {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := startServer(t, limit.set, noAdministrators)
			first := r.ssh.Open(t).Expect(askLength)
			r.telnet.Open(t).Expect(askLength)
			contains(t, awaitClose(t, connectTCP(t, r.ssh)), limit.refusal)
			contains(t, awaitClose(t, connectTCP(t, r.telnet)), "[ERROR] "+limit.refusal)
			equal(t, r.metric(refusals(cause)), 2)

			first.Disconnect()
			r.clock.Jump(30 * time.Second)
			playtest.Eventually(t, "a free place", func() bool {
				wire, err := r.ssh.Connect()
				return err == nil && wire.Conn.Close() == nil
			})
		})
	}
}

func TestHandshakesTakeNoPlaceAndTimeOut(t *testing.T) {
	t.Parallel()
	r := startServer(t, func(c *server.Config) { c.MaxSessions = 1 })
	silent := connectTCP(t, r.ssh)
	late := &playtest.Wire{Conn: connectTCP(t, r.ssh)}
	sessionless, err := r.ssh.Handshake(connectTCP(t, r.ssh))
	check(t, err)
	player := r.ssh.Open(t).Expect(askLength)

	r.clock.Jump(20 * time.Second)
	late.SSH, err = r.ssh.Handshake(late.Conn)
	check(t, err)
	check(t, r.ssh.OpenSession(late))
	equal(t, r.ssh.Follow(t, late).Wait(), 1)
	contains(t, late.Stderr.String(), "The server is full")

	r.clock.Jump(10 * time.Second)
	awaitClose(t, silent)
	_ = sessionless.Wait() // returns when the server has closed it
	player.Send("3").Expect(askMove)
}

func TestChannelsPerConnection(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	first := r.ssh.Open(t).Expect(askLength)
	for range server.MaxChannels - 1 {
		wire := &playtest.Wire{SSH: first.SSH}
		check(t, onScreen(r.ssh).OpenSession(wire))
		onScreen(r.ssh).Follow(t, wire).See(askLength)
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
	t.Parallel()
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
		granted, err := session.SendRequest(request, true, ssh.Marshal(struct{ Name string }{"sftp"}))
		check(t, err)
		if granted {
			t.Errorf("%s was granted", request)
		}
	}
	c.Send("3").Expect(askMove)
}

// signerOffering signs with one key and offers another.
type signerOffering struct {
	ssh.Signer
	offered ssh.PublicKey
}

func (s signerOffering) PublicKey() ssh.PublicKey { return s.offered }

// keyOfUnknownType is a key that the server cannot use.
type keyOfUnknownType struct{ ssh.PublicKey }

func (keyOfUnknownType) Type() string { return "unknown@example.org" }

func logIn(t *testing.T, d dial, methods ...ssh.AuthMethod) (*ssh.Client, error) {
	t.Helper()
	config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey(), Auth: methods}
	conn, channels, requests, err := ssh.NewClientConn(connectTCP(t, d), "", config)
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

func TestAuthenticationTries(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	getsInAfter := func(uselessKeys int) bool {
		var signers []ssh.Signer
		for range uselessKeys {
			key := playtest.NewKey()
			signers = append(signers, signerOffering{key, keyOfUnknownType{key.PublicKey()}})
		}
		signers = append(signers, playtest.NewKey())
		_, err := logIn(t, r.ssh, ssh.PublicKeys(signers...))
		return err == nil
	}
	equal(t, getsInAfter(server.MaxAuthTries-1), true)
	equal(t, getsInAfter(server.MaxAuthTries), false)
}

func TestAKeyCountsOnlyIfItSigns(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	borrowedKey := ssh.PublicKeys(signerOffering{playtest.NewKey(), r.admin.Key.PublicKey()})
	noKey := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	c, err := logIn(t, r.ssh, borrowedKey, noKey)
	if err != nil {
		lacks(t, r.log.String(), "arrived") // being turned away is as good
		return
	}
	session, err := c.NewSession()
	check(t, err)
	answer, err := session.Output("me --json")
	check(t, err)
	contains(t, string(answer), `"guest":true`)
}

func TestRequestRate(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).ssh).Open(t).See(askLength)
	for range server.RequestBurst - 10 {
		check(t, c.Resize(80, 24))
	}
	c.Send("3").See(askMove)
	for range 2 * server.RequestBurst {
		_ = c.Resize(80, 24) // the session is closed on the way
	}
	c.Expect(leaveScreen, "요청이 너무 많아")
	equal(t, c.Wait(), 1)
}

func TestInputRate(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	quarterOfBurst := strings.Repeat("x", server.InputBurst/4) + "\r"
	for _, d := range []dial{r.ssh, r.telnet} {
		c := d.Open(t)
		c.Type(strings.Repeat(quarterOfBurst, 3))
		c.Send("3").Expect(askMove)
		for range 4 {
			_, _ = io.WriteString(c, quarterOfBurst) // the session is closed on the way
		}
		c.Expect("[ERROR] 입력이 너무 빠르게").Wait()
	}
}

func TestCommandRate(t *testing.T) {
	t.Parallel()
	c := startServer(t).newPlayer().Open(t)
	c.Type(strings.Repeat("/top\r", 30))
	c.Send("3").Expect(askMove)
	lacks(t, c.Output(), "[ERROR]")
	c.Type(strings.Repeat("/top\r", 60)).Expect("[ERROR] 명령어가 너무 잦습니다")
	c.Send("U").Expect("[ O ]")
}
