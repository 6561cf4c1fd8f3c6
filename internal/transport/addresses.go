package transport

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"glassbridge/internal/app"
)

// AddrPort converts a TCP address, with IPv4 in its 4-byte form. For any other
// kind it returns the zero value.
func AddrPort(address net.Addr) netip.AddrPort {
	tcp, ok := address.(*net.TCPAddr)
	if !ok {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap(), tcp.AddrPort().Port())
}

// Addresses returns how others can reach the server, for a client that reached it at local.
func (s *Server) Addresses(local netip.Addr) app.Addresses {
	ports := map[string]uint16{}
	onAllInterfaces := false
	s.mu.Lock()
	for l, protocol := range s.listeners {
		address := AddrPort(l.Addr())
		ports[protocol] = address.Port()
		onAllInterfaces = onAllInterfaces || address.Addr().IsUnspecified()
	}
	s.mu.Unlock()

	if s.Public.Host == "" && local.IsLoopback() && onAllInterfaces {
		local = cmp.Or(lanAddress(), local)
	}
	found := app.Addresses{
		Host: cmp.Or(s.Public.Host, local.String()),
		SSH:  cmp.Or(s.Public.SSH, ports[SSH]), // an embedder's SSH server is not among the listeners
	}
	if ports[Telnet] != 0 {
		found.Telnet = cmp.Or(s.Public.Telnet, ports[Telnet])
	}
	if ports[Web] != 0 {
		hostPort := net.JoinHostPort(found.Host, strconv.Itoa(int(ports[Web])))
		found.URL = cmp.Or(s.Public.URL, "http://"+strings.TrimSuffix(hostPort, ":80"))
	}
	return found
}

// virtualInterfaces are the name prefixes of bridges for containers and virtual machines.
var virtualInterfaces = []string{"docker", "br-", "virbr", "vmnet", "vboxnet", "vEthernet"}

// lanAddress returns this machine's IPv4 address, and prefers a private one.
func lanAddress() (found netip.Addr) {
	interfaces, _ := net.Interfaces() // with none, there is no address
	for _, i := range interfaces {
		virtual := slices.ContainsFunc(virtualInterfaces, func(prefix string) bool { return strings.HasPrefix(i.Name, prefix) })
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
