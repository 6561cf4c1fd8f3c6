package browser_test

import (
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

const reconnecting = "다시 연결하는 중…"

// wake tells a page what it is told when its phone is unlocked, and waits until it has another socket.
func wake(phone *tab) {
	const untilOpenAgain = `new Promise((resolve) => {
		new MutationObserver((changes) => {
			if (changes.some(({ oldValue }) => oldValue === "retrying") && document.body.dataset.link === "open") resolve(true);
		}).observe(document.body, { attributeFilter: ["data-link"], attributeOldValue: true });
		document.dispatchEvent(new Event("visibilitychange"));
	})`
	browser.Value[bool](phone, untilOpenAgain)
}

func TestAPhoneReturnsFromADeadLinkWithNoMoveMadeTwice(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := beginGame(s.phone(), "5").Tap("위").SeeSteps(1)

	s.network.LoseAnswers()
	wake(phone.Tap("위"))
	assert.Equal(t, phone.Marks(), "OO")

	s.network.LoseEverything()
	wake(phone.Tap("위"))
	assert.Equal(t, phone.Marks(), "OO")
	phone.TapTimes("위", 3).See(rig.Won, "총 시도한 횟수: 1")
}

func TestPagesReturnAfterARestart(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	solo := beginGame(s.phone(), "4").Tap("위").SeeSteps(1)
	teacher := s.visit(browser.Laptop, "/")
	student := s.joinClass(hostByTouch(teacher, "수업", "4"), "하늘")
	teacher.See("하늘").Tap("시작")
	student.TapTimes("위", 2).SeeSteps(2)

	s.Stop()
	student.See(reconnecting)
	solo.See(reconnecting)
	s.Listen()
	s.network.LeadTo(s.Web)

	assert.Equal(t, solo.SeeNo(reconnecting).Marks(), "O")
	assert.Equal(t, student.SeeNo(reconnecting).Marks(), "OO")
	student.TapTimes("위", 2).See(rig.Won)
	teacher.See("1라운드 끝!", "다음 라운드 시작")
}

func TestAnOldPageLoadsTheNewScripts(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := beginGame(s.phone(), "3").Tap("위").SeeSteps(1)
	browser.Value[string](phone, `document.body.dataset.version = "old"`)
	s.Restart()
	s.network.LeadTo(s.Web)
	phone.Await(`document.body.dataset.version !== "old"`).See(rig.AskMove).SeeSteps(1)
}

func TestTheSecondTabTakesTheSeatAndTheFirstSaysSo(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	host, code := rig.HostRoom(t, s.NewPlayerNamed("바다"), "race 3")
	first := s.visit(browser.Phone, "/r/"+code).See("바다 · 방장")
	second := first.NewTab().Visit(s.url("/r/" + code)).See("바다 · 방장")
	first.See("자리를 이어받았습니다", rig.AskLength)

	first.Reload().See(rig.AskLength)
	s.StartRace(host)
	second.Cross(3)
	second.See(rig.Won)
}

func TestABanIsSaidAndNotRetried(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := s.phone()
	takeName(phone, "하늘")
	rig.Succeeds(t, s.Admin, "admin ban 하늘")
	phone.See("차단").Await(`document.body.dataset.link === "ended"`)
	assert.Lacks(t, phone.Text(), "다시 연결")
}
