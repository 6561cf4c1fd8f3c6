package browser_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// reconnect does something that makes a page lose its socket, and waits until it has another.
func reconnect(player *tab, lose func()) {
	browser.Value[bool](player, `globalThis.reconnected = false;
		new MutationObserver((changes) => {
			reconnected ||= changes.some(({ oldValue }) => oldValue === "retrying") && document.body.dataset.link === "open";
		}).observe(document.body, { attributeFilter: ["data-link"], attributeOldValue: true }); true`)
	lose()
	player.Await("reconnected")
}

// stays checks that the page still shows some texts after a reload, and after its link is cut.
func (s site) stays(player *tab, texts ...string) *tab {
	s.T.Helper()
	player.See(texts...).Reload().See(texts...)
	reconnect(player, s.network.Cut)
	return player.See(texts...)
}

func TestAloneOneIsWhereOneWasAndADoubleTapIsOneAction(t *testing.T) {
	t.Parallel()
	s := startSite(t, rig.UpDownDown)
	phone := s.stays(s.phone(), rig.AskLength)

	s.stays(phone.Fill(rig.AskLength, "3").DoubleTap(word("cross")), rig.AskMove).SeeSteps(0)
	s.stays(phone.DoubleTap(down), rig.AskRetry)
	s.stays(phone.DoubleTap(retry), rig.AskMove).SeeSteps(0)
	s.stays(phone.Tap(up).Tap(down).DoubleTap(down), rig.Won, "총 시도한 횟수: 2")

	phone.DoubleTap(say(i18n.OfferHome))
	s.stays(phone.DoubleTap(say(i18n.OfferDaily)), rig.AskMove, word("time")).SeeSteps(0)

	phone.Tap(word("gameName")).See(say(i18n.OfferContinueDaily))
	s.stays(phone.DoubleTap(say(i18n.OfferGhosts)), rig.AskMove, "("+word("ghost")+")").SeeSteps(0)

	phone.Tap(word("gameName")).See(say(i18n.OfferContinueDaily), say(i18n.OfferResume))
	s.stays(phone.DoubleTap(say(i18n.OfferRace)), say(i18n.OfferGhostsMeanwhile))
}

func TestInARoomOneIsWhereOneWasAndADoubleTapIsOneAction(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	teacher := s.phone()
	code := openRoom(teacher, model.Class, "3")
	pupil := s.stays(s.visit(browser.Phone, "/r/"+code), say(i18n.AskName))
	pupil.Fill(say(i18n.AskName), "하늘").DoubleTap(word("join"))
	pupil.Fill(word("message"), "안녕").DoubleTap(word("send"))
	s.stays(pupil, "하늘 · "+word("you"), "하늘 안녕")
	watcher := s.phone().Tap(word("watchRoom"))
	s.stays(answer(watcher, say(i18n.AskRoomCode), code), say(i18n.OfferTakeSeat))

	s.stays(teacher.DoubleTap(say(i18n.OfferLock)), say(i18n.OfferUnlock))
	s.stays(watcher, say(i18n.OfferTakeSeat))
	s.stays(teacher.DoubleTap(say(i18n.OfferStart)), say(i18n.OfferStop))
	s.stays(pupil.Tap(up).SeeSteps(1), rig.AskMove).SeeSteps(1)
	s.stays(pupil.Tap(up).DoubleTap(up), rig.Won, word("chart"))

	// The results page keeps the pupil's seat, and takes them back for the next round.
	pupil.Visit(s.url("/r/" + code + "/results")).See(word("resultsOf", "Code", code))
	teacher.SeeNo(word("away")).Tap(say(i18n.OfferNextRound))
	pupil.See(rig.AskMove).Cross(3)

	// The link, opened afresh, asks who has the device.
	teacher.Tap(say(i18n.OfferUnlock)).See(say(i18n.OfferLock))
	pupil.See(rig.Won).Visit(s.url("/top")).Visit(s.url("/r/" + code))
	s.stays(pupil, say(i18n.OfferContinueAs, "하늘"))
	answer(pupil.DoubleTap(say(i18n.OfferSomeoneElse)), say(i18n.AskName), "바다").See("바다 · " + word("you"))
}

