package store

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestTheLatestTenSavesAreKeptForThirtyDays(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	daily := dailyRun("daily", today, noon)
	written(t, r.StartDaily(player, daily))
	failsWith(t, r.StartDaily(player, daily).Outcome(), i18n.DailyUsed)
	for i := range 12 {
		r.Save(player, record(fmt.Sprint(i), noon.Add(time.Duration(i+1)*time.Hour)))
	}
	const want = "11 10 9 8 7 6 5 4 3 2 daily"
	r.time.Jump(5 * time.Second)
	assert.Eventually(t, "the write", func() bool { return len(r.queue.waiting(owner{player: player.ID})) == 0 })
	equal(t, r.unfinished(player), want)
	_, err := r.Game("11")
	failsWith(t, err, i18n.NoSuchGame)

	r.time.Jump(30*24*time.Hour + 11*time.Hour)
	equal(t, r.unfinished(player), "11")
	r.awaitCount(1, "saves")
}

func TestAGameIsReadBackUnchanged(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Owner")
	_, err := r.Latest(player.ID)
	failsWith(t, err, i18n.NoSuchGame)
	game := model.Record{
		ID: "a", Mode: model.Ghost, Secret: "010", Log: model.MoveLog{4, 8}, Started: noon.Local(), Updated: noon.Add(time.Hour).Local(),
		Result: model.Result{Length: 3, Attempts: 2, Slips: 1, Millis: 3, Bot: true},
	}
	game.Rivals = []string{"b", "c"}
	written(t, r.saveNow(player, game))
	saves, err := r.Unfinished(player.ID)
	check(t, err)
	equal(t, saves, []model.Record{game})

	result := crossed(game, 9000)
	result.Rivals = nil
	written(t, r.Save(player, result))
	written(t, r.Save(player, finished("earlier")))
	written(t, r.saveNow(player, game)) // comes too late
	equal(t, r.unfinished(player), "")
	latest, err := r.Latest(player.ID)
	check(t, err)
	equal(t, latest, Game{Record: result, Player: player.ID, Name: "Owner"})
}

func TestARemovedGameStaysRemoved(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Owner")
	written(t, r.Save(player, finished("2AAAAA1")))
	r.addResults(player, "alias", 1)
	r.crossDaily(player, "daily", today, 5000)
	for _, id := range []string{"2AAAAA1", "daily"} {
		written(t, r.RemoveGame(id))
		failsWith(t, r.RemoveGame(id).Outcome(), i18n.NoSuchGame)
	}
	equal(t, r.count("rooms"), 0)

	written(t, r.Save(player, finished("2AAAAA1")))
	written(t, r.Save(player, crossed(dailyRun("daily", today, noon), 5000)))
	r.addResults(player, "alias", 1)
	equal(t, r.count("games")+r.count("room_results")+r.count("board"), 0)
}

func TestExpiredRowsAreDeleted(t *testing.T) {
	t.Parallel()
	r := open(t)
	const day = 24 * time.Hour
	r.addResults(r.named("key", "Owner"), "alias", 2*chunkRows+1)
	lasting := Restriction{Target: "a", Label: "Lasting", Reason: "spam"}
	for _, table := range []Restrictions{r.Bans(), r.Mutes()} {
		written(t, table.Add(lasting, Restriction{Target: "b", Expires: noon.Add(day)}, Restriction{Target: "c"}))
		written(t, table.Remove("c"))
	}
	r.time.Jump(89 * day)
	r.awaitCount(1, "mutes")
	equal(t, r.count("room_results"), 2*chunkRows+1)
	for _, table := range []Restrictions{r.Bans(), r.Mutes()} {
		left, err := table.All()
		check(t, err)
		equal(t, left, []Restriction{lasting})
	}
	r.time.Jump(day + time.Second)
	r.awaitCount(0, "rooms")
	equal(t, r.count("room_results"), 0)
}

