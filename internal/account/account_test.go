package account

import (
	"errors"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type rig struct {
	*Directory
	t     *testing.T
	time  *clocktest.Clock
	wakes atomic.Int32
}

func start(t *testing.T) *rig {
	t.Parallel()
	c := clocktest.New(time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC))
	s, err := store.Open(t.TempDir(), c, func(err error) { t.Error(err) })
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return &rig{Directory: NewDirectory(s, c), t: t, time: c}
}

func (r *rig) logIn(credential model.Credential) *Login {
	l, _, err := r.LogIn(credential, netip.MustParseAddr("192.0.2.1"), func() { r.wakes.Add(1) })
	assert.NoError(r.t, err)
	return l
}

// begin starts a game that three steps up will win.
func (r *rig) begin(l *Login) *Game {
	run, err := model.NewRun(model.Solo, "UUU", r.time.Now())
	assert.NoError(r.t, err)
	return l.Hold(run)
}

// step returns the outcome of saving the last step.
func (r *rig) step(g *Game, steps int) (outcome error) {
	for range steps {
		saved, err := g.Play('U')
		assert.NoError(r.t, err)
		outcome = saved.Outcome()
	}
	return outcome
}

func failsWith(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func anyGame(model.Record) bool { return true }

func TestAnotherConnectionTakesAGameWithItsUnsavedMoves(t *testing.T) {
	r := start(t)
	first := r.begin(r.logIn("key"))
	assert.NoError(t, r.step(first, 2))

	second, err := r.logIn("key").Claim(anyGame)
	assert.NoError(t, err)
	assert.Equal(t, r.wakes.Load(), 1)
	_, err = first.Play('U')
	failsWith(t, err, ErrTaken)
	assert.Equal(t, first.PutAway(), false)
	assert.NoError(t, r.step(second, 1))
	assert.Equal(t, second.Record().Success, true)
}

func TestUnfinishedListsEveryGameTheLatestFirst(t *testing.T) {
	r := start(t)
	for _, credential := range []model.Credential{"key", ""} {
		l := r.logIn(credential)
		older, newer := r.begin(l), r.begin(l)
		older.PutAway()
		newer.PutAway()
		assert.NoError(t, r.step(r.begin(l), 3))

		games, err := l.Unfinished()
		assert.NoError(t, err)
		assert.Equal(t, len(games), 2)
		assert.Equal(t, games[0].ID+games[1].ID, newer.ID()+older.ID())
		profile, err := l.Profile()
		assert.NoError(t, err)
		assert.Equal(t, profile.Wins, 1)
	}
}

func TestAGameOverTheRateLimitIsPlayedButNotStored(t *testing.T) {
	r := start(t)
	l := r.logIn("key")
	for l.AllowGame() == nil {
		continue
	}
	failsWith(t, r.step(r.begin(l), 3), ErrNotStored)
	assert.NoError(t, r.step(r.begin(r.logIn("other")), 3))
}

func TestForgetMakesEveryConnectionSomeoneNew(t *testing.T) {
	r := start(t)
	l, other := r.logIn("key"), r.logIn("key")
	_, err := l.Rename(t.Context(), "Mina")
	assert.NoError(t, err)
	before, playing := other.Player(), r.begin(other)

	assert.NoError(t, l.Forget(t.Context()))
	assert.Equal(t, playing.Taken(), true)
	assert.Equal(t, other.Player() != before && other.Player() == l.Player(), true)
	assert.Equal(t, model.IsGeneratedName(other.Name()), true)
}

func TestAGuestHoldsANameUntilTheyLeave(t *testing.T) {
	r := start(t)
	guest, player := r.logIn(""), r.logIn("key")
	_, err := guest.Rename(t.Context(), "Mina")
	assert.NoError(t, err)
	_, err = player.Rename(t.Context(), "MINA")
	failsWith(t, err, i18n.NameTaken)

	guest.Close()
	_, err = player.Rename(t.Context(), "MINA")
	assert.NoError(t, err)
	_, err = r.logIn("").Rename(t.Context(), "mina")
	failsWith(t, err, i18n.NameTaken)
}

func TestALinkCodeWorksOnceAndSurvivesARefusal(t *testing.T) {
	r := start(t)
	owner, device := r.logIn("key"), r.logIn("web:a")
	assert.NoError(t, r.step(r.begin(device), 3))
	code, err := owner.OfferLink()
	assert.NoError(t, err)

	failsWith(t, device.Link(t.Context(), code, false), i18n.LinkNeedsMerge)
	assert.NoError(t, device.Link(t.Context(), strings.ToLower(code[:5]+"-"+code[5:]), true))
	assert.Equal(t, device.Player().ID, owner.Player().ID)
	failsWith(t, r.logIn("third").Link(t.Context(), code, false), i18n.NoSuchLink)
}
