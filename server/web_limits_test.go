package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"glassbridge/internal/playtest"
	"glassbridge/server"
)

func TestASocketIsRefusedInWords(t *testing.T) {
	t.Parallel()
	for cause, limited := range map[string]option{
		"max_sessions":    func(c *server.Config) { c.MaxSessions = 1 },
		"max_per_address": func(c *server.Config) { c.MaxPerAddress = 1 },
		"connect_rate":    func(c *server.Config) { c.ConnectRate = 1 },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			r := startServer(t, limited)
			r.ssh.Open(t).Expect(askLength)
			// The page still loads, so that it can say why.
			refused := r.newWebPlayer().connect("/ws")
			end := refused.AwaitEnd()
			equal(t, fieldsOf(t, lastMessage(refused)), "end")
			equal(t, end.Reason, "busy")
			equal(t, end.Retry, true)
			contains(t, end.Text, "니다.")
			equal(t, r.metric(refusals(cause)), 1)
		})
	}
}

func TestABanEndsASocketAndRefusesPages(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	b := r.newWebPlayer()
	s := b.play()
	s.Send("/name 장난꾼")
	contains(t, succeeds(t, r.admin, "admin sessions --json"), `"protocol":"web"`)
	succeeds(t, r.admin, "admin ban 장난꾼 --reason <b>도배</b>")
	again := b.connect("/ws")
	for _, end := range []*playtest.SocketEnd{s.AwaitEnd(), again.AwaitEnd()} {
		equal(t, end.Reason, "banned")
		equal(t, end.Retry, false)
		contains(t, end.Text, "차단", "도배")
	}
	equal(t, fieldsOf(t, lastMessage(again)), "end")
	b.expect("/", http.StatusForbidden, "차단", "&lt;b&gt;도배")
	r.newWebPlayer().play()
}

func TestOnlyAListedProxyNamesTheClient(t *testing.T) {
	t.Parallel()
	proxied := startServer(t, behindProxy(""))
	direct := startServer(t)
	for _, r := range []*rig{proxied, direct} {
		succeeds(t, r.admin, "admin ban 192.0.2.7")
	}
	banned := proxied.newBrowser().with("X-Forwarded-For", "198.51.100.1, 192.0.2.7")
	banned.expect("/top", http.StatusForbidden, "차단")
	equal(t, banned.connect("/ws").AwaitEnd().Reason, "banned")

	proxied.newBrowser().with("X-Forwarded-For", "192.0.2.7, 198.51.100.1").play()
	contains(t, succeeds(t, proxied.admin, "admin sessions --json"), "198.51.100.1")

	unlisted := direct.newBrowser().with("X-Forwarded-For", "192.0.2.7").with("X-Forwarded-Proto", "https")
	lacks(t, unlisted.get("/").header.Get("Set-Cookie"), "Secure")
	unlisted.play()
}

func TestAClassBehindOneAddressGetsIn(t *testing.T) {
	t.Parallel()
	const phones, connectionsEach = 200, 6
	r := startServer(t)
	teacher := r.newWebPlayer().play()
	code := teacher.Send("/host class").Room.Code
	for n := range phones {
		for range connectionsEach - 1 {
			connectTCP(t, dial{Address: r.web})
		}
		b := r.newBrowser()
		b.page("/r/" + code)
		name := fmt.Sprint("학생", n)
		equal(t, b.play().Send("/join "+code, name).Room.You, name)
	}
	teacher.Await("the whole class", func(state socketState) bool { return len(state.Seats) == phones })
	equal(t, r.metric("refusals_total"), 0)
}

func TestWrongCodesInPathsShareTheLimit(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	b := r.newWebPlayer()
	s := b.play()
	code := s.Send("/host race").Room.Code
	for _, path := range []string{"/r/2ZZZZZ", "/r/2ZZZZZ/qr.png", "/r/2ZZZZZ/projector", "/r/2ZZZZZ/results.csv", "/link/ZZZZZZZZZZ"} {
		for range 4 {
			b.expect(path, http.StatusNotFound)
		}
	}
	b.expect("/r/2ZZZZY", http.StatusTooManyRequests)
	contains(t, s.Ask("/join 2ZZZZY", "error").Text, "잠시")
	equal(t, r.metric(refusals("code_guesses")), 2)
	b.page("/r/" + code)
}

