package server

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/transport/telnet"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/ui/terminal"
)

// Telnet has no probe that netcat would answer, so TCP's own finds dead connections,
// in 7 + 7 × 2 = 21 s. Output stops those probes and has telnetUnacknowledged to
// arrive, so a link that is written to at the last moment takes 42 s.
var telnetKeepAlive = net.KeepAliveConfig{Enable: true, Idle: 7 * time.Second, Interval: 2 * time.Second, Count: 7}

const telnetUnacknowledged = 21 * time.Second

var telnetProtocol = &protocol{name: "telnet", handle: (*Server).handleTelnet, refusal: telnetRefusal}

// telnetRefusal always has English, since nothing is known of the client's encoding.
func telnetRefusal(why error, lang i18n.Lang) []byte {
	english := "[ERROR] " + why.Error() + "\r\n"
	if lang == i18n.English {
		return []byte(english)
	}
	words, _ := i18n.Describe(why, lang)
	return telnet.Notice("[ERROR] " + words + "\r\n" + english)
}

// telnetStream is a connection whose writes are watched.
type telnetStream struct {
	*connection
	out *watchedWriter
}

func (t telnetStream) Write(p []byte) (int, error) { return t.out.Write(p) }

// telnetInput ends the connection at any error but EOF, which may be only half a close:
// netcat still reads the answers to what it has sent.
type telnetInput struct {
	*telnet.Conn
	connection *connection
}

func (t telnetInput) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	switch {
	case errors.Is(err, telnet.ErrEndlessSubnegotiation):
		t.connection.end(i18n.EndlessOption)
	case err != nil && !errors.Is(err, io.EOF):
		t.connection.end(nil)
	}
	return n, err
}

func (s *Server) handleTelnet(c *connection) {
	stream := telnet.NewConn(telnetStream{c, c.watchdog.watch(c)})
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		_ = tcp.SetKeepAliveConfig(telnetKeepAlive) // without it, the idle timeout still applies
		limitUnacknowledged(tcp, telnetUnacknowledged)
		stream.Socket = telnet.SocketOf(tcp)
	}
	negotiated := stream.Negotiate()
	if stream.Abandoned() {
		return
	}
	conn := term.NewTelnetConn(s.bulkTurns.Pace(c.ctx, telnetInput{stream, c}), stream, negotiated)
	conn.Clock = s.config.NetworkClock
	stream.OnTerminal = conn.SetTerminal
	if err := c.beginSession(limit.Player); err != nil {
		_, _ = c.Conn.Write(telnetRefusal(err, i18n.Lang(s.config.Language))) // the client has gone
		finish(c.Conn)
		return
	}
	defer c.endSession()
	// A balancer sees only data, not TCP's probes. This sends some after 28 s of silence at most.
	c.watchdog.setKeepAlive(stream.KeepAlive)
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	c.spawn(func() { conn.Pump(ctx) })
	client := c.client(s.terminalFace(terminal.Config{Conn: conn, CRLF: true, MayNeedEncoding: true}))
	client.Probe = func(ctx context.Context) bool {
		return c.answersInTime(ctx, func() bool { return stream.Probe(ctx) })
	}
	s.play.Serve(ctx, client)
	cancel()
	finish(c.Conn)
}
