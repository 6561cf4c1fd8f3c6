package browser_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

type tab = browser.Tab

// personsPace is how far the server's clock moves with each tap and each look at
// a page. It keeps a test from counting as a bot, and brings a room's news.
const personsPace = 100 * time.Millisecond

// site is a server, and the network through which real browsers reach it.
type site struct {
	*rig.Server
	network *browser.Network
}

func startSite(t *testing.T, options ...rig.Option) site {
	t.Helper()
	r := rig.Start(t, options...)
	return site{Server: r, network: browser.NewNetwork(t, r.Web)}
}

// blank returns a browser that has not been here before.
func (s site) blank(device browser.Device) *tab {
	s.T.Helper()
	return browser.Open(s.T, device, func() { s.Clock.Jump(personsPace) })
}

func (s site) url(path string) string { return s.network.URL() + path }

// visit opens a page in a browser that has not been here before.
func (s site) visit(device browser.Device, path string) *tab {
	s.T.Helper()
	return s.blank(device).Visit(s.url(path))
}

// phone returns a newcomer's phone at the first prompt.
func (s site) phone() *tab {
	s.T.Helper()
	return s.visit(browser.Phone, "/").See(rig.AskLength)
}

// beginGame answers the first prompt.
func beginGame(player *tab, length string) *tab {
	return player.Fill(rig.AskLength, length).Tap("건너기").See(rig.AskMove)
}

// hostByTouch opens a room from the first screen, and returns its code.
func hostByTouch(host *tab, mode, length string) string {
	host.Tap("방 만들기").Tap(mode).Fill("다리 길이", length).Tap("방 만들기").See("초대하기")
	return browser.Value[string](host, `location.pathname.split("/").at(-1)`)
}

// takeName names a player from the menu.
func takeName(player *tab, name string) {
	player.Tap("메뉴").Tap("이름 바꾸기").Fill("이름", name).Tap("저장").Await(`!document.querySelector("dialog").open`)
}

// joinClass takes a seat by the room's link: one field and one tap.
func (s site) joinClass(code, name string) *tab {
	s.T.Helper()
	student := s.visit(browser.Phone, "/r/"+code)
	return student.Fill("수업에서 쓸 이름을 입력해주세요.", name).Tap("참가").See(name + " · 나")
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(browser.Main{M: m}) }
