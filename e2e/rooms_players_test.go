package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

// crossSlowly crosses three columns whose upper panes hold, at a person's pace.
func crossSlowly(r *rig.Server, player *client.Client) {
	r.T.Helper()
	for range 3 {
		player.Expect(rig.AskMove)
		r.Clock.Jump(time.Second)
		player.Send("U")
	}
	player.Expect("총 시도한 횟수: 1")
}

func TestTheBotMarkReachesASeatOnAnotherConnection(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.NewPlayer(), "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	player := r.NewPlayer()
	student := rig.JoinRoom(t, player, code, "mina")

	rig.Succeeds(t, player, "bot on")
	teacher.Send("/start")
	crossSlowly(r, student)
	rig.Succeeds(t, player, "bot off")
	teacher.Send("/start")
	crossSlowly(r, student)

	assert.Equal(t, strings.Count(rig.Succeeds(t, rig.AsUser("en", r.SSH), "results "+hostCode), "mina [bot]"), 1)
}

func TestDeletedResultsLeaveTheLiveTotalsAndChart(t *testing.T) {
	t.Parallel()
	deletions := map[string]func(t *testing.T, r *rig.Server, player client.Dial){
		"admin remove": func(t *testing.T, r *rig.Server, player client.Dial) {
			rig.Succeeds(t, r.Admin, "admin remove "+rig.HistoryOf(t, player)[0].ID)
		},
		"forget": func(t *testing.T, _ *rig.Server, player client.Dial) { rig.Succeeds(t, player, "forget mina") },
	}
	for name, remove := range deletions {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := rig.Start(t)
			teacher, code := rig.HostRoom(t, rig.AsUser("en", r.NewPlayer()), "class 3")
			player := r.NewPlayerNamed("mina")
			first := rig.JoinRoom(t, player, code, "mina")
			second := rig.JoinRoom(t, r.SSH, code, "jun")
			teacher.Send("/start")
			crossSlowly(r, first)
			crossSlowly(r, second)
			teacher.Expect("Finished 2, did not finish 0", "Totals: 1. mina 2 pt, 2. jun 1 pt\n")
			first.Send("/leave").Expect(rig.AskLength)

			remove(t, r, player)
			teacher.Send("/room").Expect("Finished 1, did not finish 0")
			teacher.Send("/start")
			crossSlowly(r, second)
			teacher.Expect("Finished 2, did not finish 0", "Totals: 1. jun 2 pt\n")
		})
	}
}

func TestAnAdministratorRenamesAWatcher(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.NewPlayer(), "race")
	player := rig.WithCommand("watch "+code, r.NewPlayerNamed("rude")).Open(t).Expect(code)
	guest := r.SSH.Open(t).Send("/name vile", "/watch "+code).Expect(code)
	host.Send("/mute vile").Expect(ko(i18n.SeatMuted))

	rig.Succeeds(t, r.Admin, "admin rename rude kind")
	rig.Succeeds(t, r.Admin, "admin rename vile nice")
	player.Send("/say one").Expect("* <~kind> one")
	guest.Send("/say two").Expect("[ERROR] ")
	host.Send("/unmute nice").Expect(ko(i18n.SeatUnmuted))
	guest.Send("/say three").Expect("* <~nice> three")
}

func TestAForgottenWatcherLeavesTheRoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.NewPlayer(), "race")
	player := r.NewPlayerNamed("mina")
	watcher := rig.WithCommand("watch "+code, player).Open(t).Expect(code)

	rig.Succeeds(t, player, "forget mina")
	watcher.Expect(rig.AskLength)
}

func TestAWordBlockedLaterKeepsNobodyFromTheirSeat(t *testing.T) {
	t.Parallel()
	words := fileWith(t, "darn\n")
	r := rig.Start(t, func(c *server.Config) { c.BlockedWords = words })
	host, code := rig.HostRoom(t, r.NewPlayer(), "race")
	cathy := rig.JoinRoom(t, r.SSH, code, "cathy")
	back := nameAndPIN(t, cathy)
	cathy.Disconnect()
	r.AwaitOnline(1)
	assert.NoError(t, os.WriteFile(words, []byte("cat\n"), 0o600))
	assert.NoError(t, r.Reload())

	assert.Equal(t, rig.RoomOf(t, rig.JoinRoom(t, r.SSH, code, back)).You, "cathy")
	rig.Fails(t, r.SSH, "join "+code+" cathy", 1, ko(i18n.BlockedWord))
	assert.Equal(t, len(rig.RoomOf(t, host).Players), 2)
}

func TestAnUnlinkedDeviceLosesTheHostCode(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	lost := newDeviceOf(r, desk)
	host, code := rig.HostRoom(t, lost, "class")
	hostCode := rig.RoomOf(t, host).HostCode
	thief := rig.AsUser(hostCode, r.SSH).Open(t).Expect(code)

	rig.Succeeds(t, desk, "unlink "+idOfDevice(t, lost))
	thief.Expect(ko(i18n.HostCodeRenewed)).Wait()
	rig.Fails(t, lost, "join "+hostCode, 1, ko(i18n.NoSuchRoom))
	assert.Contains(t, rig.RoomOf(t, rig.WithCommand("resume", desk).Open(t)).HostCode, code+"-")
}

func TestProjectorsGetBackIntoALockedRoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	teacher, code := rig.HostRoom(t, player, "class")
	watcher := rig.WithCommand("watch "+code, r.SSH).Open(t).Expect(code)
	teacher.Send("/lock").Expect(ko(i18n.NewsLocked))
	r.Restart(&player)

	back := watcher.Match(`ssh .* (watch ` + code + ` \S+ \d{4})\n`)[1]
	assert.Equal(t, rig.RoomOf(t, rig.WithCommand(back, r.SSH).Open(t)).Code, code)
	rig.Fails(t, r.SSH, "watch "+code, 1, ko(i18n.RoomLocked))
	rig.Fails(t, r.NewPlayer(), "watch "+code, 1, ko(i18n.RoomLocked))
	assert.Equal(t, rig.RoomOf(t, rig.WithCommand("watch "+code, player).Open(t)).Code, code)
}
