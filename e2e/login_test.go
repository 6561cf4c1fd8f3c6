package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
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

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

// setAdmins replaces the admin file and has it read again.
func setAdmins(r *rig.Server, lines ...string) {
	r.T.Helper()
	assert.NoError(r.T, os.WriteFile(r.Config.AdminKeys, []byte(strings.Join(lines, "")), 0o600))
	assert.NoError(r.T, r.Reload())
}

func authorizedLine(options string, d client.Dial) string {
	return options + " " + string(ssh.MarshalAuthorizedKey(d.Key.PublicKey()))
}

func TestARestrictedKeyIsNoAdministratorAndTheOthersStay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	backup := r.NewPlayer()
	misspelt := r.NewPlayer()
	setAdmins(r,
		authorizedLine(`command="/usr/bin/backup",restrict`, backup),
		authorizedLine(`restrict,from="127.0.0.1"`, r.Admin),
		authorizedLine(`form="192.0.2.1"`, misspelt),
	)
	rig.Fails(t, backup, "admin bans", 2, "")
	rig.Fails(t, misspelt, "admin bans", 2, "")
	rig.Succeeds(t, r.Admin, "admin bans")
	assert.Contains(t, r.Log.String(), "line 1: command=", "line 3: unknown option")
}

func TestAClientThatKnowsOnlyPasswordsIsAGuest(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, password := range []string{"", "비밀"} {
		config := &ssh.ClientConfig{HostKeyCallback: ssh.InsecureIgnoreHostKey(), Auth: []ssh.AuthMethod{ssh.Password(password)}}
		conn, err := ssh.Dial("tcp", r.SSH.Address, config)
		assert.NoError(t, err)
		defer conn.Close()
		session, err := conn.NewSession()
		assert.NoError(t, err)
		answer, err := session.Output("me --json")
		assert.NoError(t, err)
		assert.Equal(t, client.Decode[rig.Profile](t, string(answer)).Guest, true)
	}
	assert.Lacks(t, r.Log.String(), "비밀")

	phone := openSSH(r, t, "ssh", "-o", "PreferredAuthentications=password", "127.0.0.1")
	client.OnTerminal(t, phone).See("password:").Send("").See(rig.AskLength)
}

func TestKeylessClientsAreAskedNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	fingerprint := strings.Fields(r.Fingerprints()[0])[1]
	for name, command := range map[string]func(t *testing.T) *exec.Cmd{
		"ssh": func(t *testing.T) *exec.Cmd { return openSSH(r, t, "ssh", "127.0.0.1") },
		"plink": func(t *testing.T) *exec.Cmd {
			return exec.Command(client.Program(t, "plink"), "-no-antispoof", "-hostkey", fingerprint, "-P", rig.PortOf(r.SSH), "a@127.0.0.1")
		},
		"dbclient": func(t *testing.T) *exec.Cmd {
			return exec.Command(client.Program(t, "dbclient"), "-y", "-y", "-p", rig.PortOf(r.SSH), "a@127.0.0.1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := command(t)
			cmd.Env = []string{"HOME=" + t.TempDir()}
			assert.Lacks(t, client.OnTerminal(t, cmd).See(rig.AskLength).Output(), "assword")
		})
	}
}

func TestClientsWithoutCurve25519Connect(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, exchanges := range []string{
		"ecdh-sha2-nistp256,diffie-hellman-group-exchange-sha256", "diffie-hellman-group16-sha512", "diffie-hellman-group14-sha256",
	} {
		outcome := runProgram(openSSH(r, t, "ssh", "-o", "KexAlgorithms="+exchanges, "127.0.0.1", "who", "--json"), "")
		assert.Contains(t, outcome.Stdout+outcome.Stderr, `"online"`)
	}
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
	assert.NoError(t, err)
	key, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, string(public), securityKeyApplication}))
	assert.NoError(t, err)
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
	r := rig.Start(t)
	key := newSecurityKey(t)
	owner := client.Dial{Address: r.SSH.Address, Key: key}
	assert.Equal(t, rig.ProfileOf(t, owner).Guest, false)
	untouchedSession := owner.Open(t).Expect(rig.AskLength)

	setAdmins(r, authorizedLine("", owner))
	untouchedSession.Send("/admin bans").Expect("[ERROR]")
	if _, err := owner.Connect(); err == nil {
		t.Error("an admin key that needs a touch got in without one")
	}
	r.Log.Await(t, "this admin key must be touched")

	certificate := &ssh.Certificate{Key: key.public, CertType: ssh.UserCert, ValidPrincipals: []string{"anyone"}}
	certificate.Extensions = map[string]string{"no-touch-required": ""}
	assert.NoError(t, certificate.SignCert(rand.Reader, client.NewKey()))
	certified, err := ssh.NewCertSigner(certificate, key)
	assert.NoError(t, err)
	rig.Fails(t, client.Dial{Address: r.SSH.Address, Key: certified}, "admin bans", 2, "")

	key.touched = true
	rig.Succeeds(t, owner, "admin bans")
	key.touched = false
	setAdmins(r, authorizedLine("no-touch-required", owner))
	rig.Succeeds(t, owner, "admin bans")
}

