package browser_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestAPhonePlaysTheConsolesGame(t *testing.T) {
	t.Parallel()
	s := startSite(t, rig.UpDownDown)
	animated := browser.Phone
	animated.Motion = true
	phone := s.visit(animated, "/").See(rig.AskLength, word("daily"), "ssh -p ")

	const firstVisitBudget = 100 << 10
	t.Logf("a first visit took %d bytes", s.network.Received())
	assert.Equal(t, s.network.Received() <= firstVisitBudget, true)

	phone.Fill(rig.AskLength, "2").Tap(word("cross")).See("[ERROR] 다리 길이는 3부터 20 사이의 숫자여야 합니다.")
	phone.Tap(word("longer")).Tap(word("cross")).See(rig.AskMove).SeeNo("[ERROR]")
	phone.Tap(down).See(rig.AskRetry).Hear(word("paneBroke", "Column", 1, "Lane", word("lowerLane")))
	phone.Tap(retry).Tap(up).TapTimes(down, 2).See("최종 게임 결과", rig.Won, "총 시도한 횟수: 2").Hear(rig.Won)

	phone.Tap(say(i18n.OfferAgain)).Tap(down).Tap(say(i18n.OfferGiveUp)).See(rig.Lost, "총 시도한 횟수: 1")
	phone.Tap(word("replay")).Await(`document.querySelector(".replay .map").textContent === "X"`)
	phone.Back().See(rig.Lost, say(i18n.OfferAgain))
}

func TestEachQuickTapIsAMoveAndOneTooManyIsNoError(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t).visit(browser.SmallPhone, "/"), "20")
	phone.TapTimes(up, 19).SeeSteps(19)
	assert.Equal(t, browser.Value[string](phone, `[visualViewport.scale, scrollY, getSelection().toString()].join()`), "1,0,")

	browser.Value[int](phone, `new MutationObserver(() => toasts++).observe(toast, { childList: true }); toasts = 0`)
	browser.Value[int](phone, `[1, 2].map(() => document.querySelector(".pad .up").click()).length`)
	fromMenu(phone.See(rig.Won), i18n.OfferHistory).See(say(i18n.Success))
	assert.Equal(t, browser.Value[int](phone, `toasts`), 0)
}

func TestTheKeyboardAlonePlays(t *testing.T) {
	t.Parallel()
	laptop := startSite(t, rig.UpDownDown).visit(browser.Laptop, "/").See(rig.AskLength)
	laptop.Press("3" + kb.Enter).See(rig.AskMove)
	for _, key := range []string{kb.Enter, " ", kb.ArrowRight, "r"} {
		laptop.Press(kb.ArrowDown).See(rig.AskRetry).Press(key).See(rig.AskMove)
	}
	laptop.PressInKorean("KeyD").See(rig.AskRetry).PressInKorean("KeyR").See(rig.AskMove)
	laptop.PressInKorean("KeyU").SeeSteps(1).Press(kb.ArrowDown+"d").See(rig.Won, "총 시도한 횟수: 6")
	laptop.Press(kb.Enter).See(rig.AskMove)
}

func TestThePageKeepsItsLanguageWhateverATranslatorDoes(t *testing.T) {
	t.Parallel()
	english := func(key string) string { return wordIn(i18n.English, key) }
	phone := beginGame(startSite(t).phone(), "3")
	phone.Tap(up).Tap(i18n.English.Name()).See("Choose a pane to step on.", english("footerTerminal"))
	phone.Reload().See("Choose a pane to step on.").SeeSteps(1)
	browser.Value[string](phone, `document.documentElement.lang = "fr"`)
	phone.TapTimes(english("up"), 2).See("Result: success").Tap(english("menu")).Tap(english("rules")).See(english("keysText"))
}

func TestTheDailyFollowsTheClock(t *testing.T) {
	t.Parallel()
	const timer = `document.querySelector("[role=timer]")`
	s := startSite(t, rig.RandomBridges)
	phone := setName(s.phone(), "하늘")
	phone.See(word("noLeader")).Tap(say(i18n.OfferDaily)).Await(timer + `.textContent !== "0:00"`)
	s.Clock.Jump(5 * time.Minute)
	phone.Reload().Await("parseInt(" + timer + ".textContent) >= 5")
	assert.Equal(t, phone.Cross(15), 8)
	// Plain http has no clipboard, so the lines are selected.
	phone.See(rig.Won).Await("!" + timer).Tap(word("share")).Await(`getSelection().toString().includes("/g/")`)

	phone.Tap(say(i18n.OfferHome)).See(word("streak", "Count", 1), "하늘")
	beginGame(phone, "3").Cross(3)
	phone.Tap(say(i18n.OfferHome)).Tap(say(i18n.OfferShareDaily)).See("2026-12-" + strconv.Itoa(25)).Tap(word("close"))
	phone.See(say(i18n.OfferPractice))
	s.Clock.Jump(24 * time.Hour)
	phone.See(word("daily.open"), word("noLeader")).SeeNo(say(i18n.OfferPractice))

	friend := s.visit(browser.Phone, "/top?span=yesterday").Tap("하늘").Tap(word("raceThis"))
	friend.See(rig.AskMove, "하늘 ("+word("ghost")+")")
}

func TestLinkingAndForgettingAskFirst(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	first := fromMenu(setName(s.phone(), "하늘"), i18n.OfferLinkDevice).See("/link/")
	link := browser.Value[string](first, `document.querySelector("dialog code").textContent`)

	second := beginGame(s.phone(), "3").TapTimes(up, 3).See(rig.Won)
	answer(fromMenu(second, i18n.OfferUseLink), say(i18n.AskLinkCode), link)
	second.Tap(say(i18n.OfferMergeRecords)).See(say(i18n.ConfirmMergeRecords)).Tap(say(i18n.OfferMergeRecords))
	second.Await(dialogClosed).Tap(word("menu")).See("하늘")

	fromMenu(first.Tap(word("close")), i18n.OfferHistory).See(say(i18n.Success)).Tap(word("close"))
	question := say(i18n.ForgetConfirm, "하늘")
	answer(fromMenu(first, i18n.OfferForget).See(say(i18n.ConfirmForget)), question, "바다")
	first.Await(`document.querySelector("[role=alert]").textContent`)
	assert.Lacks(t, first.Text(), "[ERROR]", "/forget")
	answer(first, question, "하늘").Await(dialogClosed)
	s.NewPlayerNamed("하늘")
}

func TestAMessengersBrowserIsToldTheWayOut(t *testing.T) {
	t.Parallel()
	messenger := browser.Phone
	messenger.UserAgent = "Mozilla/5.0 (Linux; Android 14; wv) Mobile KAKAOTALK/10.0"
	startSite(t).visit(messenger, "/").See(word("openElsewhere"))
}
