package binary

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

const leaveScreen = "\x1b[?1049l"

// finishGames plays in plain mode until the connection dies, and counts the results that it saw.
func finishGames(d client.Dial, seen *atomic.Int64) {
	wire, err := d.Connect()
	if err != nil {
		return
	}
	defer wire.Conn.Close()
	answers := map[string]string{"다리의": "3\n", "이동할": "U\n", "게임을": "Q\n", "한": "R\n"} // by a prompt's first word
	for lines := bufio.NewScanner(wire); lines.Scan(); {
		firstWord, _, _ := strings.Cut(lines.Text(), " ")
		if firstWord == "최종" {
			seen.Add(1)
		}
		_, _ = io.WriteString(wire, answers[firstWord]) // if this fails, so does the next read
	}
}

func TestEveryResultThatWasSeenSurvivesSIGKILL(t *testing.T) {
	t.Parallel()
	const players = 8
	data := t.TempDir()
	r := serve(t, data)
	var keys [players]ssh.Signer
	var seen [players]atomic.Int64
	for i := range keys {
		keys[i] = client.NewKey()
	}
	for round := range 6 {
		goal := seen[round].Load() + int64(3+round)
		var playing sync.WaitGroup
		for i, key := range keys {
			playing.Go(func() { finishGames(r.as(key, "plain"), &seen[i]) })
		}
		assert.Eventually(t, "some results", func() bool { return seen[round].Load() >= goal })
		r.kill()
		playing.Wait()

		r = serve(t, data)
		for i, key := range keys {
			if stored := r.me(key).Games; int64(stored) < seen[i].Load() {
				t.Fatalf("round %d: %d results seen, %d stored", round, seen[i].Load(), stored)
			}
		}
	}
}

// This player never disconnects, so only the periodic save can keep the move.
func TestAnUnfinishedGameSurvivesSIGKILL(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	key := client.NewKey()
	r := serve(t, data)
	c := r.as(key, "").Open(t)
	rows := c.Send("20", "D").Match(`\[.*\]\n\[.*\]\n`)[0]
	assert.Eventually(t, "the periodic save", func() bool {
		return savedOnDisk(t, data, ssh.FingerprintSHA256(key.PublicKey()))
	})
	r.kill()
	serve(t, data).as(key, "resume").Open(t).Expect(rows)
}

func TestGamesGoOnWhileTheDiskIsFull(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	key := client.NewKey()
	r := serve(t, data)
	r.setLimit(unix.RLIMIT_FSIZE, 1)
	c := r.as(key, "plain").Open(t)
	c.Send("3").Cross()
	c.Expect("[ERROR] " + rig.Korean(i18n.NotSaved))
	c.Send("/name 이름").Expect("[ERROR] " + rig.Korean(i18n.StoreDown))
	c.Send("/daily").Expect("[ERROR] " + rig.Korean(i18n.DailyUnsaved))
	assert.Equal(t, r.health(), http.StatusServiceUnavailable)

	r.setLimit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	c.Cross()
	assert.Eventually(t, "both results", func() bool { return r.me(key).Wins == 2 })
	assert.Equal(t, r.health(), http.StatusOK)

	// The daily whose start was not stored was practice.
	assert.Equal(t, r.as(key, "").Run(t, "top --json", "").Stdout, "[]\n")
}

