package e2e

import (
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

type (
	device struct {
		ID, Kind string
		Current  bool
	}
)

func devicesOf(t *testing.T, d client.Dial) []device {
	t.Helper()
	return client.Ask[[]device](t, d, "devices")
}

// newDeviceOf returns a new key that is linked to a player.
func newDeviceOf(r *rig.Server, player client.Dial) client.Dial {
	r.T.Helper()
	second := r.NewPlayer()
	rig.Succeeds(r.T, second, "link "+rig.LinkCode(r.T, player))
	return second
}

func idOfDevice(t *testing.T, d client.Dial) string {
	t.Helper()
	for _, listed := range devicesOf(t, d) {
		if listed.Current {
			return listed.ID
		}
	}
	t.Fatal("no device is the current one")
	return ""
}

func TestALinkedKeyIsTheSamePlayer(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	laptop := r.NewPlayer()
	assert.Contains(t, rig.Succeeds(t, desk, "link"), "ssh -p "+rig.PortOf(r.SSH)+" 127.0.0.1 link ")
	code := rig.LinkCode(t, desk)

	rig.Fails(t, desk, "link "+code, 1, rig.Korean(i18n.LinkedAlready))
	rig.Fails(t, r.SSH, "link "+code, 1, rig.Korean(i18n.LinkGuest))
	rig.Fails(t, laptop, "link "+code+" --json", 2, "link [CODE]")
	assert.Contains(t, rig.Succeeds(t, laptop, "link "+strings.ToLower(code)), "mina")
	rig.Fails(t, r.NewPlayer(), "link "+code, 1, rig.Korean(i18n.NoSuchLink))

	desk.Run(t, "daily", "U\n")
	rig.WithCommand("daily", laptop).Open(t).Expect(rig.Korean(i18n.Resumed, rig.Korean(i18n.ModeDaily), 15, 1)).Send("/quit").Wait()
	assert.Equal(t, rig.ProfileOf(t, laptop).Name, "mina")
	assert.Equal(t, len(devicesOf(t, laptop)), 2)
	assert.Equal(t, devicesOf(t, laptop)[0].Kind, "ssh")
}

func TestALinkCodeLastsTenMinutes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	early := rig.LinkCode(t, player)
	late := rig.LinkCode(t, player)
	r.Clock.Jump(9 * time.Minute)
	rig.Succeeds(t, r.NewPlayer(), "link "+early)
	r.Clock.Jump(time.Minute)
	rig.Fails(t, r.NewPlayer(), "link "+late, 1, rig.Korean(i18n.NoSuchLink))
	rig.Fails(t, r.SSH, "link", 1, rig.Korean(i18n.LinkGuest))
}

func TestRecordsMoveOnlyWithMerge(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	laptop := r.NewPlayerNamed("other")
	laptop.Run(t, "", "3\nU\nU\nU\n")
	code := rig.LinkCode(t, desk)

	c := laptop.Open(t).Send("4", "U", "/link "+code).Expect(rig.Korean(i18n.LinkNeedsMerge), "--merge")
	assert.Equal(t, rig.ProfileOf(t, desk).Games, 0)
	c.Send("/link "+code+" --merge").Expect(rig.Korean(i18n.Linked, "mina"), "[ O ]")
	c.Send("U", "U", "U").Expect(rig.Won) // the game in hand goes on

	assert.Equal(t, rig.ProfileOf(t, desk).Games, 2)
	rig.Succeeds(t, r.NewPlayer(), "name other")
}

func TestOfTwoRankedRunsTheFirstStartedCounts(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	laptop := r.NewPlayer()
	crossDailyIn(r, laptop, time.Minute)
	first := rig.HistoryOf(t, laptop)[0].ID
	crossDailyIn(r, desk, 20*time.Second)

	rig.Succeeds(t, laptop, "link --merge "+rig.LinkCode(t, desk))
	board := rig.BoardOf(t, desk, "today")
	assert.Equal(t, namesOn(board), "mina")
	assert.Equal(t, board[0].ID, first)
}

