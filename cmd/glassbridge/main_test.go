package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// asProgram makes the test binary the program, so that it runs under the race detector too.
const asProgram = "RUN_AS_GLASSBRIDGE"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

func invoke(env map[string]string, input string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = process{strings.NewReader(input), &out, &errs, func(name string) string { return env[name] }}.run(args)
	return out.String(), errs.String(), status
}

func TestABadStartSaysWhyInOneLine(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	data := t.TempDir()
	env := map[string]string{"GLASSBRIDGE_DATA": data, "GLASSBRIDGE_SSH": "127.0.0.1:0", "GLASSBRIDGE_TELNET": "off"}
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"--ssh 99999", "--ssh: want HOST:PORT", 2}, {"--ssh off", "both off", 2}, {"--lang fr", "ko or en", 2},
		{"--timezone Mars/Base", "IANA", 2}, {"--drain 5", "with its unit", 2}, {"--max-sessions -1", "whole number", 2},
		{"--handshake-timeout 0s", "more than 0", 2}, {"--log-format xml", "text or json", 2}, {"--public-host a:22", "no port", 2},
		{"--nope", "not defined: --nope", 2}, {"serve now", `"now"`, 2}, {"dance", "unknown command", 2}, {"backup", "FILE is missing", 2},
		{"--telnet " + busy.Addr().String(), "--telnet: listen tcp " + busy.Addr().String(), 1},
		{"--admin-keys nowhere", "admin keys: open nowhere", 1}, {"backup copy.db", "no database", 1}, {"play --screen", "needs a terminal", 1},
	} {
		stdout, stderr, status := invoke(env, "", strings.Fields(c.args)...)
		if status != c.status || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.want) {
			t.Errorf("%s: status %d, %q", c.args, status, stderr)
		}
	}
	if made, _ := os.ReadDir(data); len(made) > 0 {
		t.Errorf("a failed start made %v", made)
	}
}

func TestFlagsWinOverTheEnvironment(t *testing.T) {
	home := t.TempDir()
	env := map[string]string{"HOME": home, "GLASSBRIDGE_MAX_SESSIONS": " 7 ", "GLASSBRIDGE_SSH": "not this", "XDG_DATA_HOME": "relative"}
	p := process{getenv: func(name string) string { return env[name] }}
	flags, s := p.serveFlags()
	if _, err := p.parse(flags, []string{"--ssh=22", "--admin-keys=~/admins"}); err != nil {
		t.Fatal(err)
	}
	if s.ssh != ":22" || s.MaxSessions != 7 || s.AdminKeys != filepath.Join(home, "admins") ||
		s.DataDir != filepath.Join(home, ".local", "share", "glassbridge") {
		t.Errorf("%+v", s)
	}
	if s.telnet != ":2323" || s.metrics != "" || s.MaxPerAddress != 512 || s.ConnectRate != 600 || s.lang != "ko" || s.drain != 5*time.Second ||
		s.IdleTimeout != 15*time.Minute || s.HandshakeTimeout != 30*time.Second || s.Timezone.String() != "Asia/Seoul" {
		t.Errorf("defaults: %+v", s)
	}
	if _, stderr, _ := invoke(env, ""); !strings.Contains(stderr, "GLASSBRIDGE_SSH") {
		t.Errorf("a bad variable gave %q", stderr)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for arg, want := range map[string]string{"help": "--max-per-address N", "-h": "(default :2222)", "version": "glassbridge "} {
		if stdout, _, status := invoke(nil, "", arg); status != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%s: status %d, %q", arg, status, stdout)
		}
	}
}

func TestPlay(t *testing.T) {
	stdout, stderr, status := invoke(nil, "/top\n3\n"+strings.Repeat("U\nQ\n", 3), "play", "--lang", "en")
	if status != 0 || stderr != "" || !strings.Contains(stdout, "[ERROR] That command needs a server.") || !strings.HasSuffix(stdout, "Total attempts: 1\n") {
		t.Errorf("status %d, %q, %q", status, stdout, stderr)
	}
	if _, _, status := invoke(nil, "3\n", "play"); status != 1 {
		t.Errorf("an unfinished game exits with %d", status)
	}
}

func TestOnlyASmallHeapGetsMoreHeadroom(t *testing.T) {
	for live, want := range map[int64]int{0: 1000, 9: 310, 19: 105, 36: 20, 400: 20} {
		if got := headroom(live<<20, 1<<20-1); got != want {
			t.Errorf("%d MiB: got %d%%, want %d%%", live, got, want)
		}
	}
}

func FuzzFlags(f *testing.F) {
	f.Add("--ssh=[::1]:22 --drain 1h --public-host a.b")
	f.Fuzz(func(t *testing.T, args string) {
		p := process{getenv: func(string) string { return "" }}
		flags, s := p.serveFlags()
		if _, err := p.parse(flags, strings.Fields(args)); err == nil && (s.drain < 0 || s.Timezone == nil || strings.ContainsAny(s.PublicHost, "\x1b ;$")) {
			t.Errorf("accepted %+v", s)
		}
	})
}
