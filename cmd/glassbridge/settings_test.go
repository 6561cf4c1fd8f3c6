package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/server"
)

func TestBadHostSettingsStopTheStartInOneLine(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	env := map[string]string{"GLASSBRIDGE_DATA": data, "GLASSBRIDGE_SSH": "127.0.0.1:0", "GLASSBRIDGE_TELNET": "off"}
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"--public-ssh-port 0", "from 1 to 65535", 2},
		{"--public-telnet-port 65536", "from 1 to 65535", 2},
		{"--proxy-protocol 10.0.0.1,balancer", `"balancer" is neither an address nor a CIDR`, 2},
		{"--proxy-protocol 10.0.0.0/33", "CIDR", 2},
		{"--motd nowhere", "message of the day: open nowhere", 1},
		{"--blocked-words .", "blocked words: read .", 1},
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

func TestTheGreetingGivesThePublicPorts(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	if err := os.CopyFS(data, os.DirFS(filepath.Join("..", "..", "server", "testdata", "format1"))); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	p := process{stdout: &stdout, stderr: &stderr, getenv: func(string) string { return "" }}
	s, err := p.readSettings([]string{
		"--data", data, "--ssh", "127.0.0.1:0", "--telnet", "127.0.0.1:0", "--web", "127.0.0.1:0", "--metrics", "127.0.0.1:0",
		"--public-host", "play.example.org", "--public-ssh-port", "22", "--public-telnet-port", "23",
	})
	if err != nil {
		t.Fatal(err)
	}
	open, err := s.listen()
	if err != nil {
		t.Fatal(err)
	}
	defer open.close()
	srv, err := server.New(s.Config)
	if err != nil {
		t.Fatal(err)
	}
	defer srv.Close()

	p.greet(s, srv, open)
	_, metricsPort, _ := net.SplitHostPort(open["metrics"].Addr().String())
	for _, want := range []string{"ssh -p 22 play.example.org\n", "telnet play.example.org 23\n", "metrics on 127.0.0.1 port " + metricsPort} {
		if !strings.Contains(stdout.String(), want) {
			t.Errorf("want %q in:\n%s", want, &stdout)
		}
	}
}
