package store

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// stopSweeping stops the background work, so that only what a commit does at once is done.
func (r *rig) stopSweeping() {
	r.stopBackground()
	r.background.Wait()
}

func TestForgettingIsImmediateAndResumesAfterACrash(t *testing.T) {
	t.Parallel()
	r := open(t)
	r.stopSweeping()
	player := r.named("web:secret", "Gonezo")
	other := r.named("other", "Stayer")
	r.addGames(player, 3*chunkRows)
	r.addResults(player, "Gonezo", 2*chunkRows)
	r.crossDaily(player, "fast", today, 5000)
	r.crossDaily(other, "slow", today, 6000)
	written(t, r.saveNow(player, record("saved", noon)))

	written(t, r.Forget(player))
	equal(t, r.count("games WHERE player = ?", player.ID)+r.count("room_results"), 4*chunkRows+1) // one chunk is deleted
	for _, id := range []string{"g1", "fast"} {
		_, err := r.Game(id)
		failsWith(t, err, i18n.NoSuchGame)
	}
	equal(t, len(r.history(player)), 0)
	equal(t, r.unfinished(player), "")
	for _, period := range []Period{OnDay(today), WeekEnding(today), AllTime} {
		own, err := r.Board(period, People).Standing(other.ID)
		check(t, err)
		equal(t, [2]int{own.Rank, own.Of}, [2]int{1, 1})
	}
	ghosts, err := r.Ghosts(0, 3, 5000, 3)
	check(t, err)
	equal(t, len(ghosts), 1)
	equal(t, ghosts[0].Name, "Stayer")
	_, found, err := r.Named("Gonezo")
	check(t, err)
	equal(t, found, false)
	if again := r.profile("web:secret"); again.Stored || again.ID == player.ID {
		t.Errorf("the credential resolves to %+v", again)
	}

	r = openIn(t, r.crashImage())
	r.awaitCount(0, "former_players WHERE pending")
	r.awaitCount(0, "settings WHERE name = 'wipe'")
	equal(t, r.count("games")+r.count("players")+r.count("daily_starts"), 3)
	equal(t, r.count("room_results")+r.count("rooms"), 0)
	equal(t, foundIn(t, r.dir, "Gonezo", "gonezo", "web:secret", "Stayer"), []string{"Stayer"})
}

func TestNoLateWriteBringsAForgottenPlayerBack(t *testing.T) {
	t.Parallel()
	for _, stored := range []bool{true, false} {
		r := open(t)
		player := r.player("key")
		if stored {
			written(t, r.saveNow(player, record("held", noon)))
		}
		r.Save(player, record("held", noon))
		written(t, r.Forget(player))
		equal(t, r.unfinished(player), "")
		newcomer := r.named("key", "Newcomer")

		for _, late := range []*Pending{
			r.saveNow(player, record("held", noon)), r.Save(player, finished("late")), r.SetName(player, "back"),
			r.StartDaily(player, dailyRun("daily", today, noon)), r.Link(r.player("other"), player, true),
		} {
			failsWith(t, late.Outcome(), i18n.NoSuchPlayer)
		}
		written(t, r.Forget(player))
		equal(t, r.profile("key"), Profile{ID: newcomer.ID, Name: "Newcomer", Stored: true})
		equal(t, r.count("games")+r.count("saves"), 0)
		check(t, r.reported())
	}
}

func TestAForgetThatFailsChangesNothing(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Stayer")
	unlock := r.asAnotherProgram("BEGIN IMMEDIATE")
	r.Save(player, finished("result"))
	r.Save(player, record("unfinished", noon))
	failsContaining(t, r.waitUntilTimeout(r.Forget(player)), "database")
	unlock()
	check(t, r.stop(t.Context()))

	r = openIn(t, r.dir)
	equal(t, r.profile("key"), Profile{ID: player.ID, Name: "Stayer", Games: 1, Stored: true})
	equal(t, r.unfinished(player), "unfinished")
}

