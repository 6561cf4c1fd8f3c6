package e2e

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

// openSSH prepares one of OpenSSH's clients with no key, agent or configuration.
func openSSH(r *rig.Server, t *testing.T, program string, args ...string) *exec.Cmd {
	options := []string{
		"-F", os.DevNull,
		"-o", "Port=" + rig.PortOf(r.SSH),
		"-o", "IdentityAgent=none",
		"-o", "IdentityFile=" + os.DevNull + "/none",
		"-o", "StrictHostKeyChecking=no",
		"-o", "UserKnownHostsFile=" + os.DevNull,
		"-o", "LogLevel=INFO",
	}
	return exec.CommandContext(t.Context(), client.Program(t, program), append(options, args...)...)
}

func telnetProgram(r *rig.Server, t *testing.T) *exec.Cmd {
	return exec.Command(client.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", rig.PortOf(r.Telnet))
}

// runProgram pipes input to a program and waits for its end.
func runProgram(cmd *exec.Cmd, input string) client.Outcome {
	var stdout, stderr strings.Builder
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	_ = cmd.Run() // the status tells
	return client.Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

func TestOpenSSHPlaysInLineMode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	for _, option := range []string{"-T", "-A", "-oHostKeyAlgorithms=rsa-sha2-512"} {
		outcome := runProgram(openSSH(r, t, "ssh", option, "127.0.0.1"), script)
		assert.Equal(t, outcome.Stdout, transcript(t))
		assert.Equal(t, outcome.Status, 0)
		assert.Lacks(t, outcome.Stderr, "Password", "password")
	}
}

func TestOpenSSHGetsNothingButTheGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	target := filepath.Join(t.TempDir(), "copy")
	for _, refused := range [][]string{
		{"ssh", "-o", "HostKeyAlgorithms=ssh-rsa", "127.0.0.1"},
		{"ssh", "-W", r.Telnet.Address, "127.0.0.1"},
		{"ssh", "-o", "ExitOnForwardFailure=yes", "-N", "-R", "0:" + r.Telnet.Address, "127.0.0.1"},
		{"sftp", "127.0.0.1"},
		{"scp", "-O", "example_test.go", "127.0.0.1:" + target},
	} {
		outcome := runProgram(openSSH(r, t, refused[0], refused[1:]...), "")
		if outcome.Status == 0 {
			t.Errorf("%v worked", refused)
		}
	}
	if _, err := os.Stat(target); !errors.Is(err, fs.ErrNotExist) {
		t.Error("scp wrote a file")
	}
}

var terminalClients = map[string]func(t *testing.T, r *rig.Server) *exec.Cmd{
	"ssh":    func(t *testing.T, r *rig.Server) *exec.Cmd { return openSSH(r, t, "ssh", "127.0.0.1") },
	"telnet": func(t *testing.T, r *rig.Server) *exec.Cmd { return telnetProgram(r, t) },
	"busybox": func(t *testing.T, r *rig.Server) *exec.Cmd {
		return exec.Command(client.Program(t, "busybox"), "telnet", "127.0.0.1", rig.PortOf(r.Telnet))
	},
	"plink": func(t *testing.T, r *rig.Server) *exec.Cmd {
		hostKey := strings.Fields(r.Fingerprints()[0])[1]
		return exec.Command(client.Program(t, "plink"), "-ssh", "-t", "-no-antispoof", "-hostkey", hostKey, "-P", rig.PortOf(r.SSH), "a@127.0.0.1")
	},
	"plink telnet": func(t *testing.T, r *rig.Server) *exec.Cmd {
		return exec.Command(client.Program(t, "plink"), "-telnet", "-P", rig.PortOf(r.Telnet), "127.0.0.1")
	},
}

func TestRealTerminalClients(t *testing.T) {
	t.Parallel()
	for name, prepare := range terminalClients {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := prepare(t, rig.Start(t, rig.UpDownDown))
			cmd.Env = []string{"HOME=" + t.TempDir()}
			c := client.OnTerminal(t, cmd).See(rig.AskLength, "/lang en")
			c.Type("가나").See("> 가나")
			c.SeeNo("가나가나") // the client does not echo as well
			c.Type(rig.Backspace + rig.Backspace)
			c.Send("3").See(rig.AskMove)
			c.Type(rig.Down).See("[ X ]", rig.AskRetry)
			c.Send("R").See(rig.AskMove)
			c.Type(rig.Up+rig.Down+rig.Down).See("[ O |   |   ]", "[   | O | O ]", rig.Won)
			c.Send("Q").Wait()
			c.See("\n[ O |   |   ]\n[   | O | O ]\n\n" + rig.Won)
		})
	}
}

func TestNetcat(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	netcat := exec.Command(client.Program(t, "nc"), "127.0.0.1", rig.PortOf(r.Telnet))
	assert.Equal(t, runProgram(netcat, script+"\n").Stdout, doTerminalType+withCRLF(transcript(t)))
}

func TestTinTinGetsLineMode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	commands := "#config charset UTF-8; #session bridge 127.0.0.1 " + rig.PortOf(r.Telnet)
	cmd := exec.Command(client.Program(t, "tt++", "/usr/games/tt++"), "-G", "-e", commands)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	c := client.OnTerminal(t, cmd).See(rig.AskLength)
	c.SeeNo("/lang en")
	c.Type("3").See("3")
	c.Send("").See(rig.AskMove)
	c.Send("U", "D", "D").Expect(rig.Won)
}

func TestRefusalsAreReadableInRealClients(t *testing.T) {
	t.Parallel()
	for cause, limit := range limitsOfTwo {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t, limit.set)
			r.SSH.Open(t).Expect(rig.AskLength)
			r.SSH.Open(t).Expect(rig.AskLength)
			assert.Contains(t, runProgram(openSSH(r, t, "ssh", "127.0.0.1"), "").Stderr, limit.refusal)
			client.OnTerminal(t, telnetProgram(r, t)).See("[ERROR] "+limit.refusal, "니다.")
		})
	}
}

func TestSSHAuditFindsNoFailure(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	audit := exec.Command(client.Program(t, "ssh-audit"), "--no-colors", "-p", rig.PortOf(r.SSH), "127.0.0.1")
	report := runProgram(audit, "").Stdout
	assert.Contains(t, report, "curve25519-sha256", "rsa-sha2-512")
	assert.Lacks(t, report, "[fail]")
}
