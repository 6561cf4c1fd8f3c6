package limit

import (
	"bytes"
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"glassbridge/internal/i18n"
)

var start = time.Unix(1e9, 0)

func admit(t *testing.T, g *Admitter, address string, at time.Duration, want error) *Admission {
	t.Helper()
	admission, err := g.Admit(netip.MustParseAddr(address), Player, start.Add(at), func() {})
	if !errors.Is(err, want) {
		t.Fatalf("%s: got %v, want %v", address, err, want)
	}
	return admission
}

func TestAnAddressIsOneIPv4OrOneSlash64(t *testing.T) {
	g := NewAdmitter(Limits{PerAddress: 1})
	first := admit(t, g, "2001:db8::1", 0, nil)
	admit(t, g, "2001:db8::ffff:2", 0, i18n.AddressFull)
	admit(t, g, "2001:db8:0:1::1", 0, nil)
	admit(t, g, "192.0.2.1", 0, nil)
	admit(t, g, "::ffff:192.0.2.1", 0, i18n.AddressFull)
	admit(t, g, "192.0.2.2", 0, nil)
	first.Release()
	admit(t, g, "2001:db8::3", 0, nil)
}

func TestTheDefaultRateLets512InAtOnce(t *testing.T) {
	g := NewAdmitter(Limits{PerMinute: 600})
	for range 512 {
		admit(t, g, "192.0.2.1", 0, nil).Release()
	}
	admit(t, g, "192.0.2.1", 99*time.Millisecond, i18n.ConnectRate)
	admit(t, g, "192.0.2.1", 101*time.Millisecond, nil).Release()
	if len(g.open)+len(g.pending)+g.sessions+g.handshakes != 0 {
		t.Errorf("left behind: %+v", g)
	}
}

func TestAFloodOfHandshakesEvictsOnlyItself(t *testing.T) {
	g := NewAdmitter(Limits{Sessions: 2, Handshakes: 4})
	evicted := 0
	player := admit(t, g, "192.0.2.1", 0, nil)
	for i := range 100 {
		if _, err := g.Admit(netip.MustParseAddr("192.0.2.66"), Player, start, func() { evicted++ }); err != nil || evicted != max(0, i-2) {
			t.Fatalf("after %d: %d evicted, %v", i+1, evicted, err)
		}
	}
	for i, want := range []error{nil, nil, i18n.ServerFull} {
		if err := player.BeginSession(Player); !errors.Is(err, want) {
			t.Fatalf("session %d: %v", i+1, err)
		}
	}
	admit(t, g, "192.0.2.2", 0, i18n.ServerFull)
	player.EndSession()
	admit(t, g, "192.0.2.2", 0, nil)
}

func TestTablesAreBounded(t *testing.T) {
	b := NewBuckets[int](1, 1)
	for key := range 2 * tableSize {
		b.Take(key, 1, start)
	}
	if b.table.Len() != tableSize {
		t.Errorf("%d entries", b.table.Len())
	}
}

func TestAFloodDoesNotFloodTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out bytes.Buffer
		log := Logger(slog.New(slog.NewTextHandler(&out, nil)))
		for range logBurst + 5000 {
			log.With("a", 1).Info("refused")
		}
		log.Info("other")
		<-time.After(time.Second)
		log.Info("refused")
		if lines := strings.Count(out.String(), "\n"); lines != logBurst+2 || !strings.HasSuffix(out.String(), "skipped=5000\n") {
			t.Errorf("%d lines", lines)
		}
	})
}
