package server_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

func portOf(d dial) string {
	_, port, _ := net.SplitHostPort(d.Address)
	return port
}

// openSSH runs one of OpenSSH's clients with no key, agent or configuration.
func (r *rig) openSSH(t *testing.T, program string, args ...string) *exec.Cmd {
	options := []string{"-F", os.DevNull}
	for _, option := range []string{
		"Port=" + portOf(r.ssh), "IdentityAgent=none", "IdentityFile=" + os.DevNull + "/none", "StrictHostKeyChecking=no",
		"UserKnownHostsFile=" + os.DevNull, "LogLevel=INFO",
	} {
		options = append(options, "-o", option)
	}
	return exec.CommandContext(t.Context(), playtest.Program(t, program), append(options, args...)...)
}

func output(cmd *exec.Cmd, input string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	_ = cmd.Run() // the status tells
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

func TestOpenSSH(t *testing.T) {
	r := startServer(t, upDownDown)
	for _, args := range [][]string{{"-T"}, {"-o", "HostKeyAlgorithms=rsa-sha2-512"}, {"-A"}} {
		stdout, stderr, status := output(r.openSSH(t, "ssh", append(args, "127.0.0.1")...), script)
		equal(t, playtest.Outcome{Stdout: stdout, Status: status}, playtest.Outcome{Stdout: transcript(t)})
		lacks(t, stderr, "assword")
	}
	target := filepath.Join(t.TempDir(), "copy")
	for _, refused := range [][]string{
		{"ssh", "-o", "HostKeyAlgorithms=ssh-rsa", "127.0.0.1"},
		{"ssh", "-W", r.telnet.Address, "127.0.0.1"},
		{"ssh", "-o", "ExitOnForwardFailure=yes", "-N", "-R", "0:" + r.telnet.Address, "127.0.0.1"},
		{"sftp", "127.0.0.1"},
		{"scp", "-O", "example_test.go", "127.0.0.1:" + target},
	} {
		if _, _, status := output(r.openSSH(t, refused[0], refused[1:]...), ""); status == 0 {
			t.Errorf("%v worked", refused)
		}
	}
	if _, err := os.Stat(target); err == nil {
		t.Error("scp wrote a file")
	}
}

func TestRealTerminalClients(t *testing.T) {
	r := startServer(t, upDownDown)
	fingerprint := strings.Fields(r.Fingerprints()[0])[1]
	for name, command := range map[string]func(t *testing.T) *exec.Cmd{
		"ssh": func(t *testing.T) *exec.Cmd { return r.openSSH(t, "ssh", "127.0.0.1") },
		"telnet": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", portOf(r.telnet))
		},
		"busybox": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "busybox"), "telnet", "127.0.0.1", portOf(r.telnet))
		},
		"plink": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "plink"), "-ssh", "-t", "-no-antispoof", "-hostkey", fingerprint, "-P", portOf(r.ssh), "a@127.0.0.1")
		},
		"plink telnet": func(t *testing.T) *exec.Cmd {
			return exec.Command(playtest.Program(t, "plink"), "-telnet", "-P", portOf(r.telnet), "127.0.0.1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			cmd := command(t)
			cmd.Env = []string{"HOME=" + t.TempDir()}
			c := playtest.OnTerminal(t, cmd).See(askLength, "/lang en")
			c.Type("가나").See("> 가나").SeeNo("가나가나").Type("\x7f\x7f3\r").See(askMove).Type(down).See("[ X ]", askRetry)
			c.Send("R").See(askMove).Type(up+down+down).See("[ O |   |   ]", "[   | O | O ]", won)
			c.Send("Q").Wait()
			c.See("\n[ O |   |   ]\n[   | O | O ]\n\n" + won)
		})
	}
}

func TestNetcat(t *testing.T) {
	r := startServer(t, upDownDown)
	stdout, _, _ := output(exec.Command(playtest.Program(t, "nc"), "127.0.0.1", portOf(r.telnet)), script+"\n")
	equal(t, stdout, "\xff\xfd\x18"+strings.ReplaceAll(transcript(t), "\n", "\r\n"))
}

func TestTinTinGetsLineMode(t *testing.T) {
	r := startServer(t, upDownDown)
	cmd := exec.Command(playtest.Program(t, "tt++", "/usr/games/tt++"), "-G", "-e", "#config charset UTF-8; #session bridge 127.0.0.1 "+portOf(r.telnet))
	cmd.Env = []string{"HOME=" + t.TempDir()}
	c := playtest.OnTerminal(t, cmd).See(askLength).SeeNo("/lang en")
	c.Type("3").See("3").Send("").See(askMove).Send("U", "D", "D").Expect(won)
}

func TestRefusalsAreReadableInRealClients(t *testing.T) {
	for cause, a := range admissions {
		t.Run(cause, func(t *testing.T) {
			r := startServer(t, a.limit)
			r.ssh.Open(t).Expect(askLength)
			r.ssh.Open(t).Expect(askLength)
			_, stderr, _ := output(r.openSSH(t, "ssh", "127.0.0.1"), "")
			contains(t, stderr, a.words)
			playtest.OnTerminal(t, exec.Command(playtest.Program(t, "inetutils-telnet", "telnet"), "127.0.0.1", portOf(r.telnet))).See("[ERROR] "+a.words, "니다.")
		})
	}
}

func TestSSHAuditFindsNoFailure(t *testing.T) {
	r := startServer(t)
	report, _, _ := output(exec.Command(playtest.Program(t, "ssh-audit"), "--no-colors", "-p", portOf(r.ssh), "127.0.0.1"), "")
	contains(t, report, "curve25519-sha256", "rsa-sha2-512")
	lacks(t, report, "[fail]")
}
