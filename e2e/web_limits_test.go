package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

func TestARefusedSocketIsToldWhy(t *testing.T) {
	t.Parallel()
	for cause, limited := range map[string]rig.Option{
		"max_sessions":    func(c *server.Config) { c.MaxSessions = 1 },
		"max_per_address": func(c *server.Config) { c.MaxPerAddress = 1 },
		"connect_rate":    func(c *server.Config) { c.ConnectRate = 1 },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t, limited)
			r.SSH.Open(t).Expect(rig.AskLength)
			// The page still loads, so that it can say why.
			refused := r.NewWebPlayer().Connect("/ws")
			end := refused.AwaitEnd()
			assert.Equal(t, fieldsOf(t, lastMessage(refused)), "end")
			assert.Equal(t, end.Reason, "busy")
			assert.Equal(t, end.Retry, true)
			assert.Contains(t, end.Text, "니다.")
			assert.Equal(t, r.Metric(rig.Refusals(cause)), 1)
		})
	}
}

func TestABanEndsASocketAndRefusesPages(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewWebPlayer()
	s := b.Play()
	s.Send("/name 장난꾼")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin sessions --json"), `"protocol":"web"`)
	rig.Succeeds(t, r.Admin, "admin ban 장난꾼 --reason <b>도배</b>")
	again := b.Connect("/ws")
	for _, end := range []*client.SocketEnd{s.AwaitEnd(), again.AwaitEnd()} {
		assert.Equal(t, end.Reason, "banned")
		assert.Equal(t, end.Retry, false)
		assert.Contains(t, end.Text, rig.Korean(i18n.Banned), "도배")
	}
	assert.Equal(t, fieldsOf(t, lastMessage(again)), "end")
	b.Expect("/", http.StatusForbidden, rig.Korean(i18n.Banned), "&lt;b&gt;도배")
	r.NewWebPlayer().Play()
}

func TestOnlyAListedProxyNamesTheClient(t *testing.T) {
	t.Parallel()
	proxied := rig.Start(t, rig.BehindProxy(""))
	direct := rig.Start(t)
	for _, r := range []*rig.Server{proxied, direct} {
		rig.Succeeds(t, r.Admin, "admin ban 192.0.2.7")
	}
	banned := proxied.NewBrowser().With("X-Forwarded-For", "198.51.100.1, 192.0.2.7")
	banned.Expect("/top", http.StatusForbidden, rig.Korean(i18n.Banned))
	assert.Equal(t, banned.Connect("/ws").AwaitEnd().Reason, "banned")

	proxied.NewBrowser().With("X-Forwarded-For", "192.0.2.7, 198.51.100.1").Play()
	assert.Contains(t, rig.Succeeds(t, proxied.Admin, "admin sessions --json"), "198.51.100.1")

	unlisted := direct.NewBrowser().With("X-Forwarded-For", "192.0.2.7").With("X-Forwarded-Proto", "https")
	assert.Lacks(t, unlisted.Get("/").Header.Get("Set-Cookie"), "Secure")
	unlisted.Play()
}

func TestAClassBehindOneAddressGetsIn(t *testing.T) {
	t.Parallel()
	const phones, connectionsEach = 200, 6
	r := rig.Start(t)
	teacher := r.NewWebPlayer().Play()
	code := teacher.Send("/host class").Room.Code
	for n := range phones {
		for range connectionsEach - 1 {
			rig.ConnectTCP(t, client.Dial{Address: r.Web})
		}
		b := r.NewBrowser()
		b.Page("/r/" + code)
		name := fmt.Sprint("학생", n)
		assert.Equal(t, b.Play().Send("/join "+code, name).Room.You, name)
	}
	teacher.Await("the whole class", func(state client.SocketState) bool { return len(state.Seats) == phones })
	assert.Equal(t, r.Metric("refusals_total"), 0)
}

func TestWrongCodesInPathsShareTheLimit(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewWebPlayer()
	s := b.Play()
	code := s.Send("/host race").Room.Code
	for _, path := range []string{"/r/2ZZZZZ", "/r/2ZZZZZ/qr.png", "/r/2ZZZZZ/projector", "/r/2ZZZZZ/results.csv", "/link/ZZZZZZZZZZ"} {
		for range 4 {
			b.Expect(path, http.StatusNotFound)
		}
	}
	b.Expect("/r/2ZZZZY", http.StatusTooManyRequests)
	assert.Contains(t, s.Ask("/join 2ZZZZY", "error").Text, rig.Korean(i18n.TooManyCodes))
	assert.Equal(t, r.Metric(rig.Refusals("code_guesses")), 2)
	b.Page("/r/" + code)
}

