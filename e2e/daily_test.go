package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
)

// dailyPar is the attempts that perfect memory needs on the daily's 15 columns.
const dailyPar = 8

var dailyBegins = rig.Korean(i18n.DailyBegins, "2026-12-25", 15)

func crossDaily(t *testing.T, d client.Dial) {
	t.Helper()
	assert.Equal(t, rig.WithCommand("daily", d).Open(t).Cross(), dailyPar)
}

func namesOn(board []rig.Crossing) string {
	var names []string
	for _, row := range board {
		names = append(names, row.Name)
	}
	return strings.Join(names, " ")
}

func TestTheDaily(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	slow := r.NewPlayerNamed("느림보")
	quick := r.NewPlayerNamed("quick")

	slow.Run(t, "daily", "")
	r.Clock.Jump(time.Hour) // leaving does not stop the clock
	crossDaily(t, slow)
	c := rig.WithCommand("daily", rig.OnScreen(quick)).Open(t).See("오늘의 다리 2026-12-25")
	r.Clock.Jump(time.Minute) // at the test's own speed it would be a bot's run
	assert.Equal(t, c.CrossScreen(), dailyPar)
	c.See(rig.Korean(i18n.RankLine, 1, 2, 1))

	board := rig.BoardOf(t, r.SSH, "")
	assert.Equal(t, namesOn(board), "quick 느림보")
	assert.Equal(t, board[1].Rank, 2)
	assert.Equal(t, board[1].Millis/time.Hour.Milliseconds(), 1)
	assert.Equal(t, board[1].ID, rig.HistoryOf(t, slow)[0].ID)

	// A second run and a guest's run are practice.
	c.Send("/daily").See(rig.Korean(i18n.DailyUsed), "0/15")
	c.CrossScreen()
	assert.Equal(t, rig.HistoryOf(t, quick)[0].Mode, "practice")
	guest := rig.WithCommand("daily", r.SSH).Open(t).Expect(rig.Korean(i18n.DailyGuest))
	guest.Cross()
	assert.Equal(t, slices.Equal(rig.BoardOf(t, r.SSH, "today"), board), true)
}

func TestADailyBelongsToTheDayOnWhichItBegan(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	player := r.NewPlayerNamed("kim")
	crossDaily(t, player)

	// Midnight passes in Seoul, though not in UTC, while the player is connected.
	r.Clock.Jump(11*time.Hour + 55*time.Minute)
	c := player.Open(t).Expect(rig.AskLength)
	r.Clock.Jump(10 * time.Minute)
	c.Send("/daily").Expect(rig.Korean(i18n.DailyBegins, "2026-12-26", 15), rig.AskMove)
	c.Send("/quit").Wait()

	r.Clock.Jump(24 * time.Hour)
	rig.WithCommand("resume", player).Open(t).Cross()
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "today")), "")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "all")), "kim")
	assert.Equal(t, rig.ProfileOf(t, player).Streak, 2)
}

func TestTheDailysClockStopsWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	player.Run(t, "daily", "")
	r.Clock.Jump(time.Hour)
	r.Stop()
	r.Clock.Jump(5 * time.Hour)
	r.Listen()

	player.Address = r.SSH.Address
	rig.WithCommand("resume", player).Open(t).Cross()
	assert.Equal(t, rig.BoardOf(t, player, "today")[0].Millis/time.Hour.Milliseconds(), 1)
}

func TestAMissedDayEndsAStreak(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	crossDaily(t, player)
	r.Clock.Jump(24 * time.Hour)
	assert.Equal(t, rig.ProfileOf(t, player).Streak, 1) // today's can still be played
	r.Clock.Jump(24 * time.Hour)
	assert.Equal(t, rig.ProfileOf(t, player).Streak, 0)
	crossDaily(t, player)
	assert.Equal(t, rig.ProfileOf(t, player).Streak, 1)
}

func TestOnlyARankedCrossingCounts(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	assert.Contains(t, player.Run(t, "", "15\n"+strings.Repeat("U\n", 15)).Stdout, rig.Won)
	assert.Contains(t, player.Run(t, "daily", strings.Repeat("U\n", 15)+"Q\n").Stdout, rig.Lost)
	practice := rig.WithCommand("daily", player).Open(t).Expect(rig.Korean(i18n.DailyUsed))
	practice.Cross()

	assert.Equal(t, len(rig.HistoryOf(t, player)), 3)
	assert.Equal(t, namesOn(rig.BoardOf(t, player, "all bots")), "")
	assert.Equal(t, rig.ProfileOf(t, player).Streak, 0)
}

func TestTheBoardPutsSlipsBeforeTime(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	slow := rig.WithCommand("daily", r.NewPlayerNamed("slow")).Open(t).Expect(dailyBegins)
	r.Clock.Jump(10 * time.Minute)
	slow.Cross()

	hasty := rig.WithCommand("daily", rig.OnScreen(r.NewPlayerNamed("hasty"))).Open(t).See("0/15")
	r.Clock.Jump(time.Minute)
	var memory client.Memory
	for memory.Falls == 0 {
		hasty.Step(&memory)
	}
	_, known := memory.Pick()
	hasty.Type(map[string]string{rig.Up: rig.Down, rig.Down: rig.Up}[known]).See("실수 1")
	hasty.Send("R")
	for over := false; !over; {
		over = hasty.Step(&memory)
	}
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "today")), "slow hasty")
}

func TestEachDailyHasAPatternOfItsOwn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	bridges := map[string]bool{}
	for range 6 {
		c := rig.WithCommand("daily", r.NewPlayer()).Open(t)
		c.Cross()
		bridges[rig.LastMap(c)] = true
	}
	if len(bridges) == 1 {
		t.Errorf("all six crossed %v", bridges)
	}
}

func TestABoardIsAlignedAndShowsYourOwnRank(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	var last client.Dial
	for n := range 22 {
		last = r.NewPlayerNamed([]string{"가나다", "abc"}[n%2] + fmt.Sprint(n))
		c := rig.WithCommand("daily", last).Open(t).Expect(dailyBegins)
		r.Clock.Jump(time.Duration(n+1) * 20 * time.Second)
		c.Cross()
	}
	assert.Equal(t, len(rig.BoardOf(t, last, "")), 20)
	rows := strings.Split(strings.TrimSpace(rig.Succeeds(t, last, "top")), "\n")[2:]
	assert.Contains(t, rows[20], "22  abc21 (나)")
	for _, row := range rows {
		assert.Equal(t, term.UTF8.Width(row), term.UTF8.Width(rows[0]))
	}
}
