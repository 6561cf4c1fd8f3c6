package binary

import (
	"bufio"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

// running is the server as a process, with an empty environment and no terminal.
type running struct {
	t       *testing.T
	cmd     *exec.Cmd
	log     assert.Log
	ssh     client.Dial
	metrics string
}

// serve starts a server on a data directory and free ports.
func serve(t *testing.T, data string, args ...string) *running {
	t.Helper()
	usual := []string{"--data", data, "--ssh", "127.0.0.1:0", "--telnet", "off", "--web", "off", "--metrics", "127.0.0.1:0"}
	return launch(t, program(t, append(usual, args...)...))
}

// launch starts a server and reads its addresses from its greeting.
func launch(t *testing.T, cmd *exec.Cmd) *running {
	t.Helper()
	r := &running{t: t, cmd: cmd}
	cmd.Stderr = &r.log
	stdout, err := cmd.StdoutPipe()
	assert.NoError(t, err)
	assert.NoError(t, cmd.Start())
	t.Cleanup(r.kill)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		words := strings.Fields(lines.Text())
		switch words[0] {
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
	if r.log.Count("DATA RACE") > 0 {
		r.t.Error(&r.log)
	}
}

// as is `ssh -i key host command`.
func (r *running) as(key ssh.Signer, command string) client.Dial {
	return client.Dial{Address: r.ssh.Address, Key: key, Command: command}
}

// health returns the HTTP status of /healthz.
func (r *running) health() int {
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(r.metrics + "/healthz")
	assert.NoError(r.t, err)
	assert.NoError(r.t, response.Body.Close())
	return response.StatusCode
}

// setLimit changes one of the running process's soft resource limits.
func (r *running) setLimit(resource int, soft uint64) {
	var limit unix.Rlimit
	assert.NoError(r.t, unix.Prlimit(r.cmd.Process.Pid, resource, nil, &limit))
	limit.Cur = min(soft, limit.Max)
	assert.NoError(r.t, unix.Prlimit(r.cmd.Process.Pid, resource, &limit, nil))
}

type profile struct {
	Name                string
	Guest, Unfinished   bool
	Games, Wins, Streak int
}

func (r *running) me(key ssh.Signer) profile {
	r.t.Helper()
	return client.Ask[profile](r.t, r.as(key, ""), "me")
}

// savedOnDisk reports whether a backup of a data directory has some text in it.
func savedOnDisk(t *testing.T, data, text string) bool {
	file := filepath.Join(t.TempDir(), "copy")
	stderr, status := invoke(t, "backup", file, "--data", data)
	if status != 0 {
		t.Fatal(stderr)
	}
	copied, err := os.ReadFile(file)
	assert.NoError(t, err)
	return strings.Contains(string(copied), text)
}
