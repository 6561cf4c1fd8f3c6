package ssh

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/transport"
	"glassbridge/internal/ui"
	"glassbridge/internal/ui/term"
	"glassbridge/keys"
)

var errAllocatedPTY = errors.New("the game needs an emulated PTY; remove ssh.AllocatePty from the server's options")

// Middleware plays the game, calls the next handler, and exits with the game's status.
func Middleware(t *transport.Server, admins *Admins) wish.Middleware {
	return func(next ssh.Handler) ssh.Handler {
		return func(sess ssh.Session) {
			link, err := linkOf(t, sess)
			if err != nil {
				fail(sess, err)
				return
			}
			status := play(t, admins, sess, link)
			next(sess)
			exit(sess, status)
		}
	}
}

func play(t *transport.Server, admins *Admins, sess ssh.Session, link link) (status int) {
	status = 1 //nolint:wastedassign // it is the result after a panic
	defer t.Recover()
	defer link.close()
	ctx := link.context()

	conn := term.NewConn(t.Pace(ctx, sess), link, terminalOf(sess))
	conn.Clock = t.NetworkClock
	link.onResize(func(columns, rows int) { conn.SetTerminal(conn.Terminal().Resized(columns, rows)) })
	link.run(func() { conn.Pump(ctx) })

	client := app.Client{
		Protocol:  transport.SSH,
		Address:   transport.AddrPort(sess.RemoteAddr()),
		User:      sess.User(),
		Command:   commandOf(sess),
		Locale:    localeOf(sess.Environ()),
		Addresses: func() app.Addresses { return addresses(t, sess) },
		Hangup:    link.hangup,
	}
	if key := sess.PublicKey(); key != nil {
		client.Credential = model.Credential(keys.Fingerprint(key))
		client.Admin = func() bool { return admins.includes(sess) }
	}
	return t.Play(ctx, client, &ui.Terminal{Conn: conn, Stderr: sess.Stderr(), Commanded: client.Command != ""})
}

func terminalOf(sess ssh.Session) term.Terminal {
	pty, _, ok := sess.Pty()
	if !ok {
		return term.Terminal{}
	}
	return term.Describe(pty.Term, sess.Environ()).Resized(pty.Window.Width, pty.Window.Height)
}

// localeOf returns the language of the client's system, if the server has it.
func localeOf(environ []string) i18n.Lang {
	env := map[string]string{}
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	lang, _ := i18n.FromLocale(cmp.Or(env["LC_ALL"], env["LC_MESSAGES"], env["LANG"]))
	return lang
}

// commandOf returns the command that the player typed. Terminals such as Warp
// add a shell script to a plain `ssh host`, which is ignored. The only real
// command with several lines is an administrator's announcement.
func commandOf(sess ssh.Session) string {
	command := sess.RawCommand()
	trimmed := strings.TrimPrefix(strings.TrimSpace(command), "/")
	_, _, hasPTY := sess.Pty()
	if hasPTY && strings.ContainsAny(trimmed, "\r\n") && !strings.EqualFold(strings.Fields(trimmed)[0], "admin") {
		return ""
	}
	return command
}

func addresses(t *transport.Server, sess ssh.Session) app.Addresses {
	local := transport.AddrPort(sess.LocalAddr())
	found := t.Addresses(local.Addr())
	found.SSH = cmp.Or(found.SSH, local.Port()) // an embedder's port
	return found
}

// fail ends a session that never reached the game.
func fail(sess ssh.Session, reason error) {
	wish.Errorln(sess, "[ERROR] "+reason.Error())
	exit(sess, 1)
}

func exit(sess ssh.Session, status int) {
	_ = sess.CloseWrite() // the client has gone
	_ = sess.Exit(status)
}

// link is what the game needs beyond ssh.Session, whose context belongs to the
// whole connection and whose resizes take a goroutine to receive.
type link interface {
	// Writer is the output. The game ends its own lines, so it needs no emulated PTY.
	io.Writer
	// context is canceled when the session must end.
	context() context.Context
	// run calls f in a new goroutine.
	run(f func())
	// onResize reports each new window size from now on.
	onResize(func(columns, rows int))
	// hangup closes the connection, which unblocks a stalled write.
	hangup()
	// close cancels the context.
	close()
}

func linkOf(t *transport.Server, sess ssh.Session) (link, error) {
	if ch := channelOf(sess); ch != nil {
		return ch, nil
	}
	if _, _, hasPTY := sess.Pty(); hasPTY && !sess.EmulatedPty() {
		return nil, errAllocatedPTY
	}
	done, err := t.Track()
	if err != nil {
		return nil, i18n.Stopped
	}
	l := &embeddedLink{Writer: sess, transport: t, session: sess, done: done}
	l.ctx, l.cancel = context.WithCancel(t.Context())
	l.unwatch = context.AfterFunc(sess.Context(), l.cancel)
	return l, nil
}

// embeddedLink is the link of a session in someone else's server.
type embeddedLink struct {
	io.Writer
	transport *transport.Server
	session   ssh.Session
	ctx       context.Context
	cancel    context.CancelFunc
	unwatch   func() bool
	done      func()
}

func (l *embeddedLink) context() context.Context { return l.ctx }

// run is for functions that end with the channel, which is the embedder's to close.
func (l *embeddedLink) run(f func()) {
	go func() {
		defer l.transport.Recover()
		f()
	}()
}

func (l *embeddedLink) onResize(resize func(columns, rows int)) {
	if _, windows, ok := l.session.Pty(); ok {
		// The library blocks unless they are all received, even after the game.
		l.run(func() {
			defer l.cancel()
			for window := range windows {
				resize(window.Width, window.Height)
			}
		})
	}
}

func (l *embeddedLink) hangup() {
	_ = l.session.Context().Value(ssh.ContextKeyConn).(*gossh.ServerConn).Close() // it may be closed already
}

func (l *embeddedLink) close() {
	l.unwatch()
	l.cancel()
	l.done()
}
