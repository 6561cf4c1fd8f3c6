package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
	"glassbridge/internal/ui/term"
)

// dailyPar is the attempts that perfect memory needs on the daily's 15 columns.
const dailyPar = 8

func crossDaily(t *testing.T, d dial) {
	t.Helper()
	equal(t, withCommand("daily", d).Open(t).Cross(), dailyPar)
}

func namesOn(board []crossing) string {
	var names []string
	for _, row := range board {
		names = append(names, row.Name)
	}
	return strings.Join(names, " ")
}

func TestTheDaily(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	slow := r.newPlayerNamed("느림보")
	quick := r.newPlayerNamed("quick")

	slow.Run(t, "daily", "")
	r.clock.Jump(time.Hour) // leaving does not stop the clock
	crossDaily(t, slow)
	c := withCommand("daily", onScreen(quick)).Open(t).See("오늘의 다리 2026-12-25")
	equal(t, c.CrossScreen(), dailyPar)
	c.See("1위 / 1, 1일 연속", "최소 기록: 시도 8번", "개인 최고", "/share")

	board := boardOf(t, r.ssh, "")
	equal(t, namesOn(board), "quick 느림보")
	equal(t, board[1].Rank, 2)
	equal(t, board[1].Millis/time.Hour.Milliseconds(), 1)
	equal(t, board[1].ID, historyOf(t, slow)[0].ID)

	// A second run and a guest's run are practice.
	c.Send("/daily").See("연습입니다", "0/15")
	c.CrossScreen()
	equal(t, historyOf(t, quick)[0].Mode, "practice")
	guest := withCommand("daily", r.ssh).Open(t).Expect("SSH 키")
	guest.Cross()
	equal(t, slices.Equal(boardOf(t, r.ssh, "today"), board), true)
}

func TestADailyBelongsToTheDayOnWhichItBegan(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	player := r.newPlayerNamed("kim")
	crossDaily(t, player)

	// Midnight passes in Seoul, though not in UTC, while the player is connected.
	r.clock.Jump(11*time.Hour + 55*time.Minute)
	c := player.Open(t).Expect(askLength)
	r.clock.Jump(10 * time.Minute)
	c.Send("/daily").Expect("오늘의 다리(2026-12-26)", askMove)
	c.Send("/quit").Wait()

	r.clock.Jump(24 * time.Hour)
	withCommand("resume", player).Open(t).Cross()
	equal(t, namesOn(boardOf(t, r.ssh, "today")), "")
	equal(t, namesOn(boardOf(t, r.ssh, "all")), "kim")
	equal(t, profileOf(t, player).Streak, 2)
}

func TestAMissedDayEndsAStreak(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	crossDaily(t, player)
	r.clock.Jump(24 * time.Hour)
	equal(t, profileOf(t, player).Streak, 1) // today's can still be played
	r.clock.Jump(24 * time.Hour)
	equal(t, profileOf(t, player).Streak, 0)
	crossDaily(t, player)
	equal(t, profileOf(t, player).Streak, 1)
}

func TestOnlyARankedCrossingCounts(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	contains(t, player.Run(t, "", "15\n"+strings.Repeat("U\n", 15)).Stdout, won)
	contains(t, player.Run(t, "daily", strings.Repeat("U\n", 15)+"Q\n").Stdout, lost)
	practice := withCommand("daily", player).Open(t).Expect("연습입니다")
	practice.Cross()

	equal(t, len(historyOf(t, player)), 3)
	equal(t, namesOn(boardOf(t, player, "all")), "")
	equal(t, profileOf(t, player).Streak, 0)
}

func TestTheBoardPutsSlipsBeforeTime(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	slow := withCommand("daily", r.newPlayerNamed("slow")).Open(t).Expect("시간을 잽니다")
	r.clock.Jump(10 * time.Minute)
	slow.Cross()

	hasty := withCommand("daily", onScreen(r.newPlayerNamed("hasty"))).Open(t)
	var memory playtest.Memory
	for memory.Falls == 0 {
		hasty.Step(&memory)
	}
	_, known := memory.Pick()
	hasty.Type(map[string]string{up: down, down: up}[known]).See("실수 1")
	hasty.Send("R")
	for over := false; !over; {
		over = hasty.Step(&memory)
	}
	equal(t, namesOn(boardOf(t, r.ssh, "today")), "slow hasty")
}

func TestEachDailyHasAPatternOfItsOwn(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	bridges := map[string]bool{}
	for range 6 {
		c := withCommand("daily", r.newPlayer()).Open(t)
		c.Cross()
		bridges[lastMap(c)] = true
	}
	if len(bridges) == 1 {
		t.Errorf("all six crossed %v", bridges)
	}
}

func TestABoardIsAlignedAndShowsYourOwnRank(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	var last dial
	for n := range 22 {
		last = r.newPlayerNamed([]string{"가나다", "abc"}[n%2] + fmt.Sprint(n))
		c := withCommand("daily", last).Open(t).Expect("시간을 잽니다")
		r.clock.Jump(time.Duration(n) * 20 * time.Second)
		c.Cross()
	}
	equal(t, len(boardOf(t, last, "")), 20)
	rows := strings.Split(strings.TrimSpace(succeeds(t, last, "top")), "\n")[2:]
	contains(t, rows[20], "22  abc21 (나)")
	for _, row := range rows {
		equal(t, term.Width(row), term.Width(rows[0]))
	}
}
