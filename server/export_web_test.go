package server

import (
	"net/netip"
	"testing"

	"glassbridge/internal/limit"
)

// TakePageAllowance uses up all that an address may ask for at once.
func (s *Server) TakePageAllowance(address string) {
	origin := limit.Origin(netip.MustParseAddr(address))
	for s.pageAllowance.Take(origin, 1, s.config.clock.Now()) {
		continue
	}
}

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
