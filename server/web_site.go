package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui/web"
)

// An address's allowance of pages lets a hall of 512 join and then open its
// results at once. Scripts and pictures cost nothing.
const (
	pageBurst      = 4096
	pagesPerSecond = 100
)

var (
	errPublicURL = errors.New("want an http or https address with no query, such as https://example.org/bridge")
	// plainPath needs no escaping in a cookie, a page or a terminal.
	plainPath = regexp.MustCompile(`^[\w./~-]*$`)
)

// ParsePublicURL checks a value for Config.PublicURL, and returns it with no last slash.
func ParsePublicURL(written string) (string, error) {
	if written == "" {
		return "", nil
	}
	u, err := url.Parse(written)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", errPublicURL
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" || strings.Contains(written, "%") {
		return "", errPublicURL
	}
	if !plainPath.MatchString(u.Path) {
		return "", errors.New("want a path of letters, digits and . _ ~ - alone")
	}
	if port, err := strconv.ParseUint(cmp.Or(u.Port(), "1"), 10, 16); err != nil || port == 0 {
		return "", errors.New("want a port from 1 to 65535")
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(path.Clean("/"+u.Path), "/"), nil
}

// publicURL returns Config.PublicURL, which has been checked, or nil.
func (c *Config) publicURL() *url.URL {
	if c.PublicURL == "" {
		return nil
	}
	u, _ := url.Parse(c.PublicURL)
	return u
}

// webURL returns the base of links to a listener.
func webURL(host string, port uint16) string {
	return "http://" + strings.TrimSuffix(net.JoinHostPort(host, strconv.Itoa(int(port))), ":80")
}

// siteServer implements web.Server, whose methods are no part of Server's own.
type siteServer struct{ acceptor }

func (s siteServer) handler() *web.Site {
	return web.NewSite(web.Config{
		Server:    s,
		Records:   s.play.Records,
		Log:       s.log,
		Lang:      i18n.Lang(s.config.Language),
		PublicURL: s.config.publicURL(),
		IsProxy:   s.config.WebProxy.contains,
	})
}

// addressesFor is addresses for a browser. Behind a proxy, the address that it
// connected to is the proxy's.
func (s siteServer) addressesFor(v web.Visitor) app.Addresses {
	found := s.addresses(v.Local.Addr())
	if proxy := cmp.Or(s.config.publicURL(), v.Proxied); proxy != nil {
		found.Host = cmp.Or(s.config.PublicHost, proxy.Hostname())
		found.URL = cmp.Or(s.config.PublicURL, proxy.String())
	}
	return found
}

func newPageAllowance() *limit.Buckets[netip.Prefix] {
	return limit.NewBuckets[netip.Prefix](pagesPerSecond, pageBurst)
}

func (s siteServer) Allow(v web.Visitor, cost int) error {
	if err := s.play.Bans.Check(v.Credential, v.Address.Addr()); err != nil {
		return err
	}
	if !s.pageAllowance.Take(limit.Origin(v.Address.Addr()), cost, s.config.Clock.Now()) {
		s.metrics.Refused(metrics.Requests)
		return i18n.PageRate
	}
	return nil
}

func (s siteServer) Addresses(v web.Visitor, code string) web.Addresses {
	found := s.addressesFor(v)
	return web.Addresses{Site: found.URL, SSH: found.SSHLine(code)}
}

func (s siteServer) PeekLink(v web.Visitor, code string) (string, error) {
	return s.play.PeekLink(v.Address.Addr(), code)
}

func (s siteServer) Link(ctx context.Context, v web.Visitor, code string, merge bool) error {
	return s.play.Link(ctx, v.Address.Addr(), v.Credential, code, merge)
}
