package browser_test

import (
	"testing"

	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
)

// The small phone is dark and the laptop is light, so the two cover both themes and both layouts.
var auditedDevices = map[string]browser.Device{"phone": browser.SmallPhone, "laptop": browser.Laptop}

// auditEach walks through pages on each device. The walk calls audit wherever it stops.
func auditEach(t *testing.T, walk func(s site, player *tab, audit func(*tab))) {
	t.Helper()
	auditor := browser.NewAuditor(t)
	for name, device := range auditedDevices {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startSite(t)
			walk(s, s.visit(device, "/").See("도전하기", "접속 중"), auditor.Audit)
		})
	}
}

func TestTheGameAndItsDialogsAreAccessible(t *testing.T) {
	t.Parallel()
	auditEach(t, func(s site, player *tab, audit func(*tab)) {
		audit(player)
		audit(player.Tap("관전만 하기").Fill("방 코드", "2ZZZZZ").Tap("관전").See("[ERROR]"))
		audit(beginGame(player.Tap("닫기"), "20").Tap("위").SeeSteps(1))
		audit(player.Tap("아래").See(rig.AskRetry))
		audit(player.Tap("종료").See(rig.Lost))
		audit(player.Tap("메뉴"))
		for button, shown := range map[string]string{
			"게임 방법": "공정한", "순위표": "없어요", "이름 바꾸기": "저장", "내 기록": "지난 게임",
			"지난 게임": "실패", "내가 만든 방": "없어요", "내 기록 모두 지우기": "되돌릴",
		} {
			audit(player.Tap(button).See(shown))
			player.Tap("닫기").Tap("메뉴")
		}
		audit(player.Tap("연결된 기기").See("이 브라우저"))
		audit(player.Tap("다른 기기 연결하기").See("/link/"))
		audit(player.Tap("닫기").Tap("다시 보기").See("님의 도전"))
		audit(player.Visit(s.url("/r/2ZZZZZ/results")).See("방 코드"))
	})
}

func TestRoomsAndRecordsAreAccessible(t *testing.T) {
	t.Parallel()
	auditEach(t, func(s site, host *tab, audit func(*tab)) {
		t := s.T
		audit(host.Tap("방 만들기"))
		code := hostByTouch(host.Tap("닫기"), "수업", "3")
		const longest = "가장긴이름은열여섯글자까지입니다"
		student := rig.JoinRoom(t, s.NewPlayer(), code, longest)
		student.Send("/say 안녕하세요")
		audit(host.See(longest, "안녕하세요"))
		audit(host.Tap(longest))
		audit(host.Tap("닫기").Tap("모드·길이 바꾸기"))
		wall := host.NewTab().Visit(s.url("/r/" + code + "/projector"))
		audit(wall.See(longest))

		host.Tap("닫기").Tap("시작")
		audit(wall.See("0/3"))
		student.Cross()
		audit(wall.See("이론값"))
		audit(host.See("이론값"))
		audit(host.Tap("결과 보기").See("이론값"))

		champion := s.NewPlayerNamed(longest)
		rig.WithCommand("daily", champion).Open(t).Cross()
		audit(host.Visit(s.url("/top?who=bots")).See(longest))
		audit(host.Visit(s.url("/link/" + rig.LinkCode(t, champion))).See("연결하기"))
		audit(s.visit(browser.Phone, "/r/"+code).See("수업에서 쓸 이름"))
	})
}

func TestTheDailyRacesAndRelaysAreAccessibleInEnglish(t *testing.T) {
	t.Parallel()
	auditEach(t, func(s site, player *tab, audit func(*tab)) {
		audit(player.Tap("English").See("Play the daily"))
		audit(player.Tap("Play the daily").See("Choose a pane", "Time"))
		player.Cross(15)
		audit(player.See("Result: success", "Share"))
		audit(player.Tap("New game").See("Practise").Tap("Share").See("/g/"))
		audit(player.Tap("Close").Tap("Ghost race").See("(ghost)"))

		host, code := rig.HostRoom(s.T, s.NewPlayerNamed("Sea"), "race 3")
		player.Visit(s.url("/r/" + code)).See("Sea · host")
		wall := player.NewTab().Visit(s.url("/r/" + code + "/projector?lang=en")).See("2 joined")
		s.StartRace(host)
		player.Cross(3)
		host.Cross()
		audit(player.Await(`document.querySelector(".podium")`))
		audit(wall.Await(`document.querySelector(".podium")`))

		host.Send("/next relay", "/start").Expect(rig.AskMove)
		audit(player.See("Sea's turn"))
		audit(wall.See("Sea's turn"))
	})
}
