package server

import (
	"net/netip"
	"strings"
	"testing"
)

func FuzzParsePublicURL(f *testing.F) {
	for _, seed := range []string{"https://play.test/bridge/", "http://[::1]:80", "https://다리.test/a/../b", "http://a?"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		once, err := ParsePublicURL(written)
		if err != nil {
			return
		}
		if twice, err := ParsePublicURL(once); err != nil || twice != once {
			t.Fatalf("%q became %q, and then %q, %v", written, once, twice, err)
		}
	})
}

func TestNetworks(t *testing.T) {
	t.Parallel()
	networks, err := ParseNetworks(" 192.0.2.1, 10.1.2.3/8,[2001:db8::1] ::ffff:198.51.100.0/120,fe80::/10,")
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"192.0.2.1": true, "::ffff:192.0.2.1": true, "10.9.9.9": true, "2001:db8::1": true, "198.51.100.7": true, "fe80::1%eth0": true,
		"192.0.2.2": false, "2001:db8::2": false,
	} {
		if got := networks.contains(netip.MustParseAddr(address)); got != want {
			t.Errorf("%s: contained is %v", address, got)
		}
	}
}

func FuzzNetworks(f *testing.F) {
	f.Add("127.0.0.1, ::ffff:10.0.0.0/104,::/0")
	f.Fuzz(func(t *testing.T, list string) {
		networks, err := ParseNetworks(list)
		if err != nil || networks == nil {
			return
		}
		for _, prefix := range networks.prefixes {
			if !networks.contains(prefix.Addr()) {
				t.Errorf("%v does not contain its own address", prefix)
			}
		}
	})
}

func TestParseDomain(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"Play.Example.org.": "play.example.org",
		"다리.test":           "xn--2j1bq2k.test",
		"https://play.test": "",
		"play.test:443":     "",
		"*.play.test":       "",
		"a.test,b.test":     "",
		"localhost":         "",
		"192.0.2.1":         "",
	} {
		if got, err := ParseDomain(written); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", written, got, err, want)
		}
	}
}

func FuzzParseDomain(f *testing.F) {
	f.Add("다리.Test.")
	f.Fuzz(func(t *testing.T, written string) {
		if domain, err := ParseDomain(written); err == nil && strings.ContainsAny(domain, "/:*@ ") {
			t.Errorf("%q became %q", written, domain)
		}
	})
}
