package server

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/http"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/ui/web"
)

// Play admits a socket as a connection of any other protocol is. It upgrades
// first, since a script in a browser cannot read why an upgrade failed.
func (s siteServer) Play(w http.ResponseWriter, r *http.Request, v web.Visitor) {
	socket, err := web.Accept(w, r, cmp.Or(v.Lang, i18n.Lang(s.config.Language)))
	if err != nil {
		return // Accept has said why
	}
	conn := connOf(r)
	defer conn.release()
	client := arrival{Conn: conn.Conn, remote: net.TCPAddrFromAddrPort(v.Address), local: conn.LocalAddr()}
	admission, err := s.decide(client)
	if err != nil {
		s.noteRefusal(client, err)
		socket.Refuse(err)
		return
	}
	// The request's goroutine ends here, and all that net/http kept for it is freed.
	s.start(client, admission, func(_ *Server, c *connection) {
		conn.stream = socketStream{Reader: s.bulkTurns.Pace(c.ctx, c), Writer: c.watchdog.watch(c)}
		s.handleSocket(c, socket, v)
	})
}

// socketStream is a connection whose input is limited and whose writes are watched.
type socketStream struct {
	io.Reader
	io.Writer
}

func (s siteServer) handleSocket(c *connection, socket *web.Socket, v web.Visitor) {
	if err := c.beginSession(limit.Player); err != nil {
		socket.Refuse(err)
		return
	}
	defer c.endSession()
	defer socket.Finish()
	socket.OnAnswered = s.metrics.Answered
	c.spawn(socket.Pump)
	// The ping also keeps a quiet socket open through a proxy.
	c.watchdog.setProbe(func() {
		ctx, cancel := context.WithTimeout(context.Background(), watchTick)
		defer cancel()
		_ = socket.Ping(ctx) // the watchdog hears the answer, or its absence
	})
	client := c.client(socket)
	client.Credential = v.Credential
	client.User = string(v.Lang)
	client.Addresses = func() app.Addresses { return s.addressesFor(v) }
	client.Probe = func(ctx context.Context) bool { return socket.Ping(ctx) == nil }
	s.play.Serve(c.ctx, client)
}
