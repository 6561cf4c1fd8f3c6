package browser_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

func TestAPhonePlaysTheConsolesGame(t *testing.T) {
	t.Parallel()
	s := startSite(t, rig.UpDownDown)
	animated := browser.Phone
	animated.Motion = true
	phone := s.visit(animated, "/").See(rig.AskLength, "ssh -p ")

	const firstVisitBudget = 100 << 10
	t.Logf("a first visit took %d bytes", s.network.Received())
	assert.Equal(t, s.network.Received() <= firstVisitBudget, true)

	phone.Fill(rig.AskLength, "2").Tap("건너기").See("[ERROR] 다리 길이는 3부터 20 사이의 숫자여야 합니다.")
	phone.Tap("한 칸 길게").Tap("건너기").See(rig.AskMove).SeeNo("[ERROR]")
	phone.Tap("아래").See(rig.AskRetry).Hear("1번째 칸, 아래: 유리가 깨졌습니다.")
	phone.Tap("재시도").Tap("위").Hear("1번째 칸, 위: 유리가 버텼습니다.")
	phone.TapTimes("아래", 2).See("최종 게임 결과", rig.Won, "총 시도한 횟수: 2").Hear(rig.Won)

	phone.Tap("3칸 한 번 더").Tap("아래").Tap("종료").See(rig.Lost, "총 시도한 횟수: 1")
	phone.Tap("메뉴").Tap("지난 게임").See("성공", "실패")
	phone.Tap("다시 보기").See("님의 도전", "미완주").Await(`document.querySelector(".map").textContent === "X"`)
	phone.Tap("처음으로").See(rig.AskLength)
}

func TestEachQuickTapIsAMove(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t).visit(browser.SmallPhone, "/"), "20")
	phone.TapTimes("위", 19).SeeSteps(19)
	assert.Equal(t, browser.Value[string](phone, `[visualViewport.scale, scrollY, getSelection().toString()].join()`), "1,0,")

	browser.Value[int](phone, `new MutationObserver(() => noticesShown++).observe(notices, { childList: true }); noticesShown = 0`)
	// The second of these arrives after the last column.
	browser.Value[int](phone, `[1, 2].map(() => document.querySelector(".pad .up").click()).length`)
	phone.See(rig.Won).Tap("메뉴").Tap("내 기록").See("성공 1")
	assert.Equal(t, browser.Value[int](phone, `noticesShown`), 0)
}

func TestASmallPhonesBoardShowsALongNameWhole(t *testing.T) {
	t.Parallel()
	const name = "김수한무거북이와두루미삼천갑자"
	s := startSite(t)
	player := s.NewWebPlayer().Play()
	player.Send("/name "+name, "/bot on", "/daily")
	rig.Cross(player)

	phone := s.visit(browser.SmallPhone, "/top?who=bots").See(name)
	cut := `[...document.querySelectorAll(".table, td")].filter((box) => box.scrollWidth > box.clientWidth).length`
	assert.Equal(t, browser.Value[int](phone, cut), 0)
}

func TestTheKeyboardAlonePlays(t *testing.T) {
	t.Parallel()
	laptop := startSite(t, rig.UpDownDown).visit(browser.Laptop, "/").See(rig.AskLength)
	laptop.Press("3" + kb.Enter).See(rig.AskMove)
	for _, retry := range []string{kb.Enter, " ", kb.ArrowRight, "r"} {
		laptop.Press(kb.ArrowDown).See(rig.AskRetry).Press(retry).See(rig.AskMove)
	}
	laptop.PressInKorean("KeyD").See(rig.AskRetry).PressInKorean("KeyR").See(rig.AskMove)
	laptop.PressInKorean("KeyU").SeeSteps(1).Press(kb.ArrowDown+"d").See(rig.Won, "총 시도한 횟수: 6")
	laptop.Press(kb.Enter).See(rig.AskLength)
}

