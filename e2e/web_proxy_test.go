package e2e

import (
	"net/http"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestTheProxyFilesServeTheGameUnderAPath(t *testing.T) {
	t.Parallel()
	for file, run := range map[string]func(*client.Proxy, string, string){
		"nginx.conf": (*client.Proxy).RunNginx,
		"Caddyfile":  (*client.Proxy).RunCaddy,
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			proxy := client.NewProxy(t)
			r := rig.Start(t, rig.BehindProxy(proxy.URL))
			run(proxy, "../deploy/"+file, r.Web)
			b := r.NewBrowser().With("Origin", strings.TrimSuffix(proxy.URL, "/bridge")).With("X-Forwarded-For", "192.0.2.7")
			b.Site = proxy.URL
			b.Client.Transport = proxy.Transport

			home := b.Get("")
			assert.Contains(t, home.Header.Get("Set-Cookie"), "Path=/bridge;", "Secure")
			b.Page(strings.TrimPrefix(assetsOf(home.Body), "/bridge") + "base.css")
			b.Expect("/nothing", http.StatusNotFound, rig.Korean(i18n.NoSuchPage))

			s := b.Play()
			assert.Equal(t, s.State().Player.Guest, false)
			assert.Equal(t, s.Send("3", "U", "U", "U").Game.Success, true)
			room := s.Send("/host race").Room
			assert.Equal(t, room.Link, proxy.URL+"/r/"+room.Code)
			assert.Contains(t, b.Page("/r?code="+room.Code), room.Link)
			// What a client says of its own address is not believed.
			assert.Lacks(t, rig.Succeeds(t, r.Admin, "admin sessions --json"), "192.0.2.7")
		})
	}
}
