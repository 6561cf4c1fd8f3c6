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
	// langCookie is written by the page's script.
	langCookie = "glassbridge_lang"
	// cookieSeconds is 400 days, the most that browsers allow. Each visit renews it.
	cookieSeconds = 400 * 24 * 60 * 60
)

var (
	// tokenShape is what rand.Text makes. Any other cookie is no cookie.
	tokenShape = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)
	// hostShape is a name or an address with an optional port.
	hostShape = regexp.MustCompile(`^([\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(:\d{1,5})?$`)
)

// Visitor is who sent a request.
type Visitor struct {
	// Address is the client's, also behind a proxy that is believed.
	Address netip.AddrPort
	// Local is the server's end of the connection.
	Local netip.AddrPort
	// Proxied is the scheme and host that a believed proxy was asked for, or nil.
	Proxied *url.URL
	// Credential is the hash of the cookie. It is empty for a guest.
	Credential model.Credential
	// Lang is the language that the request asked for, or empty.
	Lang i18n.Lang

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
	if lang, known := i18n.ParseLang(r.URL.Query().Get("lang")); known {
		v.Lang = lang
	}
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

// forwardedFor goes back from the peer through the believed proxies. What stands
// before the first other address is the client's own word, and is not read.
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
	scheme := strings.ToLower(strings.TrimSpace(first))
	if defaultPorts[scheme] == "" || !hostShape.MatchString(r.Host) {
		return nil
	}
	return &url.URL{Scheme: scheme, Host: strings.TrimSuffix(r.Host, ":"+defaultPorts[scheme])}
}

// setCookie makes the browser a player, or renews its cookie.
func (s *Site) setCookie(w http.ResponseWriter, r *http.Request, v *Visitor) {
	if v.token == "" {
		v.setToken(rand.Text())
	}
	cookiePath := "/"
	if s.PublicURL != nil && names(r.Host, s.PublicURL) {
		cookiePath = cmp.Or(s.prefix, "/") // the host's other applications have no use for it
	}
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // a classroom's server has no TLS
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
	return names(r.Host, origin) || s.PublicURL != nil && origin.Scheme == s.PublicURL.Scheme && names(s.PublicURL.Host, origin)
}

// names reports whether a Host header names a site. Either may leave out the default port.
func names(host string, site *url.URL) bool {
	port := ":" + defaultPorts[site.Scheme]
	return strings.EqualFold(strings.TrimSuffix(host, port), strings.TrimSuffix(site.Host, port))
}
