package transport

import (
	"errors"
	"net/netip"
	"testing"
	"time"

	"glassbridge/internal/i18n"
)

var start = time.Unix(1e9, 0)

func admit(t *testing.T, g *admitter, address string, at time.Duration, want error) *admission {
	t.Helper()
	admitted, err := g.admit(netip.MustParseAddr(address), Player, start.Add(at), func() {})
	if !errors.Is(err, want) {
		t.Fatalf("%s: got %v, want %v", address, err, want)
	}
	return admitted
}

func TestAnAddressIsOneIPv4OrOneSlash64(t *testing.T) {
	g := newAdmitter(limits{perAddress: 1})
	first := admit(t, g, "2001:db8::1", 0, nil)
	admit(t, g, "2001:db8::ffff:2", 0, i18n.AddressFull)
	admit(t, g, "2001:db8:0:1::1", 0, nil)
	admit(t, g, "192.0.2.1", 0, nil)
	admit(t, g, "::ffff:192.0.2.1", 0, i18n.AddressFull)
	admit(t, g, "192.0.2.2", 0, nil)
	first.release()
	admit(t, g, "2001:db8::3", 0, nil)
}

func TestTheDefaultRateLets512InAtOnce(t *testing.T) {
	g := newAdmitter(limits{perMinute: 600})
	for range 512 {
		admit(t, g, "192.0.2.1", 0, nil).release()
	}
	admit(t, g, "192.0.2.1", 99*time.Millisecond, i18n.ConnectRate)
	admit(t, g, "192.0.2.1", 101*time.Millisecond, nil).release()
	if len(g.open)+len(g.pending)+g.sessions+g.handshakes != 0 {
		t.Errorf("left behind: %+v", g)
	}
}

func TestAFloodOfHandshakesEvictsOnlyItself(t *testing.T) {
	g := newAdmitter(limits{sessions: 2, handshakes: 4})
	evicted := 0
	player := admit(t, g, "192.0.2.1", 0, nil)
	for i := range 100 {
		if _, err := g.admit(netip.MustParseAddr("192.0.2.66"), Player, start, func() { evicted++ }); err != nil || evicted != max(0, i-2) {
			t.Fatalf("after %d: %d evicted, %v", i+1, evicted, err)
		}
	}
	for i, want := range []error{nil, nil, i18n.ServerFull} {
		if err := player.beginSession(Player); !errors.Is(err, want) {
			t.Fatalf("session %d: %v", i+1, err)
		}
	}
	admit(t, g, "192.0.2.2", 0, i18n.ServerFull)
	player.endSession()
	admit(t, g, "192.0.2.2", 0, nil)
}
