package browser_test

import (
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
)

func TestARoomBehindNginxUnderAPath(t *testing.T) {
	t.Parallel()
	proxy := client.NewProxy(t)
	public := proxy.URL
	s := startSite(t, rig.BehindProxy(public))
	proxy.RunNginx("../../deploy/nginx.conf", s.Web)

	host := s.blank(browser.Laptop).Visit(public) // with no last slash
	code := hostByTouch(host, "경주", "3")
	host.See(public + "/r/" + code).Await(`document.querySelector(".qr").naturalWidth > 0`)
	friend := s.blank(browser.Phone).Visit(public + "/r/" + code).See("들어왔어요!")
	host.Tap("시작").Cross(3)
	friend.Reload().Cross(3)
	friend.Tap("결과 보기").See("1라운드").Tap("순위표").See("오늘의 다리 순위")
	assert.Equal(t, browser.Value[string](friend, "location.href"), public+"/top")
}
