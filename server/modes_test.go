package server_test

import (
	"testing"
)

// These tests hold each mode to the very lines that it prints.

const (
	askAnother     = askAgain + " (새 게임: R, 종료: Q)"
	rulesLine      = "칸마다 위아래 유리 중 하나만 버팁니다. 떨어져도 다리는 그대로입니다."
	plainHint      = "명령어 목록은 /help, 종료는 /quit입니다. English: /lang en"
	resumeHint     = "/resume"
	detailsPattern = `^실수 0번, 걸린 시간 \d+:\d\d\.\d\r?\n`
)

// closingBlock is what follows a bridge of three that was crossed at the first attempt.
var closingBlock = []string{"", "최종 게임 결과", "[ O | O | O ]", "[   |   |   ]", "", won, "총 시도한 횟수: 1"}

// expectEnd checks that a session ends well, with nothing more to say.
func expectEnd(t *testing.T, c *client) {
	t.Helper()
	equal(t, c.Wait(), 0)
	equal(t, c.Match(`(?s).*`)[0], "")
}

func TestWhatEachModeSaysOnArrival(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	r.ssh.Open(t).ExpectLines(greeting, "", askLength)
	r.telnet.Open(t).ExpectLines(greeting, "", askLength)
	onDumbTerminal(r.ssh).Open(t).ExpectLines(greeting, rulesLine, plainHint, "", askLength)
	screen := onScreen(r.ssh).Open(t).See(greeting, rulesLine, "/daily", askLength)
	screen.SeeNo(plainHint, resumeHint)
}

func TestOnlyLineModeKeepsQuietAboutAnUnfinishedGame(t *testing.T) {
	t.Parallel()
	player := startServer(t).newPlayerNamed("kim")
	player.Run(t, "", "5\nU\n")
	player.Open(t).ExpectLines(greeting, "", askLength)
	onDumbTerminal(player).Open(t).Expect(plainHint, askLength, "\n* "+resumeHint)
	onScreen(player).Open(t).See("kim", resumeHint, askLength)
}

func TestWhatEachModeSaysAfterAResult(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	line := r.ssh.Open(t)
	line.Send("3", "U", "U", "U").Expect("[ O | O | O ]\n[   |   |   ]\n")
	line.ExpectLines(closingBlock...)
	expectEnd(t, line)

	plain := onDumbTerminal(r.ssh).Open(t)
	plain.Send("3", "U", "U", "U").Expect("3번째 칸, 위: 유리가 버텼습니다.\r\n")
	plain.ExpectLines(closingBlock...)
	plain.Match(detailsPattern)
	plain.ExpectLines("", askAnother)
	plain.Send("Q").ExpectLines("Q")
	expectEnd(t, plain)

	screen := onScreen(r.ssh).Open(t)
	screen.Send("3", "U", "U", "U").See("최종 게임 결과", "[ O | O | O ]", won, "실수 0번, 걸린 시간", askAnother)
	screen.SeeNo(askMove, "버텼습니다")
	screen.Send("Q").Expect(leaveScreen)
	screen.ExpectLines(closingBlock...)
	screen.Match(detailsPattern)
	expectEnd(t, screen)
}

func TestLeavingTheScreenWithNoResultPrintsNothing(t *testing.T) {
	t.Parallel()
	screen := onScreen(startServer(t).ssh).Open(t)
	screen.Send("3", "U").See("1/3")
	screen.Type(ctrlC).Expect(leaveScreen)
	expectEnd(t, screen)
}

func TestGoingFromLineModeToPlainModeRepeatsOnlyThePrompt(t *testing.T) {
	t.Parallel()
	c := startServer(t).ssh.Open(t)
	c.Send("3", "U").Expect("[ O ]", askMove+"\n")
	c.Send("/plain").ExpectLines("", askMove)
	c.Send("U").ExpectLines("[ O | O ]", "[   |   ]", "2번째 칸, 위: 유리가 버텼습니다.", "", askMove)
	c.Send("/screen").Match(`^\[ERROR\] .*-t.*\n`)
	c.ExpectLines("", askMove)
}

func TestAModeSwitchShowsWhatTheOtherModeShowed(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).ssh).Open(t).See(askLength)
	c.Send("/plain").Expect(leaveScreen)
	c.ExpectLines(greeting, "", askLength)

	c.Send("3", "U", "/screen").See("1/3", "[ O ]", askMove)
	c.Send("/plain").Expect(leaveScreen)
	c.ExpectLines(greeting, "[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.", "", askMove)

	c.Send("U", "U", "/screen").Expect(enterScreen)
	c.See("최종 게임 결과", won, "실수 0번, 걸린 시간", askAnother)
	c.Send("/plain").Expect(leaveScreen)
	c.ExpectLines(greeting)
	c.ExpectLines(closingBlock...)
	c.Match(detailsPattern)
	c.ExpectLines("", askAnother)
}
