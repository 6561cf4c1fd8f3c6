package server_test

import (
	"net/http"
	"strings"
	"testing"

	"glassbridge/internal/playtest"
)

func TestTheProxyFilesServeTheGameUnderAPath(t *testing.T) {
	t.Parallel()
	for file, run := range map[string]func(*playtest.Proxy, string, string){
		"nginx.conf": (*playtest.Proxy).RunNginx,
		"Caddyfile":  (*playtest.Proxy).RunCaddy,
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			proxy := playtest.NewProxy(t)
			r := startServer(t, behindProxy(proxy.URL))
			run(proxy, "../deploy/"+file, r.web)
			b := r.newBrowser().with("Origin", strings.TrimSuffix(proxy.URL, "/bridge")).with("X-Forwarded-For", "192.0.2.7")
			b.site = proxy.URL
			b.client.Transport = proxy.Transport

			home := b.get("")
			contains(t, home.header.Get("Set-Cookie"), "Path=/bridge;", "Secure")
			b.page(strings.TrimPrefix(assetsOf(home.body), "/bridge") + "style.css")
			b.expect("/nothing", http.StatusNotFound, "그런 페이지는 없습니다")

			s := b.play()
			equal(t, s.State().Player.Guest, false)
			equal(t, s.Send("3", "U", "U", "U").Game.Success, true)
			room := s.Send("/host race").Room
			equal(t, room.Link, proxy.URL+"/r/"+room.Code)
			contains(t, b.page("/r?code="+room.Code), room.Link)
			// What a client says of its own address is not believed.
			lacks(t, succeeds(t, r.admin, "admin sessions --json"), "192.0.2.7")
		})
	}
}