func TestAMergeKeepsACrossingOverAnEarlierRunThatDidNotCross(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	laptop := r.NewPlayer()
	laptop.Run(t, "daily", "U\n")
	crossDailyIn(r, desk, time.Minute)

	rig.Succeeds(t, laptop, "link --merge "+rig.LinkCode(t, desk))
	assert.Equal(t, namesOn(rig.BoardOf(t, desk, "today")), "mina")
	assert.Equal(t, namesOn(rig.BoardOf(t, desk, "all")), "mina")
	assert.Equal(t, rig.ProfileOf(t, desk).Streak, 1)
}

func TestUnlinkClosesADeviceButNeverTheLast(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	stolen := newDeviceOf(r, desk)
	spareCode := rig.LinkCode(t, stolen)
	thief := stolen.Open(t).Expect(rig.AskLength)

	rig.Fails(t, desk, "unlink 00000000", 1, rig.Korean(i18n.NoSuchDevice))
	rig.Succeeds(t, desk, "unlink "+idOfDevice(t, stolen))
	assert.Equal(t, thief.Expect("* "+rig.Korean(i18n.DeviceUnlinked)).Wait(), 1)
	assert.Lacks(t, rig.ProfileOf(t, stolen).Name, "mina")
	rig.Fails(t, stolen, "link "+spareCode, 1, rig.Korean(i18n.NoSuchLink))
	rig.Fails(t, desk, "unlink "+idOfDevice(t, desk), 1, rig.Korean(i18n.LastDevice))
}

func TestBansFollowThePlayerAndAdminRightsStayWithTheKey(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rig.Fails(t, newDeviceOf(r, r.Admin), "admin bans", 2, rig.Korean(i18n.UnknownCommand))

	desk := r.NewPlayerNamed("rude")
	laptop := newDeviceOf(r, desk)
	spareCode := rig.LinkCode(t, desk)
	rig.Succeeds(t, r.Admin, "admin ban rude")
	rig.Fails(t, laptop, "me", 1, rig.Korean(i18n.Banned))
	rig.Fails(t, r.NewPlayer(), "link "+spareCode, 1, rig.Korean(i18n.Banned))
}

func TestForgettingReachesEveryDevice(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("mina")
	laptop := newDeviceOf(r, desk)
	playing := laptop.Open(t).Send("5", "U").Expect("[ O ]")

	rig.Succeeds(t, desk, "forget mina")
	playing.Expect(rig.Korean(i18n.TakenOver), rig.AskLength)
	playing.Send("/devices --json").Match(`\[\{[^}]*\}\]\n`)
	playing.Send("3", "U", "U", "U").Expect(rig.Won)
	assert.Equal(t, rig.ProfileOf(t, laptop).Games, 1)
	assert.Equal(t, rig.ProfileOf(t, desk).Games, 0)
}

func TestWrongLinkCodesShareTheLimitOfRoomCodes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	guesser := r.NewPlayer().Open(t)
	for range 20 {
		guesser.Send("/link 2222222222").Expect(rig.Korean(i18n.NoSuchLink))
	}
	rig.Fails(t, r.SSH, "join 2ABCDE", 1, rig.Korean(i18n.TooManyCodes))
}

func TestChangingDevicesShedsNoMute(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("loud")
	rig.Succeeds(t, r.Admin, "admin mute loud")
	laptop := newDeviceOf(r, desk)
	rig.Succeeds(t, laptop, "unlink "+idOfDevice(t, desk))
	r.Restart(&laptop)

	host, _ := rig.HostRoom(t, laptop, "race")
	host.Send("/say one").Expect(rig.Korean(i18n.MutedByAdmin))
	rig.Succeeds(t, r.Admin, "admin unmute loud")
	host.Send("/say two").Expect("* <loud> two")
}
