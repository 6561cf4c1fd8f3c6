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

func TestNames(t *testing.T) {
	r := startServer(t)
	first, second := asUser("secret", r.newPlayer()), r.newPlayer()
	generated := profileOf(t, first)
	equal(t, generated, profile{Name: generated.Name})
	equal(t, profileOf(t, first), generated)
	lacks(t, generated.Name, "secret")
	fails(t, r.admin, "admin ban "+generated.Name, 1, "플레이어가 없습니다") // connecting stored nothing
	fails(t, second, "name "+generated.Name, 1, "자동으로")

	succeeds(t, first, "name \u1112\u1161\u11abBob")
	equal(t, profileOf(t, first).Name, "한Bob")
	fails(t, second, "name 한ＢＯＢ", 1, "이미")
	fails(t, r.ssh, "name 한bob", 1, "이미")
	for name, why := range map[string]string{"a\x1b[2J": "제어", "a\nb": "글자", "a\u202eb": "제어", "a\u200bb": "제어", "a": "2자"} {
		fails(t, second, "name "+name, 1, why)
	}

	guest := r.telnet.Open(t).Send("/name 손님", "/me --json").Expect(`{"name":"손님","guest":true,`)
	fails(t, r.ssh, "name 손님", 1, "이미")
	guest.Send("/quit").Wait()
	r.awaitOnline(0)
	succeeds(t, second, "name 손님")
}

func TestPreferencesAreRemembered(t *testing.T) {
	r := startServer(t)
	player := r.newPlayer()
	onScreen(player).Open(t).Send("/lang en", "/plain").Expect("Enter the length")
	playtest.Eventually(t, "plain mode", func() bool {
		return !strings.Contains(onScreen(player).Open(t).Expect("length").Output(), "\x1b")
	})
	contains(t, player.Run(t, "", "3\nU\nU\nU\n").Stdout, "Total attempts: 1\n")
	lacks(t, player.Run(t, "", "3\nU\nU\nU\n").Stdout, "held")
	asUser("ko", player).Open(t).Expect(askLength)
}

func TestHistoryAndReplay(t *testing.T) {
	r := startServer(t, upDownDown)
	player := r.newPlayer()
	equal(t, succeeds(t, player, "history --json")+succeeds(t, player, "top —json"), "[]\n[]\n")
	equal(t, player.Run(t, "", "2\n3\nD\nR\nU\nD\nD\n").Stdout, transcript(t))
	player.Run(t, "", "3\nD\nR\nD\nQ\n")
	games := historyOf(t, player)
	equal(t, games[0], finished{games[0].ID, "solo", 3, 2, 1, false, games[0].Millis, games[0].FinishedAt})
	equal(t, games[0].FinishedAt.Format("2006-01-02T15Z07"), "2026-12-25T12+09")
	contains(t, succeeds(t, player, "history"), games[0].ID, "실패", "성공")
	contains(t, succeeds(t, r.ssh, "replay "+strings.ToUpper(games[1].ID)), "1번째 시도", "[   ]\n[ X ]\n", "2번째 시도", "[ O |   |   ]\n[   | O | O ]\n")
	contains(t, asUser("plain", onScreen(player)).Open(t).Send("/replay "+games[1].ID).Expect("U, D, D.").Output(), "3번째 칸")

	var inputs strings.Builder
	for _, move := range playtest.Ask[replay](t, r.ssh, "replay "+games[0].ID).Moves {
		fmt.Fprint(&inputs, move.Input, move.Held != nil && !*move.Held, " ")
	}
	equal(t, inputs.String(), "Dtrue Rfalse Dtrue Qfalse ")
	got := profileOf(t, player)
	equal(t, got, profile{Name: got.Name, Games: 2, Wins: 1})
	fails(t, player, "replay nothing", 1, "끝난 게임이 없습니다")
}

func TestHistoryHasAHundredUnlessAll(t *testing.T) {
	r := startServer(t)
	for _, d := range []dial{r.newPlayer(), r.ssh} {
		c := withCommand("plain", d).Open(t).Type(strings.Repeat("3\rU\rU\rU\r", 201)).Send("/history --json", "/history --json --all")
		page, all := playtest.Decode[[]finished](t, c.Match(`\[\{.*\n`)[0]), playtest.Decode[[]finished](t, c.Match(`\[\{.*\n`)[0])
		equal(t, len(page), 100)
		equal(t, len(all), map[bool]int{true: 201, false: 100}[d.Key != nil])
		equal(t, len(slices.CompactFunc(all, func(a, b finished) bool { return a.ID == b.ID })), len(all))
	}
}

