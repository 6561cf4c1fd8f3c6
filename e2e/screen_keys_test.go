package e2e

import (
	"regexp"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestOneKeyRetriesOnTheScreen(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).Send("3")
	for _, key := range []string{"\r", " ", "\x1b[C"} {
		c.Type(rig.Down).See("[ X ]", rig.AskRetry)
		c.Type(key).See(rig.AskMove)
	}
	c.Type(rig.Up+rig.Up+rig.Up).See(rig.Won, "총 시도한 횟수: 4")
}

func TestAGameInTheHistoryIsPlayedBackWithoutItsID(t *testing.T) {
	t.Parallel()
	replayButton := "[>" + i18n.OfferReplay.In(i18n.Korean)
	c := rig.OnScreen(rig.Start(t).NewPlayerNamed("minji")).Open(t)
	c.Send("3").Type(rig.Down + "\r" + rig.Up + rig.Up + rig.Up).See(rig.Won)
	c.Send("4").See("0/4")
	c.Type(rig.Down).See(rig.AskRetry)
	c.Send("/history").See(i18n.ColumnAttempts.In(i18n.Korean), i18n.ScreenClose.In(i18n.Korean))
	c.Type(rig.Down).See(replayButton)
	c.Send("").See("다시 보기: minji", "(5/5)", "[ O | O | O ]")
	c.Send("").See(replayButton)
	c.Type("q").See("0/4", "[ X ]", rig.AskRetry) // the game in progress is untouched
}

func TestALinkThatDropsLeavesAUsableShell(t *testing.T) {
	t.Parallel()
	c := rig.OnScreen(rig.Start(t).SSH).Open(t).Send("20")
	c.Type(rig.Up+"★").See("1/20", "> ★")
	sent := c.Output()
	last := func(pattern string) string {
		all := regexp.MustCompile(pattern).FindAllString(sent, -1)
		return strings.Join(all[max(len(all)-1, 0):], "")
	}
	assert.Equal(t, last(`\x1b\[\?1000[hl]`), "\x1b[?1000l")
	assert.Equal(t, last(`\x1b\[\?25[hl]`), "\x1b[?25h")
	assert.Equal(t, last(`\x1b\[[\d;]*m`), "\x1b[0m")
	assert.Equal(t, last(`\x1b\[\?1007[hl]`), "\x1b[?1007l")
}
