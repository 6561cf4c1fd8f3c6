package main

import (
	"net"
	"strings"
	"testing"
)

func settingsOf(t *testing.T, args string) (*settings, *strings.Builder, error) {
	t.Helper()
	var log strings.Builder
	p := process{stderr: &log, getenv: func(string) string { return "" }}
	s, err := p.readSettings(append(strings.Fields(args), "--data", t.TempDir()))
	return s, &log, err
}

func TestTheWebListensBesideSSH(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"":                                  ":2280",
		"--ssh 127.0.0.1:22":                "127.0.0.1:2280",
		"--ssh off --telnet [::1]:23":       "[::1]:2280",
		"--ssh 127.0.0.1:22 --web 80":       ":80",
		"--web off":                         "",
		"--ssh off --telnet off --web 8080": ":8080",
	} {
		s, _, err := settingsOf(t, args)
		if err != nil || s.web.address != want {
			t.Errorf("%q: got %+v, %v; want %q", args, s, err, want)
		}
	}
}

func TestOnlyAWebPortThatWasAskedForMustBeFree(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	s, log, err := settingsOf(t, "--web "+busy.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	open := listeners{}
	if err := s.listenForWeb(open); err == nil || !strings.HasPrefix(err.Error(), "--web: listen tcp") {
		t.Errorf("a busy port gave %v", err)
	}
	s.web.given = false
	if err := s.listenForWeb(open); err != nil || len(open) > 0 || !strings.Contains(log.String(), "level=WARN") {
		t.Errorf("a busy default gave %v, %v and the log %q", open, err, log)
	}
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
