package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// confirm takes an offer that asks first.
func confirm(player *tab, offer *i18n.Message) *tab {
	return player.Tap(say(offer)).See(word("cancel")).Tap(say(offer)).SeeNo(word("cancel"))
}

func TestATeacherRunsAMixedClassFromThePage(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	teacher := s.visit(browser.Laptop, "/")
	code := openRoom(teacher, model.Class, "3")
	wall := teacher.NewTab().Visit(s.url("/r/"+code+"/projector")).See(s.url("/r/"+code), word("joined", "Count", 0))
	wall.Await(`document.querySelector(".qr").naturalWidth > 0`)

	phone := s.joinClass(code, "하늘").Await(`document.querySelector("[aria-pressed=false]")`) // no sound
	overSSH := rig.JoinRoom(t, s.NewPlayer(), code, "바다")
	overTelnet := rig.JoinRoom(t, s.Telnet, code, "장난꾸러기")
	wall.See(word("joined", "Count", 3), "하늘", "바다")

	answer(teacher.Tap("장난꾸러기").Tap(say(i18n.OfferRename)), say(i18n.AskNewName), "Ben Lee").See("Ben", say(i18n.OfferMute))
	teacher.Tap(word("close")).Tap("하늘").Tap(say(i18n.OfferMute)).See(say(i18n.OfferUnmute)).Tap(word("close"))
	phone.See(word("youAreMuted"))
	teacher.Tap(say(i18n.OfferLock)).See(say(i18n.OfferUnlock))
	latecomer := s.visit(browser.Phone, "/r/"+code).See(say(i18n.OfferTryAgain))
	assert.Lacks(t, latecomer.Text(), "[ERROR]", rig.AskLength)
	teacher.Tap(say(i18n.OfferUnlock)).See(say(i18n.OfferLock))
	latecomer.Tap(say(i18n.OfferTryAgain)).See(say(i18n.AskName))

	teacher.Tap(say(i18n.OfferStart))
	phone.Tap(up)
	wall.See("Ben", "1/3")
	phone.TapTimes(up, 2).See(rig.Won)
	overSSH.Cross()
	overTelnet.Cross()
	wall.See(word("roundEnded", "Round", 1, "Count", 3, "Players", 3), word("chartExpected", "Trials", 3))

	plan := word("plan.SetPlan")
	teacher.Tap(plan).Tap(word("mode.race")).Tap(plan).Await(dialogClosed).Tap(say(i18n.OfferNextRound))
	phone.Cross(3)
	confirm(teacher, i18n.OfferStop)
	wall.Await(`document.querySelector(".podium").textContent.includes("하늘")`)
	teacher.Tap(say(i18n.OfferFinale))
	wall.See(word("champion"))
	phone.See(word("champion"))

	confirm(teacher.Tap("하늘 · "+word("muted")), i18n.OfferKick).See(say(i18n.OfferReadmit))
	phone.See(say(i18n.Kicked), rig.AskLength)
	results := func() string {
		return browser.Value[string](teacher, `fetch(document.querySelector("a[href$=results]").href + ".csv").then((csv) => csv.text())`)
	}
	teacher.Tap(word("close")).Tap("Ben_Lee").Tap(say(i18n.OfferMerge))
	answer(teacher, say(i18n.AskMergeName), "바다").SeeNo(say(i18n.AskMergeName)).Tap(word("close"))
	assert.Contains(t, results(), "바다")
	assert.Lacks(t, results(), "Ben")
	confirm(teacher.Tap("바다"), i18n.OfferErasePerson)
	assert.Lacks(t, results(), "바다")
}

func TestARelayGoesFromAPhoneToATerminal(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := s.phone()
	terminal := rig.JoinRoom(t, s.SSH, openRoom(phone, model.Relay, "3"), "바다")
	phone.See("바다").Tap(say(i18n.OfferStart)).See(word("yourTurn")).Tap(up).SeeNo(word("yourTurn"))
	terminal.Expect(rig.AskMove).Send("U")
	phone.See(word("yourTurn")).SeeSteps(2).Tap(up).See(rig.Won)
}

func TestSomeoneAlonePlaysSurvivalFromTheFirstScreen(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := s.phone().DoubleTap(say(i18n.OfferSurvival)).See(word("survivalLesson", "Prize", 600))
	phone.Tap(up).Await(`document.querySelector(".reveal .won")`).SeeSteps(1)
	phone.Hear(say(i18n.RevealHolds, 1, i18n.UpperLane))
	s.stays(phone, word("wait"), word("prize"))
	browser.Value[bool](phone, `WebSocket.prototype.send = (sent) => { globalThis.lastSent = sent }; true`)
	phone.Await(`document.querySelector(".pad .wait:not([aria-disabled])")`).Press("w").Await(`lastSent === '{"type":"Wait"}'`)
}

func TestChatStaysTextAndIsSentOnce(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	host, code := rig.HostRoom(t, s.NewPlayerNamed("바다"), "race 3")
	phone := s.phone().Fill(word("haveCode"), "http://elsewhere.test/r/2ZZZZZ").Tap(word("join")).See(say(i18n.NoSuchRoom))
	phone.Fill(word("haveCode"), strings.ToLower(code[:3]+" "+code[3:])).Tap(word("join")).See("바다 · " + word("host"))
	setName(phone, "구름")
	wall := s.visit(browser.Projector, "/r/"+code+"/projector").See(word("joined", "Count", 2))

	const markup = `<img src=x onerror=alert(1)>`
	host.Send("/say " + markup)
	phone.See(markup).Await(`!document.querySelector("img[src=x]")`)

	message := word("message")
	phone.Fill(message, "안").EnterWhileComposing("녕").See("구름 안녕")
	phone.Fill(message, "반가").EnterWhileComposing("워").Press(kb.Enter).See("구름 반가워")
	phone.Fill(message, "끝").Tap(word("send")).See("구름 끝")
	host.Expect("> 끝")
	assert.Equal(t, strings.Count(host.Output(), "녕"), 1)
	assert.Equal(t, strings.Count(host.Output(), "워"), 1)
	assert.Lacks(t, wall.Text(), "안녕")

	rig.JoinRoom(t, s.SSH, code, "rude").Send("/say insult")
	phone.See("rude insult")
	host.Send("/kick rude")
	phone.SeeNo("insult").SeeNo("rude").See("구름 끝")

	// Letters that are typed as the round starts stay letters.
	phone.Fill(message, "goo")
	s.StartRace(host)
	phone.See(rig.AskMove).Press("d luck" + kb.Enter).See("구름 good luck").SeeSteps(0)
}
