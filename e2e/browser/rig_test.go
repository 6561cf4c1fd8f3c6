package browser_test

import (
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

type tab = browser.Tab

// pace is how far the server's clock moves with each tap and each look at
// a page. It keeps a test from counting as a bot, and brings a room's news.
const pace = 100 * time.Millisecond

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
	return browser.Open(s.T, device, func() { s.Clock.Jump(pace) })
}

func (s site) url(path string) string { return s.network.URL() + path }

// visit opens a page in a browser that has not been here before.
func (s site) visit(device browser.Device, path string) *tab {
	s.T.Helper()
	return s.blank(device).Visit(s.url(path))
}

// phone returns a newcomer's phone on the first screen.
func (s site) phone() *tab {
	s.T.Helper()
	return s.visit(browser.Phone, "/").See(rig.AskLength, word("daily"))
}

// say returns a message of the server in its default language.
var say = rig.Korean

// word returns a message of the pages in that language. The pairs fill its placeholders.
func word(key string, pairs ...any) string { return wordIn(i18n.Korean, key, pairs...) }

func wordIn(lang i18n.Lang, key string, pairs ...any) string {
	text, err := i18n.PageText(lang, key, pairs...)
	if err != nil {
		panic(err)
	}
	return text
}

var up, down, retry = word("up"), word("down"), word("retry")

const dialogClosed = `!document.querySelector("dialog").open`

// beginGame answers the first prompt.
func beginGame(player *tab, length string) *tab {
	return player.Fill(rig.AskLength, length).Tap(word("cross")).See(rig.AskMove)
}

// openRoom opens a room from the first screen, and returns its code.
func openRoom(host *tab, mode model.Mode, length string) string {
	open := word("plan.OpenRoom")
	host.Tap(open).Tap(word("mode."+string(mode))).Fill(word("length"), length).Tap(open).See(word("invite"))
	return browser.Value[string](host, `location.pathname.split("/").at(-1)`)
}

func fromMenu(player *tab, offer *i18n.Message) *tab { return player.Tap(word("menu")).Tap(say(offer)) }

// answer fills in the dialog that asks a question.
func answer(player *tab, question, text string) *tab {
	return player.Fill(question, text).Tap(word("ok"))
}

func setName(player *tab, name string) *tab {
	return answer(fromMenu(player, i18n.OfferName), say(i18n.AskNewName), name).Await(dialogClosed)
}

// joinClass takes a seat by the room's link: one field and one tap.
func (s site) joinClass(code, name string) *tab {
	s.T.Helper()
	pupil := s.visit(browser.Phone, "/r/"+code)
	return pupil.Fill(say(i18n.AskName), name).Tap(word("join")).See(name + " · " + word("you"))
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(browser.Main{M: m}) }
