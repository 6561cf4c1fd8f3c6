package main

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/server"
)

func settingsOf(t *testing.T, args string) (*settings, *strings.Builder, error) {
	t.Helper()
	var log strings.Builder
	s, err := process{stderr: &log}.readSettings(append(strings.Fields(args), "--data", t.TempDir()))
	return s, &log, err
}

func TestDefaultWebAddresses(t *testing.T) {
	t.Parallel()
	for args, want := range map[string][2]string{
		"":                                  {":2280", ""},
		"--ssh 127.0.0.1:22":                {"127.0.0.1:2280", ""},
		"--ssh off --telnet [::1]:23":       {"[::1]:2280", ""},
		"--ssh 127.0.0.1:22 --web 80":       {":80", ""},
		"--web off":                         {"", ""},
		"--ssh off --telnet off --web 8080": {":8080", ""},
		"--domain play.test":                {":80", ":443"},
		"--domain play.test --ssh off --telnet off --web off": {"", ":443"},
		"--domain play.test --https [::1]:8443":               {"[::1]:80", "[::1]:8443"},
	} {
		s, _, err := settingsOf(t, args)
		assert.NoError(t, err)
		assert.Equal(t, [2]string{s.web.address, s.https.address}, want)
	}
}

func TestADomainRefusesSettingsWithoutTLS(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"--https off", "--public-url http://play.test"} {
		_, _, err := settingsOf(t, "--domain play.test "+args)
		assert.Contains(t, fmt.Sprint(err), strings.Fields(args)[0])
	}
}

func TestOnlyAChosenWebPortMustBeFree(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(t, err)
	defer busy.Close()
	s, log, err := settingsOf(t, "--ssh off --telnet off --web "+busy.Addr().String())
	assert.NoError(t, err)
	assert.Contains(t, s.listen().Error(), "--web: listen tcp")
	s.web.given = false
	assert.NoError(t, s.listen())
	assert.Contains(t, log.String(), "level=WARN")
}

// listenerAt only has an address.
type listenerAt struct {
	net.Listener
	ip string
}

func (l listenerAt) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.ip)} }

func TestPlainHTTPIsExposedOnPublicAddresses(t *testing.T) {
	t.Parallel()
	for ip, want := range map[string]bool{"::": true, "192.0.2.1": true, "2001:db8::1": true, "127.0.0.1": false, "192.168.0.2": false} {
		s := settings{web: port{Listener: listenerAt{ip: ip}}}
		assert.Equal(t, s.exposesPlainHTTP(), want)
		s.PublicURL = "https://play.test"
		assert.Equal(t, s.exposesPlainHTTP(), false)
	}
}

func TestAMisspelledVariableNamesItsFlag(t *testing.T) {
	t.Parallel()
	for variable, want := range map[string]string{
		"GLASSBRIDGE_ADMINKEYS":    "GLASSBRIDGE_ADMIN_KEYS",
		"GLASSBRIDGE_ADMIN_KEY":    "GLASSBRIDGE_ADMIN_KEYS",
		"GLASSBRIDGE_TIME_ZONE":    "GLASSBRIDGE_TIMEZONE",
		"GLASSBRIDGE_DOMIAN":       "GLASSBRIDGE_DOMAIN",
		"GLASSBRIDGE_DATA_DIR":     "GLASSBRIDGE_DATA",
		"GLASSBRIDGE_LANGUAGE":     "GLASSBRIDGE_LANG",
		"glassbridge_lang":         "GLASSBRIDGE_LANG",
		"GLASSBRIDGE_MOTD":         "",
		"GLASSBRIDGE_PORT":         "",
		"GLASSBRIDGE_SERVICE_HOST": "",
		"DOMAIN":                   "",
	} {
		var log strings.Builder
		_, err := process{stderr: &log, env: map[string]string{variable: "x"}}.readSettings([]string{"--data", t.TempDir()})
		assert.NoError(t, err)
		if !strings.Contains(log.String(), want) || want == "" && log.Len() > 0 {
			t.Errorf("%s: want %q in the log %q", variable, want, &log)
		}
	}
}

func TestTheGreetingGivesThePublicPorts(t *testing.T) {
	t.Parallel()
	s, _, err := settingsOf(t, "--ssh 127.0.0.1:0 --telnet 127.0.0.1:0 --web 127.0.0.1:0 --metrics 127.0.0.1:0 "+
		"--public-host play.example.org --public-ssh-port 22 --public-telnet-port 23")
	assert.NoError(t, err)
	rig.CopyFixture(t, s.DataDir, "ssh_host_rsa_key")
	assert.NoError(t, s.listen())
	defer s.closePorts()
	srv, err := server.New(s.Config)
	assert.NoError(t, err)
	defer srv.Close()

	var stdout strings.Builder
	process{stdout: &stdout}.greet(s, srv)
	assert.Contains(t, stdout.String(), "ssh -p 22 play.example.org\n", "telnet play.example.org 23\n", "metrics on 127.0.0.1 port ")
}

func TestThePublicURLIsChecked(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"https://play.test/bridge/": "https://play.test/bridge",
		"HTTP://[::1]:8080//":       "http://[::1]:8080",
		"play.test":                 "",
		"ftp://play.test":           "",
		"https://play.test/?a=b":    "",
		"https://me@play.test":      "",
		"https://play.test:99999":   "",
		"https://play.test/a;b":     "",
	} {
		s, _, err := settingsOf(t, "--public-url "+written)
		if want == "" && err == nil || want != "" && (err != nil || s.PublicURL != want) {
			t.Errorf("%s: got %+v, %v; want %q", written, s, err, want)
		}
	}
}
