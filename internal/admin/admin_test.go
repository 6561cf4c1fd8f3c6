package admin

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/account"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/i18n"
	"glassbridge/internal/metrics"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var someAddress = netip.MustParseAddrPort("192.0.2.7:50000")

type rig struct {
	*Service
	t     *testing.T
	time  *clocktest.Clock
	actor Actor
	ended map[*Session]error
}

func start(t *testing.T) *rig {
	t.Parallel()
	c := clocktest.New(time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC))
	failed := func(err error) { t.Error(err) }
	data, err := store.Open(t.TempDir(), c, failed)
	assert.NoError(t, err)
	rooms := room.NewRegistry(room.Config{Clock: c, Store: data, Failed: failed})
	t.Cleanup(func() {
		rooms.Close()
		assert.NoError(t, data.Close())
	})
	r := &rig{t: t, time: c, ended: map[*Session]error{}}
	r.Service, err = New(Config{
		Store: data, Players: account.NewDirectory(data, c), Rooms: rooms,
		Clock: c, Zone: time.UTC, Metrics: metrics.New(), Audit: slog.New(slog.DiscardHandler),
	})
	assert.NoError(t, err)
	r.actor = Actor{Context: t.Context(), Session: r.arrive("admin"), Lang: i18n.Fallback}
	return r
}

// arrive adds a session that uses each name in turn in the room 2AAAAA.
func (r *rig) arrive(credential model.Credential, names ...string) *Session {
	login, _, err := r.Players.LogIn(credential, someAddress.Addr(), func() {})
	assert.NoError(r.t, err)
	s := &Session{Protocol: "ssh", Address: someAddress, Login: login, Wake: func() {}}
	s.End = func(why error) { r.ended[s] = why }
	assert.NoError(r.t, r.Online.Add(s))
	for _, name := range names {
		s.SetSeat(Seat{Code: "2AAAAA", Name: name})
	}
	return s
}

func (r *rig) leave(s *Session) {
	s.Login.Close()
	r.Online.Remove(s)
}

// do returns a command's reply, or its error's text.
func (r *rig) do(command, target string) string {
	events, err := r.Do(r.actor, model.Administer{Command: command, Target: target})
	if err != nil {
		return err.Error()
	}
	return events[0].(model.Text).Text
}

// recent returns the rows of sessions --recent, without the administrator's.
func (r *rig) recent() (rows []sessionRow) {
	events, err := r.sessions(r.actor, true, model.JSON)
	assert.NoError(r.t, err)
	assert.NoError(r.t, json.Unmarshal(events[0].(model.Data).Bytes, &rows))
	return rows[1:]
}

func (r *rig) banned(credential model.Credential) bool {
	return r.Bans.Check(credential, netip.Addr{}) != nil
}

var done = i18n.Done.In(i18n.Fallback)

func TestSomeoneWhoLeftCanBeBannedAndMutedByAnyNameTheyUsed(t *testing.T) {
	r := start(t)
	r.leave(r.arrive("key", "troll1", "troll2"))
	r.leave(r.arrive("key", "O'Troll.3"))
	rows := r.recent()
	assert.Equal(t, len(rows), 1)
	assert.Contains(t, strings.Join(rows[0].Names, " "), "troll1 troll2 O'Troll.3")
	assert.Equal(t, strings.Join(rows[0].Rooms, " "), "2AAAAA")
	assert.Equal(t, rows[0].Left.IsZero(), false)

	assert.Equal(t, r.do("mute", "TROLL1"), done)
	assert.Equal(t, errors.Is(r.CheckChat(r.arrive("key"), "hello"), i18n.MutedByAdmin), true)
	assert.Equal(t, r.do("ban", "O'Troll.3"), done)
	assert.Equal(t, r.banned("key"), true)
	assert.Equal(t, len(r.ended), 1)
	assert.Equal(t, r.do("unban", "o'troll.3"), done)
	assert.Equal(t, r.banned("key"), false)
}

func TestAVisitIsRememberedForADay(t *testing.T) {
	r := start(t)
	r.leave(r.arrive("key", "troll"))
	r.time.Jump(recentLife - time.Minute)
	assert.Equal(t, len(r.recent()), 1)
	r.time.Jump(time.Minute)
	assert.Equal(t, len(r.recent()), 0)
	assert.Equal(t, r.do("ban", "troll"), i18n.NoSuchPlayer.Error())
}

