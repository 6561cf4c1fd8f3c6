package server_test

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/playtest"
	"glassbridge/keys"
	"glassbridge/server"
)

func TestAGeneratedName(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := asUser("secret", r.newPlayer())
	generated := profileOf(t, player).Name
	equal(t, profileOf(t, player), profile{Name: generated})
	lacks(t, generated, "secret")
	fails(t, r.admin, "admin ban "+generated, 1, "플레이어가 없습니다") // connecting stored nothing
	fails(t, r.newPlayer(), "name "+generated, 1, "자동으로")
}

func TestAChosenName(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	owner := r.newPlayerNamed("\u1112\u1161\u11abBob") // Hangul in pieces, as macOS may send it
	equal(t, profileOf(t, owner).Name, "한Bob")

	other := r.newPlayer()
	fails(t, other, "name 한ＢＯＢ", 1, "이미")
	fails(t, r.ssh, "name 한bob", 1, "이미")
	fails(t, other, "name a\x1b[2J", 1, "제어")
	fails(t, other, "name a\u202eb", 1, "제어")
	fails(t, other, "name a\u200bb", 1, "제어")
	fails(t, other, "name a\nb", 1, "글자")
	fails(t, other, "name a", 1, "2자")
}

func TestAGuestsNameLastsForTheConnection(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	guest := r.telnet.Open(t)
	guest.Send("/name 손님", "/me --json").Expect(`{"name":"손님","guest":true,`)
	fails(t, r.ssh, "name 손님", 1, "이미")
	guest.Send("/quit").Wait()
	r.awaitOnline(0)
	succeeds(t, r.newPlayer(), "name 손님")
}

func TestPreferencesAreRemembered(t *testing.T) {
	t.Parallel()
	player := startServer(t).newPlayer()
	c := onScreen(player).Open(t)
	c.Send("/lang en", "/plain").Expect("Enter the length")
	playtest.Eventually(t, "plain mode on a new connection", func() bool {
		arrival := onScreen(player).Open(t).Expect("length").Output()
		return !strings.Contains(arrival, enterScreen)
	})

	// A pipe still gets line mode, and a login name still chooses the language.
	piped := player.Run(t, "", "3\nU\nU\nU\n").Stdout
	contains(t, piped, "Total attempts: 1\n")
	lacks(t, piped, "held")
	asUser("ko", player).Open(t).Expect(askLength)
}

func TestHistoryAndReplay(t *testing.T) {
	t.Parallel()
	r := startServer(t, upDownDown)
	player := r.newPlayer()
	equal(t, succeeds(t, player, "history --json"), "[]\n")
	equal(t, succeeds(t, player, "top —json"), "[]\n") // a phone turns two hyphens into a dash
	equal(t, player.Run(t, "", "2\n3\nD\nR\nU\nD\nD\n").Stdout, transcript(t))
	player.Run(t, "", "3\nD\nR\nD\nQ\n")

	games := historyOf(t, player)
	loss := games[0]
	win := games[1]
	equal(t, loss, finished{ID: loss.ID, Mode: "solo", Length: 3, Attempts: 2, Slips: 1, Millis: loss.Millis, FinishedAt: loss.FinishedAt})
	equal(t, loss.FinishedAt.Format("2006-01-02T15Z07"), "2026-12-25T12+09")
	contains(t, succeeds(t, player, "history"), loss.ID, "실패", "성공")
	me := profileOf(t, player)
	equal(t, me, profile{Name: me.Name, Games: 2, Wins: 1})

	maps := succeeds(t, r.ssh, "replay "+strings.ToUpper(win.ID))
	contains(t, maps, "1번째 시도", "[   ]\n[ X ]\n", "2번째 시도", "[ O |   |   ]\n[   | O | O ]\n")
	plain := onDumbTerminal(player).Open(t)
	plain.Send("/replay " + win.ID).Expect("U, D, D.")
	contains(t, plain.Output(), "3번째 칸")
	fails(t, player, "replay nothing", 1, "끝난 게임이 없습니다")

	var moves []string
	for _, move := range playtest.Ask[replay](t, r.ssh, "replay "+loss.ID).Moves {
		if move.Held != nil {
			move.Input += fmt.Sprint(" held:", *move.Held)
		}
		moves = append(moves, move.Input)
	}
	equal(t, strings.Join(moves, ", "), "D held:false, R, D held:false, Q")
}

