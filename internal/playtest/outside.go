package playtest

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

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

// Eventually waits for a condition that no output announces.
func Eventually(t T, what string, holds func() bool) {
	t.Helper()
	deadline, tick := time.After(Patience), time.NewTicker(2*time.Millisecond)
	defer tick.Stop()
	for !holds() {
		select {
		case <-tick.C:
		case <-deadline:
			t.Fatalf("never happened: %s", what)
		}
	}
}

// Log is a buffer that a server may write to while a test reads it.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits until the log has text in it.
func (l *Log) Await(t T, text string) {
	t.Helper()
	Eventually(t, "logging "+text, func() bool { return strings.Contains(l.String(), text) })
}
