package browser_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

func TestATeacherRunsAMixedClassFromThePage(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	teacher := s.visit(browser.Laptop, "/")
	code := hostByTouch(teacher, "수업", "3")
	wall := s.visit(browser.Projector, "/r/"+code+"/projector").See(code, "/r/"+code, "0명 참가")
	wall.Await(`document.querySelector(".qr").naturalWidth > 0`)

	phone := s.joinClass(code, "하늘")
	overSSH := rig.JoinRoom(t, s.NewPlayer(), code, "바다")
	overTelnet := rig.JoinRoom(t, s.Telnet, code, "장난꾸러기")
	wall.See("3명 참가", "하늘", "바다")

	teacher.Tap("장난꾸러기").Fill("새 이름", "구름").Tap("저장")
	teacher.Tap("하늘").Tap("채팅 금지").See("하늘 · 채팅 금지")
	phone.See("방장이 내 채팅을 막았어요.")
	teacher.Tap("방 잠그기").See("잠금 풀기")
	latecomer := s.visit(browser.Phone, "/r/"+code).See("[ERROR]", "잠")
	latecomer.Tap("메뉴").Tap("닫기") // the notice covers nothing that is needed
	teacher.Tap("잠금 풀기").See("방 잠그기")
	latecomer.Tap("참가").See("수업에서 쓸 이름")

	teacher.Tap("시작")
	phone.Tap("위")
	wall.See("구름", "1/3")
	phone.TapTimes("위", 2).See(rig.Won)
	overSSH.Cross()
	overTelnet.Cross()
	wall.See("3명 중 3명 완주", "이론값 1 + B(3, ½)")

	teacher.Tap("모드·길이 바꾸기").Tap("경주").Tap("저장").See("경주, 길이 3").Tap("시작")
	phone.Cross(3)
	teacher.Tap("라운드 끝내기")
	wall.See("2라운드 끝", "누적 점수").Await(`document.querySelector(".podium").textContent.includes("하늘")`)

	teacher.Tap("하늘 · 채팅 금지").Tap("내보내기")
	phone.See("내보냈습니다", rig.AskLength)
	teacher.Tap("결과 보기").See(code+" 방의 결과", "구름", "몇 번 만에 건넜을까?", "엑셀로 받기")
	download := `fetch(document.querySelector("a[href$='.csv']").href).then((answer) => answer.text())`
	assert.Contains(t, browser.Value[string](teacher, download), "바다")
	teacher.Tap("방으로 가기").Tap("내보낸 1명 다시 받기").SeeNo("다시 받기")
}

func TestARelayGoesFromAPhoneToATerminal(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	phone := s.phone()
	code := hostByTouch(phone, "릴레이", "3")
	terminal := rig.JoinRoom(t, s.SSH, code, "바다")
	phone.See("바다").Tap("시작").See("내 차례!").Tap("위").See("바다 차례")
	terminal.Expect(rig.AskMove).Send("U")
	phone.See("내 차례!").SeeSteps(2).Tap("위").See(rig.Won)
}

func TestChatStaysTextAndIsSentOnce(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	host, code := rig.HostRoom(t, s.NewPlayerNamed("바다"), "race 3")
	phone := s.phone().Fill("방 코드가 있나요?", "http://elsewhere.test/r/2ZZZZZ").Tap("참가").See("그런 코드의 방이 없습니다.")
	phone.Fill("방 코드가 있나요?", strings.ToLower(code[:3]+" "+code[3:])).Tap("참가").See("바다 · 방장")
	takeName(phone, "구름")
	wall := s.visit(browser.Projector, "/r/"+code+"/projector").See("2명 참가")

	const markup = `<img src=x onerror=alert(1)>`
	host.Send("/say " + markup)
	phone.See(markup).Await(`!document.querySelector("img[src=x]")`)

	phone.Fill("메시지", "안").EnterWhileComposing("녕").See("구름 안녕")
	phone.Fill("메시지", "반가").EnterWhileComposing("워").Press(kb.Enter).See("구름 반가워")
	phone.Fill("메시지", "끝").Tap("보내기").See("구름 끝")
	host.Expect("> 끝")
	assert.Equal(t, strings.Count(host.Output(), "녕"), 1)
	assert.Equal(t, strings.Count(host.Output(), "워"), 1)
	assert.Lacks(t, wall.Text(), "안녕")

	rig.JoinRoom(t, s.SSH, code, "rude").Send("/say insult")
	phone.See("rude insult")
	host.Send("/kick rude")
	phone.See("한 사람을 내보냈습니다")
	assert.Lacks(t, phone.Text(), "rude", "insult")
}
