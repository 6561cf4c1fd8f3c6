package room

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/clock"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// generator makes bridges that U alone crosses, until a test sets another number.
type generator struct{ offset atomic.Int64 }

func (g *generator) Generate() int { return 1 + int(g.offset.Load()) }

// rig is a registry on a real store. It runs in a synctest bubble, where a wait takes no time.
type rig struct {
	*Registry
	t         *testing.T
	dir       string
	store     *store.Store
	generator generator

	mu       sync.Mutex
	failures []error
}

func withRig(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, dir: t.TempDir()}
		r.start()
		defer r.stop()
		test(t, r)
		assert.NoError(t, errors.Join(r.takeFailures()...))
	})
}

func (r *rig) failed(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failures = append(r.failures, err)
}

func (r *rig) takeFailures() []error {
	r.mu.Lock()
	defer r.mu.Unlock()
	failures := r.failures
	r.failures = nil
	return failures
}

func (r *rig) start() {
	var err error
	r.store, err = store.Open(r.dir, clock.System{}, r.failed)
	assert.NoError(r.t, err)
	r.Registry = NewRegistry(Config{
		Clock: clock.System{}, Maker: game.NewBridgeMaker(&r.generator), Store: r.store,
		Finished: func(model.Record) {}, Failed: r.failed,
	})
	r.Restore()
}

func (r *rig) stop() {
	r.Close()
	assert.NoError(r.t, r.store.Close())
}

func (r *rig) restart(downtime time.Duration) {
	r.stop()
	pass(downtime)
	r.start()
}

// crash starts again from the files as they are now, without what is waiting to be saved.
func (r *rig) crash(downtime time.Duration) {
	synctest.Wait()
	image := r.t.TempDir()
	assert.NoError(r.t, os.CopyFS(image, os.DirFS(r.dir)))
	assert.NoError(r.t, os.Chtimes(filepath.Join(image, store.LockName), time.Time{}, time.Now()))
	r.stop()
	r.dir = image
	pass(downtime)
	r.start()
}

// onDisk reports whether any file holds a text.
func (r *rig) onDisk(text string) bool {
	synctest.Wait()
	paths, _ := filepath.Glob(filepath.Join(r.dir, "*"))
	for _, path := range paths {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) {
			return true
		}
	}
	return false
}

func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

// guest returns a new connection with no key.
func guest() Visitor {
	return Visitor{Session: rand.Text(), Name: model.GenerateName([]byte(rand.Text())), Wake: func() {}}
}

// keyed returns a new connection of a key. The player's public name is the key's.
func (r *rig) keyed(key string) Visitor {
	credential := model.Credential("SHA256:" + strings.ToUpper(key))
	profile, err := r.store.Resolve(credential)
	assert.NoError(r.t, err)
	v := guest()
	v.Identity = model.Identity{ID: profile.ID, Credential: credential}
	v.Name = key
	return v
}

func (r *rig) host(v Visitor, mode model.Mode, length int) *Member {
	r.t.Helper()
	m, err := r.Open(r.t.Context(), v, model.Plan{Mode: mode, Length: length})
	assert.NoError(r.t, err)
	return m
}

func (r *rig) enter(v Visitor, request model.JoinRoom) *Member {
	r.t.Helper()
	m, err := r.Join(r.t.Context(), v, request)
	assert.NoError(r.t, err)
	return m
}

// join enters the room of another member, also after a restart.
func (r *rig) join(beside *Member, v Visitor, name string) *Member {
	r.t.Helper()
	return r.enter(v, model.JoinRoom{Code: beside.Code(), Name: name})
}

func (r *rig) watch(beside *Member, v Visitor) *Member {
	r.t.Helper()
	return r.enter(v, model.JoinRoom{Code: beside.Code(), Watch: true})
}

// reconnect is what a browser does after its link has failed.
func (r *rig) reconnect(m *Member) *Member {
	r.t.Helper()
	v := m.visitor
	v.Session = rand.Text()
	return r.enter(v, m.Peek().Back)
}

func (r *rig) joinPublic(v Visitor, mode model.Mode) *Member {
	r.t.Helper()
	m, err := r.JoinPublic(r.t.Context(), v, mode)
	assert.NoError(r.t, err)
	return m
}

func (r *rig) refuses(v Visitor, request model.JoinRoom, want error) {
	r.t.Helper()
	_, err := r.Join(r.t.Context(), v, request)
	failsWith(r.t, err, want)
}

func (r *rig) asksName(v Visitor, request model.JoinRoom) NameNeeded {
	r.t.Helper()
	_, err := r.Join(r.t.Context(), v, request)
	needed, ok := errors.AsType[*NameNeeded](err)
	if !ok {
		r.t.Fatalf("got %v, want a question for the name", err)
	}
	return *needed
}

func (r *rig) do(m *Member, actions ...model.Action) {
	r.t.Helper()
	for _, action := range actions {
		if err := m.Do(r.t.Context(), action); err != nil {
			r.t.Fatalf("%T%+v: %v", action, action, err)
		}
	}
}

func (r *rig) cannot(m *Member, action model.Action, want error) {
	r.t.Helper()
	failsWith(r.t, m.Do(r.t.Context(), action), want)
}

// play sends inputs, which take a tenth of a second each.
func (r *rig) play(m *Member, inputs string) {
	r.t.Helper()
	others := map[rune]model.Action{'R': model.Retry{}, 'Q': model.GiveUp{}, 'W': model.Wait{}}
	for _, input := range inputs {
		pass(100 * time.Millisecond)
		if action, ok := others[input]; ok {
			r.do(m, action)
		} else {
			r.do(m, model.Step{Side: game.Side(input)})
		}
	}
}

// startRound starts a round and waits out its countdown.
func (r *rig) startRound(host *Member) {
	r.t.Helper()
	r.do(host, model.StartRound{})
	pass(time.Duration(host.Peek().StartsIn) * time.Second)
}

// classRound runs a round of a class in which pupils cross one after another.
func (r *rig) classRound(teacher *Member, pupils ...*Member) {
	r.t.Helper()
	r.startRound(teacher)
	for _, m := range pupils {
		r.play(m, strings.Repeat("U", teacher.Peek().Length))
	}
	if teacher.Peek().Phase == model.PhasePlaying {
		r.do(teacher, model.StopRound{})
	}
}

func readerOf(v Visitor) Reader { return Reader{Player: v.Identity.ID, Session: v.Session} }

func (r *rig) read(v Visitor, code string) *Records {
	r.t.Helper()
	records, err := r.Records(r.t.Context(), readerOf(v), code)
	assert.NoError(r.t, err)
	return records
}

func (r *rig) rows(records *Records) (all []Result) {
	r.t.Helper()
	for page, err := range records.Results(r.t.Context(), 0) {
		assert.NoError(r.t, err)
		all = append(all, page...)
	}
	return all
}

// results returns what a member may read, as "round.rank name" with commas between.
func (r *rig) results(m *Member) string {
	r.t.Helper()
	var rows []string
	for _, row := range r.rows(r.read(m.visitor, m.Code())) {
		rows = append(rows, fmt.Sprintf("%d.%d %s", row.Round, row.Rank, row.Name))
	}
	return strings.Join(rows, ", ")
}

func look(t testing.TB, m *Member) View {
	t.Helper()
	v, err := m.Look()
	assert.NoError(t, err)
	return v
}

func hasEnded(t testing.TB, m *Member, want error) {
	t.Helper()
	_, err := m.Look()
	failsWith(t, err, want)
}

func failsWith(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func named(name string) model.Who { return model.Who{Name: name} }