// With this many names the trees have been balanced, which leaves copies behind.
func TestErasingLeavesNoNameInAnyFile(t *testing.T) {
	t.Parallel()
	const players = 1500
	r := open(t)
	var traces []string
	var last *Pending
	for i := range players {
		sum := sha256.Sum256([]byte{byte(i), byte(i >> 8)})
		name := fmt.Sprintf("%xz", sum[:5+i%3])
		credential := fmt.Sprintf("web:%x", sum[8:])
		player := model.Identity{ID: model.PlayerID(1 + i*7919%players), Credential: model.Credential(credential)}
		last = r.SetName(player, name)
		if player.ID%5 == 0 {
			traces = append(traces, name, credential)
		}
	}
	written(t, last)
	equal(t, len(foundIn(t, r.dir, traces...)), len(traces))
	for id := model.PlayerID(5); id <= players; id += 5 {
		r.Forget(model.Identity{ID: id})
	}
	written(t, r.Settle())
	written(t, r.Erase())
	equal(t, foundIn(t, r.dir, traces...), nil)
	equal(t, r.count("pragma_integrity_check WHERE integrity_check = 'ok'"), 1)
	equal(t, r.count("players"), players*4/5)
}

func TestErasingWaitsForRoomsResultsAndOtherReaders(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Gonezo")
	r.addResults(player, "AliasOfMine", 5*chunkRows)
	r.exec("INSERT INTO rooms VALUES ('3BBBBB', NULL, 'race', 3, 0, 1, CAST('SeatOfMine' AS BLOB), '', 0, 0)")
	stopReading := r.asAnotherProgram("BEGIN; SELECT count(*) FROM players")

	written(t, r.Forget(player))
	r.queue.saveLater(owner{room: "3BBBBB"}, statement("UPDATE rooms SET state = x'00' WHERE code = '3BBBBB'"))
	erased := r.Erase()
	r.awaitCount(0, "players")
	failsWith(t, r.waitUntilTimeout(erased), ErrSlow)
	written(t, r.Save(r.player("other"), finished("meanwhile")))

	stopReading()
	written(t, erased)
	equal(t, foundIn(t, r.dir, "Gonezo", "AliasOfMine", "SeatOfMine"), nil)
}

func TestACredentialGetsANewIDAfterEachForget(t *testing.T) {
	t.Parallel()
	r := open(t)
	used := map[model.PlayerID]bool{}
	for range 6 {
		before := r.profile("key")
		written(t, r.SetPlain(r.player("key"), true))
		equal(t, r.profile("key"), Profile{ID: before.ID, Name: before.Name, Plain: true, Stored: true})
		equal(t, used[before.ID], false)
		used[before.ID] = true
		written(t, r.Forget(r.player("key")))
	}
}

func FuzzUnusedMiddle(f *testing.F) {
	f.Add(append([]byte{13, 0, 0, 0, 1, 1, 0, 0}, make([]byte, smallestPage)...))
	f.Fuzz(func(t *testing.T, page []byte) {
		header := string(page[:min(len(page), 8)])
		clear(unusedMiddle(page))
		equal(t, string(page[:len(header)]), header)
	})
}

func TestForgetTakesTheNameOffTheMuteOfAnUnlinkedDevice(t *testing.T) {
	t.Parallel()
	r := open(t)
	merged := r.named("web:a", "Loudmouth")
	player := r.player("key")
	mute := Restriction{Target: "web:a", Label: "Loudmouth", Player: merged.ID}
	written(t, r.Mutes().Add(mute))
	written(t, r.Link(merged, player, true))
	written(t, r.Unlink(player.ID, "web:a"))
	written(t, r.Forget(player))
	written(t, r.Bans().Add(mute)) // comes too late

	written(t, r.Erase())
	equal(t, foundIn(t, r.dir, "Loudmouth"), nil)
	equal(t, r.count("mutes")+r.count("bans"), 2)
}
