package telnet

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/transport"
	"glassbridge/internal/ui"
	"glassbridge/internal/ui/term"
)

// Telnet has no ping that netcat would answer, so TCP keep-alives find dead
// connections, in 7 + 7 × 2 = 21 s. Pending output suspends keep-alives and has
// maxUnacknowledged to arrive, so the worst case is 42 s.
var tcpKeepAlive = net.KeepAliveConfig{Enable: true, Idle: 7 * time.Second, Interval: 2 * time.Second, Count: 7}

const maxUnacknowledged = 21 * time.Second

// Serve serves the game over telnet on l.
func Serve(s *transport.Server, l net.Listener) error {
	return s.Serve(l, transport.Protocol{
		Name:    transport.Telnet,
		Handle:  func(c *transport.Conn) { handle(s, c) },
		Refusal: func(reason error) []byte { return refusal(reason, s.Lang) },
	})
}

func handle(s *transport.Server, c *transport.Conn) {
	stream := NewConn(watchedStream{c, c.Watchdog.Watch(c)})
	if tcp, ok := c.TCP(); ok {
		_ = tcp.SetKeepAliveConfig(tcpKeepAlive) // without it, the idle timeout still applies
		limitUnacknowledged(tcp, maxUnacknowledged)
		stream.Socket = SocketOf(tcp)
	}
	negotiated := stream.Negotiate()
	if stream.Abandoned() {
		return
	}
	if err := c.BeginSession(transport.Player); err != nil {
		_, _ = c.Write(refusal(err, s.Lang)) // the client has gone
		c.CloseGracefully()
		return
	}
	defer c.EndSession()
	defer c.CloseGracefully()
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()

	conn := term.NewTelnetConn(s.Pace(ctx, input{stream, c}), stream, negotiated)
	conn.Clock = s.NetworkClock
	stream.OnTerminal = conn.SetTerminal
	// A load balancer does not see TCP keep-alives, so a quiet connection also needs data.
	c.Watchdog.SetKeepAlive(stream.KeepAlive)
	c.Go(func() { conn.Pump(ctx) })
	s.Play(ctx, c.Client(), &ui.Terminal{Conn: conn, CRLF: true, MayNeedEncoding: true})
}

// refusal always includes English, since the client's encoding is unknown.
func refusal(reason error, lang i18n.Lang) []byte {
	english := "[ERROR] " + reason.Error() + "\r\n"
	translated, _ := i18n.Describe(reason, lang)
	if translated == reason.Error() {
		return []byte(english)
	}
	return append([]byte{cmdIAC, cmdWill, optBinary}, "[ERROR] "+translated+"\r\n"+english...)
}

// watchedStream is a connection whose writes are under its watchdog.
type watchedStream struct {
	*transport.Conn
	out io.Writer
}

func (w watchedStream) Write(p []byte) (int, error) { return w.out.Write(p) }

// input ends the connection on any read error except EOF, which may be a half
// close: netcat still reads the answers to what it has sent.
type input struct {
	stream *Conn
	conn   *transport.Conn
}

func (in input) Read(p []byte) (int, error) {
	n, err := in.stream.Read(p)
	switch {
	case errors.Is(err, ErrEndlessSubnegotiation):
		in.conn.End(i18n.EndlessOption)
	case err != nil && !errors.Is(err, io.EOF):
		in.conn.End(nil)
	}
	return n, err
}
