package server_test

import (
	"testing"
	"time"

	"glassbridge/internal/browsertest"
)

type tab = browsertest.Tab

// personsPace is how far the server's clock moves with each tap and each look at
// a page. It keeps a test from counting as a bot, and brings a room's news.
const personsPace = 100 * time.Millisecond

// site is a server, and the network through which real browsers reach it.
type site struct {
	*rig
	network *browsertest.Network
}

func startSite(t *testing.T, options ...option) site {
	t.Helper()
	r := startServer(t, options...)
	return site{rig: r, network: browsertest.NewNetwork(t, r.web)}
}

// blank returns a browser that has not been here before.
func (s site) blank(device browsertest.Device) *tab {
	s.t.Helper()
	return browsertest.Open(s.t, device, func() { s.clock.Jump(personsPace) })
}

func (s site) url(path string) string { return s.network.URL() + path }

// visit opens a page in a browser that has not been here before.
func (s site) visit(device browsertest.Device, path string) *tab {
	s.t.Helper()
	return s.blank(device).Visit(s.url(path))
}

// phone returns a newcomer's phone at the first prompt.
func (s site) phone() *tab {
	s.t.Helper()
	return s.visit(browsertest.Phone, "/").See(askLength)
}

// beginGame answers the first prompt.
func beginGame(player *tab, length string) *tab {
	return player.Fill(askLength, length).Tap("건너기").See(askMove)
}

// hostByTouch opens a room from the first screen, and returns its code.
func hostByTouch(host *tab, mode, length string) string {
	host.Tap("방 만들기").Tap(mode).Fill("다리 길이", length).Tap("방 만들기").See("초대하기")
	return browsertest.Value[string](host, `location.pathname.split("/").at(-1)`)
}

// takeName names a player from the menu.
func takeName(player *tab, name string) {
	player.Tap("메뉴").Tap("이름 바꾸기").Fill("이름", name).Tap("저장").Await(`!document.querySelector("dialog").open`)
}

// joinClass takes a seat by the room's link: one field and one tap.
func (s site) joinClass(code, name string) *tab {
	s.t.Helper()
	student := s.visit(browsertest.Phone, "/r/"+code)
	return student.Fill("수업에서 쓸 이름을 입력해주세요.", name).Tap("참가").See(name + " · 나")
}
