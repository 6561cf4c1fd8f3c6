package transport

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"glassbridge/internal/app"
	"glassbridge/internal/i18n"
	"glassbridge/internal/limit"
	"glassbridge/internal/metrics"
	"glassbridge/internal/ui/web"
	"glassbridge/internal/ui/web/socket"
)

// The page rate per address lets a hall of 512 join and then open its results at once.
const (
	pageBurst      = 4096
	pagesPerSecond = 100
)

// Site returns the handler of the web pages and their WebSocket, for ServeWeb.
func (s *Server) Site() http.Handler {
	var public *url.URL
	if s.Public.URL != "" {
		public, _ = url.Parse(s.Public.URL) // it has been validated
	}
	return web.NewSite(web.Config{
		Server:    site{server: s, public: public},
		Records:   s.Game.Records,
		Log:       s.Log,
		Lang:      s.Lang,
		PublicURL: public,
		IsProxy:   func(address netip.Addr) bool { return s.SendsForwardedFor != nil && s.SendsForwardedFor(address) },
	})
}

// site implements web.Server.
type site struct {
	server *Server
	public *url.URL // nil unless configured
}

func (s site) Allow(v web.Visitor, cost int) error {
	if err := s.server.Game.Admin.Bans.Check(v.Credential, v.Address.Addr()); err != nil {
		return err
	}
	if !s.server.pageRates.Take(limit.Origin(v.Address.Addr()), cost, s.server.Clock.Now()) {
		s.server.Metrics.Refused(metrics.Requests)
		return i18n.PageRate
	}
	return nil
}

func (s site) Addresses(v web.Visitor, code string) web.Addresses {
	found := s.addresses(v)
	return web.Addresses{Site: found.URL, SSH: found.SSHLine(code)}
}

// addresses is Server.Addresses for a browser, which may have come through a proxy.
func (s site) addresses(v web.Visitor) app.Addresses {
	found := s.server.Addresses(v.Local.Addr())
	if front := cmp.Or(s.public, v.Proxied); front != nil {
		found.Host = cmp.Or(s.server.Public.Host, front.Hostname())
		found.URL = cmp.Or(s.server.Public.URL, front.String())
	} else if s.server.Public.Host == "" && v.Origin != nil && !isLoopback(v.Origin.Hostname()) {
		found.URL = v.Origin.String() // a tunnel, or a name that the server does not know
	}
	return found
}

// isLoopback reports whether a link to host would work only on the same machine.
func isLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost")
}

func (s site) PeekLink(v web.Visitor, code string) (string, error) {
	return s.server.Game.Admin.PeekLink(v.Address.Addr(), code)
}

func (s site) Link(ctx context.Context, v web.Visitor, code string, merge bool) error {
	game := s.server.Game
	login, _, err := game.Players.LogIn(v.Credential, v.Address.Addr(), func() {})
	defer login.Close() //nolint:staticcheck // a login is open even with an error
	if err != nil {
		return err
	}
	return game.Admin.Link(ctx, v.Address.Addr(), login, code, merge)
}

// Play admits a WebSocket like any other connection. It upgrades first, because
// a browser does not tell scripts why an upgrade failed.
func (s site) Play(w http.ResponseWriter, r *http.Request, v web.Visitor) {
	server := s.server
	ws, err := socket.Accept(w, r, web.Version())
	if err != nil {
		return // Accept has answered the request
	}
	conn := r.Context().Value(httpConnKey{}).(*httpConn)
	defer conn.release()

	in := incoming{Conn: conn.Conn, remote: net.TCPAddrFromAddrPort(v.Address), local: conn.LocalAddr()}
	var admitted *admission
	err = server.checkBan(in)
	if err == nil {
		admitted, err = server.reserve(server.admitter, in, Player)
	}
	if err != nil {
		server.noteRefusal(in, Web, err)
		s.refuse(ws, v, err)
		return
	}
	// The request's goroutine ends here, which frees all that net/http kept for it.
	server.start(in, admitted, Web, func(c *Conn) {
		conn.reader = server.Pace(c.ctx, c)
		conn.writer = c.Watchdog.Watch(c)
		s.serveSocket(c, ws, v)
	})
}

func (s site) serveSocket(c *Conn, ws *socket.Socket, v web.Visitor) {
	if err := c.BeginSession(Player); err != nil {
		s.refuse(ws, v, err)
		return
	}
	defer c.EndSession()
	// Pings also keep a quiet socket open through a proxy.
	c.Watchdog.SetPing(func() {
		ctx, cancel := context.WithTimeout(context.Background(), watchTick)
		defer cancel()
		_ = ws.Ping(ctx) // the watchdog notices whether an answer comes
	})
	client := c.Client()
	client.Credential = v.Credential
	client.User = string(v.Lang)
	client.Addresses = func() app.Addresses { return s.addresses(v) }
	client.Locale = v.Preferred
	ws.OnAnswered = s.server.Metrics.Answered
	s.server.Game.Serve(c.ctx, client, ws)
}

func (s site) refuse(ws *socket.Socket, v web.Visitor, reason error) {
	ws.Finish(app.Refusal(reason, cmp.Or(v.Lang, v.Preferred, s.server.Lang)))
}