func TestOnlyTheLatestNamesOfAVisitorAreKept(t *testing.T) {
	r := start(t)
	for i := range 2 * maxUsed {
		r.leave(r.arrive("key", fmt.Sprint("name", i)))
	}
	assert.Equal(t, len(r.recent()[0].Names), maxUsed)
}

func TestANameThatSeveralHaveUsedBansNobodyByAccident(t *testing.T) {
	r := start(t)
	first, second := r.arrive("first", "mina"), r.arrive("second", "mina")
	r.leave(first)
	r.leave(second)
	assert.Contains(t, r.do("ban", "mina"), first.Login.Name(), second.Login.Name())
	assert.Equal(t, r.banned("first") || r.banned("second"), false)
	assert.Equal(t, r.do("ban", second.Login.Name()), done)

	r.arrive("present", "mina")
	assert.Contains(t, r.do("ban", "mina"), first.Login.Name(), done)
	assert.Equal(t, r.banned("present") && !r.banned("first"), true)
}

func TestAGuestWhoLeftCanOnlyBeBannedByAddress(t *testing.T) {
	r := start(t)
	r.leave(r.arrive("", "troll"))
	r.leave(r.arrive("", "troll"))
	for _, command := range []string{"ban", "mute"} {
		assert.Equal(t, r.do(command, "troll"), i18n.GuestHasLeft.In(i18n.Fallback, "192.0.2.7"))
	}
}

func TestForgetRemovesTheNamesButNotTheMute(t *testing.T) {
	r := start(t)
	r.leave(r.arrive("key", "troll1"))
	asker, other := r.arrive("key", "troll2"), r.arrive("key", "troll3")
	guest := r.arrive("", "troll4")
	assert.Equal(t, r.do("mute", "troll1"), done)

	for _, s := range []*Session{asker, guest} {
		assert.NoError(t, r.Forget(t.Context(), s))
	}
	for _, s := range []*Session{asker, other, guest} {
		r.leave(s)
	}
	assert.Lacks(t, fmt.Sprint(r.recent(), r.Mutes.inForce()), "troll")
	assert.Equal(t, errors.Is(r.CheckChat(r.arrive("key"), "hello"), i18n.MutedByAdmin), true)
}

func TestAKnownRoomCodeDoesNotAllowEndlessPINs(t *testing.T) {
	r := start(t)
	from := someAddress.Addr()
	r.Codes.Trust(from, "2AAAAA")
	for range guessBurst {
		assert.Equal(t, r.Codes.TryPIN(from, func() error { return i18n.WrongPIN }), error(i18n.WrongPIN))
	}
	assert.Equal(t, r.Codes.TryPIN(from, func() error { return nil }), error(i18n.TooManyCodes))
	assert.NoError(t, r.Codes.TryRoom(from, "2aaaaa", func(string, string) error { return nil }))
}

func TestSimultaneousWrongGuessesAreAllCounted(t *testing.T) {
	r := start(t)
	from := someAddress.Addr()
	// Each guess starts before the previous one has failed.
	var guess func(left int) error
	guess = func(left int) error {
		if left > 0 {
			_ = r.Codes.TryPIN(from, func() error { return guess(left - 1) })
		}
		return i18n.WrongPIN
	}
	_ = guess(guessBurst + 100)

	right := func() error { return nil }
	r.time.Jump(9 * time.Minute)
	assert.Equal(t, r.Codes.TryPIN(from, right), error(i18n.TooManyCodes))
	r.time.Jump(2 * time.Minute)
	assert.NoError(t, r.Codes.TryPIN(from, right))
}

func TestABanOnARangeCoversItsAddresses(t *testing.T) {
	r := start(t)
	for _, target := range []string{"198.51.100.0/24", "203.0.113.9", "2001:db8::1"} {
		assert.Equal(t, r.do("ban", target), done)
	}
	for address, want := range map[string]bool{
		"198.51.100.255": true, "::ffff:198.51.100.1": true, "198.51.101.0": false, "203.0.113.9": true, "203.0.113.8": false,
		"2001:db8::2%eth0": true, "2001:db8:0:1::1": false,
	} {
		if got := r.Bans.Check("", netip.MustParseAddr(address)) != nil; got != want {
			t.Errorf("%s: banned is %v", address, got)
		}
	}
}