func TestHistoryHasAHundredUnlessAll(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for _, who := range []struct {
		dial dial
		kept int
	}{{r.newPlayer(), 201}, {r.ssh, 100}} {
		c := withCommand("plain", who.dial).Open(t)
		c.Type(strings.Repeat("3\rU\rU\rU\r", 201))
		ask := func(command string) []finished {
			c.Send(command)
			return playtest.Decode[[]finished](t, c.Match(`\[\{.*\n`)[0])
		}
		equal(t, len(ask("/history --json")), 100)
		all := ask("/history --json --all")
		equal(t, len(all), who.kept)
		distinct := slices.CompactFunc(all, func(a, b finished) bool { return a.ID == b.ID })
		equal(t, len(distinct), who.kept)
	}
}

func TestForget(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	player := r.newPlayerNamed("지울사람")
	crossDaily(t, player)
	host, code := hostRoom(t, player, "relay")
	host.Send("/start", "/stop").Expect(lost)
	host.Send("/start").Expect(askMove)
	elsewhere := player.Open(t)
	elsewhere.Send("20").Expect(askMove)
	gameID := historyOf(t, player)[0].ID

	fails(t, player, "forget 남", 1, "/forget 지울사람")
	succeeds(t, player, "forget 지울사람")
	elsewhere.Expect("지워졌습니다", askLength)
	host.Expect(askLength)

	r.restart(&player)
	me := profileOf(t, player)
	equal(t, me, profile{Name: me.Name})
	equal(t, len(boardOf(t, player, "all")), 0)
	fails(t, player, "replay "+gameID, 1, "없습니다")
	fails(t, player, "results "+code, 1, "없습니다")

	r.stop()
	database, err := os.ReadFile(filepath.Join(r.config.DataDir, "glassbridge.db"))
	check(t, err)
	for _, trace := range []string{"지울사람", keys.Fingerprint(player.Key.PublicKey())} {
		if strings.Contains(string(database), trace) {
			t.Errorf("the database file still holds %s", trace)
		}
	}
}

// The files in testdata/format1 are never regenerated: every later release must read them.
func TestFormat1StillOpens(t *testing.T) {
	t.Parallel()
	r := startServer(t, func(c *server.Config) { copyFixture(t, c.DataDir, "glassbridge.db") })
	equal(t, strings.Join(r.Fingerprints(), "\n"), "ssh-ed25519 SHA256:IkI5F1sgWcnSWsZnUbepNYZr8dcyISCCL1rJzjk1/vk\n"+
		"ssh-rsa SHA256:T0cvLYsjBpAOL31vHmIMaWOFWP+ICX/b/Zb3wiOo4UE")
	player := dial{Address: r.ssh.Address, Key: fixtureKey(t)}
	equal(t, profileOf(t, player), profile{Name: "첫손님", Games: 3, Wins: 3, Streak: 1, Unfinished: true})

	var games []string
	for _, game := range historyOf(t, player) {
		moves := playtest.Ask[replay](t, player, "replay "+game.ID).Moves
		games = append(games, fmt.Sprintf("%s: %d attempts, %d inputs", game.Mode, game.Attempts, len(moves)))
	}
	equal(t, strings.Join(games, "; "), "relay: 1 attempts, 3 inputs; daily: 8 attempts, 78 inputs; solo: 2 attempts, 5 inputs")
	equal(t, boardOf(t, player, "today")[0].Name, "첫손님")
	contains(t, succeeds(t, player, "results 8WBNW4 --csv"), "1,1,첫손님,3,true,1,0,")
	contains(t, succeeds(t, r.admin, "admin bans"), "192.0.2.0/24")

	c := withCommand("resume", player).Open(t).Expect("[ O | O ]", "Choose a pane")
	c.Send("U", "U", "U").Expect("Result: success")
}

func fixtureKey(t *testing.T) ssh.Signer {
	t.Helper()
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	check(t, err)
	return key
}
