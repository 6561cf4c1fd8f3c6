package server

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"unicode"
)

// Networks is a set of addresses. A nil *Networks is empty.
type Networks struct{ prefixes []netip.Prefix }

// ParseNetworks reads addresses and CIDR prefixes, with commas or spaces between
// them. An address stands for itself alone. An empty list gives nil.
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

func (n *Networks) contains(address netip.Addr) bool {
	if n == nil {
		return false
	}
	address = address.Unmap().WithZone("")
	return slices.ContainsFunc(n.prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}
