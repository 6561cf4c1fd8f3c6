package server_test

import (
	"testing"

	"glassbridge/internal/browsertest"
	"glassbridge/internal/playtest"
)

func TestARoomBehindNginxUnderAPath(t *testing.T) {
	t.Parallel()
	proxy := playtest.NewProxy(t)
	public := proxy.URL
	s := startSite(t, behindProxy(public))
	proxy.RunNginx("../deploy/nginx.conf", s.web)

	host := s.blank(browsertest.Laptop).Visit(public) // with no last slash
	code := hostByTouch(host, "경주", "3")
	host.See(public + "/r/" + code).Await(`document.querySelector(".qr").naturalWidth > 0`)
	friend := s.blank(browsertest.Phone).Visit(public + "/r/" + code).See("들어왔어요!")
	host.Tap("시작").Cross(3)
	friend.Reload().Cross(3)
	friend.Tap("결과 보기").See("1라운드").Tap("순위표").See("오늘의 다리 순위")
	equal(t, browsertest.Value[string](friend, "location.href"), public+"/top")
}
