package keys

import (
	"errors"
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
)

// addressList is the value of a from= option.
type addressList []addressPattern

// addressPattern is either a network or an address with the wildcards * and ?.
type addressPattern struct {
	network  netip.Prefix
	wildcard string
	negated  bool
}

var (
	wildcardAddress = regexp.MustCompile(`^([\d.*?]*|[\da-f.*?]*:[\da-f:.*?]*)$`)
	hostName        = regexp.MustCompile(`^[\w.*?-]*[a-z][\w.*?-]*$`)
)

// parseAddressList skips host names, which are never looked up. A negated host
// name is an error, since skipping it would let more clients in.
func parseAddressList(value string) (addressList, error) {
	var list addressList
	for entry := range strings.SplitSeq(strings.ToLower(value), ",") {
		if hostName.MatchString(entry) {
			continue
		}
		pattern, err := parseAddressPattern(entry)
		if err != nil {
			return nil, err
		}
		list = append(list, pattern)
	}
	if !slices.ContainsFunc(list, func(p addressPattern) bool { return !p.negated }) {
		return nil, errors.New("no address is allowed, and host names are not looked up")
	}
	return list, nil
}

func parseAddressPattern(entry string) (addressPattern, error) {
	text, negated := strings.CutPrefix(entry, "!")
	if address, err := netip.ParseAddr(text); err == nil && address.Zone() == "" {
		return addressPattern{network: netip.PrefixFrom(address, address.BitLen()), negated: negated}, nil
	}
	if network, err := netip.ParsePrefix(text); err == nil {
		if network != network.Masked() {
			return addressPattern{}, fmt.Errorf("%s has bits beyond its mask; the network is %s", network, network.Masked())
		}
		return addressPattern{network: network, negated: negated}, nil
	}
	if strings.ContainsAny(text, "*?") && wildcardAddress.MatchString(text) {
		return addressPattern{wildcard: text, negated: negated}, nil
	}
	return addressPattern{}, fmt.Errorf("%.60q is not an address, a network or an address with wildcards", entry)
}

// contains reports whether some pattern matches the address, and no negated one does.
func (list addressList) contains(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	found := false
	for _, pattern := range list {
		if !pattern.matches(address) {
			continue
		}
		if pattern.negated {
			return false
		}
		found = true
	}
	return found
}

func (p addressPattern) matches(address netip.Addr) bool {
	if p.network.IsValid() {
		return p.network.Contains(address)
	}
	matched, _ := path.Match(p.wildcard, address.String()) // a pattern of only * and ? is always valid
	return matched
}