func TestSignals(t *testing.T) {
	t.Parallel()
	adminKeys := filepath.Join(t.TempDir(), "admins")
	assert.NoError(t, os.WriteFile(adminKeys, nil, 0o600))
	r := serve(t, t.TempDir(), "--drain", "1h", "--admin-keys", adminKeys, "--log-format", "json")
	screen := client.Dial{Address: r.ssh.Address, Term: "xterm-256color"}.Open(t)
	screen.Send("20").See("0/20")
	screen.Expect("38;5;") // colours, although the server has no terminal

	admin := client.NewKey()
	assert.NoError(t, os.WriteFile(adminKeys, ssh.MarshalAuthorizedKey(admin.PublicKey()), 0o600))
	assert.NoError(t, r.cmd.Process.Signal(syscall.SIGHUP))
	r.log.Await(t, `"keys":1`)
	r.as(admin, "").Run(t, "admin announce hello", "")

	// The first signal begins the drain, and the second cuts it short.
	assert.NoError(t, r.cmd.Process.Signal(syscall.SIGTERM))
	screen.See("hello", rig.Korean(i18n.Draining))
	assert.NoError(t, r.cmd.Process.Signal(syscall.SIGINT))
	screen.Expect(leaveScreen, "* "+rig.Korean(i18n.Stopped))
	assert.NoError(t, r.cmd.Wait())
	for line := range strings.Lines(r.log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestABackupOfARunningServerRestores(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "a dir?#%")
	key := client.NewKey()
	r := serve(t, data)
	c := r.as(key, "").Open(t)
	c.Send("3").Cross()

	restored := t.TempDir()
	backup := filepath.Join(restored, "glassbridge.db")
	_, status := invoke(t, "backup", "--data", data, backup)
	assert.Equal(t, status, 0)
	stderr, _ := invoke(t, "backup", "--data", data, backup)
	assert.Contains(t, stderr, "already exists")
	assert.Equal(t, serve(t, restored).me(key), r.me(key))
	assert.Equal(t, r.me(key).Wins, 1)

	private := []string{data, backup}
	entries, err := os.ReadDir(data)
	assert.NoError(t, err)
	for _, entry := range entries {
		private = append(private, filepath.Join(data, entry.Name()))
	}
	for _, path := range private {
		info, err := os.Stat(path)
		assert.NoError(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private", path)
		}
	}
}

func TestASecondServerOnTheSameDataIsRefused(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	serve(t, data)
	second := program(t, "--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off", "--web", "off")
	said, _ := second.CombinedOutput() // the status tells
	assert.Contains(t, string(said), "in use")
	assert.Equal(t, second.ProcessState.ExitCode(), 1)
}

func TestRunningOutOfDescriptorsIsSurvived(t *testing.T) {
	t.Parallel()
	cmd := program(t, "--data", t.TempDir(), "--ssh", "127.0.0.1:0", "--telnet", "off", "--web", "off")
	cmd.Args = append([]string{"sh", "-c", `ulimit -n 256; exec "$0" "$@"`}, cmd.Args...)
	cmd.Path = "/bin/sh"
	r := launch(t, cmd)
	r.log.Await(t, "max-sessions lowered")
	player := r.as(client.NewKey(), "").Open(t).Expect(rig.AskLength)

	r.setLimit(unix.RLIMIT_NOFILE, 8)
	waiting, err := net.Dial("tcp", r.ssh.Address)
	assert.NoError(t, err)
	defer waiting.Close()
	r.log.Await(t, "accept failed")
	player.Send("3").Cross()

	r.setLimit(unix.RLIMIT_NOFILE, 256)
	r.ssh.Open(t).Expect(rig.AskLength)
}

func TestTheLocalScreen(t *testing.T) {
	t.Parallel()
	c := client.OnTerminal(t, program(t, "play", "--screen")).See(rig.AskLength)
	c.Send("4").CrossScreen()
	c.Type("\x03").Expect(leaveScreen, "게임 성공 여부: 성공\r\n")
	c.Wait()
}

func TestTheLocalGameSwitchesModes(t *testing.T) {
	t.Parallel()
	c := client.OnTerminal(t, program(t, "play")).Expect("길이를 입력해주세요.\r\n")
	c.Send("3", "/screen").See("0/3")
	c.Send("/plain").Expect(leaveScreen)
	c.Cross()
}

func TestCtrlDQuitsTheLocalGame(t *testing.T) {
	t.Parallel()
	c := client.OnTerminal(t, program(t, "play"))
	c.Send("3").Expect(rig.AskMove)
	c.Type("\x04").Wait()
	assert.Lacks(t, c.Output(), "[ERROR]")
}
