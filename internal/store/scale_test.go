package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/model"
)

func readBoard(s *Store, player model.Identity, period Period) error {
	board := s.Board(period, People)
	_, errTop := board.Top()
	_, err := board.Standing(player.ID)
	return errors.Join(errTop, err)
}

// reads makes the reads behind each command.
var reads = map[string]func(s *Store, player model.Identity) error{
	"top-today": func(s *Store, player model.Identity) error { return readBoard(s, player, OnDay(today)) },
	"top-week":  func(s *Store, player model.Identity) error { return readBoard(s, player, WeekEnding(today)) },
	"top-all":   func(s *Store, player model.Identity) error { return readBoard(s, player, AllTime) },
	"me": func(s *Store, player model.Identity) error {
		_, errPlayer := s.Resolve(player.Credential)
		_, errDays := s.RecentDays(player.ID, 7)
		_, errGames := s.Unfinished(player.ID)
		_, err := s.Streak(player.ID, today)
		return errors.Join(errPlayer, errDays, errGames, err)
	},
	"ghost": func(s *Store, player model.Identity) error {
		millis, errLevel := s.TypicalMillis(player.ID, 10)
		_, err := s.Ghosts(player.ID, 10, millis, 3)
		return errors.Join(errLevel, err)
	},
	"replay": func(s *Store, player model.Identity) error {
		_, err := s.Latest(player.ID)
		return err
	},
	"history": func(s *Store, player model.Identity) error {
		for _, err := range s.History(context.Background(), player.ID) {
			return err // only the first page
		}
		return nil
	},
}

func TestNoQueryScansALargeTable(t *testing.T) {
	t.Parallel()
	r := open(t)
	player := r.named("key", "Owner")
	device := r.player("web:a")
	r.crossDaily(player, "a", today, 5000)
	r.crossDaily(device, "b", today, 5000)
	for _, read := range reads {
		check(t, read(r.Store, player))
	}
	_, _, errNamed := r.Named("Owner")
	_, errOpened := r.Rooms().OpenedBy(player.ID)
	_, _, errTotals := r.Rooms().Load("2AAAAA")
	_, errResults := r.Rooms().Results("2AAAAA", 1, 10)
	check(t, errors.Join(errNamed, errOpened, errTotals, errResults))
	written(t, r.Link(device, player, true))
	written(t, r.RemoveGame("a"))
	written(t, r.Forget(player))
	written(t, r.Erase())

	// These are small, or are the pending part of an index, or are what a query has made itself.
	scannable := []string{
		"bans", "mutes", "removed_games", "s", "d", "sqlite_dbpage", "json_each", "former_players USING INDEX former_players_pending",
		"crossed", "crossings", "placed", "later", "narrow", "CONSTANT", "(subquery", "7", "2",
	}
	steps := 0
	for _, d := range []*db{r.reader, r.queue.db} {
		for query := range d.statements.Range {
			for _, step := range planOf(t, r.reader, query.(string)) {
				steps++
				table, scans := strings.CutPrefix(step, "SCAN ")
				isTable := func(name string) bool {
					return strings.HasPrefix(table+" ", name+" ") || strings.HasPrefix(table, name+"-")
				}
				if scans && !slices.ContainsFunc(scannable, isTable) {
					t.Errorf("%s: %s", step, query)
				}
			}
		}
	}
	if steps < 100 {
		t.Errorf("only %d steps were looked at", steps)
	}
}

func planOf(t *testing.T, d *db, query string) (steps []string) {
	t.Helper()
	const mostArguments = 20
	rows, err := d.pool.Query("EXPLAIN QUERY PLAN "+query, make([]any, mostArguments)...)
	check(t, err)
	defer rows.Close()
	for rows.Next() {
		var step string
		check(t, rows.Scan(new(int), new(int), new(int), &step))
		steps = append(steps, step)
	}
	check(t, rows.Err())
	return steps
}

// crowded returns a store with ten games for each player, and its worst case: the
// player who is last on the boards and has a tenth of all games.
func crowded(b *testing.B, players int) (*rig, model.Identity) {
	r := open(b)
	r.exec(countTo+"INSERT INTO players (id, name, name_key) SELECT i, 'p' || i, 'p' || i FROM n", players)
	r.exec("INSERT INTO player_keys SELECT 'key' || id, id FROM players")
	r.exec(countTo+`INSERT INTO games `+gameColumns+` SELECT i, hex(randomblob(6)), iif(i % 10, 1 + i % ?2, 1), 'race', 0, '0110011001',
		zeroblob(80), 1, 5, 0, 15000 + i * 7919 % 60000, i, ?3 + i, 0 FROM n`, 10*players, players, noon.UnixMilli())
	r.exec(`INSERT INTO board SELECT id, period.column1, ?, 'g' || id, 0, iif(id = 1, 20, id % 7), 15000 + id * 7919 % 600000, id
		FROM players, (VALUES (?), (?), (?)) period`, int(People), int(AllTime), int(OnDay(today)), int(WeekEnding(today)))
	return r, r.player("key1")
}

func BenchmarkReports(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("games=", 10*players), func(b *testing.B) {
			r, player := crowded(b, players)
			for _, name := range slices.Sorted(maps.Keys(reads)) {
				b.Run(name, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						check(b, reads[name](r.Store, player))
					}
				})
			}
		})
	}
}

// BenchmarkGhostAmongOwnCrossings has a player with 100,000 crossings nearer their pace than anyone else's.
func BenchmarkGhostAmongOwnCrossings(b *testing.B) {
	r := open(b)
	player := r.named("key", "Regular")
	r.exec(countTo+"INSERT INTO players (id, name, name_key) SELECT i, 'p' || i, 'p' || i FROM n", 3)
	r.exec(countTo+"INSERT INTO games "+gameColumns+` SELECT i, i, iif(i > 3, ?2, i), 'ghost', 0, '0110011001',
		zeroblob(80), 1, 5, 0, iif(i > 3, 15000 + i * 7919 % 30000, 90000), i, i, 0 FROM n`, 100_003, player.ID)
	for b.Loop() {
		check(b, reads["ghost"](r.Store, player))
	}
}

// BenchmarkForget reports how long another player's results wait while 300,000 games are deleted.
func BenchmarkForget(b *testing.B) {
	var waits []time.Duration
	for b.Loop() {
		b.StopTimer()
		r := open(b)
		player := r.named("key", "Gonezo")
		bystander := r.player("other")
		r.exec(countTo+"INSERT INTO games "+gameColumns+" SELECT i, hex(randomblob(6)), ?2, 'solo', 0, 'UUU', zeroblob(40), 1, 1, 0, 900, i, i, 0 FROM n",
			300_000, player.ID)
		b.StartTimer()
		r.Forget(player)
		for range time.Tick(20 * time.Millisecond) {
			started := time.Now()
			written(b, r.Save(bystander, finished(model.NewGameID())))
			waits = append(waits, time.Since(started))
			if r.count("former_players WHERE NOT pending") > 0 {
				break
			}
		}
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-wait-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "max-wait-ms")
}
