package records

import (
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"go.uber.org/goleak"

	"glassbridge/e2e/assert"
	"glassbridge/internal/account"
	"glassbridge/internal/clock/clocktest"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/room"
	"glassbridge/internal/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type fixture struct {
	*Service
	t       *testing.T
	dir     string
	clock   *clocktest.Clock
	players *account.Directory
}

type unguarded struct{}

func (unguarded) TryRoom(_ netip.Addr, typed string, use func(code, token string) error) error {
	code, token, _ := room.SplitCode(typed)
	return use(code, token)
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	t.Parallel()
	f := &fixture{t: t, dir: t.TempDir(), clock: clocktest.New(time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC))}
	s, err := store.Open(f.dir, f.clock, func(error) {})
	assert.NoError(t, err)
	rooms := room.NewRegistry(room.Config{Clock: f.clock, Store: s, Finished: func(model.Record) {}, Failed: func(error) {}})
	t.Cleanup(func() {
		rooms.Close()
		assert.NoError(t, s.Close())
	})
	f.players = account.NewDirectory(s, f.clock)
	f.Service = &Service{Store: s, Rooms: rooms, Codes: unguarded{}, Clock: f.clock, Zone: time.UTC, Log: slog.New(slog.DiscardHandler)}
	return f
}

// asker logs in the player with a key of that name.
func (f *fixture) asker(key string) Asker {
	login, _, err := f.players.LogIn(model.Credential("SHA256:"+key), netip.IPv6Loopback(), func() {})
	assert.NoError(f.t, err)
	f.t.Cleanup(login.Close)
	return Asker{Context: f.t.Context(), Player: login.Player(), Login: login, Lang: i18n.English}
}

// play stores a game whose inputs each take the pace.
func (f *fixture) play(asker Asker, mode model.Mode, secret model.Secret, inputs string, pace time.Duration) model.Record {
	record := model.Record{ID: model.NewGameID(), Mode: mode, Secret: secret, Started: f.clock.Now(), Updated: f.clock.Now()}
	if mode == model.Daily {
		record.Day = f.Today()
		assert.NoError(f.t, f.Store.StartDaily(asker.Player, record).Outcome())
	}
	run, err := model.ResumeRun(record)
	assert.NoError(f.t, err)
	for i, input := range inputs {
		assert.NoError(f.t, run.Play(model.Input(input), record.Started.Add(time.Duration(i+1)*pace)))
	}
	run.Stop(record.Started)
	assert.NoError(f.t, f.Store.Save(asker.Player, run.Record()).Outcome())
	return run.Record()
}

// answer is a whole report: its words, cells and data as one text, and its offers.
type answer struct {
	text   string
	offers []model.Offer
	err    error
}

func (f *fixture) try(asker Asker, action model.Action) (a answer) {
	_, events, err := f.Report(asker, action)
	if err != nil {
		return answer{err: err}
	}
	var text strings.Builder
	for event, err := range events {
		a.err = err
		switch event := event.(type) {
		case model.Text:
			text.WriteString(event.Text + "\n")
		case model.Data:
			text.Write(event.Bytes)
		case model.Menu:
			a.offers = append(a.offers, event.Offers...)
		case *model.Table:
			for _, row := range event.Rows {
				text.WriteString(strings.Join(row.Cells, "|") + "\n")
				a.offers = append(a.offers, row.Offers...)
			}
		case *model.Chart:
			fmt.Fprintf(&text, "chart %d: %d finished\n", event.Length, event.Finished)
		}
	}
	a.text = text.String()
	return a
}

func (f *fixture) ask(asker Asker, action model.Action) answer {
	f.t.Helper()
	a := f.try(asker, action)
	assert.NoError(f.t, a.err)
	return a
}

func (a answer) labels() string {
	return strings.Join(convertAll(a.offers, func(o model.Offer) string { return o.Label }), ", ")
}

func TestTheNextDailyComesAtTheZonesFirstMomentOfTheDay(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		zone, now string
		want      time.Duration
	}{
		{"Asia/Seoul", "2026-12-25T23:30:00+09:00", 30 * time.Minute},
		{"Asia/Seoul", "2026-12-25T00:00:00+09:00", 24 * time.Hour},
		{"America/Santiago", "2026-09-05T23:30:00-04:00", 30 * time.Minute}, // 00:00 becomes 01:00
		{"America/Santiago", "2026-04-04T23:30:00-03:00", 90 * time.Minute}, // 00:00 becomes 23:00
		{"America/Havana", "2026-10-31T23:30:00-04:00", 30 * time.Minute},   // 01:00 becomes 00:00
	} {
		zone, err := time.LoadLocation(c.zone)
		assert.NoError(t, err)
		now, err := time.Parse(time.RFC3339, c.now)
		assert.NoError(t, err)
		assert.Equal(t, (&Service{Zone: zone}).nextDay(now).Sub(now), c.want)
	}
}