func TestPagesAreRateLimited(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewWebPlayer()
	code := b.Play().Send("/host race").Room.Code
	var reply rig.Reply
	assert.Eventually(t, "the limit", func() bool {
		for range 20 { // a workbook costs the most, so even a slow machine outruns the refill
			if reply = b.Get("/r/" + code + "/results.xlsx"); reply.Status == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	})
	assert.Contains(t, reply.Body, rig.Korean(i18n.PageRate))
	assert.Equal(t, r.Metric(rig.Refusals("requests")), 1)
	r.Clock.Jump(time.Second)
	b.Page("/r/" + code + "/results")
}

func TestEveryPhaseOfAnHTTPRequestTimesOut(t *testing.T) {
	t.Parallel()
	for name, sent := range map[string]string{
		"silent":      "",
		"half header": "GET / HTTP/1.1\r\nHost: play.test\r\n",
		"no body":     "POST /link/A HTTP/1.1\r\nHost: play.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\n",
		"idle":        "GET /nothing HTTP/1.1\r\nHost: play.test\r\n\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t, func(c *server.Config) { c.HandshakeTimeout = 200 * time.Millisecond })
			conn := rig.ConnectTCP(t, client.Dial{Address: r.Web})
			_, err := io.WriteString(conn, sent)
			assert.NoError(t, err)
			rig.AwaitClose(t, conn)
		})
	}
}

func TestALargeRequestIsRefused(t *testing.T) {
	t.Parallel()
	b := rig.Start(t).NewWebPlayer()
	b.With("X-Padding", strings.Repeat("x", 16000)).Page("/")
	for _, size := range []int{16 << 10, 20_000, 32 << 10} {
		b.With("X-Padding", strings.Repeat("x", size)).Expect("/", http.StatusRequestHeaderFieldsTooLarge)
	}
	assert.Equal(t, b.Request(http.MethodPost, "/link/A", strings.Repeat("x", 2048)).Status, http.StatusBadRequest)
	assert.Equal(t, b.Request(http.MethodPost, "/top", "").Status, http.StatusMethodNotAllowed)
}

func TestAQuietSocketIsPingedAndADeadOneDropped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	var pinged atomic.Bool
	unanswering := &websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
		pinged.Store(true)
		return false
	}}
	live := r.NewBrowser().Play()
	assert.Eventually(t, "a ping and a drop", func() bool {
		// The clock may jump past one socket's ping before it is written, so there are several.
		client.OpenSocket(t, "ws://"+r.Web+"/ws", unanswering)
		assert.NoError(t, live.Conn.Ping(t.Context()))
		r.NetworkClock.Jump(watchTick / 2)
		return pinged.Load() && r.Metric(rig.Refusals("dead_link")) > 0
	})
	assert.Equal(t, live.Send("3").Prompt, "move")
}

func TestASocketThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	smallWindow := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			err = conn.(*net.TCPConn).SetReadBuffer(4096)
		}
		return conn, err
	}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: smallWindow}}}
	conn, _, err := websocket.Dial(t.Context(), "ws://"+r.Web+"/ws", options) //nolint:bodyclose // Dial has closed it
	assert.NoError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	for range 200 {
		assert.NoError(t, conn.Write(t.Context(), websocket.MessageText, []byte("/help")))
	}
	bystander := r.NewBrowser().Play()
	assert.Equal(t, bystander.Send("3").Prompt, "move")
	// It answers no ping either, so it may count as stalled or as dead.
	assert.Eventually(t, "the drop", func() bool {
		assert.NoError(t, bystander.Conn.Ping(t.Context()))
		r.NetworkClock.Jump(watchTick / 2)
		return r.Log.Count(`msg="cut off" protocol=web`) == 1
	})
	r.AwaitOnline(1)
}

func TestAnIdleSocketIsWarnedAndClosedDespiteHeartbeats(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	s := r.NewBrowser().Play()
	r.Clock.Jump(r.Config.IdleTimeout - time.Minute)
	assert.Equal(t, s.AwaitText(rig.Korean(i18n.IdleWarning, 60)).Kind, "warning")
	assert.NoError(t, s.Conn.Write(t.Context(), websocket.MessageBinary, nil))
	s.Await("the heartbeat's answer", func(client.SocketState) bool { return lastMessage(s) == "{}" })
	r.Clock.Jump(time.Minute)
	end := s.AwaitEnd()
	assert.Equal(t, end.Reason, "idle")
	assert.Equal(t, end.Retry, false)
}

func TestADrainLetsASocketFinishItsGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	s := r.NewWebPlayer().Play()
	s.Send("3", "U")
	stopped := make(chan error, 1)
	go func() { stopped <- r.Shutdown(t.Context()) }()
	assert.Equal(t, s.AwaitText(rig.Korean(i18n.Draining)).Cause, "announcement")
	assert.Equal(t, s.Send("U", "U").Game.Success, true)
	s.AwaitText(rig.Won)
	assert.Equal(t, s.AwaitEnd().Reason, "stopped")
	assert.NoError(t, <-stopped)
}

func TestLinksFollowATunnelUnlessAHostIsSet(t *testing.T) {
	t.Parallel()
	link := func(r *rig.Server, host string) string {
		return r.NewBrowser().With("Host", host).With("Origin", "https://"+host).Play().Send("/host race").Room.Link
	}
	r := rig.Start(t)
	assert.Contains(t, link(r, "tunnel.test"), "https://tunnel.test/r/")
	assert.Contains(t, link(r, "localhost:8080"), "http://"+r.Web+"/r/")
	named := rig.Start(t, func(c *server.Config) { c.PublicHost = "play.test" })
	assert.Contains(t, link(named, "tunnel.test"), "http://play.test:")
}
