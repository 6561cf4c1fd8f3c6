package e2e

import (
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

// limitsOfTwo are the ways to let two connections in, by the cause that the third is refused for.
var limitsOfTwo = map[string]struct {
	set     rig.Option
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
			r := rig.Start(t, limit.set, noAdministrators)
			first := r.SSH.Open(t).Expect(rig.AskLength)
			r.Telnet.Open(t).Expect(rig.AskLength)
			assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.SSH)), limit.refusal)
			assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.Telnet)), "[ERROR] "+limit.refusal)
			assert.Equal(t, r.Metric(rig.Refusals(cause)), 2)

			first.Disconnect()
			r.Clock.Jump(30 * time.Second)
			assert.Eventually(t, "a free place", func() bool {
				wire, err := r.SSH.Connect()
				return err == nil && wire.Conn.Close() == nil
			})
		})
	}
}

func TestHandshakesTakeNoSlotAndTimeOut(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, func(c *server.Config) { c.MaxSessions = 1 })
	silent := rig.ConnectTCP(t, r.SSH)
	late := &client.Wire{Conn: rig.ConnectTCP(t, r.SSH)}
	sessionless, err := r.SSH.Handshake(rig.ConnectTCP(t, r.SSH))
	assert.NoError(t, err)
	player := r.SSH.Open(t).Expect(rig.AskLength)

	r.Clock.Jump(20 * time.Second)
	late.SSH, err = r.SSH.Handshake(late.Conn)
	assert.NoError(t, err)
	assert.NoError(t, r.SSH.OpenSession(late))
	assert.Equal(t, r.SSH.Follow(t, late).Wait(), 1)
	assert.Contains(t, late.Stderr.String(), "The server is full")

	r.Clock.Jump(10 * time.Second)
	rig.AwaitClose(t, silent)
	_ = sessionless.Wait() // returns when the server has closed it
	player.Send("3").Expect(rig.AskMove)
}

func TestChannelsPerConnection(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	first := r.SSH.Open(t).Expect(rig.AskLength)
	for range maxChannels - 1 {
		wire := &client.Wire{SSH: first.SSH}
		assert.NoError(t, rig.OnScreen(r.SSH).OpenSession(wire))
		rig.OnScreen(r.SSH).Follow(t, wire).See(rig.AskLength)
	}
	_, err := first.SSH.NewSession()
	assert.Contains(t, err.Error(), "too many sessions")

	// A closed channel leaves nothing behind, although its connection stays.
	assert.NoError(t, first.Session.Close())
	r.AwaitOnline(maxChannels - 1)
	assert.Eventually(t, "a free channel", func() bool {
		_, err := first.SSH.NewSession()
		return err == nil
	})
}

func TestNothingIsForwarded(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	c := r.SSH.Open(t)
	if _, err := c.SSH.Dial("tcp", r.Telnet.Address); err == nil {
		t.Error("a local forward was opened")
	}
	if _, err := c.SSH.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote forward was opened")
	}
	session, err := c.SSH.NewSession()
	assert.NoError(t, err)
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "subsystem"} {
		granted, err := session.SendRequest(request, true, ssh.Marshal(struct{ Name string }{"sftp"}))
		assert.NoError(t, err)
		if granted {
			t.Errorf("%s was granted", request)
		}
	}
	c.Send("3").Expect(rig.AskMove)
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

func logIn(t *testing.T, d client.Dial, methods ...ssh.AuthMethod) (*ssh.Client, error) {
	t.Helper()
	config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey(), Auth: methods}
	conn, channels, requests, err := ssh.NewClientConn(rig.ConnectTCP(t, d), "", config)
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

func TestAuthenticationTries(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	getsInAfter := func(uselessKeys int) bool {
		var signers []ssh.Signer
		for range uselessKeys {
			key := client.NewKey()
			signers = append(signers, signerOffering{key, keyOfUnknownType{key.PublicKey()}})
		}
		signers = append(signers, client.NewKey())
		_, err := logIn(t, r.SSH, ssh.PublicKeys(signers...))
		return err == nil
	}
	assert.Equal(t, getsInAfter(maxAuthTries-1), true)
	assert.Equal(t, getsInAfter(maxAuthTries), false)
}

func TestAKeyCountsOnlyIfItSigns(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	borrowedKey := ssh.PublicKeys(signerOffering{client.NewKey(), r.Admin.Key.PublicKey()})
	noKey := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	c, err := logIn(t, r.SSH, borrowedKey, noKey)
	if err != nil {
		assert.Lacks(t, r.Log.String(), "arrived") // being turned away is as good
		return
	}
	session, err := c.NewSession()
	assert.NoError(t, err)
	answer, err := session.Output("me --json")
	assert.NoError(t, err)
	assert.Contains(t, string(answer), `"guest":true`)
}

func TestRequestRate(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).See(rig.AskLength)
	for range requestBurst - 10 {
		assert.NoError(t, c.Resize(80, 24))
	}
	c.Send("3").See(rig.AskMove)
	for range 2 * requestBurst {
		_ = c.Resize(80, 24) // the session is closed on the way
	}
	c.Expect(rig.LeaveScreen, rig.Korean(i18n.RequestFlood))
	assert.Equal(t, c.Wait(), 1)
}

func TestInputRate(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	quarterOfBurst := strings.Repeat("x", inputBurst/4) + "\r"
	for _, d := range []client.Dial{r.SSH, r.Telnet} {
		c := d.Open(t)
		c.Type(strings.Repeat(quarterOfBurst, 3))
		c.Send("3").Expect(rig.AskMove)
		for range 4 {
			_, _ = io.WriteString(c, quarterOfBurst) // the session is closed on the way
		}
		c.Expect("[ERROR] " + rig.Korean(i18n.InputFlood)).Wait()
	}
}

func TestCommandRate(t *testing.T) {
	t.Parallel()
	c := rig.Start(t).NewPlayer().Open(t)
	c.Type(strings.Repeat("/top\r", 30))
	c.Send("3").Expect(rig.AskMove)
	assert.Lacks(t, c.Output(), "[ERROR]")
	c.Type(strings.Repeat("/top\r", 60)).Expect("[ERROR] " + rig.Korean(i18n.CommandRate))
	c.Send("U").Expect("[ O ]")
}
