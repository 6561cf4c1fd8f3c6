// Package model has the types that the other packages share. It does no I/O.
package model

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// PlayerID is a player, whichever of their devices they use. The zero ID is a guest.
type PlayerID int64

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

// Identity is a player ID and the credential that it arrived with. Connecting stores
// nothing, so a player's first write needs both. Compare players by their IDs.
type Identity struct {
	ID         PlayerID
	Credential Credential
}

// Guest reports whether there is no player, and so nothing to keep.
func (p Identity) Guest() bool { return p.ID == 0 }
