package transport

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
			a, err := readProxyHeader(incoming{Conn: scripted{input: input}})
			if err != nil {
				return client, nil, false
			}
			rest, _ = io.ReadAll(io.MultiReader(bytes.NewReader(a.early), input))
			return AddrPort(a.remote), rest, true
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
