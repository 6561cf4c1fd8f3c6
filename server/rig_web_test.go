package server_test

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

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

type (
	socket      = playtest.Socket
	socketState = playtest.SocketState
)

// browser has a cookie jar and connections of its own.
type browser struct {
	t      *testing.T
	r      *rig
	client *http.Client
	// header goes with every request.
	header http.Header
	// site is a proxy's URL, or empty for the server itself.
	site string
}

func (b *browser) url(path string) string { return cmp.Or(b.site, "http://"+b.r.web) + path }

// reply is an answer to a request.
type reply struct {
	status int
	header http.Header
	body   string
}

// newBrowser returns a browser that has loaded no page, and so is a guest.
func (r *rig) newBrowser() *browser {
	jar, err := cookiejar.New(nil)
	check(r.t, err)
	client := &http.Client{Jar: jar, Transport: &http.Transport{}}
	r.t.Cleanup(client.CloseIdleConnections)
	return &browser{t: r.t, r: r, client: client, header: http.Header{}}
}

// newWebPlayer returns a browser that has its cookie.
func (r *rig) newWebPlayer() *browser {
	r.t.Helper()
	b := r.newBrowser()
	b.page("/")
	return b
}

// with returns the same browser, sending one more header.
func (b *browser) with(name, value string) *browser {
	changed := *b
	changed.header = b.header.Clone()
	changed.header.Set(name, value)
	return &changed
}

func (b *browser) request(method, path, form string) reply {
	b.t.Helper()
	request, err := http.NewRequestWithContext(b.t.Context(), method, b.url(path), strings.NewReader(form))
	check(b.t, err)
	maps.Copy(request.Header, b.header)
	request.Host = b.header.Get("Host")
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := b.client.Do(request)
	check(b.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(b.t, err)
	return reply{status: response.StatusCode, header: response.Header, body: string(body)}
}

func (b *browser) get(path string) reply {
	b.t.Helper()
	return b.request(http.MethodGet, path, "")
}

// page returns a page that must load.
func (b *browser) page(path string) string {
	b.t.Helper()
	return b.expect(path, http.StatusOK)
}

// expect checks a page's status and some of its words, and returns it.
func (b *browser) expect(path string, status int, words ...string) string {
	b.t.Helper()
	got := b.get(path)
	if got.status != status {
		b.t.Fatalf("%s: status %d, want %d:\n%s", path, got.status, status, got.body)
	}
	contains(b.t, got.body, words...)
	return got.body
}

func (b *browser) socketOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.header, Host: b.header.Get("Host")}
}

// connect opens a socket and waits for nothing.
func (b *browser) connect(path string) *socket {
	b.t.Helper()
	return playtest.OpenSocket(b.t, b.url(path), b.socketOptions())
}

// play opens a socket and waits for its first prompt.
func (b *browser) play() *socket {
	b.t.Helper()
	s := b.connect("/ws")
	s.AwaitPrompt("length")
	return s
}

// upgradeStatus returns the HTTP status that an attempt to open a socket gets.
func (b *browser) upgradeStatus() int {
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

// startRound has a host start the round, and runs the countdown.
func (r *rig) startRound(host *socket) {
	r.t.Helper()
	host.Send("/start")
	r.clock.Jump(3 * time.Second)
	host.Await("the round", func(state socketState) bool { return state.Room.State == "playing" })
}

// cross finishes the game in hand with perfect memory.
func cross(s *socket) socketState {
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

func behindProxy(publicURL string) option {
	return func(c *server.Config) {
		c.PublicURL = publicURL
		c.WebProxy, _ = server.ParseNetworks("127.0.0.1")
	}
}
