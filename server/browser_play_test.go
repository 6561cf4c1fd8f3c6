package server_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"glassbridge/internal/browsertest"
)

func TestAPhonePlaysTheConsolesGame(t *testing.T) {
	t.Parallel()
	s := startSite(t, upDownDown)
	animated := browsertest.Phone
	animated.Motion = true
	phone := s.visit(animated, "/").See(askLength, "ssh -p ")

	const firstVisitBudget = 100 << 10
	t.Logf("a first visit took %d bytes", s.network.Received())
	equal(t, s.network.Received() <= firstVisitBudget, true)

	phone.Fill(askLength, "2").Tap("건너기").See("[ERROR] 다리 길이는 3부터 20 사이의 숫자여야 합니다.")
	phone.Tap("한 칸 길게").Tap("건너기").See(askMove).SeeNo("[ERROR]")
	phone.Tap("아래").See(askRetry).Hear("1번째 칸, 아래: 유리가 깨졌습니다.")
	phone.Tap("재시도").Tap("위").Hear("1번째 칸, 위: 유리가 버텼습니다.")
	phone.TapTimes("아래", 2).See("최종 게임 결과", won, "총 시도한 횟수: 2").Hear(won)

	phone.Tap("3칸 한 번 더").Tap("아래").Tap("종료").See(lost, "총 시도한 횟수: 1")
	phone.Tap("메뉴").Tap("지난 게임").See("성공", "실패")
	phone.Tap("다시 보기").See("님의 도전", "미완주").Await(`document.querySelector(".map").textContent === "X"`)
	phone.Tap("처음으로").See(askLength)
}

func TestEachQuickTapIsAMove(t *testing.T) {
	t.Parallel()
	phone := beginGame(startSite(t).visit(browsertest.SmallPhone, "/"), "20")
	phone.TapTimes("위", 19).SeeSteps(19)
	equal(t, browsertest.Value[string](phone, `[visualViewport.scale, scrollY, getSelection().toString()].join()`), "1,0,")

	browsertest.Value[int](phone, `new MutationObserver(() => noticesShown++).observe(notices, { childList: true }); noticesShown = 0`)
	// The second of these arrives after the last column.
	browsertest.Value[int](phone, `[1, 2].map(() => document.querySelector(".pad .up").click()).length`)
	phone.See(won).Tap("메뉴").Tap("내 기록").See("성공 1")
	equal(t, browsertest.Value[int](phone, `noticesShown`), 0)
}

func TestASmallPhonesBoardShowsALongNameWhole(t *testing.T) {
	t.Parallel()
	const name = "김수한무거북이와두루미삼천갑자"
	s := startSite(t)
	player := s.newWebPlayer().play()
	player.Send("/name "+name, "/bot on", "/daily")
	cross(player)

	phone := s.visit(browsertest.SmallPhone, "/top?who=bots").See(name)
	cut := `[...document.querySelectorAll(".table, td")].filter((box) => box.scrollWidth > box.clientWidth).length`
	equal(t, browsertest.Value[int](phone, cut), 0)
}

func TestTheKeyboardAlonePlays(t *testing.T) {
	t.Parallel()
	laptop := startSite(t, upDownDown).visit(browsertest.Laptop, "/").See(askLength)
	laptop.Press("3" + kb.Enter).See(askMove)
	for _, retry := range []string{kb.Enter, " ", kb.ArrowRight, "r"} {
		laptop.Press(kb.ArrowDown).See(askRetry).Press(retry).See(askMove)
	}
	laptop.PressInKorean("KeyD").See(askRetry).PressInKorean("KeyR").See(askMove)
	laptop.PressInKorean("KeyU").SeeSteps(1).Press(kb.ArrowDown+"d").See(won, "총 시도한 횟수: 6")
	laptop.Press(kb.Enter).See(askLength)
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

	s.clock.Jump(5 * time.Minute)
	phone.Reload().Await("parseInt(" + timer + ".textContent) >= 5")
	phone.Cross(15)
	phone.See(won).Await("!" + timer)
}

func TestThreeDaysOfDailies(t *testing.T) {
	t.Parallel()
	s := startSite(t, randomBridges)
	phone := s.phone()
	takeName(phone, "하늘")
	for day := 1; day <= 3; day++ {
		phone.See("오늘은 아직 건넌 사람이 없어요.").Tap("도전하기")
		equal(t, phone.Cross(15), 8)
		phone.See(won, "2026-12-"+strconv.Itoa(24+day))
		// Plain http has no clipboard, so the lines are selected.
		phone.Tap("공유하기").Await(`getSelection().toString().includes("/g/")`)
		phone.Tap("새 게임").See(strconv.Itoa(day)+"일 연속", "오늘 1위 하늘", "연습하기")
		beginGame(phone, "3").Cross(3)
		phone.Tap("새 게임").Tap("공유하기").See("2026-12-" + strconv.Itoa(24+day))
		s.clock.Jump(24 * time.Hour)
		phone.Reload()
	}

	friend := s.visit(browsertest.Phone, "/top").Tap("English").Tap("Yesterday").See("하늘").Tap("Watch the replay")
	friend.See("하늘's run").Tap("Race this run").See("Choose a pane", "하늘 (ghost)")
}

func TestLinkingAndForgettingByTouch(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	first := s.phone()
	takeName(first, "하늘")
	first.Tap("메뉴").Tap("연결된 기기").See("이 브라우저").Tap("다른 기기 연결하기").See("/link/")
	path := browsertest.Value[string](first, `new URL(document.querySelector("dialog code").textContent).pathname`)

	second := beginGame(s.phone(), "3").TapTimes("위", 3).See(won)
	second.Visit(s.url(path)).Tap("연결하기").Tap("이 브라우저의 기록 합치기").Tap("연결하기").See("이제 이 브라우저도 하늘 님이에요.")
	second.Tap("게임하러 가기").See(askLength).Tap("메뉴").See("하늘").Tap("연결된 기기").See("다른 브라우저")

	first.Tap("닫기").Tap("메뉴").Tap("지난 게임").See("성공").Tap("닫기")
	first.Tap("메뉴").Tap("내 기록 모두 지우기").Fill("지우려면 위의 이름을 입력하세요.", "바다").Tap("지우기").See("[ERROR]")
	first.Fill("지우려면 위의 이름을 입력하세요.", "하늘").Tap("지우기").See("지웠습니다")
	s.newPlayerNamed("하늘")
}

func TestAMessengersBrowserIsToldTheWayOut(t *testing.T) {
	t.Parallel()
	messenger := browsertest.Phone
	messenger.UserAgent = "Mozilla/5.0 (Linux; Android 14; wv) Mobile KAKAOTALK/10.0"
	phone := startSite(t).visit(messenger, "/").See("다른 브라우저로 열기")
	beginGame(phone, "3").TapTimes("위", 3).See(won)
}
