package store

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/commit"
	"glassbridge/internal/identity"
	"glassbridge/internal/names"
	"glassbridge/internal/playtest"
	"glassbridge/internal/run"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "20")
	goleak.VerifyTestMain(m)
}

var noon = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

type fataler interface {
	Helper()
	Fatal(args ...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t fataler, write *commit.Pending) {
	t.Helper()
	check(t, write.Outcome())
}

// playerOf returns the player that a credential stands for.
func playerOf(t fataler, s *Store, credential identity.Credential) identity.Player {
	t.Helper()
	profile, err := s.Resolve(credential)
	check(t, err)
	return identity.Player{ID: profile.ID, Credential: credential}
}

func open(t testing.TB, dir string) (*Store, *clocktest.Clock) {
	t.Helper()
	c := clocktest.New(noon)
	s, err := Open(dir, c, func(error) {})
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s, c
}

func record(id string, at time.Time) run.Record {
	return run.Record{ID: id, Mode: run.Solo, Secret: "UUU", Started: at, Updated: at}
}

func unfinished(t *testing.T, s *Store) (ids string) {
	t.Helper()
	games, err := s.Unfinished(playerOf(t, s, "key").ID)
	check(t, err)
	for _, g := range games {
		ids += g.ID + " "
	}
	return ids
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(t, err)
		files[path] = string(data)
	}
	return files
}

func TestARefusedDatabaseIsLeftAlone(t *testing.T) {
	const versionOffset, idOffset, pageSize = 63, 68, 4096
	for want, spoil := range map[string]func([]byte) []byte{
		"newer":             func(b []byte) []byte { b[versionOffset] = 99; return b },
		"not a Glassbridge": func(b []byte) []byte { b[idOffset] = 0; return b },
		"not a database":    func([]byte) []byte { return []byte(strings.Repeat("text\n", 100)) },
		"damaged":           func(b []byte) []byte { clear(b[2*pageSize : 3*pageSize]); return b },
		"malformed":         func(b []byte) []byte { return b[:len(b)/2] },
		"restore it":        func([]byte) []byte { return nil },
	} {
		dir := t.TempDir()
		s, err := Open(dir, clocktest.New(noon), func(error) {})
		check(t, errors.Join(err, s.Close()))
		path := filepath.Join(dir, FileName)
		check(t, os.WriteFile(path, spoil([]byte(contents(t, dir)[path])), 0o600))
		before := contents(t, dir)
		_, err = Open(dir, clocktest.New(noon), nil)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q, got %v", want, err)
		}
		if !maps.Equal(before, contents(t, dir)) {
			t.Errorf("%s: the directory changed", want)
		}
	}
}

func TestTheLatestTenSavesAreKeptForThirtyDays(t *testing.T) {
	s, c := open(t, t.TempDir())
	daily := record("daily", noon)
	daily.Day = 1
	written(t, s.StartDaily(playerOf(t, s, "key"), daily))
	if err := s.StartDaily(playerOf(t, s, "key"), daily).Wait(t.Context()); !errors.Is(err, ErrDailyUsed) {
		t.Errorf("a second start: %v", err)
	}
	for i := range 12 {
		s.Save(playerOf(t, s, "key"), record(fmt.Sprint(i), noon.Add(time.Duration(i+1)*time.Hour)))
	}
	const want = "11 10 9 8 7 6 5 4 3 2 daily "
	if got := unfinished(t, s); got != want {
		t.Errorf("before the write: %s", got)
	}
	c.Jump(5 * time.Second)
	playtest.Eventually(t, "the write", func() bool { return len(s.writer.pending(playerOf(t, s, "key").ID)) == 0 })
	if got := unfinished(t, s); got != want {
		t.Errorf("after the write: %s", got)
	}
	if _, err := s.Game("11"); !errors.Is(err, ErrNoGame) {
		t.Errorf("an unfinished game can be replayed: %v", err)
	}
	c.Jump(saveLife + 11*time.Hour)
	if got := unfinished(t, s); got != "11 " {
		t.Errorf("after thirty days: %s", got)
	}
}

