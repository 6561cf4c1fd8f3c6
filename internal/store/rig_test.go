package store

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/model"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "20")
	goleak.VerifyTestMain(m)
}

var (
	noon  = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	today = model.DayOf(noon)
)

// countTo begins a query with the table n of the numbers i from 1 to ?1.
const countTo = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) "

const gameColumns = "(seq, id, player, mode, day, secret, log, success, attempts, slips, millis, started_at, updated_at, bot)"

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

func equal[T any](t fataler, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatal(fmt.Sprintf("got  %+v\nwant %+v", got, want))
	}
}

func failsWith(t fataler, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatal(fmt.Sprintf("got the error %v, want %v", err, want))
	}
}

func failsContaining(t fataler, err error, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if err == nil || !strings.Contains(err.Error(), piece) {
			t.Fatal(fmt.Sprintf("got the error %v, want one with %q", err, piece))
		}
	}
}

func written(t fataler, write *Pending) {
	t.Helper()
	check(t, write.Outcome())
}

// rig is an open store whose clock starts at noon.
type rig struct {
	*Store
	t    testing.TB
	dir  string
	time *clocktest.Clock
	stop func(context.Context) error // closes the store, the first time

	mu       sync.Mutex
	failures []error
}

func open(t testing.TB) *rig { return openIn(t, t.TempDir()) }

func openIn(t testing.TB, dir string) *rig { return openAt(t, dir, noon) }

func openAt(t testing.TB, dir string, now time.Time) *rig {
	t.Helper()
	r := &rig{t: t, dir: dir, time: clocktest.New(now)}
	var err error
	r.Store, err = Open(dir, r.time, func(err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.failures = append(r.failures, err)
	})
	check(t, err)
	var once sync.Once
	r.stop = func(ctx context.Context) (err error) {
		once.Do(func() { err = r.CloseContext(ctx) })
		return err
	}
	t.Cleanup(func() { check(t, r.stop(context.Background())) })
	return r
}

// reported returns the failures that the store has reported.
func (r *rig) reported() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return errors.Join(r.failures...)
}

func (r *rig) profile(credential model.Credential) Profile {
	r.t.Helper()
	profile, err := r.Resolve(credential)
	check(r.t, err)
	return profile
}

// player returns who a credential stands for at the moment.
func (r *rig) player(credential model.Credential) model.Identity {
	r.t.Helper()
	return model.Identity{ID: r.profile(credential).ID, Credential: credential}
}

func (r *rig) named(credential model.Credential, name string) model.Identity {
	r.t.Helper()
	player := r.player(credential)
	written(r.t, r.SetName(player, name))
	return player
}

// saveNow saves a game at once, even if it is unfinished.
func (r *rig) saveNow(player model.Identity, game model.Record) *Pending {
	return r.queue.save(owner{player: player.ID}, gameSnapshot{player, game})
}

// exec changes the database through the writer.
func (r *rig) exec(query string, args ...any) {
	r.t.Helper()
	written(r.t, r.queue.do(func(tx *tx) error { return tx.exec(query, args...) }))
}

// count counts the rows of a table, which may be followed by a condition.
func (r *rig) count(rows string, args ...any) int {
	r.t.Helper()
	var n int
	check(r.t, r.reader.pool.QueryRow("SELECT count(*) FROM "+rows, args...).Scan(&n))
	return n
}

func (r *rig) awaitCount(want int, rows string) {
	r.t.Helper()
	assert.Eventually(r.t, fmt.Sprint(want, " ", rows), func() bool { return r.count(rows) == want })
}

// addGames gives a stored player crossed solo games, whose IDs are g1, g2 and so on.
func (r *rig) addGames(player model.Identity, n int) {
	r.t.Helper()
	r.exec(countTo+"INSERT INTO games "+gameColumns+" SELECT NULL, 'g' || i, ?2, 'solo', 0, 'UUU', x'000000', 1, 1, 0, 900, i, i / 2 + 1, 0 FROM n",
		n, player.ID)
}

// addResults gives a stored player the room 2AAAAA as one that they opened, with a result in each of n rounds.
func (r *rig) addResults(player model.Identity, name string, n int) {
	const code = "2AAAAA"
	r.t.Helper()
	results := make([]RoomResult, n)
	for i := range results {
		results[i] = RoomResult{
			Result: model.Result{Length: 3, Success: true, Attempts: 1, Millis: 900},
			Round:  i + 1, Rank: 1, Participant: 1, Game: fmt.Sprint(code, i+1), Mode: model.Race, FinishedAt: noon,
		}
	}
	room := Room{Code: code, Owner: player, Plan: model.Plan{Mode: model.Race, Length: 3}, Rounds: n, OpenedAt: noon}
	written(r.t, r.Rooms().Save(room, []Participant{{ID: 1, Person: 1, Player: player, Name: name}}, RoomUpdates{Results: results}))
}

