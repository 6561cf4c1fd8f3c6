package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"glassbridge/internal/playtest"
)

// running is the program as a process, with an empty environment and no terminal.
type running struct {
	t       *testing.T
	cmd     *exec.Cmd
	log     playtest.Log
	ssh     playtest.Dial
	metrics string
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func program(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.Command(self, args...)
	cmd.Env, cmd.Dir = []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0"}, t.TempDir()
	return cmd
}

func serve(t *testing.T, data string, args ...string) *running {
	t.Helper()
	return launch(t, program(t, append([]string{"--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off", "--metrics", "127.0.0.1:0"}, args...)...))
}

func launch(t *testing.T, cmd *exec.Cmd) *running {
	t.Helper()
	r := &running{t: t, cmd: cmd}
	cmd.Stderr = &r.log
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(r.kill)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "ssh":
			r.ssh.Address = net.JoinHostPort(words[3], words[2])
		case "metrics":
			r.metrics = "http://" + net.JoinHostPort(words[2], words[4])
		case "ssh-rsa":
			return r
		}
	}
	r.kill()
	t.Fatalf("no greeting: %s", &r.log)
	return nil
}

func (r *running) kill() {
	_ = r.cmd.Process.Kill() // it may have ended already
	_ = r.cmd.Wait()
	if strings.Contains(r.log.String(), "DATA RACE") {
		r.t.Error(&r.log)
	}
}

func (r *running) as(key ssh.Signer, command string) playtest.Dial {
	return playtest.Dial{Address: r.ssh.Address, Key: key, Command: command}
}

func (r *running) health() int {
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(r.metrics + "/healthz")
	check(r.t, err)
	check(r.t, response.Body.Close())
	return response.StatusCode
}

func (r *running) limit(resource int, soft uint64) {
	var limit unix.Rlimit
	check(r.t, unix.Prlimit(r.cmd.Process.Pid, resource, nil, &limit))
	limit.Cur = min(soft, limit.Max)
	check(r.t, unix.Prlimit(r.cmd.Process.Pid, resource, &limit, nil))
}

type profile struct {
	Name                string
	Guest, Unfinished   bool
	Games, Wins, Streak int
}

func (r *running) me(key ssh.Signer) profile { return playtest.Ask[profile](r.t, r.as(key, ""), "me") }

// savedOnDisk reports whether a backup has some text in it.
func savedOnDisk(t *testing.T, data, marker string) bool {
	file := filepath.Join(t.TempDir(), "copy")
	if _, stderr, status := invoke(nil, "", "backup", file, "--data", data); status != 0 {
		t.Fatal(stderr)
	}
	copied, err := os.ReadFile(file)
	check(t, err)
	return strings.Contains(string(copied), marker)
}

// finishGames plays until the connection dies, and counts the results that it saw.
func finishGames(d playtest.Dial, seen *atomic.Int64) {
	wire, err := d.Connect()
	if err != nil {
		return
	}
	defer wire.Conn.Close()
	for lines := bufio.NewScanner(wire); lines.Scan(); {
		answer := map[string]string{"다리의": "3\n", "이동할": "U\n", "게임을": "Q\n", "한": "R\n"}[strings.Split(lines.Text(), " ")[0]]
		if strings.HasPrefix(lines.Text(), "최종") {
			seen.Add(1)
		}
		_, _ = io.WriteString(wire, answer) // the next read fails too
	}
}

func TestEveryResultThatWasSeenSurvivesSIGKILL(t *testing.T) {
	data, resting := t.TempDir(), playtest.NewKey()
	r := serve(t, data)
	// This player never disconnects, so only the periodic save can keep the move.
	rows := r.as(resting, "").Open(t).Send("20", "D").Match(`\[.*\]\n\[.*\]\n`)[0]
	playtest.Eventually(t, "the periodic save", func() bool { return savedOnDisk(t, data, ssh.FingerprintSHA256(resting.PublicKey())) })

	keys, seen := make([]ssh.Signer, 8), make([]atomic.Int64, 8)
	for i := range keys {
		keys[i] = playtest.NewKey()
	}
	for round := range 6 {
		var players sync.WaitGroup
		goal := seen[round].Load() + int64(3+round)
		for i, key := range keys {
			players.Go(func() { finishGames(r.as(key, "plain"), &seen[i]) })
		}
		playtest.Eventually(t, "some results", func() bool { return seen[round].Load() >= goal })
		r.kill()
		players.Wait()
		r = serve(t, data)
		for i, key := range keys {
			if stored := r.me(key).Games; int64(stored) < seen[i].Load() {
				t.Fatalf("round %d: %d results seen, %d stored", round, seen[i].Load(), stored)
			}
		}
	}
	r.as(resting, "resume").Open(t).Expect(rows)
}