func TestPagesHaveAnAllowance(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	b := r.newWebPlayer()
	code := b.play().Send("/host race").Room.Code
	r.TakePageAllowance("127.0.0.1")
	b.expect("/r/"+code+"/results", http.StatusTooManyRequests, "요청이 너무 많습니다")
	equal(t, r.metric(refusals("requests")), 1)
	r.clock.Jump(time.Second)
	b.page("/r/" + code + "/results")
}

func TestAnHTTPConnectionHasATimeForEachPhase(t *testing.T) {
	t.Parallel()
	for name, sent := range map[string]string{
		"silent":      "",
		"half header": "GET / HTTP/1.1\r\nHost: play.test\r\n",
		"no body":     "POST /link/A HTTP/1.1\r\nHost: play.test\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\n",
		"idle":        "GET /nothing HTTP/1.1\r\nHost: play.test\r\n\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := startServer(t)
			conn := connectTCP(t, dial{Address: r.web})
			_, err := io.WriteString(conn, sent)
			check(t, err)
			closed := make(chan error, 1)
			go func() {
				_, err := io.Copy(io.Discard, conn)
				closed <- err
			}()
			playtest.Eventually(t, "the close", func() bool {
				r.clock.Jump(r.config.HandshakeTimeout)
				return len(closed) > 0
			})
			if err := <-closed; errors.Is(err, os.ErrDeadlineExceeded) {
				t.Fatal("the connection stayed open")
			}
		})
	}
}

func TestALargeRequestIsRefused(t *testing.T) {
	t.Parallel()
	b := startServer(t).newWebPlayer()
	equal(t, b.with("X-Padding", strings.Repeat("x", 32<<10)).get("/").status, http.StatusRequestHeaderFieldsTooLarge)
	equal(t, b.request(http.MethodPost, "/link/A", strings.Repeat("x", 2048)).status, http.StatusBadRequest)
	equal(t, b.request(http.MethodPost, "/top", "").status, http.StatusMethodNotAllowed)
}

func TestAQuietSocketIsPingedAndADeadOneDropped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	var pinged atomic.Bool
	unanswering := &websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
		pinged.Store(true)
		return false
	}}
	live := r.newBrowser().play()
	playtest.Eventually(t, "a ping and a drop", func() bool {
		// The clock may jump past one socket's ping before it is written, so there are several.
		playtest.OpenSocket(t, "ws://"+r.web+"/ws", unanswering)
		check(t, live.Conn.Ping(t.Context()))
		r.linkClock.Jump(server.WatchTick / 2)
		return pinged.Load() && r.metric(refusals("dead_link")) > 0
	})
	equal(t, live.Send("3").Prompt, "move")
}

func TestASocketThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	smallWindow := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err == nil {
			err = conn.(*net.TCPConn).SetReadBuffer(4096)
		}
		return conn, err
	}
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: smallWindow}}}
	conn, _, err := websocket.Dial(t.Context(), "ws://"+r.web+"/ws", options) //nolint:bodyclose // Dial has closed it
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	for range 200 {
		check(t, conn.Write(t.Context(), websocket.MessageText, []byte("/help")))
	}
	bystander := r.newBrowser().play()
	equal(t, bystander.Send("3").Prompt, "move")
	// It answers no ping either, so it may count as stalled or as dead.
	playtest.Eventually(t, "the drop", func() bool {
		check(t, bystander.Conn.Ping(t.Context()))
		r.linkClock.Jump(server.WatchTick / 2)
		return r.log.Count(`msg="cut off" protocol=web`) == 1
	})
	r.awaitOnline(1)
}

func TestAnIdleSocketIsWarnedAndClosedDespiteHeartbeats(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	s := r.newBrowser().play()
	r.clock.Jump(r.config.IdleTimeout - time.Minute)
	equal(t, s.AwaitText("입력이 없어").Kind, "warning")
	check(t, s.Conn.Write(t.Context(), websocket.MessageBinary, nil))
	s.Await("the heartbeat's answer", func(socketState) bool { return lastMessage(s) == "{}" })
	r.clock.Jump(time.Minute)
	end := s.AwaitEnd()
	equal(t, end.Reason, "idle")
	equal(t, end.Retry, false)
}

func TestADrainLetsASocketFinishItsGame(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	s := r.newWebPlayer().play()
	s.Send("3", "U")
	stopped := make(chan error, 1)
	go func() { stopped <- r.Shutdown(t.Context()) }()
	equal(t, s.AwaitText("서버가 곧 종료됩니다").Cause, "announcement")
	equal(t, s.Send("U", "U").Game.Success, true)
	s.AwaitText(won)
	equal(t, s.AwaitEnd().Reason, "stopped")
	check(t, <-stopped)
}