func TestAPhoneReturnsFromADeadLinkWithNoMoveMadeTwice(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := beginGame(s.phone(), "3").Tap(up).SeeSteps(1)
	stepAndUnlock := func() {
		browser.Value[bool](phone.Tap(up), `document.dispatchEvent(new Event("visibilitychange"))`)
	}
	s.network.LoseAnswers()
	reconnect(phone, stepAndUnlock)
	assert.Equal(t, phone.Marks(), "OO")

	s.network.LoseEverything()
	reconnect(phone, stepAndUnlock)
	assert.Equal(t, phone.Marks(), "OO")

	s.network.LoseAnswers()
	reconnect(phone, stepAndUnlock)
	phone.See(rig.Won, "총 시도한 횟수: 1")
}

func TestPagesReturnAfterARestartAndLoadNewScripts(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	solo := beginGame(s.phone(), "4").Tap(up).SeeSteps(1)
	teacher := s.visit(browser.Laptop, "/")
	pupil := s.joinClass(openRoom(teacher, model.Class, "4"), "하늘")
	teacher.Tap(say(i18n.OfferStart))
	pupil.TapTimes(up, 2).SeeSteps(2)
	browser.Value[string](solo, `document.body.dataset.version = "old"`)

	s.Stop()
	pupil.See(word("reconnecting"))
	s.Listen()
	s.network.LeadTo(s.Web)

	solo.Await(`document.body.dataset.version !== "old"`).See(rig.AskMove).SeeSteps(1)
	assert.Equal(t, pupil.SeeNo(word("reconnecting")).SeeNo(say(i18n.Draining)).Marks(), "OO")
	pupil.TapTimes(up, 2).See(rig.Won)
	teacher.See(say(i18n.OfferNextRound))
}

func TestASecondTabTakesTheSeatAndABanIsNotRetried(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	_, code := rig.HostRoom(t, s.NewPlayerNamed("바다"), "race 3")
	first := setName(s.phone(), "하늘").Visit(s.url("/r/" + code)).See("바다 · " + word("host"))
	second := first.NewTab().Visit(s.url("/r/" + code)).See("바다 · " + word("host"))
	first.See(say(i18n.SeatMoved), rig.AskLength).Reload().See(rig.AskLength)

	rig.Succeeds(t, s.Admin, "admin ban 하늘")
	second.Await(`document.body.dataset.link === "ended"`)
	assert.Lacks(t, second.Text(), word("reconnect"))
}

func TestAProxyThatDropsUpgradeIsNamed(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.Web})
	forward.Transport = &http.Transport{DisableKeepAlives: true}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Upgrade")
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	s.blank(browser.Phone).Visit(proxy.URL).See(word("noUpgrade"))
}

func TestARoomBehindNginxUnderAPath(t *testing.T) {
	t.Parallel()
	proxy := client.NewProxy(t)
	s := startSite(t, rig.BehindProxy(proxy.URL))
	proxy.RunNginx(rig.Path("deploy/nginx.conf"), s.Web)

	host := s.blank(browser.Laptop).Visit(proxy.URL) // with no last slash
	link := proxy.URL + "/r/" + openRoom(host, model.Race, "3")
	host.See(link).Await(`document.querySelector(".qr").naturalWidth > 0`)
	friend := s.blank(browser.Phone).Visit(link).See(say(i18n.WaitForHost))
	host.Tap(say(i18n.OfferStart)).Cross(3)
	friend.Reload().Cross(3)
	friend.See(rig.Won).Tap(word("footerTop")).See(word("topTitle"))
	assert.Equal(t, browser.Value[string](friend, "location.href"), proxy.URL+"/top")
}
