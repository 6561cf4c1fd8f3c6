// Package identity says who a player is, for the packages that keep things for one.
package identity

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// ID is a player, whichever of their devices they use. The zero ID is a guest.
type ID int64

// Credential is what one device proved: the fingerprint of an SSH key, or "web:"
// and the hash of a browser's cookie. A guest has none.
type Credential string

// Browser reports whether the credential is a browser's.
func (c Credential) Browser() bool { return strings.HasPrefix(string(c), "web:") }

// ID returns the short name by which a player tells their devices apart.
func (c Credential) ID() string {
	sum := sha256.Sum256([]byte(c))
	return hex.EncodeToString(sum[:4])
}

// Player is an ID and the credential that it arrived with. Connecting stores
// nothing, so a player's first write needs both. Compare players by their IDs.
type Player struct {
	ID         ID
	Credential Credential
}

// Guest reports whether there is no player, and so nothing to keep.
func (p Player) Guest() bool { return p.ID == 0 }