func TestRoomResultsAreKeptForNinetyDays(t *testing.T) {
	s, c := open(t, t.TempDir())
	written(t, s.SavePlacing(identity.Player{}, record("a", noon), Placing{Code: "2AAAAA", Round: 1, Rank: 1, Name: "guest"}))
	c.Jump(resultLife - time.Hour)
	if rows, err := s.Results("2AAAAA", 0, 1); err != nil || len(rows) != 1 {
		t.Fatalf("%v, %v", rows, err)
	}
	c.Jump(purgeInterval)
	playtest.Eventually(t, "the purge", func() bool {
		c.Jump(time.Hour)
		found, err := s.HasResults("2AAAAA")
		return err == nil && !found
	})
}

func TestASlowCommitIsGivenUpOnAndStillLands(t *testing.T) {
	s, c := open(t, t.TempDir())
	release := make(chan struct{})
	s.writer.submit(func(*db) error { <-release; return nil })
	game := record("late", noon)
	game.Finished = true
	result := s.Save(playerOf(t, s, "key"), game)
	name := s.SetName(playerOf(t, s, "key"), "never")
	waited := make(chan error)
	for _, write := range []*commit.Pending{result, name} {
		go func() { waited <- write.Wait(context.Background()) }()
		playtest.Eventually(t, "the wait's end", func() bool {
			c.Jump(2 * time.Second)
			select {
			case err := <-waited:
				return errors.Is(err, commit.ErrSlow)
			default:
				return false
			}
		})
	}
	close(release)
	written(t, s.Settle())
	if player, err := s.Resolve("key"); err != nil || player.Games != 1 || player.Name == "never" {
		t.Errorf("%+v, %v", player, err)
	}
}

func TestAGeneratedNameThatIsTakenIsReplaced(t *testing.T) {
	s, _ := open(t, t.TempDir())
	before, _ := s.Resolve("key")
	written(t, s.SetName(playerOf(t, s, "other"), before.Name))
	written(t, s.SetPlain(playerOf(t, s, "key"), true))
	if after, err := s.Resolve("key"); err != nil || after.Name == before.Name || !names.Generated(after.Name) {
		t.Errorf("%+v, %v", after, err)
	}
}

func TestRanksAgreeWithASort(t *testing.T) {
	s, _ := open(t, t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		written(t, s.writer.submit(func(d *db) error { return d.execAll([]string{"DELETE FROM players", "DELETE FROM removed_games"}) }))
		type owned struct {
			player identity.Player
			run.Record
		}
		var games []owned
		for i, slot := range rapid.SliceOfNDistinct(rapid.IntRange(0, 59), 1, 40, rapid.ID).Draw(t, "slots") {
			g := owned{playerOf(t, s, identity.Credential(fmt.Sprint(slot/2))), record(fmt.Sprint(i), noon.Add(time.Duration(i)*time.Second))}
			g.Day, g.Finished, g.Success = run.Day(1+slot%2), true, true
			g.Slips, g.Millis = rapid.IntRange(0, 1).Draw(t, "slips"), rapid.SampledFrom([]int64{1, 4095, 4096, 4097, 9000}).Draw(t, "millis")
			s.Save(g.player, g.Record)
			if rapid.IntRange(0, 5).Draw(t, "removed") == 5 {
				s.RemoveGame(g.ID)
				continue
			}
			games = append(games, g)
		}
		written(t, s.Settle())
		slices.SortStableFunc(games, func(a, b owned) int { return cmp.Or(a.Slips-b.Slips, cmp.Compare(a.Millis, b.Millis)) })
		for day := run.Day(0); day <= 2; day++ {
			top, err := s.Board(OnDay(day), Everyone).Top()
			check(t, err)
			listed := map[identity.ID]bool{}
			for _, g := range games {
				if listed[g.player.ID] || day != 0 && g.Day != day {
					continue
				}
				listed[g.player.ID] = true
				own, err := s.Board(OnDay(day), Everyone).Standing(g.player.ID)
				if rank := len(listed); err != nil || own.Rank != rank || own.ID != g.ID || rank <= boardRows && top[rank-1] != own.Crossing {
					t.Fatalf("day %d, rank %d: %+v, %v", day, rank, own, err)
				}
			}
		}
	})
}

