package web

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

const (
	playerCookie = "glassbridge"
	// cookieSeconds is 400 days, the most that browsers allow. Each visit renews it.
	cookieSeconds = 400 * 24 * 60 * 60
)

var (
	// tokenShape matches what rand.Text makes. Other values are ignored.
	tokenShape = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)
	// hostShape is a name or an address with an optional port.
	hostShape = regexp.MustCompile(`^([\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:\d{1,5})?$`)
)

// Visitor is who sent a request.
type Visitor struct {
	// Address is the client's, also behind a trusted proxy.
	Address netip.AddrPort
	// Local is the server's end of the connection.
	Local netip.AddrPort
	// Proxied is the scheme and host that a trusted proxy was asked for, or nil.
	Proxied *url.URL
	// Origin is the scheme and host that the browser says it is on, or nil. It is
	// the client's claim, so it may only shape the links that this client is shown.
	Origin *url.URL
	// Credential is the hash of the cookie. It is empty for a guest.
	Credential model.Credential
	// Lang is the language that ?lang= forces, and Preferred the best match for
	// Accept-Language. Either may be empty.
	Lang, Preferred i18n.Lang

	token string
}

func (s *Site) visitorOf(r *http.Request) Visitor {
	v := Visitor{Address: parseAddress(r.RemoteAddr)}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
		v.Local = parseAddress(local.String())
	}
	if s.IsProxy(v.Address.Addr()) {
		v.Address = forwardedFor(r.Header.Values("X-Forwarded-For"), v.Address, s.IsProxy)
		v.Proxied = proxiedOrigin(r)
	}
	v.Origin = s.originOf(r)
	v.Lang, _ = i18n.ParseLang(r.URL.Query().Get("lang"))
	v.Preferred, _ = i18n.Match(r.Header.Get("Accept-Language"))
	for _, cookie := range r.CookiesNamed(playerCookie) {
		if tokenShape.MatchString(cookie.Value) {
			v.setToken(cookie.Value)
			break
		}
	}
	return v
}

func (v *Visitor) setToken(token string) {
	hash := sha256.Sum256([]byte(token))
	v.token = token
	v.Credential = model.Credential("web:" + base64.RawURLEncoding.EncodeToString(hash[:]))
}

// parseAddress reads an address with or without a port. It returns the zero value for anything else.
func parseAddress(written string) netip.AddrPort {
	written = strings.TrimSpace(written)
	parsed, err := netip.ParseAddrPort(written)
	if err != nil {
		bare, _ := netip.ParseAddr(strings.Trim(written, "[]"))
		parsed = netip.AddrPortFrom(bare, 0)
	}
	return netip.AddrPortFrom(parsed.Addr().Unmap().WithZone(""), parsed.Port())
}

// forwardedFor returns the last address in X-Forwarded-For that is not a trusted
// proxy's. The client could have written the ones before it.
func forwardedFor(headers []string, peer netip.AddrPort, isProxy func(netip.Addr) bool) netip.AddrPort {
	hops := strings.Split(strings.Join(headers, ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier := parseAddress(hop)
		if !isProxy(peer.Addr()) || !earlier.IsValid() {
			break
		}
		peer = earlier
	}
	return peer
}

func proxiedOrigin(r *http.Request) *url.URL {
	first, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	return newOrigin(strings.ToLower(strings.TrimSpace(first)), r.Host)
}

// originOf returns where the browser is. Behind a tunnel, only the browser knows.
func (s *Site) originOf(r *http.Request) *url.URL {
	if scheme, host, found := strings.Cut(r.Header.Get("Origin"), "://"); found && s.fromThisSite(r) {
		return newOrigin(scheme, host)
	}
	if r.TLS != nil {
		return newOrigin("https", r.Host)
	}
	return cmp.Or(proxiedOrigin(r), newOrigin("http", r.Host))
}

// newOrigin returns nil unless both parts are well formed.
func newOrigin(scheme, host string) *url.URL {
	if defaultPorts[scheme] == "" || !hostShape.MatchString(host) {
		return nil
	}
	return &url.URL{Scheme: scheme, Host: strings.TrimSuffix(host, ":"+defaultPorts[scheme])}
}

// setCookie makes the browser a player, or renews its cookie.
func (r *request) setCookie() {
	s, v := r.site, &r.visitor
	if v.token == "" {
		v.setToken(rand.Text())
	}
	cookiePath := "/"
	if s.PublicURL != nil && sameHost(r.Host, s.PublicURL) {
		cookiePath = cmp.Or(s.prefix, "/") // keeps it from other applications on the host
	}
	http.SetCookie(r.w, &http.Cookie{ //nolint:gosec // a classroom's server has no TLS
		Name: playerCookie, Value: v.token, Path: cookiePath, MaxAge: cookieSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.TLS != nil || v.Proxied != nil && v.Proxied.Scheme == "https",
	})
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// fromThisSite reports whether a request comes from one of this site's pages,
// or from no page at all.
func (s *Site) fromThisSite(r *http.Request) bool {
	written := r.Header.Get("Origin")
	if written == "" {
		return r.Header.Get("Sec-Fetch-Site") != "cross-site" && r.Header.Get("Sec-Fetch-Site") != "same-site"
	}
	origin, err := url.Parse(written)
	if err != nil || defaultPorts[origin.Scheme] == "" || origin.Host == "" {
		return false
	}
	return sameHost(r.Host, origin) || s.PublicURL != nil && origin.Scheme == s.PublicURL.Scheme && sameHost(s.PublicURL.Host, origin)
}

// sameHost reports whether a Host header names a site. Either may leave out the default port.
func sameHost(host string, site *url.URL) bool {
	port := ":" + defaultPorts[site.Scheme]
	return strings.EqualFold(strings.TrimSuffix(host, port), strings.TrimSuffix(site.Host, port))
}
