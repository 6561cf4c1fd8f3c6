package limit

import (
	"net/netip"

	"glassbridge/internal/model"
)

// Client is what an allowance belongs to: a player, or a guest's connection. So
// a new session brings no new allowance.
type Client struct {
	player  model.PlayerID
	address netip.AddrPort
}

// ClientOf returns the client of a session that comes from an address.
func ClientOf(player model.Identity, address netip.AddrPort) Client {
	if player.Guest() {
		return Client{address: address}
	}
	return Client{player: player.ID}
}