func TestGamesGoOnWhileTheDiskIsFull(t *testing.T) {
	data := t.TempDir()
	r, key := serve(t, data), playtest.NewKey()
	r.limit(unix.RLIMIT_FSIZE, 1)
	c := r.as(key, "plain").Open(t).Send("3")
	c.Cross()
	c.Expect("[ERROR] 결과를 아직 저장하지 못했습니다").Send("/name 이름", "/daily").Expect("[ERROR] 지금은 기록을", "[ERROR] 시작을 기록하지 못했습니다")
	if status := r.health(); status != http.StatusServiceUnavailable {
		t.Errorf("health %d with a full disk", status)
	}

	r.limit(unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	c.Cross()
	// Asking as the player, again and again, would meet the limit on commands.
	playtest.Eventually(t, "the late result", func() bool { return savedOnDisk(t, data, "solo") })
	if wins := r.me(key).Wins; wins != 2 {
		t.Errorf("%d of 2 results were recorded", wins)
	}
	if status := r.health(); status != http.StatusOK {
		t.Errorf("health %d afterwards", status)
	}
}

func TestSignals(t *testing.T) {
	admins, admin := filepath.Join(t.TempDir(), "admins"), playtest.NewKey()
	check(t, os.WriteFile(admins, nil, 0o600))
	r := serve(t, t.TempDir(), "--drain", "1h", "--admin-keys", admins, "--log-format", "json")
	screen := playtest.Dial{Address: r.ssh.Address, Term: "xterm-256color"}.Open(t).Send("20").See("0/20").Expect("38;5;")

	check(t, os.WriteFile(admins, ssh.MarshalAuthorizedKey(admin.PublicKey()), 0o600))
	check(t, r.cmd.Process.Signal(syscall.SIGHUP))
	r.log.Await(t, `"keys":1`)
	r.as(admin, "").Run(t, "admin announce hello", "")

	check(t, r.cmd.Process.Signal(syscall.SIGTERM))
	screen.See("hello", "서버가 곧 종료됩니다")
	check(t, r.cmd.Process.Signal(syscall.SIGINT))
	screen.Expect("\x1b[?1049l", "* 서버가 종료되어")
	check(t, r.cmd.Wait())
	for line := range strings.Lines(r.log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestABackupOfARunningServerRestores(t *testing.T) {
	data, restored, key := filepath.Join(t.TempDir(), "a dir?#%"), t.TempDir(), playtest.NewKey()
	r := serve(t, data)
	r.as(key, "").Open(t).Send("3").Cross()
	for _, want := range []string{"", "already exists"} {
		if _, stderr, _ := invoke(nil, "", "backup", "--data", data, filepath.Join(restored, "glassbridge.db")); !strings.Contains(stderr, want) || want == "" && stderr != "" {
			t.Fatalf("backup said %q", stderr)
		}
	}
	if got, want := serve(t, restored).me(key), r.me(key); got != want || got.Wins != 1 {
		t.Errorf("restored %+v, had %+v", got, want)
	}
	if said, err := program(t, "--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off").CombinedOutput(); err == nil || !strings.Contains(string(said), "in use") {
		t.Errorf("a second server said %q", said)
	}
	files, _ := filepath.Glob(filepath.Join(filepath.Dir(data), "*", "*"))
	for _, file := range append(files, data, filepath.Join(restored, "glassbridge.db")) {
		if info, err := os.Stat(file); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private", file)
		}
	}
}

func TestRunningOutOfDescriptorsIsSurvived(t *testing.T) {
	cmd := program(t)
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", fmt.Sprintf(`ulimit -n 256; exec "$0" --data %s --ssh 127.0.0.1:0 --telnet off`, t.TempDir()), cmd.Path}
	r := launch(t, cmd)
	r.log.Await(t, "max-sessions lowered")
	player := r.as(playtest.NewKey(), "").Open(t).Expect("길이를")

	r.limit(unix.RLIMIT_NOFILE, 8)
	waiting, err := net.Dial("tcp", r.ssh.Address)
	check(t, err)
	defer waiting.Close()
	r.log.Await(t, "accept failed")
	player.Send("3").Cross()
	r.limit(unix.RLIMIT_NOFILE, 256)
	r.ssh.Open(t).Expect("길이를")
}

func TestTheLocalScreen(t *testing.T) {
	c := playtest.OnTerminal(t, program(t, "play", "--screen")).See("길이를")
	if strings.Contains(c.Output(), "\x1b]11;?") {
		t.Error("the terminal was queried")
	}
	c.Send("4").CrossScreen()
	c.Type("\x03").Wait()
	c.Expect("\x1b[?1049l", "게임 성공 여부: 성공\r\n")

	c = playtest.OnTerminal(t, program(t, "play")).Expect("길이를 입력해주세요.\r\n").Send("3", "/screen").See("0/3")
	c.Send("/plain").Expect("\x1b[?1049l").Cross()

	c = playtest.OnTerminal(t, program(t, "play")).Send("3").Expect("이동할").Type("\x04")
	if c.Wait(); strings.Contains(c.Output(), "[ERROR]") {
		t.Errorf("Ctrl+D did not quit:\n%s", c.Output())
	}
}
