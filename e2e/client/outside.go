package client

import (
	"os"
	"os/exec"

	"github.com/creack/pty"
)

// Skipper is a T that can skip.
type Skipper interface {
	T
	Skipf(format string, args ...any)
}

// Program returns the path of an outside client. Without it the test is
// skipped, except in CI, which must have them all.
func Program(t Skipper, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// OnTerminal runs a program on an 80×24 terminal that answers no query.
func OnTerminal(t Skipper, cmd *exec.Cmd) *Client {
	t.Helper()
	d := Dial{Term: "xterm-256color", Width: 80, Height: 24}
	cmd.Env = append(cmd.Env, "TERM="+d.Term, "LANG=C.UTF-8", "PATH="+os.Getenv("PATH"))
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Skipf("no terminal: %v", err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		_ = cmd.Wait()
		_ = terminal.Close()
	})
	return d.Follow(t, &Wire{Reader: terminal, Writer: terminal})
}