func TestThePageKeepsItsLanguage(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t).phone(), "3")
	phone.Tap("위").Tap("English").See("Choose a pane to step on.", "It also plays in a terminal.")
	phone.Reload().See("Choose a pane to step on.").SeeSteps(1).TapTimes("Up", 2).See("Result: success")
	phone.Tap("Boards").See("The daily's boards")
}

func TestTheDailysClockRunsOnThePageAndWhileAway(t *testing.T) {
	t.Parallel()
	const timer = `document.querySelector("[role=timer]")`
	s := startSite(t)
	phone := beginGame(s.phone(), "3").Await("!" + timer)
	phone.Visit(s.url("/")).Tap("도전하기").Await(timer + `.textContent !== "0:00"`)

	s.Clock.Jump(5 * time.Minute)
	phone.Reload().Await("parseInt(" + timer + ".textContent) >= 5")
	phone.Cross(15)
	phone.See(rig.Won).Await("!" + timer)
}

func TestThreeDaysOfDailies(t *testing.T) {
	t.Parallel()
	s := startSite(t, rig.RandomBridges)
	phone := s.phone()
	takeName(phone, "하늘")
	for day := 1; day <= 3; day++ {
		phone.See("오늘은 아직 건넌 사람이 없어요.").Tap("도전하기")
		assert.Equal(t, phone.Cross(15), 8)
		phone.See(rig.Won, "2026-12-"+strconv.Itoa(24+day))
		// Plain http has no clipboard, so the lines are selected.
		phone.Tap("공유하기").Await(`getSelection().toString().includes("/g/")`)
		phone.Tap("새 게임").See(strconv.Itoa(day)+"일 연속", "오늘 1위 하늘", "연습하기")
		beginGame(phone, "3").Cross(3)
		phone.Tap("새 게임").Tap("공유하기").See("2026-12-" + strconv.Itoa(24+day))
		s.Clock.Jump(24 * time.Hour)
		phone.Reload()
	}

	friend := s.visit(browser.Phone, "/top").Tap("English").Tap("Yesterday").See("하늘").Tap("Watch the replay")
	friend.See("하늘's run").Tap("Race this run").See("Choose a pane", "하늘 (ghost)")
}

func TestLinkingAndForgettingByTouch(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	first := s.phone()
	takeName(first, "하늘")
	first.Tap("메뉴").Tap("연결된 기기").See("이 브라우저").Tap("다른 기기 연결하기").See("/link/")
	path := browser.Value[string](first, `new URL(document.querySelector("dialog code").textContent).pathname`)

	second := beginGame(s.phone(), "3").TapTimes("위", 3).See(rig.Won)
	second.Visit(s.url(path)).Tap("연결하기").Tap("이 브라우저의 기록 합치기").Tap("연결하기").See("이제 이 브라우저도 하늘 님이에요.")
	second.Tap("게임하러 가기").See(rig.AskLength).Tap("메뉴").See("하늘").Tap("연결된 기기").See("다른 브라우저")

	first.Tap("닫기").Tap("메뉴").Tap("지난 게임").See("성공").Tap("닫기")
	first.Tap("메뉴").Tap("내 기록 모두 지우기").Fill("지우려면 위의 이름을 입력하세요.", "바다").Tap("지우기").See("[ERROR]")
	first.Fill("지우려면 위의 이름을 입력하세요.", "하늘").Tap("지우기").See("지웠습니다")
	s.NewPlayerNamed("하늘")
}

func TestAMessengersBrowserIsToldTheWayOut(t *testing.T) {
	t.Parallel()
	messenger := browser.Phone
	messenger.UserAgent = "Mozilla/5.0 (Linux; Android 14; wv) Mobile KAKAOTALK/10.0"
	phone := startSite(t).visit(messenger, "/").See("다른 브라우저로 열기")
	beginGame(phone, "3").TapTimes("위", 3).See(rig.Won)
}
