package server_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glassbridge/keys"
	"glassbridge/server"
)

// lockDatabase holds the write lock, as another program might, until unlock is called.
func (r *rig) lockDatabase() (unlock func()) {
	other, err := sql.Open("sqlite", filepath.Join(r.config.DataDir, "glassbridge.db")+"?_pragma=busy_timeout(10000)")
	check(r.t, err)
	_, err = other.Exec("BEGIN IMMEDIATE")
	check(r.t, err)
	unlock = sync.OnceFunc(func() { check(r.t, other.Close()) })
	r.t.Cleanup(unlock)
	return unlock
}

// filesHolding returns the files of the data directory that have a text in them.
func (r *rig) filesHolding(text string) string {
	entries, err := os.ReadDir(r.config.DataDir)
	check(r.t, err)
	var names []string
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(r.config.DataDir, entry.Name()))
		check(r.t, err)
		if strings.Contains(string(data), text) {
			names = append(names, entry.Name())
		}
	}
	return strings.Join(names, " ")
}

func TestAForgottenNameIsInNoFileWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	player := r.newPlayerNamed("지울사람")
	crossDaily(t, player)
	teacher, code := hostRoom(t, r.newPlayer(), "class")
	joinRoom(t, player, code, "교실별명")
	teacher.Send("/start", "/stop", "/results "+code).Expect("교실별명")
	traces := []string{"지울사람", "교실별명", keys.Fingerprint(player.Key.PublicKey())}
	for _, trace := range traces {
		contains(t, r.filesHolding(trace), "glassbridge.db")
	}

	lacks(t, succeeds(t, player, "forget 지울사람"), "마저")
	for _, trace := range traces {
		equal(t, r.filesHolding(trace), "")
	}
}

func TestAForgetOnALockedDatabaseChangesNothing(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("남을사람")
	playing := player.Open(t).Send("20", "U").Expect("[ O ]")
	unlock := r.lockDatabase()
	unsaved := player.Open(t).Send("3", "U", "U", "U")
	fails(t, player, "forget 남을사람", 1, "저장할 수 없습니다")
	unsaved.Expect("계속 저장을 시도합니다")
	playing.Send("U").Expect("[ O | O ]")
	unlock()

	r.restart(&player)
	equal(t, profileOf(t, player), profile{Name: "남을사람", Games: 1, Wins: 1, Unfinished: true})
}

func TestAGameResumedDuringAForgetStaysGone(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("지울사람")
	player.Open(t).Send("3", "U").Expect("[ O ]")
	second := player.Open(t).Expect(askLength)
	unlock := r.lockDatabase()
	forgetting := withCommand("forget 지울사람", player).Open(t)
	r.awaitOnline(3)
	second.Send("/resume", "U", "/quit")
	unlock()
	equal(t, forgetting.Wait(), 0)
	second.Wait()

	r.restart(&player)
	me := profileOf(t, player)
	equal(t, me, profile{Name: me.Name})
	equal(t, r.filesHolding("지울사람"), "")
}

// The file in testdata/format2 is never regenerated: every later release must read it.
func TestFormat2StillOpens(t *testing.T) {
	t.Parallel()
	r := startServer(t, func(c *server.Config) {
		sample, err := os.ReadFile(filepath.Join("testdata", "format2", "glassbridge.db"))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(c.DataDir, "glassbridge.db"), sample, 0o600))
	})
	player := dial{Address: r.ssh.Address, Key: fixtureKey(t)}
	equal(t, profileOf(t, player), profile{Name: "첫손님", Games: 1, Wins: 1, Streak: 1, Unfinished: true})
	board := boardOf(t, player, "today")
	equal(t, namesOn(board), "robot 첫손님")
	equal(t, [2]bool{board[0].Bot, board[1].Bot}, [2]bool{true, false})
	contains(t, succeeds(t, r.admin, "admin bans"), "192.0.2.0/24")

	const code = "789CLD"
	const firstRound = "1:1 robot true, 1:2 kim true, "
	equal(t, resultsOf(t, player, code), firstRound)
	kim := joinRoom(t, r.ssh, code, "kim").Expect(askMove)
	kim.Send("U", "U").Expect(won)
	withCommand("join "+code, player).Open(t).Send("/stop", "/results --json").Expect(`"round":2`)
	equal(t, resultsOf(t, player, code), firstRound+"2:1 kim true, 2:2 robot false, ")
}

func TestAPreferenceThatCannotBeStoredFails(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("mina")
	r.lockDatabase()
	for _, command := range []string{"bot on", "lang ko"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			fails(t, player, command, 1, "저장할 수 없습니다")
		})
	}
}

func TestAMuteOutlastsAForgetWithoutTheName(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("지울사람")
	succeeds(t, r.admin, "admin ban 지울사람 1m")
	succeeds(t, r.admin, "admin mute 지울사람")
	r.clock.Jump(time.Minute)

	succeeds(t, player, "forget 지울사람")
	equal(t, r.filesHolding("지울사람"), "")
	r.restart(&player)
	host, _ := hostRoom(t, player, "race")
	host.Send("/say one").Expect("[ERROR] 관리자가")
}
