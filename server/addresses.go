package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// Networks is a set of addresses. A nil *Networks is empty.
type Networks struct{ prefixes []netip.Prefix }

// ParseNetworks reads addresses and CIDR prefixes, separated by commas or
// spaces. An address stands for itself alone. An empty list gives nil.
func ParseNetworks(list string) (*Networks, error) {
	entries := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(entries) == 0 {
		return nil, nil
	}
	networks := &Networks{}
	for _, entry := range entries {
		prefix, err := parseNetwork(entry)
		if err != nil {
			return nil, fmt.Errorf("%q is neither an address nor a CIDR prefix such as 10.0.0.0/8", entry)
		}
		networks.prefixes = append(networks.prefixes, prefix)
	}
	return networks, nil
}

func parseNetwork(entry string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(strings.Trim(entry, "[]")); err == nil {
		address = address.Unmap()
		return address.Prefix(address.BitLen())
	}
	prefix, err := netip.ParsePrefix(entry)
	if err != nil {
		return netip.Prefix{}, err
	}
	if prefix.Addr().Is4In6() {
		const mappingBits = 96
		return prefix.Addr().Unmap().Prefix(prefix.Bits() - mappingBits)
	}
	return prefix, nil
}

// matcher returns n.contains, or nil for an empty set.
func (n *Networks) matcher() func(netip.Addr) bool {
	if n == nil {
		return nil
	}
	return n.contains
}

func (n *Networks) contains(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return slices.ContainsFunc(n.prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

var (
	errPublicURL = errors.New("want an http or https address with no query, such as https://example.org/bridge")
	// plainPath needs no escaping in a cookie, a page or a terminal.
	plainPath = regexp.MustCompile(`^[\w./~-]*$`)
)

// ParsePublicURL checks a value for Config.PublicURL, and returns it without a trailing slash.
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
		return "", errors.New("want a path of letters, digits and . _ ~ - only")
	}
	if port, err := strconv.ParseUint(cmp.Or(u.Port(), "1"), 10, 16); err != nil || port == 0 {
		return "", errors.New("want a port from 1 to 65535")
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(path.Clean("/"+u.Path), "/"), nil
}

// domainShape is two or more labels, and not an IPv4 address.
var domainShape = regexp.MustCompile(`^([a-z0-9-]+\.)+[a-z][a-z0-9-]*$`)

// ParseDomain checks a value for Config.Domain, and returns it in lower-case ASCII.
func ParseDomain(written string) (string, error) {
	if written == "" {
		return "", nil
	}
	domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(written, "."))
	if err != nil || !domainShape.MatchString(domain) {
		return "", errors.New("want one DNS name such as play.example.org, with no scheme or port")
	}
	return domain, nil
}
