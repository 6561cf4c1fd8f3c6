package e2e

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/keys"
	"glassbridge/server"
)

func TestAGeneratedName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := rig.AsUser("secret", r.NewPlayer())
	generated := rig.ProfileOf(t, player).Name
	assert.Equal(t, rig.ProfileOf(t, player), rig.Profile{Name: generated})
	assert.Lacks(t, generated, "secret")
	rig.Fails(t, r.NewPlayer(), "name "+generated, 1, ko(i18n.NameReserved))
	rig.Fails(t, r.NewPlayer(), "name "+strings.ToUpper(generated), 1, ko(i18n.NameReserved))
}

func TestAChosenName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayerNamed("\u1112\u1161\u11abBob") // Hangul in pieces, as macOS may send it
	assert.Equal(t, rig.ProfileOf(t, owner).Name, "한Bob")

	other := r.NewPlayer()
	rig.Fails(t, other, "name 한ＢＯＢ", 1, "이미")
	rig.Fails(t, r.SSH, "name 한bob", 1, "이미")
	rig.Fails(t, other, "name a\x1b[2J", 1, "제어")
	rig.Fails(t, other, "name a\u202eb", 1, "제어")
	rig.Fails(t, other, "name a\u200bb", 1, "제어")
	rig.Fails(t, other, "name a=b", 1, i18n.NameCharacters.In(i18n.Korean))
	rig.Fails(t, other, "name a", 1, "2자")
}

func TestAGuestsNameLastsForTheConnection(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	guest := r.Telnet.Open(t)
	guest.Send("/name 손님", "/me --json").Expect(`{"name":"손님","guest":true,`)
	rig.Fails(t, r.SSH, "name 손님", 1, "이미")
	guest.Send("/quit").Wait()
	r.AwaitOnline(0)
	rig.Succeeds(t, r.NewPlayer(), "name 손님")
}

func TestPreferencesAreRemembered(t *testing.T) {
	t.Parallel()
	player := rig.Start(t).NewPlayer()
	c := rig.OnScreen(player).Open(t)
	c.Send("/lang en", "/plain").Expect("Enter the length")
	assert.Eventually(t, "plain mode on a new connection", func() bool {
		arrival := rig.OnScreen(player).Open(t).Expect("length").Output()
		return !strings.Contains(arrival, rig.EnterScreen)
	})

	// A pipe still gets line mode, and a login name still chooses the language.
	piped := player.Run(t, "", "3\nU\nU\nU\n").Stdout
	assert.Contains(t, piped, "Total attempts: 1\n")
	assert.Lacks(t, piped, "held")
	rig.AsUser("ko", player).Open(t).Expect(rig.AskLength)
}

func TestHistoryAndReplay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	player := r.NewPlayer()
	assert.Equal(t, rig.Succeeds(t, player, "history --json"), "[]\n")
	assert.Equal(t, rig.Succeeds(t, player, "top —json"), "[]\n") // a phone turns two hyphens into a dash
	assert.Equal(t, player.Run(t, "", "2\n3\nD\nR\nU\nD\nD\n").Stdout, transcript(t))
	player.Run(t, "", "3\nD\nR\nD\nQ\n")

	games := rig.HistoryOf(t, player)
	loss := games[0]
	win := games[1]
	assert.Equal(t, loss, rig.Finished{ID: loss.ID, Mode: "solo", Length: 3, Attempts: 2, Slips: 1, Millis: loss.Millis, FinishedAt: loss.FinishedAt})
	assert.Equal(t, loss.FinishedAt.Format("2006-01-02T15Z07"), "2026-12-25T12+09")
	assert.Contains(t, rig.Succeeds(t, player, "history"), loss.ID, "실패", "성공")
	me := rig.ProfileOf(t, player)
	assert.Equal(t, me, rig.Profile{Name: me.Name, Games: 2, Wins: 1})

	maps := rig.Succeeds(t, r.SSH, "replay "+strings.ToUpper(win.ID))
	assert.Contains(t, maps, "1번째 시도", "[   ]\n[ X ]\n", "2번째 시도", "[ O |   |   ]\n[   | O | O ]\n")
	plain := rig.OnDumbTerminal(player).Open(t)
	plain.Send("/replay " + win.ID).Expect("U, D, D.")
	assert.Contains(t, plain.Output(), "3번째 칸")
	rig.Fails(t, player, "replay nothing", 1, i18n.NoSuchGame.In(i18n.Korean))

	var moves []string
	for _, move := range client.Ask[rig.Replay](t, r.SSH, "replay "+loss.ID).Moves {
		if move.Held != nil {
			move.Input += fmt.Sprint(" held:", *move.Held)
		}
		moves = append(moves, move.Input)
	}
	assert.Equal(t, strings.Join(moves, ", "), "D held:false, R, D held:false, Q")
}

func TestHistoryHasAHundredUnlessAll(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, who := range []struct {
		dial client.Dial
		kept int
	}{{r.NewPlayer(), 201}, {r.SSH, 100}} {
		c := rig.WithCommand("plain", who.dial).Open(t)
		c.Type(strings.Repeat("3\rU\rU\rU\r", 201))
		ask := func(command string) []rig.Finished {
			c.Send(command)
			return client.Decode[[]rig.Finished](t, c.Match(`\[\{.*\n`)[0])
		}
		assert.Equal(t, len(ask("/history --json")), 100)
		all := ask("/history --json --all")
		assert.Equal(t, len(all), who.kept)
		distinct := slices.CompactFunc(all, func(a, b rig.Finished) bool { return a.ID == b.ID })
		assert.Equal(t, len(distinct), who.kept)
	}
}