// unfinished returns the IDs of a player's unfinished games.
func (r *rig) unfinished(player model.Identity) string {
	r.t.Helper()
	games, err := r.Unfinished(player.ID)
	check(r.t, err)
	var ids []string
	for _, g := range games {
		ids = append(ids, g.ID)
	}
	return strings.Join(ids, " ")
}

func (r *rig) history(player model.Identity) (games []model.Record) {
	r.t.Helper()
	for page, err := range r.History(context.Background(), player.ID) {
		check(r.t, err)
		games = append(games, page...)
	}
	return games
}

// top returns the games on a board.
func (r *rig) top(period Period, audience Audience) string {
	r.t.Helper()
	rows, err := r.Board(period, audience).Top()
	check(r.t, err)
	var ids []string
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return strings.Join(ids, " ")
}

// holdWriter keeps the writer inside a write until release is called.
func (r *rig) holdWriter() (release func()) {
	held := make(chan struct{})
	released := make(chan struct{})
	r.queue.do(func(*tx) error {
		close(held)
		<-released
		return nil
	})
	<-held
	release = sync.OnceFunc(func() { close(released) })
	r.t.Cleanup(release)
	return release
}

// asAnotherProgram runs statements on a connection of its own, which stays open until release is called.
func (r *rig) asAnotherProgram(statements string) (release func()) {
	r.t.Helper()
	other, err := openDB(filepath.Join(r.dir, FileName), "mode=rw", 1)
	check(r.t, err)
	_, err = other.pool.Exec("PRAGMA busy_timeout = 60000; " + statements)
	check(r.t, err)
	release = sync.OnceFunc(func() { check(r.t, other.close()) })
	r.t.Cleanup(release)
	return release
}

// waitUntilTimeout moves the clock until Wait gives up, and returns its error.
func (r *rig) waitUntilTimeout(write *Pending) error {
	r.t.Helper()
	waited := make(chan error, 1)
	go func() { waited <- write.Wait(context.Background()) }()
	assert.Eventually(r.t, "the wait's end", func() bool {
		r.time.Jump(2 * time.Second)
		return len(waited) > 0
	})
	return <-waited
}

// crashImage returns a new directory with the files that a crash would leave now.
func (r *rig) crashImage() string {
	r.t.Helper()
	dir := r.t.TempDir()
	r.queue.dbMu.Lock()
	defer r.queue.dbMu.Unlock()
	for _, name := range []string{FileName, FileName + logSuffix, LockName} {
		check(r.t, copyFile(filepath.Join(r.dir, name), filepath.Join(dir, name)))
	}
	return dir
}

// copyFile keeps the modification time.
func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, 0o600), os.Chtimes(to, time.Time{}, info.ModTime()))
}

// contents returns a directory's files by name.
func contents(t fataler, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
	}
	return files
}

// foundIn returns those of the texts that are somewhere in a directory's files.
func foundIn(t fataler, dir string, texts ...string) []string {
	t.Helper()
	var found []string
	for _, data := range contents(t, dir) {
		for _, text := range texts {
			if bytes.Contains(data, []byte(text)) && !slices.Contains(found, text) {
				found = append(found, text)
			}
		}
	}
	return found
}

func record(id string, at time.Time) model.Record {
	return model.Record{ID: id, Mode: model.Solo, Secret: "UUU", Started: at, Updated: at}
}

func finished(id string) model.Record {
	game := record(id, noon)
	game.Finished = true
	return game
}

// dailyRun returns an unfinished ranked run.
func dailyRun(id string, day model.Day, started time.Time) model.Record {
	return model.Record{ID: id, Mode: model.Daily, Day: day, Secret: "010", Started: started, Updated: started}
}

// crossed returns a game as it is once it has been won.
func crossed(game model.Record, millis int64) model.Record {
	game.Log = model.MoveLog{0, 0, 2, 0, 1, 0}
	game.Finished = true
	game.Success = true
	game.Millis = millis
	return game
}

// crossDaily plays a ranked run to its end.
func (r *rig) crossDaily(player model.Identity, id string, day model.Day, millis int64) {
	r.t.Helper()
	game := dailyRun(id, day, noon)
	written(r.t, r.StartDaily(player, game))
	written(r.t, r.Save(player, crossed(game, millis)))
}