// reports makes the reads behind the commands top, me and history.
var reports = map[string]func(s *Store, player identity.Player) error{
	"top": func(s *Store, player identity.Player) error {
		_, errTop := s.Board(AllTime, Everyone).Top()
		_, err := s.Board(AllTime, Everyone).Standing(player.ID)
		return errors.Join(errTop, err)
	},
	"me": func(s *Store, player identity.Player) error {
		_, errPlayer := s.Resolve(player.Credential)
		_, errStreak := s.Streak(player.ID, 10)
		_, err := s.Unfinished(player.ID)
		return errors.Join(errPlayer, errStreak, err)
	},
	"history": func(s *Store, player identity.Player) error {
		left := historyPage
		for _, err := range s.History(context.Background(), player.ID) {
			left--
			if err != nil || left == 0 {
				return err
			}
		}
		return nil
	},
}

func TestNoQueryScansALargeTable(t *testing.T) {
	s, _ := open(t, t.TempDir())
	game := record("a", noon)
	written(t, s.SaveNow(playerOf(t, s, "key"), game))
	game.Day, game.Finished, game.Success = 1, true, true
	written(t, s.SavePlacing(playerOf(t, s, "key"), game, Placing{}))
	for _, report := range reports {
		check(t, report(s, playerOf(t, s, "key")))
	}
	_, errGame := s.Game("a")
	_, errResults := s.Results("", 0, 1)
	check(t, errors.Join(errGame, errResults))
	written(t, s.RemoveGame("a"))
	written(t, s.Forget(playerOf(t, s, "key")))

	planned := 0
	for _, d := range []*db{s.reader, s.writer.db} {
		for query := range d.statements.Range {
			rows, err := d.pool.Query("EXPLAIN QUERY PLAN "+query.(string), make([]any, 20)...)
			check(t, err)
			for ; rows.Next(); planned++ {
				var step string
				check(t, rows.Scan(new(int), new(int), new(int), &step))
				for _, table := range []string{"games", "players", "board", "own", "b", "room_results"} {
					if strings.HasPrefix(step+" ", "SCAN "+table+" ") {
						t.Errorf("%s: %s", step, query)
					}
				}
			}
			check(t, errors.Join(rows.Err(), rows.Close()))
		}
	}
	if planned < 20 {
		t.Errorf("only %d steps were looked at", planned)
	}
}

// BenchmarkReports asks as the worst case: the player who is last on the board
// and has a tenth of all games.
func BenchmarkReports(b *testing.B) {
	for _, players := range []int{10_000, 100_000} {
		s, _ := open(b, b.TempDir())
		written(b, s.writer.submit(func(d *db) error {
			const count = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) "
			return errors.Join(
				d.exec(count+"INSERT INTO players (id, name, name_key) SELECT i, 'p' || i, 'p' || i FROM n", players),
				d.exec("INSERT INTO player_keys SELECT 'key' || id, id FROM players"),
				d.exec(count+`INSERT INTO games SELECT i, 'g' || i, iif(i % 10, 1 + i % ?2, 1), 'solo', 0, 'UDUDUDUDUD',
					randomblob(80), 1, 5, 0, 30000, i, i FROM n`, 10*players, players),
				d.exec(`INSERT INTO board SELECT id, day.column1, 'g' || id, iif(id = 1, 20, id % 7), 15000 + id * 7919 % 600000, id
					FROM players, (VALUES (0), (9), (10)) day`))
		}))
		for _, name := range slices.Sorted(maps.Keys(reports)) {
			b.Run(fmt.Sprintf("%s/games=%d", name, 10*players), func(b *testing.B) {
				for b.Loop() {
					check(b, reports[name](s, identity.Player{ID: 1, Credential: "key1"}))
				}
			})
		}
	}
}

func TestAStreamOfResultsDoesNotStarveTheSaves(t *testing.T) {
	s, c := open(t, t.TempDir())
	s.Save(playerOf(t, s, "key"), record("a", noon))
	var saved atomic.Bool
	var next func(*db) error
	next = func(d *db) error {
		if len(s.writer.pending(playerOf(t, s, "key").ID)) == 0 {
			saved.Store(true)
			return nil
		}
		s.writer.submit(next) // so the urgent queue is never empty
		return d.exec("DELETE FROM bans")
	}
	s.writer.submit(next)
	c.Jump(stagingDelay)
	playtest.Eventually(t, "the save", saved.Load)
}
