// Package identity says who a player is, for the packages that keep things for one.
package identity

// ID is a player, whichever of their devices they use. The zero ID is a guest.
type ID int64

// Credential is what one device proved: the fingerprint of an SSH key. A guest has none.
type Credential string

// Player is an ID and the credential that it arrived with. Connecting stores
// nothing, so a player's first write needs both. Compare players by their IDs.
type Player struct {
	ID         ID
	Credential Credential
}

// Guest reports whether there is no player, and so nothing to keep.
func (p Player) Guest() bool { return p.ID == 0 }
