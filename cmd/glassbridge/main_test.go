package main

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
)

// invoke runs a command line within the test's own process.
func invoke(env map[string]string, input string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = process{strings.NewReader(input), &out, &errs, env}.run(args)
	return out.String(), errs.String(), status
}

func TestABadStartSaysWhyInOneLine(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(t, err)
	defer busy.Close()
	data := t.TempDir()
	env := map[string]string{"GLASSBRIDGE_DATA": data, "GLASSBRIDGE_SSH": "127.0.0.1:0", "GLASSBRIDGE_TELNET": "off", "GLASSBRIDGE_WEB": "off"}
	for _, c := range []struct {
		args   string
		status int
		why    string
	}{
		{"--ssh 99999", 2, "--ssh: want HOST:PORT"},
		{"--ssh off", 2, "both off"},
		{"--lang fr", 2, languages()},
		{"--timezone Mars/Base", 2, "IANA"},
		{"--drain 5", 2, "with its unit"},
		{"--max-sessions -1", 2, "whole number"},
		{"--handshake-timeout 0s", 2, "more than 0"},
		{"--log-format xml", 2, "text or json"},
		{"--public-host a:22", 2, "no port"},
		{"--public-ssh-port 0", 2, "from 1 to 65535"},
		{"--public-telnet-port 65536", 2, "from 1 to 65535"},
		{"--proxy-protocol 10.0.0.1,balancer", 2, `"balancer" is neither an address nor a CIDR`},
		{"--proxy-protocol 10.0.0.0/33", 2, "CIDR"},
		{"--domain https://play.test", 2, "no scheme or port"},
		{"--https 8443", 2, "--https needs --domain"},
		{"--acme-directory https://127.0.0.1:1/", 2, "needs --domain"},
		{"--acme-directory pebble", 2, "want a URL"},
		{"--motd nowhere", 1, "message of the day: open nowhere"},
		{"--blocked-words .", 1, "blocked words: read ."},
		{"--nope", 2, "not defined: --nope"},
		{"serve now", 2, `"now"`},
		{"dance", 2, "unknown command"},
		{"backup", 2, "FILE is missing"},
		{"--telnet " + busy.Addr().String(), 1, "--telnet: listen tcp " + busy.Addr().String()},
		{"--admin-keys nowhere", 1, "admin keys: open nowhere"},
		{"backup copy.db", 1, "no database"},
		{"play --screen", 1, "needs a terminal"},
	} {
		t.Run(c.args, func(t *testing.T) {
			stdout, stderr, status := invoke(env, "", strings.Fields(c.args)...)
			assert.Contains(t, stderr, c.why)
			assert.Equal(t, strings.Count(stderr, "\n"), 1)
			assert.Equal(t, stdout, "")
			assert.Equal(t, status, c.status)
		})
	}
	made, err := os.ReadDir(data)
	assert.NoError(t, err)
	if len(made) > 0 {
		t.Errorf("a failed start made %v", made)
	}
}

func TestFlagsWinOverTheEnvironment(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	env := map[string]string{"HOME": home, "GLASSBRIDGE_MAX_SESSIONS": " 7 ", "GLASSBRIDGE_SSH": "not this", "XDG_DATA_HOME": "relative"}
	p := process{env: env}
	flags, s := p.serveFlags()
	_, err := p.parse(flags, []string{"--ssh=22", "--admin-keys=~/admins"})
	assert.NoError(t, err)
	assert.Equal(t, s.ssh.address, ":22")
	assert.Equal(t, s.MaxSessions, 7)
	assert.Equal(t, s.AdminKeys, filepath.Join(home, "admins"))
	assert.Equal(t, s.DataDir, filepath.Join(home, ".local", "share", "glassbridge"))

	// The rest are the defaults.
	assert.Equal(t, s.telnet.address, ":2323")
	assert.Equal(t, s.metrics.address, "")
	assert.Equal(t, s.MaxPerAddress, 512)
	assert.Equal(t, s.ConnectRate, 600)
	assert.Equal(t, s.lang, "ko")
	assert.Equal(t, s.drain, 5*time.Second)
	assert.Equal(t, s.IdleTimeout, 15*time.Minute)
	assert.Equal(t, s.HandshakeTimeout, 30*time.Second)
	assert.Equal(t, s.Timezone.String(), "Asia/Seoul")

	// Without the flag, the bad variable is named.
	_, stderr, _ := invoke(env, "")
	assert.Contains(t, stderr, "GLASSBRIDGE_SSH")
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	for arg, want := range map[string]string{"help": "--max-per-address N", "-h": "(default :2222)", "version": "glassbridge "} {
		stdout, _, status := invoke(nil, "", arg)
		assert.Contains(t, stdout, want)
		assert.Equal(t, status, 0)
	}
}

func TestPlay(t *testing.T) {
	t.Parallel()
	// Whatever the bridge, this wins or gives up; answers out of place are only wrong.
	stdout, stderr, status := invoke(nil, "/top\n3\n"+strings.Repeat("U\nQ\n", 3), "play", "--lang", "en")
	assert.Contains(t, stdout, "[ERROR] That command needs a server.")
	assert.Equal(t, strings.HasSuffix(stdout, "Total attempts: 1\n"), true)
	assert.Equal(t, stderr, "")
	assert.Equal(t, status, 0)

	_, _, status = invoke(nil, "3\n", "play")
	assert.Equal(t, status, 1)
}

func FuzzFlags(f *testing.F) {
	f.Add("--ssh=[::1]:22 --drain 1h --public-host a.b")
	f.Fuzz(func(t *testing.T, args string) {
		p := process{}
		flags, s := p.serveFlags()
		if _, err := p.parse(flags, strings.Fields(args)); err != nil {
			return
		}
		if s.drain < 0 || s.Timezone == nil || strings.ContainsAny(s.PublicHost, "\x1b ;$") {
			t.Errorf("accepted %+v", s)
		}
	})
}
