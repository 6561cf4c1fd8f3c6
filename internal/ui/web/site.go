// Package web is the face of a browser: the socket that carries the dialogue as
// JSON, the pages that show records, and the scripts that draw the game.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/records"
)

// securityPolicy allows nothing inline and nothing from elsewhere. The data
// scheme is for the QR code that comes over the socket.
const securityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; connect-src 'self'"

// Server is what the pages need of the server that they belong to.
type Server interface {
	// Allow applies the bans, and counts a request for a page against its address's allowance.
	Allow(v Visitor, cost int) error
	// Addresses says how a visitor reaches the server.
	Addresses(v Visitor, code string) Addresses
	// PeekLink returns the name of the player whose code it is, and leaves the code unused.
	PeekLink(v Visitor, code string) (name string, err error)
	// Link makes the visitor's browser that player.
	Link(ctx context.Context, v Visitor, code string, merge bool) error
	// Play upgrades a request with Accept, and runs a session on the socket.
	Play(w http.ResponseWriter, r *http.Request, v Visitor)
}

// Addresses is how to reach the server.
type Addresses struct {
	// Site is the base of every link, with no last slash.
	Site string
	// SSH is the line that starts the game or joins a room. It is empty if SSH is off.
	SSH string
}

// Config describes a Site.
type Config struct {
	Server  Server
	Records *records.Service
	Log     *slog.Logger
	// Lang is for visitors who have chosen none.
	Lang i18n.Lang
	// PublicURL is where a proxy serves the site, or nil.
	PublicURL *url.URL
	// IsProxy reports whether an address's X-Forwarded headers are believed.
	IsProxy func(netip.Addr) bool
}

// Site is the handler of every path. No GET changes what is stored.
type Site struct {
	Config
	prefix    string // PublicURL's path, with no last slash
	routes    *http.ServeMux
	exporting chan struct{} // a semaphore
}

// NewSite returns a site.
func NewSite(config Config) *Site {
	s := &Site{Config: config, routes: http.NewServeMux(), exporting: make(chan struct{}, maxExports)}
	if config.PublicURL != nil {
		s.prefix = config.PublicURL.Path
	}
	s.route("GET /{$}", pageCost, (*request).home)
	s.route("GET /r", pageCost, (*request).typedCode)
	s.route("GET /r/{code}", pageCost, inRoom(s.Records.RoomToJoin, (*request).join))
	s.route("GET /r/{code}/qr.png", pageCost, inRoom(s.Records.RoomToJoin, (*request).qrCode))
	s.route("GET /r/{code}/projector", pageCost, inRoom(s.Records.RoomToJoin, (*request).projector))
	s.route("GET /r/{code}/results", recordsCost, inRoom(s.Records.Room, (*request).results))
	s.route("GET /r/{code}/results.csv", recordsCost, inRoom(s.Records.Room, (*request).csv))
	s.route("GET /r/{code}/results.xlsx", exportCost, inRoom(s.Records.Room, (*request).workbook))
	s.route("GET /g/{id}", recordsCost, (*request).game)
	s.route("GET /top", recordsCost, (*request).top)
	s.route("GET /link/{code}", pageCost, (*request).askToLink)
	s.route("POST /link/{code}", recordsCost, (*request).link)
	s.route("GET /", pageCost, func(*request) error { return i18n.NoSuchPage })
	s.routes.HandleFunc("GET /ws", s.serveSocket)
	s.routes.HandleFunc("GET /assets/{version}/{name}", func(w http.ResponseWriter, r *http.Request) {
		serveAsset(w, r, r.PathValue("version"), r.PathValue("name"))
	})
	s.routes.HandleFunc("GET /favicon.ico", func(w http.ResponseWriter, r *http.Request) {
		serveAsset(w, r, "", "icon.svg")
	})
	return s
}

// What a request costs of its address's allowance.
const (
	pageCost    = 1
	recordsCost = 4  // it reads the database
	exportCost  = 20 // it takes tens of milliseconds
)

func (s *Site) route(pattern string, cost int, handle func(*request) error) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		asked := s.newRequest(w, r)
		err := s.Server.Allow(asked.visitor, cost)
		if err == nil {
			err = handle(asked)
		}
		if err != nil {
			asked.fail(err)
		}
	})
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", securityPolicy+socketSources(r.Host))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	// Codes stand in paths, so no other site is told one.
	header.Set("Referrer-Policy", "same-origin")
	routed := r.WithContext(r.Context())
	routed.URL = &url.URL{Path: routeOf(r.URL.Path, s.prefix), RawQuery: r.URL.RawQuery}
	s.routes.ServeHTTP(w, routed)
}

// socketSources names this site's socket, since Safari before 15.4 does not count it as 'self'.
func socketSources(host string) string {
	if !hostShape.MatchString(host) || strings.HasPrefix(host, "[") { // a policy cannot name an IPv6 address
		return ""
	}
	return " ws://" + host + " wss://" + host
}

// routeOf returns a path within the site. A proxy may keep the prefix, drop it,
// or drop it and leave two slashes. No redirect could suit all three.
func routeOf(asked, prefix string) string {
	cleaned := path.Clean("/" + asked)
	if cleaned == prefix {
		return "/"
	}
	if rest, found := strings.CutPrefix(cleaned, prefix+"/"); found {
		return "/" + rest
	}
	return cleaned
}

func (s *Site) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !s.fromThisSite(r) {
		s.Log.Info("refused", "protocol", "web", "address", r.RemoteAddr, "reason", i18n.OtherSite.Error())
		s.newRequest(w, r).fail(i18n.OtherSite)
		return
	}
	s.Server.Play(w, r, s.visitorOf(r))
}
