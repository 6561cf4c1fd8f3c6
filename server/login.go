package server

import (
	"net"
	"strings"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/keys"
)

// noTouchRequired, in a login's permissions or in a certificate, makes the
// library accept the signature of a security key that was not touched.
const noTouchRequired = "no-touch-required"

// Anyone gets in: with any key, with no question asked, or with any password.
// Clients try the methods in that order, so only one that knows no other asks
// its user for a password.

func acceptWithoutQuestions(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }

func acceptAnyPassword(ssh.Context, string) bool { return true }

// acceptAnyKey also runs for keys that are only offered, so it gives no identity.
// A security key needs a touch only if its line in the admin file does.
func (s *Server) acceptAnyKey(ctx ssh.Context, key ssh.PublicKey) bool {
	if !isSecurityKey(key) {
		return true
	}
	c := connectionOf(ctx)
	if s.isAdmin(c, key, false) && !s.isAdmin(c, key, true) {
		c.keyNeedingTouch = keys.Fingerprint(key)
		return true
	}
	ctx.Permissions().Extensions = map[string]string{noTouchRequired: ""}
	return true
}

// noteFailedLogin explains the one failure that a host can mend. The library
// closes the connection with no word to the client.
func (s *Server) noteFailedLogin(c *sshConnection) {
	if c.keyNeedingTouch != "" && !c.loggedIn {
		s.log.Warn("login failed; this admin key must be touched, unless its line says no-touch-required",
			"address", c.RemoteAddr().String(), "key", c.keyNeedingTouch)
	}
}

func isSecurityKey(key ssh.PublicKey) bool { return strings.HasPrefix(key.Type(), "sk-") }

// mayBeUntouched reports whether the session's key could have signed without a touch.
func mayBeUntouched(sess ssh.Session) bool {
	_, waived := sess.Permissions().Extensions[noTouchRequired]
	if certificate, ok := sess.PublicKey().(*gossh.Certificate); ok && isSecurityKey(certificate) {
		_, waivedByCertificate := certificate.Extensions[noTouchRequired]
		return waived || waivedByCertificate
	}
	return waived
}

// adminCheck returns a function that reports whether the session is an
// administrator's at that moment, since the file may be reloaded.
func (s *Server) adminCheck(sess ssh.Session) func() bool {
	conn := channelOf(sess).connection
	key := sess.PublicKey()
	untouched := mayBeUntouched(sess)
	return func() bool { return key != nil && s.isAdmin(conn, key, untouched) }
}

func (s *Server) isAdmin(conn net.Conn, key ssh.PublicKey, untouched bool) bool {
	admins := s.admins.Load()
	if admins == nil {
		return false
	}
	allows := admins.Allows
	if untouched {
		allows = admins.AllowsUntouched
	}
	return allows(keys.Fingerprint(key), addressOf(conn.RemoteAddr()).Addr(), s.config.Clock.Now())
}

// finishLogin starts to watch for the connection's death, which may come before any session.
func (c *sshConnection) finishLogin(ctx ssh.Context, clientVersion string) {
	c.loggedIn = true
	c.watchdog.setProbe(func() { askForAnswer(ctx) })
	// `ssh -MN` opens no session until another command shares its connection.
	if strings.HasPrefix(clientVersion, "SSH-2.0-OpenSSH") {
		c.keepUntilIdle()
	}
}

// askForAnswer returns true once the client has answered in any way, or false when its connection ends.
func askForAnswer(ctx ssh.Context) bool {
	conn, ok := ctx.Value(ssh.ContextKeyConn).(*gossh.ServerConn)
	if !ok {
		return false
	}
	_, _, err := conn.SendRequest("keepalive@openssh.com", true, nil)
	return err == nil
}

// commandOf returns the command that the player gave. Terminals such as Warp add
// a shell script to a plain `ssh host`, and that is none. No command of the game
// has a second line, but for the text of an administrator's announcement.
func commandOf(sess ssh.Session) string {
	command := sess.RawCommand()
	trimmed := strings.TrimPrefix(strings.TrimSpace(command), "/")
	_, _, onTerminal := sess.Pty()
	if onTerminal && strings.ContainsAny(trimmed, "\r\n") && !strings.EqualFold(strings.Fields(trimmed)[0], "admin") {
		return ""
	}
	return command
}