func TestHistoryListsEachGameOnceAndRateLimitsLaterPages(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Owner")
	const games = 2*historyPage + 1
	r.addGames(player, games)
	listed := r.history(player)
	equal(t, len(listed), games)
	for i, game := range listed {
		equal(t, game.ID, fmt.Sprint("g", games-i))
	}

	// With one page to give out, a listing gets its first page and that one.
	r.historyPages = rate.NewLimiter(rate.Every(time.Hour), 1)
	ctx, leave := context.WithCancel(t.Context())
	count := 0
	for page, err := range r.History(ctx, player.ID) {
		if err != nil {
			failsWith(t, err, context.Canceled)
			break
		}
		count += len(page)
		if count == 2*historyPage {
			leave()
		}
	}
	leave()
	equal(t, count, 2*historyPage)
	equal(t, r.historyPages.Allow(), false)
}

func TestGhostsAreOtherPeoplesNearestCrossings(t *testing.T) {
	t.Parallel()
	r := open(t)
	play := func(credential model.Credential, id string, millis int64, change func(*model.Record)) {
		game := crossed(dailyRun(id, 0, noon), millis)
		if change != nil {
			change(&game)
		}
		written(t, r.Save(r.player(credential), game))
	}
	play("asker", "own", 5000, nil)
	play("a", "bot", 5000, func(g *model.Record) { g.Bot = true })
	play("a", "fell", 5000, func(g *model.Record) { g.Success = false })
	play("a", "random", 5000, func(g *model.Record) { g.Secret = "UDU" })
	play("a", "longer", 5000, func(g *model.Record) { g.Secret = "0110" })
	play("a", "empty", 5000, func(g *model.Record) { g.Log = nil })
	play("a", "a-near", 5100, nil)
	play("a", "a-far", 4800, nil)
	play("b", "b", 4700, nil)
	play("c", "c", 9000, nil)
	for n, want := range map[int]string{2: "a-near b", 5: "a-near b c"} {
		ghosts, err := r.Ghosts(r.player("asker").ID, 3, 5000, n)
		check(t, err)
		var ids []string
		for _, ghost := range ghosts {
			ids = append(ids, ghost.ID)
		}
		equal(t, strings.Join(ids, " "), want)
	}
}

func TestAPlayerHasOneGhostForEachSecond(t *testing.T) {
	t.Parallel()
	r := open(t)
	player, device := r.player("key"), r.player("web:a")
	for i := range 6 {
		written(t, r.Save([]model.Identity{player, device}[i%2], crossed(dailyRun(fmt.Sprint(i), 0, noon), int64(5000+250*i))))
	}
	equal(t, r.count("ghosts"), 4)
	written(t, r.Link(device, player, true))
	equal(t, r.count("ghosts WHERE player = ?", player.ID), 2)
	written(t, r.Forget(player))
	equal(t, r.count("ghosts"), 0)
}

func TestAPlayersTypicalTimeComesFromTheirCrossingsOrElseTheirPace(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	typicalIs := func(want int64) {
		t.Helper()
		millis, err := r.TypicalMillis(player.ID, 3)
		check(t, err)
		equal(t, millis, want)
	}
	bot := crossed(dailyRun("bot", 0, noon), 10)
	bot.Bot = true
	written(t, r.Save(player, bot))
	survival := crossed(record("survival", noon), 60_000)
	survival.Mode = model.Survival
	written(t, r.Save(player, survival))
	typicalIs(0)

	solo := crossed(record("solo", noon), 3000)
	solo.Log = model.MoveLog{0, 0, 0}
	written(t, r.Save(player, solo))
	typicalIs(6000) // par on 3 columns is five steps and one retry

	for i, millis := range []int64{90_000, 90_000, 90_000, 1000, 2000, 3000, 4000, 50_000} {
		written(t, r.Save(player, crossed(dailyRun(fmt.Sprint(i), 0, noon.Add(time.Duration(i)*time.Minute)), millis)))
	}
	typicalIs(3000)
}
