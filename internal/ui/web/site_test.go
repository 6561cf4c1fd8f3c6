package web

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"testing"
)

func FuzzForwardedFor(f *testing.F) {
	for _, seed := range []string{"", "192.0.2.1", "10.0.0.2, junk", "[2001:db8::1]:80,,"} {
		f.Add(seed)
	}
	isProxy := netip.MustParsePrefix("10.0.0.0/8").Contains
	proxy := netip.MustParseAddrPort("10.0.0.1:1")
	f.Fuzz(func(t *testing.T, claimed string) {
		if got := forwardedFor([]string{claimed, "198.51.100.7"}, proxy, isProxy); got.Addr().String() != "198.51.100.7" {
			t.Fatalf("a client passed for %v", got)
		}
		if got := forwardedFor([]string{claimed}, proxy, isProxy); !got.IsValid() {
			t.Fatal("the address was lost")
		}
	})
}

func FuzzRouteOf(f *testing.F) {
	for _, seed := range []string{"", "/bridge", "//r/A/", "/bridge/../x", "/bridges", "/r/A).", "/r/.로"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, asked string) {
		// The router would redirect any other path, to an address without the prefix.
		if route := routeOf(asked, "/bridge"); route != path.Clean(route) || route[0] != '/' {
			t.Fatalf("%q is routed to %q", asked, route)
		}
	})
}

func FuzzHeaders(f *testing.F) {
	f.Add("https://play.test", "https", "glassbridge=ABCDEFGHIJKLMNOPQRSTUVWXYZ", "gzip;q=0")
	f.Add("https://play.test.other.test", "ftp", "glassbridge=", "br, gzip")
	site := &Site{Config: Config{IsProxy: func(netip.Addr) bool { return true }}}
	f.Fuzz(func(t *testing.T, origin, scheme, cookie, encodings string) {
		r := httptest.NewRequest(http.MethodGet, "http://play.test/ws", nil)
		r.Header = http.Header{"Origin": {origin}, "X-Forwarded-Proto": {scheme}, "Cookie": {cookie}, "Accept-Encoding": {encodings}}
		if origin != "" && site.fromThisSite(r) {
			if parsed, err := url.Parse(origin); err != nil || !strings.EqualFold(parsed.Hostname(), "play.test") {
				t.Fatalf("%q passed for this site", origin)
			}
		}
		v := site.visitorOf(r)
		if v.Proxied != nil && v.Proxied.String() != "http://play.test" && v.Proxied.String() != "https://play.test" {
			t.Fatalf("links would start with %v", v.Proxied)
		}
		if v.token != "" && strings.Contains(string(v.Credential), v.token) {
			t.Fatal("the credential holds the cookie")
		}
		if acceptsGzip(r) && !strings.Contains(strings.ToLower(strings.ReplaceAll(encodings, " ", "")), "gzip") {
			t.Fatalf("%q passed for gzip", encodings)
		}
	})
}

func TestAllAssetsOfAFirstVisitFit100KiB(t *testing.T) {
	t.Parallel()
	const firstVisit, page, headersEach = 100 << 10, 6 << 10, 600
	total := page
	for name, file := range assets().byName {
		if path.Ext(name) != ".png" { // those are for home screens and chat apps
			total += len(file.gzipped) + headersEach
		}
	}
	if total > firstVisit {
		t.Errorf("a visit that loads every script and style sheet takes %d bytes", total)
	}
}
