package ssh

import (
	"net"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/internal/clock"
	"glassbridge/internal/transport"
	"glassbridge/keys"
)

// Extensions in a login's permissions.
const (
	// noTouchRequired makes the library accept the signature of a security key
	// that was not touched. A certificate may have it too.
	noTouchRequired = "no-touch-required"
	// signatureAlgorithm is how the client proved that it holds its key.
	signatureAlgorithm = "signature-algorithm@glassbridge"
)

// Admins is the list of administrators. It starts empty, and may be replaced
// while sessions are open.
type Admins struct {
	clock clock.Clock
	keys  atomic.Pointer[keys.Authorized]
}

// NewAdmins returns an empty list, whose keys expire by c.
func NewAdmins(c clock.Clock) *Admins {
	a := &Admins{clock: c}
	a.Set(&keys.Authorized{})
	return a
}

// Set replaces the list.
func (a *Admins) Set(authorized *keys.Authorized) { a.keys.Store(authorized) }

func (a *Admins) any() bool { return a.keys.Load().Len() > 0 }

// includes reports whether a session is an administrator's at this moment.
func (a *Admins) includes(sess ssh.Session) bool {
	key := sess.PublicKey()
	if key == nil {
		return false
	}
	var extensions map[string]string
	if permissions := sess.Permissions().Permissions; permissions != nil {
		extensions = permissions.Extensions
	}
	if mayHaveUsedSHA1(key, extensions) {
		return false
	}
	return a.allows(key, sess.RemoteAddr(), mayBeUntouched(key, extensions))
}

func (a *Admins) allows(key ssh.PublicKey, from net.Addr, untouched bool) bool {
	allows := a.keys.Load().Allows
	if untouched {
		allows = a.keys.Load().AllowsUntouched
	}
	return allows(keys.Fingerprint(key), transport.AddrPort(from).Addr(), a.clock.Now())
}

// mayHaveUsedSHA1 is true of an RSA key unless its signature is known to be SHA-2.
// Such a login may play, but as in sshd it is not good enough for an administrator.
func mayHaveUsedSHA1(key ssh.PublicKey, extensions map[string]string) bool {
	isRSA := key.Type() == gossh.KeyAlgoRSA || key.Type() == gossh.CertAlgoRSAv01
	algorithm := extensions[signatureAlgorithm]
	return isRSA && algorithm != gossh.KeyAlgoRSASHA256 && algorithm != gossh.KeyAlgoRSASHA512
}

// mayBeUntouched reports whether a security key could have signed without a touch.
func mayBeUntouched(key ssh.PublicKey, extensions map[string]string) bool {
	_, waived := extensions[noTouchRequired]
	if certificate, ok := key.(*gossh.Certificate); ok && isSecurityKey(certificate) {
		_, waivedByCertificate := certificate.Extensions[noTouchRequired]
		return waived || waivedByCertificate
	}
	return waived
}

func isSecurityKey(key ssh.PublicKey) bool { return strings.HasPrefix(key.Type(), "sk-") }

// acceptAnyKey also runs for keys that are only offered, so it grants no identity.
// A security key needs a touch only if its line in the admin file does.
func (s *Server) acceptAnyKey(ctx ssh.Context, key ssh.PublicKey) bool {
	if !isSecurityKey(key) {
		return true
	}
	c := connOf(ctx)
	if s.admins.allows(key, c.RemoteAddr(), false) && !s.admins.allows(key, c.RemoteAddr(), true) {
		c.keyNeedingTouch = keys.Fingerprint(key)
	} else {
		ctx.Permissions().Extensions = map[string]string{noTouchRequired: ""}
	}
	return true
}

// recordSignature runs once a key's signature has been verified.
func recordSignature(_ gossh.ConnMetadata, _ gossh.PublicKey, permissions *gossh.Permissions, algorithm string) (*gossh.Permissions, error) {
	permissions.Extensions[signatureAlgorithm] = algorithm // the library has made the map, for the key
	return permissions, nil
}
