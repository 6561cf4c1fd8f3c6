package server_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

// setAdmins replaces the admin file and has it read again.
func (r *rig) setAdmins(lines ...string) {
	r.t.Helper()
	check(r.t, os.WriteFile(r.config.AdminKeys, []byte(strings.Join(lines, "")), 0o600))
	check(r.t, r.Reload())
}

func authorizedLine(options string, d dial) string {
	return options + " " + string(ssh.MarshalAuthorizedKey(d.Key.PublicKey()))
}

func TestARestrictedKeyIsNoAdministratorAndTheOthersStay(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	backup := r.newPlayer()
	misspelt := r.newPlayer()
	r.setAdmins(
		authorizedLine(`command="/usr/bin/backup",restrict`, backup),
		authorizedLine(`restrict,from="127.0.0.1"`, r.admin),
		authorizedLine(`form="192.0.2.1"`, misspelt),
	)
	fails(t, backup, "admin bans", 2, "")
	fails(t, misspelt, "admin bans", 2, "")
	succeeds(t, r.admin, "admin bans")
	contains(t, r.log.String(), "line 1: command=", "line 3: unknown option")
}

func TestAClientThatKnowsOnlyPasswordsIsAGuest(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, password := range []string{"", "비밀"} {
		config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey(), Auth: []ssh.AuthMethod{ssh.Password(password)}}
		conn, err := ssh.Dial("tcp", r.ssh.Address, config)
		check(t, err)
		defer conn.Close()
		session, err := conn.NewSession()
		check(t, err)
		answer, err := session.Output("me --json")
		check(t, err)
		equal(t, playtest.Decode[profile](t, string(answer)).Guest, true)
	}
	lacks(t, r.log.String(), "비밀")

	phone := r.openSSH(t, "ssh", "-o", "PreferredAuthentications=password", "127.0.0.1")
	playtest.OnTerminal(t, phone).See("password:").Send("").See(askLength)
}

func TestKeylessClientsAreAskedNothing(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	fingerprint := strings.Fields(r.Fingerprints()[0])[1]
	for name, command := range map[string]func(t *testing.T) *exec.Cmd{
		"ssh": func(t *testing.T) *exec.Cmd { return r.openSSH(t, "ssh", "127.0.0.1") },
		"plink": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "plink"), "-no-antispoof", "-hostkey", fingerprint, "-P", portOf(r.ssh), "a@127.0.0.1")
		},
		"dbclient": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "dbclient"), "-y", "-y", "-p", portOf(r.ssh), "a@127.0.0.1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := command(t)
			cmd.Env = []string{"HOME=" + t.TempDir()}
			lacks(t, playtest.OnTerminal(t, cmd).See(askLength).Output(), "assword")
		})
	}
}

func TestClientsWithoutCurve25519Connect(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, exchanges := range []string{
		"ecdh-sha2-nistp256,diffie-hellman-group-exchange-sha256", "diffie-hellman-group16-sha512", "diffie-hellman-group14-sha256",
	} {
		outcome := runProgram(r.openSSH(t, "ssh", "-o", "KexAlgorithms="+exchanges, "127.0.0.1", "who", "--json"), "")
		contains(t, outcome.Stdout+outcome.Stderr, `"online"`)
	}
}

func TestOnlyTheSlowKeyExchangesAreRationed(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	r.RationSlowExchanges(2)
	connects := func(exchange string) bool {
		conn, err := ssh.Dial("tcp", r.ssh.Address, &ssh.ClientConfig{
			Config:          ssh.Config{KeyExchanges: []string{exchange}},
			HostKeyCallback: ssh.InsecureIgnoreHostKey(),
			Auth:            []ssh.AuthMethod{ssh.Password("")},
		})
		return err == nil && conn.Close() == nil
	}
	equal(t, connects(ssh.KeyExchangeMLKEM768X25519) && connects(ssh.KeyExchangeCurve25519), true)
	equal(t, r.SlowExchangesLeft(), 2)
	equal(t, connects(ssh.KeyExchangeDH14SHA256) && connects(ssh.KeyExchangeDHGEXSHA256), true)
	equal(t, r.SlowExchangesLeft(), 0)
}

// securityKey signs as a FIDO token does (OpenSSH's PROTOCOL.u2f).
type securityKey struct {
	private ed25519.PrivateKey
	public  ssh.PublicKey
	touched bool
}

const securityKeyApplication = "ssh:"

func newSecurityKey(t *testing.T) *securityKey {
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	key, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, string(public), securityKeyApplication}))
	check(t, err)
	return &securityKey{private: private, public: key}
}

func (k *securityKey) PublicKey() ssh.PublicKey { return k.public }

func (k *securityKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	flagsAndCounter := make([]byte, 5)
	if k.touched {
		flagsAndCounter[0] = 1
	}
	application := sha256.Sum256([]byte(securityKeyApplication))
	message := sha256.Sum256(data)
	signed := slices.Concat(application[:], flagsAndCounter, message[:])
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: ed25519.Sign(k.private, signed), Rest: flagsAndCounter}, nil
}

