package room

import (
	"context"
	"flag"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// These tests run in synctest bubbles, where the clock is fake and a wait takes no time.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.steps", "120")
	goleak.VerifyTestMain(m)
}

// everyThirdUp makes the bridges U D D U D D and so on.
type everyThirdUp struct{ drawn atomic.Int64 }

func (g *everyThirdUp) Generate() int { return int(g.drawn.Add(1) % 3 % 2) }

// allUp makes bridges that U alone crosses.
type allUp struct{}

func (allUp) Generate() int { return 1 }

// disk is a store that writes only when a test says so.
type disk struct {
	mu      sync.Mutex
	staged  map[string]store.RoomSource
	urgent  map[string]bool
	rooms   map[string]store.Room
	results []store.Placing
	games   []string
	former  map[model.PlayerID]model.PlayerID
	used    func(code string) bool
}

func newDisk() *disk {
	return &disk{
		staged: map[string]store.RoomSource{}, urgent: map[string]bool{}, rooms: map[string]store.Room{},
		used: func(string) bool { return false },
	}
}

func (d *disk) Save(code string, source store.RoomSource, urgent bool) *store.Pending {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.staged[code] = source
	d.urgent[code] = d.urgent[code] || urgent
	return nil
}

// write commits what is urgent, or all that is staged.
func (d *disk) write(all bool) {
	d.mu.Lock()
	due := maps.Clone(d.staged)
	maps.DeleteFunc(due, func(code string, _ store.RoomSource) bool { return !all && !d.urgent[code] })
	maps.DeleteFunc(d.staged, func(code string, _ store.RoomSource) bool { return due[code] != nil })
	clear(d.urgent)
	d.mu.Unlock()
	for code, source := range due {
		room, updates, err := source.Collect()
		if err != nil {
			panic(err)
		}
		d.rooms[code] = room
		d.results = append(d.results, updates.Placings...)
		for _, owned := range updates.Games {
			d.games = append(d.games, owned.Game.ID)
		}
		source.Written()
	}
}

func (d *disk) Open() ([]store.Room, error) {
	return slices.DeleteFunc(slices.Collect(maps.Values(d.rooms)), func(r store.Room) bool { return r.State == nil }), nil
}

func (d *disk) Close(code string) *store.Pending {
	delete(d.rooms, code)
	return nil
}

func (d *disk) HasResults(code string) (bool, error)    { return d.used(code), nil }
func (*disk) Flush(string) *store.Pending               { return nil }
func (*disk) Find(string) (store.Room, bool, error)     { return store.Room{}, false, nil }
func (*disk) Totals(string) ([]store.Total, error)      { return nil, nil }
func (*disk) Counts(string) ([]store.RoundCount, error) { return nil, nil }

func (d *disk) Successors([]model.PlayerID) (map[model.PlayerID]model.PlayerID, error) {
	return d.former, nil
}

// house is a registry on a disk.
type house struct {
	*Registry
	disk     *disk
	finished atomic.Int64
}

func newHouse(generator game.BridgeNumberGenerator) *house {
	h := &house{disk: newDisk()}
	h.Registry = NewRegistry(Config{
		Clock: clock.System{}, Maker: game.NewBridgeMaker(generator), Store: h.disk,
		Finished: func(model.Record) { h.finished.Add(1) },
	})
	return h
}

// crash loses all that is not on the disk, and starts again after a while.
func (h *house) crash(downtime time.Duration) {
	h.Close()
	clear(h.disk.staged)
	pass(downtime)
	h.Registry = NewRegistry(h.config)
	h.Restore(slog.New(slog.DiscardHandler))
}

// inHouse runs a test in a bubble, with bridges that U alone crosses.
func inHouse(t *testing.T, test func(*testing.T, *house)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		h := newHouse(allUp{})
		defer func() { h.Close() }()
		test(t, h)
	})
}

func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func guest(name string) Request { return Request{Name: name, Chosen: true, Wake: func() {}} }

func keyed(name string, id model.PlayerID) Request {
	request := guest(name)
	request.Player.ID = id
	return request
}

func watcher(name string) Request { return Request{Name: name, Watch: true, Wake: func() {}} }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func (h *house) host(t testing.TB, mode *Mode, length int, request Request) *Member {
	t.Helper()
	m, err := h.Host(Plan{Mode: mode, Length: length}, Opener{}, request)
	check(t, err)
	return m
}

// join enters the room of a member, also after a crash.
func (h *house) join(t testing.TB, beside *Member, request Request) *Member {
	t.Helper()
	m, err := h.Find(beside.room.Code).Join(context.Background(), request)
	check(t, err)
	return m
}

func play(t testing.TB, m *Member, inputs string) {
	t.Helper()
	for _, input := range []model.Input(inputs) {
		_, err := m.Play(input)
		check(t, err)
	}
}
