package server_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

// openSSH prepares one of OpenSSH's clients with no key, agent or configuration.
func (r *rig) openSSH(t *testing.T, program string, args ...string) *exec.Cmd {
	options := []string{
		"-F", os.DevNull,
		"-o", "Port=" + portOf(r.ssh),
		"-o", "IdentityAgent=none",
		"-o", "IdentityFile=" + os.DevNull + "/none",
		"-o", "StrictHostKeyChecking=no",
		"-o", "UserKnownHostsFile=" + os.DevNull,
		"-o", "LogLevel=INFO",
	}
	return exec.CommandContext(t.Context(), playtest.Program(t, program), append(options, args...)...)
}

func (r *rig) telnetProgram(t *testing.T) *exec.Cmd {
	return exec.Command(playtest.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", portOf(r.telnet))
}

// runProgram pipes input to a program and waits for its end.
func runProgram(cmd *exec.Cmd, input string) playtest.Outcome {
	var stdout, stderr strings.Builder
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	_ = cmd.Run() // the status tells
	return playtest.Outcome{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}
}

func TestOpenSSHPlaysInLineMode(t *testing.T) {
	t.Parallel()
	r := startServer(t, upDownDown)
	for _, option := range []string{"-T", "-A", "-oHostKeyAlgorithms=rsa-sha2-512"} {
		outcome := runProgram(r.openSSH(t, "ssh", option, "127.0.0.1"), script)
		equal(t, outcome.Stdout, transcript(t))
		equal(t, outcome.Status, 0)
		lacks(t, outcome.Stderr, "Password", "password")
	}
}

func TestOpenSSHGetsNothingButTheGame(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	target := filepath.Join(t.TempDir(), "copy")
	for _, refused := range [][]string{
		{"ssh", "-o", "HostKeyAlgorithms=ssh-rsa", "127.0.0.1"},
		{"ssh", "-W", r.telnet.Address, "127.0.0.1"},
		{"ssh", "-o", "ExitOnForwardFailure=yes", "-N", "-R", "0:" + r.telnet.Address, "127.0.0.1"},
		{"sftp", "127.0.0.1"},
		{"scp", "-O", "example_test.go", "127.0.0.1:" + target},
	} {
		outcome := runProgram(r.openSSH(t, refused[0], refused[1:]...), "")
		if outcome.Status == 0 {
			t.Errorf("%v worked", refused)
		}
	}
	if _, err := os.Stat(target); !errors.Is(err, fs.ErrNotExist) {
		t.Error("scp wrote a file")
	}
}

var terminalClients = map[string]func(t *testing.T, r *rig) *exec.Cmd{
	"ssh":    func(t *testing.T, r *rig) *exec.Cmd { return r.openSSH(t, "ssh", "127.0.0.1") },
	"telnet": func(t *testing.T, r *rig) *exec.Cmd { return r.telnetProgram(t) },
	"busybox": func(t *testing.T, r *rig) *exec.Cmd {
		return exec.Command(playtest.Program(t, "busybox"), "telnet", "127.0.0.1", portOf(r.telnet))
	},
	"plink": func(t *testing.T, r *rig) *exec.Cmd {
		hostKey := strings.Fields(r.Fingerprints()[0])[1]
		return exec.Command(playtest.Program(t, "plink"), "-ssh", "-t", "-no-antispoof", "-hostkey", hostKey, "-P", portOf(r.ssh), "a@127.0.0.1")
	},
	"plink telnet": func(t *testing.T, r *rig) *exec.Cmd {
		return exec.Command(playtest.Program(t, "plink"), "-telnet", "-P", portOf(r.telnet), "127.0.0.1")
	},
}

func TestRealTerminalClients(t *testing.T) {
	t.Parallel()
	for name, prepare := range terminalClients {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := prepare(t, startServer(t, upDownDown))
			cmd.Env = []string{"HOME=" + t.TempDir()}
			c := playtest.OnTerminal(t, cmd).See(askLength, "/lang en")
			c.Type("가나").See("> 가나")
			c.SeeNo("가나가나") // the client does not echo as well
			c.Type(backspace + backspace)
			c.Send("3").See(askMove)
			c.Type(down).See("[ X ]", askRetry)
			c.Send("R").See(askMove)
			c.Type(up+down+down).See("[ O |   |   ]", "[   | O | O ]", won)
			c.Send("Q").Wait()
			c.See("\n[ O |   |   ]\n[   | O | O ]\n\n" + won)
		})
	}
}

func TestNetcat(t *testing.T) {
	t.Parallel()
	r := startServer(t, upDownDown)
	netcat := exec.Command(playtest.Program(t, "nc"), "127.0.0.1", portOf(r.telnet))
	equal(t, runProgram(netcat, script+"\n").Stdout, doTerminalType+withCRLF(transcript(t)))
}

func TestTinTinGetsLineMode(t *testing.T) {
	t.Parallel()
	r := startServer(t, upDownDown)
	commands := "#config charset UTF-8; #session bridge 127.0.0.1 " + portOf(r.telnet)
	cmd := exec.Command(playtest.Program(t, "tt++", "/usr/games/tt++"), "-G", "-e", commands)
	cmd.Env = []string{"HOME=" + t.TempDir()}
	c := playtest.OnTerminal(t, cmd).See(askLength)
	c.SeeNo("/lang en")
	c.Type("3").See("3")
	c.Send("").See(askMove)
	c.Send("U", "D", "D").Expect(won)
}

func TestRefusalsAreReadableInRealClients(t *testing.T) {
	t.Parallel()
	for cause, limit := range limitsOfTwo {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := startServer(t, limit.set)
			r.ssh.Open(t).Expect(askLength)
			r.ssh.Open(t).Expect(askLength)
			contains(t, runProgram(r.openSSH(t, "ssh", "127.0.0.1"), "").Stderr, limit.refusal)
			playtest.OnTerminal(t, r.telnetProgram(t)).See("[ERROR] "+limit.refusal, "니다.")
		})
	}
}

func TestSSHAuditFindsNoFailure(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	audit := exec.Command(playtest.Program(t, "ssh-audit"), "--no-colors", "-p", portOf(r.ssh), "127.0.0.1")
	report := runProgram(audit, "").Stdout
	contains(t, report, "curve25519-sha256", "rsa-sha2-512")
	lacks(t, report, "[fail]")
}
