package limit

import (
	"net/netip"

	"glassbridge/internal/model"
)

// Client is the key of a per-player rate limit: a player, or a guest's connection.
// Opening another session does not reset the limit.
type Client struct {
	player  model.PlayerID
	address netip.AddrPort
}

// ClientOf returns the key for a session.
func ClientOf(player model.Identity, address netip.AddrPort) Client {
	if player.Guest() {
		return Client{address: address}
	}
	return Client{player: player.ID}
}
