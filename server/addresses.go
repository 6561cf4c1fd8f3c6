package server

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"

	"glassbridge/internal/app"
)

// addresses says how others can reach the server, for a client that reached it at local.
func (s *Server) addresses(local netip.Addr) app.Addresses {
	var found app.Addresses
	var webPort uint16
	everywhere := false
	s.mu.Lock()
	for l, p := range s.listeners {
		address := addressOf(l.Addr())
		everywhere = everywhere || address.Addr().IsUnspecified()
		switch p.name {
		case sshName:
			found.SSH = cmp.Or(s.config.PublicSSHPort, address.Port())
		case webProtocol.name:
			webPort = address.Port()
		default:
			found.Telnet = cmp.Or(s.config.PublicTelnetPort, address.Port())
		}
	}
	s.mu.Unlock()
	// A server that listens on loopback alone is not at its LAN address.
	if s.config.PublicHost == "" && local.IsLoopback() && everywhere {
		local = cmp.Or(lanAddress(), local)
	}
	found.Host = cmp.Or(s.config.PublicHost, local.String())
	if webPort != 0 {
		found.URL = cmp.Or(s.config.PublicURL, webURL(found.Host, webPort))
	}
	return found
}

// lanAddress returns this machine's IPv4 address, a private one if it has one,
// and never that of a bridge for containers or virtual machines.
func lanAddress() (found netip.Addr) {
	interfaces, _ := net.Interfaces() // with none, there is no address
	for _, i := range interfaces {
		virtual := slices.ContainsFunc([]string{"docker", "br-", "virbr", "vmnet", "vboxnet", "vEthernet"},
			func(prefix string) bool { return strings.HasPrefix(i.Name, prefix) })
		if i.Flags&net.FlagUp == 0 || virtual {
			continue
		}
		addresses, _ := i.Addrs()
		for _, a := range addresses {
			prefix, _ := netip.ParsePrefix(a.String())
			switch address := prefix.Addr(); {
			case address.Is4() && address.IsPrivate():
				return address
			case address.Is4() && address.IsGlobalUnicast():
				found = cmp.Or(found, address)
			}
		}
	}
	return found
}
