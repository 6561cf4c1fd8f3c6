package rig

import (
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/server"
)

// Browser has a cookie jar and connections of its own.
type Browser struct {
	t      *testing.T
	r      *Server
	Client *http.Client
	// Header goes with every request.
	header http.Header
	// Site is a proxy's URL, or empty for the server itself.
	Site string
}

func (b *Browser) url(path string) string { return cmp.Or(b.Site, "http://"+b.r.Web) + path }

// Reply is an answer to a request.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// NewBrowser returns a browser that has loaded no page, and so is a guest.
func (r *Server) NewBrowser() *Browser {
	jar, err := cookiejar.New(nil)
	assert.NoError(r.T, err)
	client := &http.Client{Jar: jar, Transport: &http.Transport{}}
	r.T.Cleanup(client.CloseIdleConnections)
	return &Browser{t: r.T, r: r, Client: client, header: http.Header{}}
}

// NewWebPlayer returns a browser that has its cookie.
func (r *Server) NewWebPlayer() *Browser {
	r.T.Helper()
	b := r.NewBrowser()
	b.Page("/")
	return b
}

// With returns the same browser, sending one more header.
func (b *Browser) With(name, value string) *Browser {
	changed := *b
	changed.header = b.header.Clone()
	changed.header.Set(name, value)
	return &changed
}

// Request sends a request. A POST has form as its body.
func (b *Browser) Request(method, path, form string) Reply {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.url(path), strings.NewReader(form))
	assert.NoError(b.t, err)
	maps.Copy(request.Header, b.header)
	request.Host = b.header.Get("Host")
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := b.Client.Do(request)
	assert.NoError(b.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	assert.NoError(b.t, err)
	return Reply{Status: response.StatusCode, Header: response.Header, Body: string(body)}
}

// Get requests a path, whatever the status.
func (b *Browser) Get(path string) Reply {
	b.t.Helper()
	return b.Request(http.MethodGet, path, "")
}

// Page returns a page that must load.
func (b *Browser) Page(path string) string {
	b.t.Helper()
	return b.Expect(path, http.StatusOK)
}

// Expect checks a page's status and some of its words, and returns it.
func (b *Browser) Expect(path string, status int, words ...string) string {
	b.t.Helper()
	got := b.Get(path)
	if got.Status != status {
		b.t.Fatalf("%s: status %d, want %d:\n%s", path, got.Status, status, got.Body)
	}
	assert.Contains(b.t, got.Body, words...)
	return got.Body
}

func (b *Browser) socketOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: b.Client, HTTPHeader: b.header, Host: b.header.Get("Host")}
}

// Connect opens a socket and waits for nothing.
func (b *Browser) Connect(path string) *client.Socket {
	b.t.Helper()
	return client.OpenSocket(b.t, b.url(path), b.socketOptions())
}

// Play opens a socket and waits for its first prompt.
func (b *Browser) Play() *client.Socket {
	b.t.Helper()
	s := b.Connect("/ws")
	s.AwaitPrompt("length")
	return s
}

// UpgradeStatus returns the HTTP status that an attempt to open a socket gets.
func (b *Browser) UpgradeStatus() int {
	b.t.Helper()
	conn, response, err := websocket.Dial(b.t.Context(), b.url("/ws"), b.socketOptions()) //nolint:bodyclose // Dial has closed it
	if response == nil {
		b.t.Fatal(err)
	}
	if err == nil {
		_ = conn.CloseNow()
	}
	return response.StatusCode
}

// StartRound has a host start the round, and runs the countdown.
func (r *Server) StartRound(host *client.Socket) {
	r.T.Helper()
	host.Send("/start")
	r.Clock.Jump(3 * time.Second)
	host.Await("the round", func(state client.SocketState) bool { return state.Room.State == "playing" })
}

// Cross finishes the game in hand with perfect memory.
func Cross(s *client.Socket) client.SocketState {
	known := map[int]string{}
	other := map[string]string{"U": "D", "D": "U"}
	state := s.State()
	for !state.Game.Over {
		column := len(state.Game.Steps)
		if state.Prompt == "retry" {
			known[column-1] = other[state.Game.Steps[column-1].Input]
			state = s.Send("R")
			continue
		}
		state = s.Send(cmp.Or(known[column], "U"))
	}
	return state
}

// BehindProxy trusts loopback as a web proxy.
func BehindProxy(publicURL string) Option {
	return func(c *server.Config) {
		c.PublicURL = publicURL
		c.WebProxy, _ = server.ParseNetworks("127.0.0.1")
	}
}