func TestResume(t *testing.T) {
	r := startServer(t)
	player := r.newPlayer()
	player.Run(t, "", "5\nD\nR\nU\nU\n")
	r.restart()
	player.Address = r.ssh.Address
	equal(t, profileOf(t, player).Unfinished, true)
	equal(t, player.Run(t, "", "/quit\n").Stdout, "다리 건너기 게임을 시작합니다.\n\n"+askLength+"\n")

	// The first connection never learns that it has been left behind.
	socket := &playtest.StallingConn{}
	dead := player
	dead.Through = socket.Wrap
	withCommand("resume", dead).Open(t).Expect("[ O | O ]\n[   |   ]\n", askMove).Send("U").Expect("[ O | O | O ]")
	socket.StopReading()

	second := onScreen(player).Open(t).See("/resume", askLength).Send("/resume").See("[ O | O | O ]", askMove).Type(up).See("4/5")
	third := withCommand("resume", player).Open(t).Expect("[ O | O | O | O ]")
	second.See("다른 접속에서", askLength)
	third.Send("U").Expect(won, "총 시도한 횟수: 2")
	equal(t, len(historyOf(t, player)), 1)
	fails(t, player, "resume", 1, "없습니다")
}

func TestAGameLeftForAnotherCanBeResumed(t *testing.T) {
	r := startServer(t)
	for _, d := range []dial{r.newPlayer(), r.ssh} {
		c := d.Open(t).Send("4", "U", "/daily").Expect("[ O ]", askMove, askMove).Send("/host race").Expect("코드").Send("/leave")
		c.Send("/resume").Expect("길이 15").Send("/resume").Expect("[ O ]").Send("U", "U", "U").Expect(won)
	}
}

func TestForget(t *testing.T) {
	r := startServer(t, randomBridges)
	player := r.newPlayerNamed("지울사람")
	withCommand("daily", player).Open(t).Cross()
	host, code := hostRoom(t, player, "relay")
	host.Send("/start", "/stop").Expect(lost).Send("/start").Expect(askMove)
	elsewhere := player.Open(t).Send("20").Expect(askMove)
	id := historyOf(t, player)[0].ID

	fails(t, player, "forget 남", 1, "/forget 지울사람")
	succeeds(t, player, "forget 지울사람")
	elsewhere.Expect("지워졌습니다", askLength)
	host.Expect(askLength)
	r.restart()
	player.Address = r.ssh.Address
	got := profileOf(t, player)
	equal(t, got, profile{Name: got.Name})
	equal(t, len(boardOf(t, player, "all")), 0)
	fails(t, player, "replay "+id, 1, "없습니다")
	fails(t, player, "results "+code, 1, "없습니다")
	r.stop()
	database, err := os.ReadFile(filepath.Join(r.config.DataDir, "glassbridge.db"))
	check(t, err)
	equal(t, strings.Contains(string(database), "지울사람") || strings.Contains(string(database), keys.Fingerprint(player.Key.PublicKey())), false)
}

// The files in testdata/format1 are never regenerated: every later release must read them.
func TestFormat1StillOpens(t *testing.T) {
	r := startServer(t, func(c *server.Config) { copyFixture(t, c.DataDir, "glassbridge.db") })
	equal(t, strings.Join(r.Fingerprints(), "\n"), "ssh-ed25519 SHA256:IkI5F1sgWcnSWsZnUbepNYZr8dcyISCCL1rJzjk1/vk\n"+
		"ssh-rsa SHA256:T0cvLYsjBpAOL31vHmIMaWOFWP+ICX/b/Zb3wiOo4UE")
	player := dial{Address: r.ssh.Address, Key: fixtureKey(t)}
	equal(t, profileOf(t, player), profile{Name: "첫손님", Games: 3, Wins: 3, Streak: 1, Unfinished: true})
	var modes strings.Builder
	for _, g := range historyOf(t, player) {
		fmt.Fprint(&modes, g.Mode, g.Attempts, len(playtest.Ask[replay](t, player, "replay "+g.ID).Moves), " ")
	}
	equal(t, modes.String(), "relay1 3 daily8 78 solo2 5 ")
	equal(t, boardOf(t, player, "")[0].Name, "첫손님")
	contains(t, succeeds(t, player, "results 8WBNW4 --csv"), "1,1,첫손님,3,true,1,0,")
	contains(t, succeeds(t, r.admin, "admin bans"), "192.0.2.0/24")
	withCommand("resume", player).Open(t).Expect("[ O | O ]", "Choose a pane").Send("U", "U", "U").Expect("Result: success")
}

func fixtureKey(t *testing.T) ssh.Signer {
	t.Helper()
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	check(t, err)
	return key
}