func TestATerminalsOwnScriptIsNoCommand(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	shellScript := "\nexport TERM_PROGRAM='Example'\n" + strings.Repeat("test -n \"$SHELL\" && echo 'it is set'\n", 110)
	rig.WithCommand(shellScript, rig.OnScreen(r.SSH)).Open(t).See(rig.AskLength).Send("3").See(rig.AskMove)

	host, code := rig.HostRoom(t, r.SSH, "race")
	rig.AsUser(code, rig.WithCommand(shellScript, rig.OnScreen(r.SSH))).Open(t).See(code)
	assert.Equal(t, len(rig.RoomOf(t, host).Players), 2)

	assert.Equal(t, r.SSH.Run(t, shellScript, "").Status != 0, true)
	assert.Equal(t, rig.OnScreen(r.SSH).Run(t, "dance\n", "").Status, 2)
	assert.Equal(t, rig.OnScreen(r.Admin).Run(t, "admin announce first\nsecond", "").Status, 0)
	host.Expect("first second")
}

func TestASharedConnectionIsKeptUntilTheIdleTimeout(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	first := rig.WithCommand("who", r.SSH).Open(t)
	assert.Equal(t, first.Wait(), 0)
	r.Clock.Jump(r.Config.IdleTimeout - time.Minute)
	second := &client.Wire{SSH: first.SSH}
	assert.NoError(t, rig.WithCommand("who", r.SSH).OpenSession(second))
	assert.Equal(t, r.SSH.Follow(t, second).Wait(), 0)
	assert.Eventually(t, "the idle timeout", func() bool {
		r.Clock.Jump(r.Config.IdleTimeout)
		return r.Log.Count("had no session for too long") == 1
	})
	_ = first.SSH.Wait() // it returns once the server has closed the connection
}

func TestAControlMasterWaitsForItsFirstSession(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	dir, err := os.MkdirTemp("", "ssh") // a test's own directory is too long for a socket's name
	assert.NoError(t, err)
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "master")
	client.OnTerminal(t, openSSH(r, t, "ssh", "-M", "-N", "-S", socket, "127.0.0.1"))
	assert.Eventually(t, "the master's socket", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	silent := rig.ConnectTCP(t, r.SSH)
	_, err = silent.Read(make([]byte, 1))
	assert.NoError(t, err)
	r.Clock.Jump(time.Minute)
	rig.AwaitClose(t, silent)

	// With the master gone, ssh would connect by itself, which this proxy command prevents.
	outcome := runProgram(openSSH(r, t, "ssh", "-S", socket, "-o", "ProxyCommand=false", "127.0.0.1", "who", "--json"), "")
	assert.Contains(t, outcome.Stdout+outcome.Stderr, `"online"`)
}

func TestScansOfTheSSHPortAreNotLogged(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	before := r.Log.String()
	for range 20 {
		assert.NoError(t, rig.ConnectTCP(t, r.SSH).Close())
	}
	lingering := rig.ConnectTCP(t, r.SSH)
	_, err := lingering.Read(make([]byte, 1))
	assert.NoError(t, err)
	r.Clock.Jump(r.Config.HandshakeTimeout)
	rig.AwaitClose(t, lingering)
	r.Stop()
	assert.Equal(t, r.Log.String(), before)
}

func TestAdministratorsGetIntoAFullServer(t *testing.T) {
	t.Parallel()
	const full = "The server is full"
	r := rig.Start(t, func(c *server.Config) { c.MaxSessions = 1 })
	r.Telnet.Open(t).Expect(rig.AskLength)
	rig.Fails(t, r.SSH, "", 1, full)
	rig.Fails(t, r.NewPlayer(), "admin sessions", 1, full)
	assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.Telnet)), full)
	client.OnTerminal(t, openSSH(r, t, "ssh", "127.0.0.1")).See(full)

	for range adminSessions {
		r.Admin.Open(t).Send("/admin sessions").Expect("telnet")
	}
	assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.SSH)), full)
}

func TestAFullServerWithNoAdministratorRefusesBeforeTheHandshake(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, func(c *server.Config) { c.MaxSessions = 1 })
	setAdmins(r)
	r.SSH.Open(t).Expect(rig.AskLength)
	assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.SSH)), "SSH-2.0-", "The server is full")
}

func TestASHA1SignaturePlaysButDoesNotAdminister(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	private, err := rsa.GenerateKey(rand.Reader, 2048)
	assert.NoError(t, err)
	key, err := ssh.NewSignerFromKey(private)
	assert.NoError(t, err)
	setAdmins(r, authorizedLine("", client.Dial{Key: key}))
	for algorithm, isAdmin := range map[string]bool{ssh.KeyAlgoRSA: false, ssh.KeyAlgoRSASHA256: true, ssh.KeyAlgoRSASHA512: true} {
		d := r.SSH
		d.Key, err = ssh.NewSignerWithAlgorithms(key.(ssh.AlgorithmSigner), []string{algorithm})
		assert.NoError(t, err)
		assert.Equal(t, rig.ProfileOf(t, d).Guest, false)
		assert.Equal(t, d.Run(t, "admin bans", "").Status == 0, isAdmin)
	}
}

func TestTheClientsLocaleIsOffered(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	open := func(env map[string]string) *client.Client {
		d := rig.OnScreen(r.SSH)
		d.Env = env
		return d.Open(t).See(rig.AskLength)
	}
	offer := i18n.OfferThisLanguage.In(i18n.Fallback)
	open(map[string]string{"LANG": "en_US.UTF-8"}).See(offer)
	open(map[string]string{"LANG": "ko_KR.UTF-8", "LC_ALL": "en_GB"}).See(offer)
	open(map[string]string{"LANG": "en_US.UTF-8", "LC_ALL": "C"}).SeeNo(offer)
}