func TestASecurityKeyPlaysUntouchedButAdministersAsItsLineSays(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	key := newSecurityKey(t)
	owner := dial{Address: r.ssh.Address, Key: key}
	equal(t, profileOf(t, owner).Guest, false)
	untouchedSession := owner.Open(t).Expect(askLength)

	r.setAdmins(authorizedLine("", owner))
	untouchedSession.Send("/admin bans").Expect("[ERROR]")
	if _, err := owner.Connect(); err == nil {
		t.Error("an admin key that needs a touch got in without one")
	}
	r.log.Await(t, "this admin key must be touched")

	certificate := &ssh.Certificate{Key: key.public, CertType: ssh.UserCert, ValidPrincipals: []string{"anyone"}}
	certificate.Extensions = map[string]string{"no-touch-required": ""}
	check(t, certificate.SignCert(rand.Reader, playtest.NewKey()))
	certified, err := ssh.NewCertSigner(certificate, key)
	check(t, err)
	fails(t, dial{Address: r.ssh.Address, Key: certified}, "admin bans", 2, "")

	key.touched = true
	succeeds(t, owner, "admin bans")
	key.touched = false
	r.setAdmins(authorizedLine("no-touch-required", owner))
	succeeds(t, owner, "admin bans")
}

func TestATerminalsOwnScriptIsNoCommand(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	shellScript := "\nexport TERM_PROGRAM='Example'\n" + strings.Repeat("test -n \"$SHELL\" && echo 'it is set'\n", 110)
	withCommand(shellScript, onScreen(r.ssh)).Open(t).See(askLength).Send("3").See(askMove)

	host, code := hostRoom(t, r.ssh, "race")
	asUser(code, withCommand(shellScript, onScreen(r.ssh))).Open(t).See(code)
	equal(t, len(roomOf(t, host).Players), 2)

	equal(t, r.ssh.Run(t, shellScript, "").Status != 0, true)
	equal(t, onScreen(r.ssh).Run(t, "dance\n", "").Status, 2)
	equal(t, onScreen(r.admin).Run(t, "admin announce first\nsecond", "").Status, 0)
	host.Expect("first second")
}

func TestASharedConnectionIsKeptUntilTheIdleTimeout(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	first := withCommand("who", r.ssh).Open(t)
	equal(t, first.Wait(), 0)
	r.clock.Jump(r.config.IdleTimeout - time.Minute)
	second := &playtest.Wire{SSH: first.SSH}
	check(t, withCommand("who", r.ssh).OpenSession(second))
	equal(t, r.ssh.Follow(t, second).Wait(), 0)
	playtest.Eventually(t, "the idle timeout", func() bool {
		r.clock.Jump(r.config.IdleTimeout)
		return r.log.Count("had no session for too long") == 1
	})
	_ = first.SSH.Wait() // it returns once the server has closed the connection
}

func TestAControlMasterWaitsForItsFirstSession(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	dir, err := os.MkdirTemp("", "ssh") // a test's own directory is too long for a socket's name
	check(t, err)
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "master")
	playtest.OnTerminal(t, r.openSSH(t, "ssh", "-M", "-N", "-S", socket, "127.0.0.1"))
	playtest.Eventually(t, "the master's socket", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	silent := connectTCP(t, r.ssh)
	_, err = silent.Read(make([]byte, 1))
	check(t, err)
	r.clock.Jump(time.Minute)
	awaitClose(t, silent)

	// With the master gone, ssh would connect by itself, which this proxy command prevents.
	outcome := runProgram(r.openSSH(t, "ssh", "-S", socket, "-o", "ProxyCommand=false", "127.0.0.1", "who", "--json"), "")
	contains(t, outcome.Stdout+outcome.Stderr, `"online"`)
}

func TestProbesOfTheSSHPortAreNotLogged(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	before := r.log.String()
	for range 20 {
		check(t, connectTCP(t, r.ssh).Close())
	}
	lingering := connectTCP(t, r.ssh)
	_, err := lingering.Read(make([]byte, 1))
	check(t, err)
	r.clock.Jump(r.config.HandshakeTimeout)
	awaitClose(t, lingering)
	r.stop()
	equal(t, r.log.String(), before)
}

func TestAdministratorsGetIntoAFullServer(t *testing.T) {
	t.Parallel()
	const full = "The server is full"
	r := startServer(t, func(c *server.Config) { c.MaxSessions = 1 })
	r.telnet.Open(t).Expect(askLength)
	fails(t, r.ssh, "", 1, full)
	fails(t, r.newPlayer(), "admin sessions", 1, full)
	contains(t, awaitClose(t, connectTCP(t, r.telnet)), full)
	playtest.OnTerminal(t, r.openSSH(t, "ssh", "127.0.0.1")).See(full)

	for range server.AdminSessions {
		r.admin.Open(t).Send("/admin sessions").Expect("telnet")
	}
	contains(t, awaitClose(t, connectTCP(t, r.ssh)), full)
}

func TestAFullServerWithNoAdministratorRefusesBeforeTheHandshake(t *testing.T) {
	t.Parallel()
	r := startServer(t, func(c *server.Config) { c.MaxSessions = 1 })
	r.setAdmins()
	r.ssh.Open(t).Expect(askLength)
	contains(t, awaitClose(t, connectTCP(t, r.ssh)), "SSH-2.0-", "The server is full")
}
