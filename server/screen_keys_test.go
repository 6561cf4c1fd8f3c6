package server_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestOneKeyRetriesOnTheScreen(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).ssh).Open(t).Send("3")
	for _, key := range []string{"\r", " ", "\x1b[C"} {
		c.Type(down).See("[ X ]", "Q 종료")
		c.Type(key).See(askMove)
	}
	c.Type(up+up+up).See(won, "총 시도한 횟수: 4")
}

func TestAGameInTheHistoryIsPlayedBackWithoutItsID(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).newPlayerNamed("minji")).Open(t)
	c.Send("3").Type(down + "\r" + up + up + up).See(won)
	c.Send("4").See("0/4")
	c.Type(down).See(askRetry)
	c.Send("/history").See("방향키 선택")
	c.Type(down).See("Enter 다시 보기")
	c.Send("").See("다시 보기: minji", "(5/5)", "[ O | O | O ]")
	c.Send("").See("Enter 다시 보기")
	c.Type("q").See("0/4", "[ X ]", askRetry) // the game in progress is untouched
}

func TestALinkThatDropsLeavesAUsableShell(t *testing.T) {
	t.Parallel()
	c := onScreen(startServer(t).ssh).Open(t).Send("20")
	c.Type(up+"★").See("1/20", "> ★")
	sent := c.Output()
	last := func(pattern string) string {
		all := regexp.MustCompile(pattern).FindAllString(sent, -1)
		return strings.Join(all[max(len(all)-1, 0):], "")
	}
	equal(t, last(`\x1b\[\?7[hl]`), "\x1b[?7h")
	equal(t, last(`\x1b\[\?25[hl]`), "\x1b[?25h")
	equal(t, last(`\x1b\[[\d;]*m`), "\x1b[m")
	equal(t, last(`\x1b\[\?1007[hl]`), "\x1b[?1007l")
}
