package server

import (
	"github.com/charmbracelet/ssh"

	"glassbridge/internal/hub"
	"glassbridge/internal/term"
	"glassbridge/keys"
	"glassbridge/session"
)

// exit sends a session's status, unless one was sent already.
func exit(sess ssh.Session, status int) {
	defer channelOf(sess).out.watching()()
	_ = sess.CloseWrite() // the client has gone
	_ = sess.Exit(status)
}

// recoverMiddleware makes a panic cost one session, which then exits with 1.
func (s *Server) recoverMiddleware(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		defer close(channelOf(sess).done)
		defer exit(sess, 1)
		defer s.hub.Recover()
		next(sess)
	}
}

// admitMiddleware holds one of the server's places for as long as the session runs.
func (s *Server) admitMiddleware(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		c := channelOf(sess)
		if err := c.link.beginSession(); err != nil {
			_, _, pty := sess.Pty()
			stderr := c.stderr()
			stderr.CRLF = pty
			view := session.NewOutputView(stderr)
			view.SetLanguage(session.English)
			_ = view.PrintError(err) // the client has gone
			_ = stderr.Flush()
			return
		}
		defer c.link.endSession()
		next(sess)
	}
}

// playMiddleware hands the session to the hub.
func (s *Server) playMiddleware(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		c, client := channelOf(sess), s.describe(sess)
		c.link.spawn(func() { client.Conn.Pump(c.ctx) })
		exit(sess, s.hub.Serve(c.ctx, client))
		next(sess)
	}
}

func (s *Server) describe(sess ssh.Session) *hub.Client {
	c := channelOf(sess)
	var terminal term.Terminal
	if pty, _, ok := sess.Pty(); ok {
		terminal = term.Describe(pty.Term, sess.Environ()).Resized(pty.Window.Width, pty.Window.Height)
	}
	client := c.link.client(c.open(terminal))
	client.User, client.Command, client.Stderr = sess.User(), sess.RawCommand(), c.stderr()
	if key := sess.PublicKey(); key != nil {
		client.Key = keys.Fingerprint(key)
		client.Admin = func() bool {
			admins := s.admins.Load()
			return admins != nil && admins.Allows(client.Key, client.Address.Addr(), s.config.clock.Now())
		}
	}
	return client
}

// stderr is the channel's other stream, under the same watch.
func (c *channel) stderr() *term.Output { return term.NewOutput(stderrWriter{c}) }

type stderrWriter struct{ *channel }

func (w stderrWriter) Write(p []byte) (int, error) {
	defer w.out.watching()()
	return w.raw.Stderr().Write(p)
}
