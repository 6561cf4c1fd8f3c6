package server

import (
	"context"

	"github.com/charmbracelet/ssh"

	"glassbridge/internal/app"
	"glassbridge/internal/limit"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/ui/terminal"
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
		defer s.play.Recover()
		next(sess)
	}
}

// admitMiddleware holds one of the server's places for as long as the session runs.
func (s *Server) admitMiddleware(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		ch := channelOf(sess)
		role := limit.Player
		if isAdmin := s.adminCheck(sess); isAdmin() {
			role = limit.Admin
		}
		if err := ch.connection.beginSession(role); err != nil {
			ch.connection.spawn(func() { discard(ch.in) })
			_, _, pty := sess.Pty()
			stderr := ch.stderr()
			stderr.CRLF = pty
			view := session.NewOutputView(stderr)
			view.SetLanguage(session.English)
			_ = view.PrintError(err) // the client has gone
			_ = stderr.Flush()
			return
		}
		defer ch.connection.endSession()
		next(sess)
	}
}

// playMiddleware plays the session.
func (s *Server) playMiddleware(next ssh.Handler) ssh.Handler {
	return func(sess ssh.Session) {
		ch := channelOf(sess)
		conn := ch.open(terminalOf(sess))
		defer ch.cancel()
		ch.connection.spawn(func() {
			conn.Pump(ch.ctx)
			discard(ch.in)
		})
		exit(sess, s.play.Serve(ch.ctx, s.describe(sess, conn)))
		next(sess)
	}
}

func terminalOf(sess ssh.Session) term.Terminal {
	pty, _, ok := sess.Pty()
	if !ok {
		return term.Terminal{}
	}
	return term.Describe(pty.Term, sess.Environ()).Resized(pty.Window.Width, pty.Window.Height)
}

func (s *Server) describe(sess ssh.Session, conn *term.Conn) *app.Client {
	ch := channelOf(sess)
	client := ch.connection.client(s.terminalFace(terminal.Config{Conn: conn, Stderr: ch.stderr()}))
	client.User = sess.User()
	client.Command = commandOf(sess)
	client.Terminal = conn.Terminal().Kind != term.Pipe
	client.Probe = func(ctx context.Context) bool {
		return ch.connection.answersInTime(ctx, func() bool { return askForAnswer(sess.Context()) })
	}
	if key := sess.PublicKey(); key != nil {
		client.Credential = model.Credential(keys.Fingerprint(key))
		client.Admin = s.adminCheck(sess)
	}
	return client
}

// stderr is the channel's other stream, under the same watch.
func (ch *channel) stderr() *term.Output { return term.NewOutput(stderrWriter{ch}) }

type stderrWriter struct{ *channel }

func (w stderrWriter) Write(p []byte) (int, error) {
	defer w.out.watching()()
	return w.raw.Stderr().Write(p)
}
