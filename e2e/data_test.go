package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
	"glassbridge/keys"
	"glassbridge/server"
)

// lockDatabase holds the write lock, as another program might, until unlock is called.
func lockDatabase(r *rig.Server) (unlock func()) { return asAnotherProgram(r, "BEGIN IMMEDIATE") }

// asAnotherProgram runs statements on a connection that stays open until release is called.
func asAnotherProgram(r *rig.Server, statements string) (release func()) {
	other, err := sql.Open("sqlite", filepath.Join(r.Config.DataDir, "glassbridge.db")+"?_pragma=busy_timeout(10000)")
	assert.NoError(r.T, err)
	_, err = other.Exec(statements)
	assert.NoError(r.T, err)
	release = sync.OnceFunc(func() { assert.NoError(r.T, other.Close()) })
	r.T.Cleanup(release)
	return release
}

// filesHolding returns the files of the data directory that have a text in them.
func filesHolding(r *rig.Server, text string) string {
	entries, err := os.ReadDir(r.Config.DataDir)
	assert.NoError(r.T, err)
	var names []string
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(r.Config.DataDir, entry.Name()))
		assert.NoError(r.T, err)
		if strings.Contains(string(data), text) {
			names = append(names, entry.Name())
		}
	}
	return strings.Join(names, " ")
}

func TestAForgottenNameIsInNoFileWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	player := r.NewPlayerNamed("지울사람")
	crossDaily(t, player)
	teacher, code := rig.HostRoom(t, r.NewPlayer(), "class")
	rig.JoinRoom(t, player, code, "교실별명")
	teacher.Send("/start", "/stop", "/results "+code).Expect("교실별명")
	traces := []string{"지울사람", "교실별명", keys.Fingerprint(player.Key.PublicKey())}
	for _, trace := range traces {
		assert.Contains(t, filesHolding(r, trace), "glassbridge.db")
	}

	assert.Lacks(t, rig.Succeeds(t, player, "forget 지울사람"), rig.Korean(i18n.StillErasing))
	for _, trace := range traces {
		assert.Equal(t, filesHolding(r, trace), "")
	}
}

func TestAForgetIsFinishedAfterACrashBeforeTheRoomHeardOfIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("지울사람")
	teacher, code := rig.HostRoom(t, r.NewPlayer(), "class")
	rig.JoinRoom(t, player, code, "교실별명")
	teacher.Send("/start", "/stop", "/results "+code).Expect("교실별명")
	r.Stop()

	// Only forget's own commit reaches the disk. A reader holds off the wipe.
	data, err := store.Open(r.Config.DataDir, r.Clock, func(err error) { t.Error(err) })
	assert.NoError(t, err)
	stopReading := asAnotherProgram(r, "BEGIN; SELECT count(*) FROM players")
	profile, _, err := data.Named("지울사람")
	assert.NoError(t, err)
	assert.NoError(t, data.Forget(model.Identity{ID: profile.ID}).Outcome())
	assert.NoError(t, data.Close())
	stopReading()

	r.Listen()
	assert.Eventually(t, "the wipe", func() bool { return filesHolding(r, "지울사람")+filesHolding(r, "교실별명") == "" })
	assert.Lacks(t, rig.Succeeds(t, r.Admin, "admin rooms --json"), `"players":2`)
	r.Restart()
	assert.Equal(t, filesHolding(r, "교실별명"), "")
}

func TestAForgetOnALockedDatabaseChangesNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("남을사람")
	playing := player.Open(t).Send("20", "U").Expect("[ O ]")
	unlock := lockDatabase(r)
	unsaved := player.Open(t).Send("3", "U", "U", "U")
	rig.Fails(t, player, "forget 남을사람", 1, rig.Korean(i18n.StoreDown))
	unsaved.Expect(rig.Korean(i18n.NotSaved))
	playing.Send("U").Expect("[ O | O ]")
	unlock()

	r.Restart(&player)
	assert.Equal(t, rig.ProfileOf(t, player), rig.Profile{Name: "남을사람", Games: 1, Wins: 1, Unfinished: true})
}

func TestAGameResumedDuringAForgetStaysGone(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("지울사람")
	player.Open(t).Send("3", "U").Expect("[ O ]")
	second := player.Open(t).Expect(rig.AskLength)
	unlock := lockDatabase(r)
	forgetting := rig.WithCommand("forget 지울사람", player).Open(t)
	r.AwaitOnline(3)
	second.Send("/resume", "U", "/quit")
	unlock()
	assert.Equal(t, forgetting.Wait(), 0)
	second.Wait()

	r.Restart(&player)
	me := rig.ProfileOf(t, player)
	assert.Equal(t, me, rig.Profile{Name: me.Name})
	assert.Equal(t, filesHolding(r, "지울사람"), "")
}

// The file in testdata/format2 is never regenerated: every later release must read it.
func TestFormat2StillOpens(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, func(c *server.Config) {
		sample, err := os.ReadFile(filepath.Join("testdata", "format2", "glassbridge.db"))
		assert.NoError(t, err)
		assert.NoError(t, os.WriteFile(filepath.Join(c.DataDir, "glassbridge.db"), sample, 0o600))
	})
	player := client.Dial{Address: r.SSH.Address, Key: fixtureKey(t)}
	assert.Equal(t, rig.ProfileOf(t, player), rig.Profile{Name: "첫손님", Games: 1, Wins: 1, Streak: 1, Unfinished: true})
	assert.Equal(t, namesOn(rig.BoardOf(t, player, "today")), "첫손님")
	assert.Equal(t, namesOn(rig.BoardOf(t, player, "today bots")), "robot")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin bans"), "192.0.2.0/24")

	const code = "789CLD"
	const firstRound = "1:1 robot true, 1:2 kim true, "
	assert.Equal(t, rig.ResultsOf(t, player, code), firstRound)
	kim := rig.JoinRoom(t, r.SSH, code, "kim").Expect(rig.AskMove)
	kim.Send("U", "U").Expect(rig.Won)
	rig.WithCommand("join "+code, player).Open(t).Send("/stop", "/results --json").Expect(`"round":2`)
	assert.Equal(t, rig.ResultsOf(t, player, code), firstRound+"2:1 kim true, 2:2 robot false, ")
}

func TestAPreferenceThatCannotBeStoredFails(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("mina")
	lockDatabase(r)
	for _, command := range []string{"bot on", "lang ko"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			rig.Fails(t, player, command, 1, rig.Korean(i18n.StoreDown))
		})
	}
}

func TestAMuteOutlastsAForgetWithoutTheName(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("지울사람")
	unlinked := newDeviceOf(r, player)
	rig.Succeeds(t, r.Admin, "admin ban 지울사람 1m")
	rig.Succeeds(t, r.Admin, "admin mute 지울사람")
	r.Clock.Jump(time.Minute)

	rig.Succeeds(t, player, "unlink "+idOfDevice(t, unlinked))
	rig.Succeeds(t, player, "forget 지울사람")
	assert.Equal(t, filesHolding(r, "지울사람"), "")
	r.Restart(&player)
	host, _ := rig.HostRoom(t, player, "race")
	host.Send("/say one").Expect(rig.Korean(i18n.MutedByAdmin))
}