func TestForget(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	player := r.NewPlayerNamed("지울사람")
	crossDaily(t, player)
	host, code := rig.HostRoom(t, player, "relay")
	host.Send("/start", "/stop").Expect(rig.Lost)
	host.Send("/start").Expect(rig.AskMove)
	elsewhere := player.Open(t)
	elsewhere.Send("20").Expect(rig.AskMove)
	gameID := rig.HistoryOf(t, player)[0].ID

	rig.Fails(t, player, "forget 남", 1, "/forget 지울사람")
	rig.Succeeds(t, player, "forget 지울사람")
	elsewhere.Expect(ko(i18n.TakenOver), rig.AskLength)
	host.Expect(rig.AskLength)

	r.Restart(&player)
	me := rig.ProfileOf(t, player)
	assert.Equal(t, me, rig.Profile{Name: me.Name})
	assert.Equal(t, len(rig.BoardOf(t, player, "all")), 0)
	rig.Fails(t, player, "replay "+gameID, 1, "없습니다")
	rig.Fails(t, player, "results "+code, 1, "없습니다")

	r.Stop()
	database, err := os.ReadFile(filepath.Join(r.Config.DataDir, "glassbridge.db"))
	assert.NoError(t, err)
	for _, trace := range []string{"지울사람", keys.Fingerprint(player.Key.PublicKey())} {
		if strings.Contains(string(database), trace) {
			t.Errorf("the database file still holds %s", trace)
		}
	}
}

// The files in testdata/format1 are never regenerated: every later release must read them.
func TestFormat1StillOpens(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, func(c *server.Config) { rig.CopyFixture(t, c.DataDir, "glassbridge.db") })
	assert.Equal(t, strings.Join(r.Fingerprints(), "\n"), "ssh-ed25519 SHA256:IkI5F1sgWcnSWsZnUbepNYZr8dcyISCCL1rJzjk1/vk\n"+
		"ssh-rsa SHA256:T0cvLYsjBpAOL31vHmIMaWOFWP+ICX/b/Zb3wiOo4UE")
	player := client.Dial{Address: r.SSH.Address, Key: fixtureKey(t)}
	assert.Equal(t, rig.ProfileOf(t, player), rig.Profile{Name: "첫손님", Games: 3, Wins: 3, Streak: 1, Unfinished: true})

	var games []string
	for _, game := range rig.HistoryOf(t, player) {
		moves := client.Ask[rig.Replay](t, player, "replay "+game.ID).Moves
		games = append(games, fmt.Sprintf("%s: %d attempts, %d inputs", game.Mode, game.Attempts, len(moves)))
	}
	assert.Equal(t, strings.Join(games, "; "), "relay: 1 attempts, 3 inputs; daily: 8 attempts, 78 inputs; solo: 2 attempts, 5 inputs")
	assert.Equal(t, rig.BoardOf(t, player, "today bots")[0].Name, "첫손님")
	assert.Contains(t, rig.Succeeds(t, player, "results 8WBNW4 --csv"), "1,1,첫손님,3,true,1,0,")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin bans"), "192.0.2.0/24")

	c := rig.WithCommand("resume", player).Open(t).Expect("[ O | O ]", "Choose a pane")
	c.Send("U", "U", "U").Expect("Result: success")
}

func fixtureKey(t *testing.T) ssh.Signer {
	t.Helper()
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	assert.NoError(t, err)
	return key
}

func TestSavedRoundsAreShownWhileTheDatabaseIsLocked(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host := r.NewWebPlayer().Play()
	code := host.Send("/name 하늘", "/host relay 3").Room.Code
	host.Send("/start", "U", "U", "U")
	unlock := lockDatabase(r)
	// Waiting for the disk ends only when the clock moves.
	var ticking sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer ticking.Wait()
	defer stop()
	ticking.Go(func() {
		for tick := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-tick {
			r.Clock.Jump(100 * time.Millisecond)
		}
	})
	host.Send("/start", "U", "U", "U")

	b := r.NewBrowser()
	missing := i18n.ResultsIncomplete.In(i18n.Korean)
	first, second := i18n.ResultsRound.In(i18n.Korean, 1, 3), i18n.ResultsRound.In(i18n.Korean, 2, 3)
	assert.Lacks(t, b.Expect("/r/"+code+"/results", http.StatusOK, first, missing), second)
	csv := b.Get("/r/" + code + "/results.csv")
	assert.Contains(t, csv.Body, "1,1,하늘")
	assert.Contains(t, csv.Header.Get("Content-Disposition"), "-incomplete.csv")
	script := r.SSH.Run(t, "results "+code+" --csv", "")
	assert.Equal(t, script.Stdout, csv.Body)
	assert.Equal(t, script.Status, 1)
	assert.Contains(t, script.Stderr, missing)

	unlock()
	assert.Eventually(t, "the second round", func() bool { return strings.Contains(b.Page("/r/"+code+"/results"), second) })
	assert.Lacks(t, b.Page("/r/"+code+"/results"), missing)
}

func TestASurvivalResultCanBeShared(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("하늘")
	host, code := rig.HostRoom(t, player, "survival 3")
	host.Send("/start")
	assert.Eventually(t, "the end of the round", func() bool {
		r.Clock.Jump(2 * time.Second)
		return rig.ResultsOf(t, player, code) != ""
	})
	result := client.Ask[[]rig.Placing](t, player, "results "+code)[0]
	figures := i18n.SharePrize.In(i18n.Korean, "", result.Prize, result.Rank)
	id := rig.HistoryOf(t, player)[0].ID
	assert.Contains(t, rig.Succeeds(t, player, "share"), figures)
	assert.Contains(t, rig.Succeeds(t, r.SSH, "replay "+id), figures)
	assert.Lacks(t, r.NewBrowser().Expect("/g/"+id, http.StatusOK, "하늘", figures), "data-replay")
}
