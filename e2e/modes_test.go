package e2e

import (
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

// These tests hold each mode to the very lines that it prints.

var (
	askAnother     = ko(i18n.AskAgain)
	rulesLine      = ko(i18n.Rules)
	plainHint      = ko(i18n.PlainHint)
	resumeHint     = "/resume"
	noSlips        = ko(i18n.Details, 0, "")
	detailsPattern = "^" + noSlips + `\d+:\d\d\.\d\r?\n`
)

// closingBlock is what follows a bridge of three that was crossed at the first attempt.
var closingBlock = []string{"", ko(i18n.Final), "[ O | O | O ]", "[   |   |   ]", "", rig.Won, "총 시도한 횟수: 1"}

// expectEnd checks that a session ends well, with nothing more to say.
func expectEnd(t *testing.T, c *client.Client) {
	t.Helper()
	assert.Equal(t, c.Wait(), 0)
	assert.Equal(t, c.Match(`(?s).*`)[0], "")
}

func TestWhatEachModeSaysOnArrival(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.SSH.Open(t).ExpectLines(rig.Greeting, "", rig.AskLength)
	r.Telnet.Open(t).ExpectLines(rig.Greeting, "", rig.AskLength)
	rig.OnDumbTerminal(r.SSH).Open(t).ExpectLines(rig.Greeting, rulesLine, plainHint, "", rig.AskLength)
	screen := rig.OnScreen(r.NewPlayer()).Open(t).See(rulesLine, ko(i18n.OfferDaily), rig.AskLength)
	screen.SeeNo(plainHint, resumeHint)
}

func TestOnlyLineModeKeepsQuietAboutAnUnfinishedGame(t *testing.T) {
	t.Parallel()
	player := rig.Start(t).NewPlayerNamed("kim")
	player.Run(t, "", "5\nU\n")
	player.Open(t).ExpectLines(rig.Greeting, "", rig.AskLength)
	rig.OnDumbTerminal(player).Open(t).Expect(plainHint, rig.AskLength, "* "+resumeHint)
	rig.OnScreen(player).Open(t).See("kim", ko(i18n.OfferResume), rig.AskLength)
}

func TestWhatEachModeSaysAfterAResult(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	line := r.SSH.Open(t)
	line.Send("3", "U", "U", "U").Expect("[ O | O | O ]\n[   |   |   ]\n")
	line.ExpectLines(closingBlock...)
	expectEnd(t, line)

	plain := rig.OnDumbTerminal(r.SSH).Open(t)
	plain.Send("3", "U", "U", "U").Expect("3번째 칸, 위: 유리가 버텼습니다.\r\n")
	plain.ExpectLines(closingBlock...)
	plain.Match(detailsPattern)
	plain.ExpectLines("", askAnother)
	plain.Send("Q").ExpectLines("Q")
	expectEnd(t, plain)

	screen := rig.OnScreen(r.SSH).Open(t)
	screen.Send("3", "U", "U", "U").See(ko(i18n.Final), "[ O | O | O ]", rig.Won, noSlips, askAnother)
	screen.SeeNo(rig.AskMove, "버텼습니다")
	screen.Send("Q").Expect(rig.LeaveScreen)
	screen.ExpectLines(closingBlock...)
	screen.Match(detailsPattern)
	expectEnd(t, screen)
}

func TestLeavingTheScreenWithNoResultPrintsNothing(t *testing.T) {
	t.Parallel()
	screen := rig.OnScreen(rig.Start(t).SSH).Open(t)
	screen.Send("3", "U").See("1/3")
	screen.Type(rig.CtrlC).Expect(rig.LeaveScreen)
	expectEnd(t, screen)
}

func TestGoingFromLineModeToPlainModeRepeatsOnlyThePrompt(t *testing.T) {
	t.Parallel()
	c := rig.Start(t).SSH.Open(t)
	c.Send("3", "U").Expect("[ O ]", rig.AskMove+"\n")
	c.Send("/plain").ExpectLines("", rig.AskMove)
	c.Send("U").ExpectLines("[ O | O ]", "[   |   ]", "2번째 칸, 위: 유리가 버텼습니다.", "", rig.AskMove)
	c.Send("/screen").Match(`^\[ERROR\] .*-t.*\n`)
	c.ExpectLines("", rig.AskMove)
}

func TestAModeSwitchShowsWhatTheOtherModeShowed(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).See(rig.AskLength)
	c.Send("/plain").Expect(rig.LeaveScreen)
	c.ExpectLines(rig.Greeting, "", rig.AskLength)

	c.Send("3", "U", "/screen").See("1/3", "[ O ]", rig.AskMove)
	c.Send("/plain").Expect(rig.LeaveScreen)
	c.ExpectLines(rig.Greeting, "[ O ]", "[   ]", "1번째 칸, 위: 유리가 버텼습니다.", "", rig.AskMove)

	c.Send("U", "U", "/screen").Expect(rig.EnterScreen)
	c.See(ko(i18n.Final), rig.Won, noSlips, askAnother)
	c.Send("/plain").Expect(rig.LeaveScreen)
	c.ExpectLines(rig.Greeting)
	c.ExpectLines(closingBlock...)
	c.Match(detailsPattern)
	c.ExpectLines("", askAnother)
}
