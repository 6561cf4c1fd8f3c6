// Package web serves the browser UI over HTTP: its pages, scripts and downloads.
// The game itself is played over the WebSocket in package socket.
package web

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"regexp"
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
	// Link links the visitor's browser to that player.
	Link(ctx context.Context, v Visitor, code string, merge bool) error
	// Play upgrades a request to a WebSocket, and runs a session on it.
	Play(w http.ResponseWriter, r *http.Request, v Visitor)
}

// Addresses is how to reach the server.
type Addresses struct {
	// Site is the base of every link, with no trailing slash.
	Site string
	// SSH is the line that starts the game or joins a room. It is empty if SSH is off.
	SSH string
}

// Config describes a Site.
type Config struct {
	Server  Server
	Records *records.Service
	Log     *slog.Logger
	// Lang is for visitors who prefer no language that the server has.
	Lang i18n.Lang
	// PublicURL is where a proxy serves the site, or nil.
	PublicURL *url.URL
	// IsProxy reports whether an address's X-Forwarded headers are trusted.
	IsProxy func(netip.Addr) bool
}

// Site is the handler of every path. No GET changes what is stored.
type Site struct {
	Config
	prefix string // PublicURL's path, with no trailing slash
	routes *http.ServeMux
}

// NewSite returns a site.
func NewSite(config Config) *Site {
	s := &Site{Config: config, routes: http.NewServeMux()}
	if config.PublicURL != nil {
		s.prefix = config.PublicURL.Path
	}
	s.route("GET /{$}", pageCost, (*request).home)
	s.route("GET /r", pageCost, typedCode("r/", ""))
	s.route("GET /results", pageCost, typedCode("r/", "/results"))
	s.route("GET /r/{code}", pageCost, inRoom(s.Records.Lookup, (*request).join))
	s.route("GET /r/{code}/qr.png", pageCost, inRoom(s.Records.Lookup, (*request).qrCode))
	s.route("GET /r/{code}/projector", pageCost, inRoom(s.Records.Lookup, (*request).projector))
	s.route("GET /r/{code}/results", recordsCost, inRoom(s.Records.FindRoom, (*request).results))
	s.route("GET /r/{code}/results.csv", recordsCost, inRoom(s.Records.FindRoom, (*request).csv))
	s.route("GET /r/{code}/results.xlsx", workbookCost, inRoom(s.Records.FindRoom, (*request).workbook))
	s.route("GET /g/{id}", recordsCost, (*request).game)
	s.route("GET /top", recordsCost, (*request).top)
	s.route("GET /link", pageCost, typedCode("link/", ""))
	s.route("GET /link/{code}", pageCost, (*request).askToLink)
	s.route("POST /link/{code}", recordsCost, (*request).link)
	s.route("GET /manifest.webmanifest", 0, (*request).manifest)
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

// What a request takes from its address's allowance.
const (
	pageCost     = 1
	recordsCost  = 4 // it reads the database
	workbookCost = 20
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
	header.Set("Content-Security-Policy", securityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "strict-origin") // a path may hold a host code or a link code
	routed := r.WithContext(r.Context())
	routed.URL = &url.URL{Path: routeOf(r.URL.Path, s.prefix), RawQuery: r.URL.RawQuery}
	s.routes.ServeHTTP(w, routed)
}

// stuckToLink matches the punctuation or the Korean particle that a chat app includes in a link by mistake.
var stuckToLink = regexp.MustCompile(`([[:alnum:]])[^[:alnum:]/]+$`)

// routeOf returns a path within the site. A proxy may keep the prefix, drop it,
// or drop it and leave two slashes. No redirect could suit all three.
func routeOf(asked, prefix string) string {
	route := path.Clean("/" + asked)
	if rest, found := strings.CutPrefix(route+"/", prefix+"/"); found {
		route = path.Clean("/" + rest)
	}
	return stuckToLink.ReplaceAllString(route, "$1")
}

func (s *Site) serveSocket(w http.ResponseWriter, r *http.Request) {
	switch {
	case !s.fromThisSite(r):
		s.Log.Info("refused", "protocol", "web", "address", r.RemoteAddr, "reason", i18n.OtherSite.Error())
		s.newRequest(w, r).fail(i18n.OtherSite)
	case !asksToUpgrade(r):
		level := slog.LevelInfo
		if r.Header.Get("Sec-WebSocket-Key") != "" {
			level = slog.LevelWarn // a browser sent the header, so a proxy removed it
		}
		s.Log.Log(r.Context(), level, "a request for /ws has no Upgrade header: a proxy must pass on Upgrade and Connection", "address", r.RemoteAddr)
		w.Header().Set("Upgrade", "websocket")
		s.newRequest(w, r).fail(i18n.NoUpgrade)
	default:
		s.Server.Play(w, r, s.visitorOf(r))
	}
}

func asksToUpgrade(r *http.Request) bool {
	connection := strings.ToLower(strings.Join(r.Header.Values("Connection"), ","))
	return r.Header.Get("Upgrade") != "" && strings.Contains(connection, "upgrade")
}
