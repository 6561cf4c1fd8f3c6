package store

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// openFormat1 opens a copy of the released sample, after running statements in its own format.
func openFormat1(t *testing.T, statements string) *rig {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, FileName)
	check(t, copyFile(filepath.Join("..", "..", "e2e", "testdata", "format1", FileName), path))
	d, err := openDB(path, "mode=rw", 1)
	check(t, err)
	_, err = d.pool.Exec(statements)
	check(t, err)
	check(t, d.close())
	return openIn(t, dir)
}

func TestFormat1KeepsAllItsRecords(t *testing.T) {
	t.Parallel()
	r := openFormat1(t, "SELECT 1")
	player := r.player("SHA256:tAXFyTXI8xtDaujAEcwJslAYc9/6FKcUkd2Lw0xDhPo")
	equal(t, r.profile(player.Credential), Profile{ID: 1, Name: "첫손님", Lang: "en", Games: 3, Wins: 3, Stored: true})
	equal(t, r.unfinished(player), "areh75yl6j")
	for _, period := range []Period{OnDay(today), WeekEnding(today), WeekEnding(today + 6), AllTime} {
		equal(t, r.top(period, People), "")
		for _, audience := range []Audience{Everyone, Bots} {
			own, err := r.Board(period, audience).Standing(player.ID)
			check(t, err)
			equal(t, own, Standing{Crossing{Rank: 1, Name: "첫손님", ID: "g6pgzkl53x", Millis: 9, Bot: true}, 1})
		}
	}
	days, err := r.RecentDays(player.ID, 7)
	check(t, err)
	equal(t, days, []DayResult{{Day: today, ID: "g6pgzkl53x", Finished: true, Crossed: true, Bot: true, Millis: 9}})
	failsWith(t, r.StartDaily(player, dailyRun("again", today, noon)).Outcome(), i18n.DailyUsed)
	bans, err := r.Bans().All()
	check(t, err)
	equal(t, bans, []Restriction{{Target: "192.0.2.0/24", Label: "192.0.2.0/24"}})
	equal(t, r.count("room_results JOIN participants ON id = participant WHERE (mode, outcome, name, bot) = ('relay', 'crossed', '첫손님', 1)"), 1)
	equal(t, r.count("pragma_foreign_key_check"), 0)
}

func TestFormat1GamesUnder60MsPerInputAreMarkedAsBots(t *testing.T) {
	t.Parallel()
	paces := map[uint64]bool{0: true, 31: true, 45: true, 59: true, 60: false, 119: false, 5000: false}
	var inserts strings.Builder
	for pace := range paces {
		var log model.MoveLog
		for range 10 {
			log = binary.AppendUvarint(log, pace<<2)
		}
		fmt.Fprintf(&inserts, "INSERT INTO games VALUES (NULL, '%d', 1, 'race', 0, '010', x'%x', 1, 1, 0, %d, 1, 1);", pace, log, 10*pace)
	}
	r := openFormat1(t, inserts.String())
	for pace, bot := range paces {
		if game, err := r.Game(fmt.Sprint(pace)); err != nil || game.Bot != bot {
			t.Errorf("%d ms an input: %+v, %v", pace, game, err)
		}
	}
}

func TestFormat1KeepsAHumanBestDespiteAFasterBotRun(t *testing.T) {
	t.Parallel()
	r := openFormat1(t, `
		INSERT INTO games VALUES (NULL, 'slow', 1, 'daily', 20811, '010', x'00', 1, 1, 0, 9000, 1, 1),
			(NULL, 'old', 1, 'daily', 20805, '010', x'00', 1, 1, 0, 8000, 1, 1);
		INSERT INTO board VALUES (1, 20811, 'slow', 0, 9000, 1), (1, 20805, 'old', 0, 8000, 1)`)
	equal(t, r.top(AllTime, Everyone), "g6pgzkl53x")
	equal(t, r.top(AllTime, People), "old")
	equal(t, r.top(WeekEnding(today), People), "slow")
}

func TestFormat1RoundsGetTheirModeAndAnUnfinishedDailyStaysRanked(t *testing.T) {
	t.Parallel()
	r := openFormat1(t, `
		INSERT INTO room_results SELECT '8WBNW4', 2, column1, NULL, column2, column1, 3, column3, 1, 0, 5000, 1798167600051
		FROM (VALUES ('a', 1, 1), ('b', 2, 1), ('c', 3, 0));
		INSERT INTO daily_starts VALUES (1, 20811);
		INSERT INTO saves VALUES (1, 'open', 'daily', 20811, '010', x'', 1, 0, 0, 1798167600055, 1798167600055)`)
	rows, err := list(r.reader, single[string], "SELECT concat_ws(' ', name, mode, outcome, rank, bot) FROM room_results JOIN participants ON id = participant WHERE round = 2 ORDER BY rank")
	check(t, err)
	equal(t, rows, []string{"a relay crossed 1 0", "b relay crossed 2 0", "c relay stopped 3 0"})

	player := r.player("SHA256:tAXFyTXI8xtDaujAEcwJslAYc9/6FKcUkd2Lw0xDhPo")
	written(t, r.Save(player, crossed(dailyRun("open", today-1, noon), 9000)))
	equal(t, r.top(OnDay(today-1), People), "open")
}

func TestFormat2KeepsItsDevicesBotsAndRestrictions(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, copyFile(filepath.Join("..", "..", "e2e", "testdata", "format2", FileName), filepath.Join(dir, FileName)))
	r := openIn(t, dir)
	browser := r.profile("web:BvRpyXwU6Ex0hTu5aqeTBetPZjUpG_EgLE_a24JwYgQ")
	equal(t, browser.Name, "첫손님")
	equal(t, r.profile("SHA256:tAXFyTXI8xtDaujAEcwJslAYc9/6FKcUkd2Lw0xDhPo"), browser)
	mutes, err := r.Mutes().All()
	check(t, err)
	equal(t, len(mutes), 1)
	muted := r.profile(model.Credential(mutes[0].Target))
	equal(t, mutes[0].Player, muted.ID)
	equal(t, muted, Profile{ID: muted.ID, Name: "robot", Bot: true, Games: 2, Wins: 2, Stored: true})
	bans, err := r.Bans().All()
	check(t, err)
	equal(t, bans, []Restriction{{Target: "192.0.2.0/24", Label: "192.0.2.0/24", Reason: "spam"}})
	const forgotten = 5554479668010281108
	failsWith(t, r.Save(model.Identity{ID: forgotten, Credential: "key"}, finished("late")).Outcome(), i18n.NoSuchPlayer)
}
