package server

import (
	"bytes"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/iotest"
)

// scripted is a connection that gives what a reader does.
type scripted struct {
	net.Conn
	input io.Reader
}

func (s scripted) Read(p []byte) (int, error) { return s.input.Read(p) }

func FuzzProxyHeader(f *testing.F) {
	f.Add("PROXY TCP4 192.0.2.1 192.0.2.2 1000 22\r\nSSH-2.0-x\r\n")
	f.Add("PROXY UNKNOWN\r\n3\n")
	f.Add("PROXY " + strings.Repeat("x", 200))
	f.Add("\r\n\r\n\x00\r\nQUIT\n\x21\x11\x00\x0c\xc0\x00\x02\x01\xc0\x00\x02\x02\x03\xe8\x00\x16rest")
	f.Fuzz(func(t *testing.T, sent string) {
		read := func(input io.Reader) (client netip.AddrPort, rest []byte, ok bool) {
			a, err := readProxyHeader(arrival{Conn: scripted{input: input}})
			if err != nil {
				return client, nil, false
			}
			rest, _ = io.ReadAll(a.readWriter())
			return addressOf(a.remote), rest, true
		}
		client, rest, ok := read(strings.NewReader(sent))
		slowClient, slowRest, slowOK := read(iotest.OneByteReader(strings.NewReader(sent)))
		if client != slowClient || !bytes.Equal(rest, slowRest) || ok != slowOK {
			t.Errorf("at once: %v %q %v; by the byte: %v %q %v", client, rest, ok, slowClient, slowRest, slowOK)
		}
		if !strings.HasSuffix(sent, string(rest)) {
			t.Errorf("the input after the header became %q", rest)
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
