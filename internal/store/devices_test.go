package store

import (
	"fmt"
	"testing"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestAGeneratedNameThatIsTakenIsReplaced(t *testing.T) {
	t.Parallel()
	r := open(t)
	generated := r.profile("key").Name
	r.named("other", generated)
	written(t, r.SetBot(r.player("key"), true))
	written(t, r.SetAnimation(r.player("key"), false))
	if after := r.profile("key"); after.Name == generated || !model.IsGeneratedName(after.Name) || !after.Bot || !after.NoAnimation {
		t.Errorf("%+v", after)
	}
}

func TestALinkedDeviceIsThePlayerUntilItIsUnlinked(t *testing.T) {
	t.Parallel()
	r := open(t)
	unstored := r.profile("key")
	player := r.player("key")
	browser := r.player("web:a")
	written(t, r.Link(browser, player, false))
	equal(t, r.profile("web:a"), Profile{ID: player.ID, Name: unstored.Name, Stored: true})
	devices, err := r.Credentials(player.ID)
	check(t, err)
	equal(t, devices, []model.Credential{"key", "web:a"})
	failsWith(t, r.Link(browser, player, true).Outcome(), i18n.LinkedAlready)

	failsWith(t, r.Unlink(player.ID, "stranger").Outcome(), i18n.NoSuchDevice)
	written(t, r.Unlink(player.ID, "key"))
	failsWith(t, r.Unlink(player.ID, "web:a").Outcome(), i18n.LastDevice)
	written(t, r.Save(player, finished("late"))) // does not link the key again
	equal(t, r.profile("web:a").Games, 1)
	if left := r.profile("key"); left.Stored || left.ID == player.ID || left.ID == browser.ID {
		t.Errorf("the key that made the player resolves to %+v", left)
	}

	written(t, r.Link(r.player("key"), r.player("web:a"), false))
	written(t, r.Unlink(player.ID, "web:a"))
	written(t, r.Save(r.player("web:a"), finished("own")))
	equal(t, r.profile("key").Games, 1)
	equal(t, r.profile("web:a").Games, 1)
}

func TestAnUnreadableDatabaseNeverGivesOutAnIDInUse(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.player("key")
	written(t, r.Link(r.player("web:a"), player, false))
	written(t, r.Unlink(player.ID, "key"))
	check(t, r.stop(t.Context()))
	if profile, err := r.Resolve("key"); err == nil || profile.ID == player.ID || profile.ID == 0 {
		t.Errorf("%+v, %v", profile, err)
	}
}

func TestRecordsOfAnyKindNeedAMerge(t *testing.T) {
	t.Parallel()
	r := open(t)
	for kind, give := range map[string]func(model.Identity){
		"game":   func(p model.Identity) { r.addGames(p, 1) },
		"queued": func(p model.Identity) { r.Save(p, record("queued", noon)) },
		"saved":  func(p model.Identity) { written(t, r.saveNow(p, record("saved", noon))) },
		"room":   func(p model.Identity) { r.addResults(p, "alias", 1) },
		"device": func(p model.Identity) { written(t, r.Link(r.player("third"), p, false)) },
	} {
		device := r.named(model.Credential(kind), kind)
		give(device)
		failsWith(t, r.Link(device, r.player("key"), false).Outcome(), i18n.LinkNeedsMerge)
		equal(t, r.profile(device.Credential).Name, kind)
		equal(t, r.profile("key").Stored, false)
	}
}

func TestDevicesAreBounded(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Owner")
	r.exec(countTo+"INSERT INTO player_keys SELECT i, ?2 FROM n", maxDevices-2, player.ID)
	written(t, r.Link(r.player("last"), player, false))
	failsWith(t, r.Link(r.player("too many"), player, false).Outcome(), i18n.TooManyDevices)
}

func TestAMergeMovesEverythingAlsoAfterACrash(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	into := r.named("key", "Keeper")
	device := r.named("web:a", "Merged")
	written(t, r.Link(r.player("web:b"), device, false))
	r.crossDaily(into, "yesterday", today-1, 9000)
	r.crossDaily(device, "today", today, 5000)
	r.addGames(device, 2*chunkRows)
	r.addResults(device, "alias", chunkRows)
	r.Save(device, record("queued", noon))

	written(t, r.Link(device, into, true))
	written(t, r.Save(device, finished("late")))
	want := Profile{ID: into.ID, Name: "Keeper", Games: 2*chunkRows + 3, Wins: 2*chunkRows + 2, Stored: true}
	equal(t, r.profile("web:b"), want)
	equal(t, r.count("games WHERE player = ?", device.ID) > chunkRows, true) // only a chunk has moved
	game, err := r.Game("g1")
	check(t, err)
	equal(t, game.Name, "Keeper")
	followed, _, err := r.Player(device.ID)
	check(t, err)
	equal(t, followed, want)
	equal(t, r.unfinished(into), "queued")
	equal(t, r.top(AllTime, Everyone), "today")
	equal(t, r.top(WeekEnding(today), People), "today")
	streak, err := r.Streak(into.ID, today)
	check(t, err)
	equal(t, streak, 2)

	r = openIn(t, r.crashImage())
	r.awaitCount(1, "players")
	equal(t, r.profile("web:a"), want)
	equal(t, len(r.history(into)), want.Games)
	equal(t, r.count("room_results JOIN participants p USING (code) WHERE participant = p.id AND player = ?", into.ID), chunkRows)
	equal(t, r.count("rooms WHERE opener = ?", into.ID), 1)
}

func TestForgettingDuringAMergeDeletesBothPlayers(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	into := r.named("key", "Keeper")
	device := r.named("web:a", "Merged")
	r.addGames(device, 3*chunkRows)
	written(t, r.Link(device, into, true))
	written(t, r.Forget(into))
	_, err := r.Game("g1")
	failsWith(t, err, i18n.NoSuchGame)
	failsWith(t, r.Save(device, finished("late")).Outcome(), i18n.NoSuchPlayer)

	r = openIn(t, r.crashImage())
	r.awaitCount(0, "players")
	equal(t, r.count("games"), 0)
}

func TestAMergeKeepsTheDailyThatCrossedOrElseTheFirst(t *testing.T) {
	t.Parallel()
	states := []string{"crossed", "gave up", "saved", "queued"}
	for i := range 2 * len(states) * len(states) {
		deviceFirst := i%2 == 0
		before := []string{states[i/2%len(states)], states[i/2/len(states)]}
		t.Run(fmt.Sprint(before, deviceFirst), func(t *testing.T) {
			t.Parallel()
			r := open(t)
			into := r.player("key")
			device := r.player("web:a")
			players := []model.Identity{into, device}
			if deviceFirst {
				players = []model.Identity{device, into}
			}
			games := []model.Record{dailyRun("first", today, noon), dailyRun("second", today, noon.Add(time.Second))}
			results := []model.Record{crossed(games[0], 9000), crossed(games[1], 5000)}
			for i, state := range before {
				written(t, r.StartDaily(players[i], games[i]))
				results[i].Success = state != "gave up"
				switch state {
				case "crossed", "gave up":
					written(t, r.Save(players[i], results[i]))
				case "queued":
					r.Save(players[i], games[i])
				}
			}
			ranked := 0
			if before[0] != "crossed" && before[1] == "crossed" {
				ranked = 1
			}

			written(t, r.Link(device, into, true))
			days, err := r.RecentDays(into.ID, 1)
			check(t, err)
			equal(t, days[0].Finished, before[ranked] == "crossed" || before[ranked] == "gave up")
			written(t, r.Save(players[1], results[1]))
			written(t, r.Save(players[0], results[0]))
			want := ""
			if results[ranked].Success {
				want = games[ranked].ID
			}
			for _, period := range []Period{OnDay(today), WeekEnding(today), AllTime} {
				equal(t, r.top(period, Everyone), want)
			}
			other, err := r.Game(games[1-ranked].ID)
			check(t, err)
			equal(t, other.Mode, model.Practice)
			equal(t, r.unfinished(into), "")
		})
	}
}