func TestHomeNamesTodaysDailyAndNoLaterGame(t *testing.T) {
	f := newFixture(t)
	daily := f.play(f.asker("a"), model.Daily, "010", "UURUDU", time.Second)
	f.play(f.asker("a"), model.Solo, "UUU", "UUU", time.Minute)
	player := f.asker("a")
	player.Login.AddRoomGame(daily) // the games were stored behind the login's back

	home, err := f.Home(player.Login)
	assert.NoError(t, err)
	assert.Equal(t, home.Daily, model.DailyDone)
	assert.Equal(t, home.DailyID, daily.ID)
	assert.Equal(t, home.Leader.ID, daily.ID)

	f.clock.Jump(12 * time.Hour)
	home, err = f.Home(player.Login)
	assert.NoError(t, err)
	assert.Equal(t, home.Daily, model.DailyOpen)
	assert.Equal(t, home.DailyID, "")
	assert.Equal(t, home.Streak, 1)
}

func TestTopListsPeopleUnlessBotsAreAskedFor(t *testing.T) {
	f := newFixture(t)
	asker := f.asker("person")
	person := f.play(asker, model.Daily, "010", "UURUDU", time.Second)
	bot := f.play(f.asker("bot"), model.Daily, "010", "UURUDU", time.Millisecond)
	for _, format := range []model.Format{"", model.JSON} {
		people := f.ask(asker, model.ShowTop{Format: format}).text
		assert.Contains(t, people, person.ID)
		assert.Lacks(t, people, bot.ID)
		bots := f.ask(asker, model.ShowTop{Bots: true, Format: format}).text
		assert.Contains(t, bots, bot.ID)
		assert.Lacks(t, bots, person.ID)
	}
	assert.Equal(t, f.ask(asker, model.ShowTop{Period: model.Yesterday, Format: model.JSON}).text, "[]\n")
}

func TestOnlyAGameOnAFairBridgeIsOfferedAsARace(t *testing.T) {
	f := newFixture(t)
	asker := f.asker("a")
	fair := f.play(asker, model.Practice, "010", "UURUDU", time.Second)
	random := f.play(asker, model.Solo, "UUU", "UUU", time.Second)
	assert.Equal[model.Action](t, f.ask(asker, model.ShowReplay{ID: fair.ID}).offers[0].Action, model.RaceGhosts{ID: fair.ID})
	assert.Equal(t, f.ask(asker, model.ShowReplay{ID: random.ID}).labels(), "")
	asker.Playing = true
	assert.Equal(t, f.ask(asker, model.ShowReplay{ID: fair.ID}).labels(), "")
}

func TestASharedGridMarksGuessesAndSlips(t *testing.T) {
	f := newFixture(t)
	record := f.play(f.asker("a"), model.Solo, "UUUU", "UDRUDRUUDQ", time.Second)
	lines, err := f.Share(store.Game{Record: record}, i18n.English)
	assert.NoError(t, err)
	assert.Equal(t, lines[1], "🟩🟥🟨⬜")
	assert.Contains(t, lines[2], i18n.Details.In(i18n.English, 1, "0:10.0"))
}

func TestASurvivalGameShowsItsFallsAndNoMoves(t *testing.T) {
	f := newFixture(t)
	asker := f.asker("a")
	record := f.play(asker, model.Survival, "UUU", "UDRUUU", time.Second)
	result := store.RoomResult{Result: record.Result, Game: record.ID, Mode: model.Survival, Rank: 2, Prize: 900, Outcome: store.Crossed}
	result.Computers.Ahead = 1
	f.storeRoom("2ABCDE", asker, []store.Participant{{Name: "a"}}, [][]store.RoomResult{{result}})

	assert.Contains(t, f.ask(asker, model.ShowReplay{}).text, "🟩🟥🟩", "1 fall,", "prize 900", "rank 2")
	assert.Contains(t, f.ask(asker, model.ShowReplay{Format: model.JSON}).text, `"moves":[]`)
	assert.Contains(t, f.ask(asker, model.ShowResults{Code: "2ABCDE"}).text, "2|a|crossed|900|1\n")
}

func TestAListThatFailsPartWayIsNotValidJSON(t *testing.T) {
	t.Parallel()
	list := func(yield func([]int, error) bool) {
		_ = yield([]int{1, 2}, nil) && yield([]int{3}, nil) && yield(nil, store.ErrSlow)
	}
	var text string
	var last error
	for event, err := range jsonArray(list, func(n int) int { return n }) {
		data, _ := event.(model.Data)
		text, last = text+string(data.Bytes), err
	}
	assert.Equal(t, text, "[1,2,3\n")
	assert.Equal(t, last, store.ErrSlow)
}
