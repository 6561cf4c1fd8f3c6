package store

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"glassbridge/e2e/assert"
	"glassbridge/internal/model"
)

type ownedGame struct {
	player model.PlayerID
	model.Record
}

func TestEveryBoardMatchesASortedList(t *testing.T) {
	t.Parallel()
	r := open(t)
	days := []model.Day{today, today - 1, today - 6, today - 7}
	periods := map[Period][]model.Day{OnDay(today): days[:1], OnDay(today - 1): days[1:2], WeekEnding(today): days[:3], AllTime: days}
	rapid.Check(t, func(t *rapid.T) {
		r.exec("DELETE FROM players")
		r.exec("DELETE FROM removed_games")
		var games []ownedGame
		var removed []string
		for i, slot := range rapid.SliceOfNDistinct(rapid.IntRange(0, 25*len(days)), 1, 60, rapid.ID).Draw(t, "slots") {
			player := r.player(model.Credential(fmt.Sprint(slot / len(days))))
			started := noon.Add(time.Duration(i) * time.Second)
			millis := rapid.SampledFrom([]int64{1, 4095, 4096, 4097, 9000}).Draw(t, "millis")
			game := crossed(dailyRun(fmt.Sprint(i), days[slot%len(days)], started), millis)
			game.Slips = rapid.IntRange(0, 1).Draw(t, "slips")
			game.Bot = rapid.Bool().Draw(t, "bot")
			r.Save(player, game)
			if rapid.IntRange(0, 5).Draw(t, "removed") == 5 {
				removed = append(removed, game.ID)
			} else {
				games = append(games, ownedGame{player.ID, game})
			}
		}
		for _, id := range removed {
			r.RemoveGame(id)
		}
		written(t, r.Settle())
		slices.SortStableFunc(games, func(a, b ownedGame) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) })
		for period, covered := range periods {
			for _, audience := range []Audience{Everyone, People, Bots} {
				checkBoard(t, r.Board(period, audience), bestOf(games, covered, audience))
			}
		}
	})
}

// bestOf returns each player's first game among those of some days and an audience.
func bestOf(games []ownedGame, days []model.Day, audience Audience) (best []ownedGame) {
	listed := map[model.PlayerID]bool{}
	for _, g := range games {
		if !listed[g.player] && slices.Contains(days, g.Day) && (audience == Everyone || g.Bot == (audience == Bots)) {
			listed[g.player] = true
			best = append(best, g)
		}
	}
	return best
}

func checkBoard(t fataler, board Board, want []ownedGame) {
	top, err := board.Top()
	check(t, err)
	equal(t, len(top), min(len(want), boardRows))
	for i, g := range want {
		own, err := board.Standing(g.player)
		check(t, err)
		equal(t, own, Standing{Crossing{Rank: i + 1, Name: own.Name, ID: g.ID, Slips: g.Slips, Millis: g.Millis, Bot: g.Bot}, len(want)})
		if i < boardRows {
			equal(t, top[i], own.Crossing)
		}
	}
}

func TestACrossingLeavesTheWeekAfterSevenDays(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	r.crossDaily(player, "slow", today+1, 9000)
	r.crossDaily(player, "fast", today, 5000)
	equal(t, r.top(WeekEnding(today+6), People), "fast")
	equal(t, r.top(WeekEnding(today+7), People), "slow")
	equal(t, r.top(WeekEnding(today+8), People), "")

	r.time.Jump(8 * 24 * time.Hour)
	r.awaitCount(2, "board WHERE period < 0") // one week is left, for everyone and for people
	equal(t, r.top(WeekEnding(today+7), Everyone), "slow")
	equal(t, r.top(AllTime, Everyone), "fast")
}

func TestAStreakLastsUntilADayIsMissed(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	streakIs := func(day model.Day, want int) {
		t.Helper()
		streak, err := r.Streak(player.ID, day)
		check(t, err)
		equal(t, streak, want)
	}
	streakIs(today, 0)
	r.crossDaily(player, "long ago", today-4, 7000)
	r.crossDaily(player, "before", today-2, 6000)
	r.crossDaily(player, "yesterday", today-1, 5000)
	streakIs(today, 2)

	game := dailyRun("today", today, noon)
	written(t, r.StartDaily(player, game))
	days, err := r.RecentDays(player.ID, 2)
	check(t, err)
	equal(t, days, []DayResult{{Day: today}, {Day: today - 1, ID: "yesterday", Finished: true, Crossed: true, Millis: 5000}})

	game.Finished = true // given up
	written(t, r.Save(player, game))
	streakIs(today, 2)
	streakIs(today+1, 0)
}

func TestTheDailysClockStopsWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	for _, crash := range []bool{false, true} {
		r := open(t)
		player := r.player("key")
		written(t, r.StartDaily(player, dailyRun("daily", today, noon)))
		r.time.Jump(time.Hour) // with the server up, which counts
		dir := r.dir
		if crash {
			assert.Eventually(t, "a heartbeat", func() bool {
				info, err := os.Stat(r.lock.Path())
				return err == nil && info.ModTime().After(noon.Add(time.Hour))
			})
			dir = r.crashImage()
		}
		check(t, r.stop(t.Context()))

		for _, restart := range []time.Time{noon.Add(3 * time.Hour), noon.Add(7 * time.Hour)} {
			r = openAt(t, dir, restart)
			games, err := r.Unfinished(player.ID)
			check(t, err)
			equal(t, restart.Sub(games[0].Started).Round(10*time.Minute), time.Hour)
			check(t, r.stop(t.Context()))
		}
	}
}
