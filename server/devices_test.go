package server_test

import (
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

type (
	linkOffer struct{ Code, URL string }
	device    struct {
		ID, Kind string
		Current  bool
	}
)

func linkCodeOf(t *testing.T, d dial) string {
	t.Helper()
	return playtest.Ask[linkOffer](t, d, "link").Code
}

func devicesOf(t *testing.T, d dial) []device {
	t.Helper()
	return playtest.Ask[[]device](t, d, "devices")
}

// newDeviceOf returns a new key that is linked to a player.
func (r *rig) newDeviceOf(player dial) dial {
	r.t.Helper()
	second := r.newPlayer()
	succeeds(r.t, second, "link "+linkCodeOf(r.t, player))
	return second
}

func idOfDevice(t *testing.T, d dial) string {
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
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	laptop := r.newPlayer()
	contains(t, succeeds(t, desk, "link"), "ssh -p "+portOf(r.ssh)+" 127.0.0.1 link ")
	code := linkCodeOf(t, desk)

	fails(t, desk, "link "+code, 1, "이미 연결된")
	fails(t, r.ssh, "link "+code, 1, "손님")
	fails(t, laptop, "link "+code+" --json", 2, "link [CODE]")
	contains(t, succeeds(t, laptop, "link "+strings.ToLower(code)), "mina")
	fails(t, r.newPlayer(), "link "+code, 1, "이미 썼거나")

	desk.Run(t, "daily", "U\n")
	withCommand("daily", laptop).Open(t).Expect("이어서").Send("/quit").Wait()
	equal(t, profileOf(t, laptop).Name, "mina")
	equal(t, len(devicesOf(t, laptop)), 2)
	equal(t, devicesOf(t, laptop)[0].Kind, "ssh")
}

func TestALinkCodeLastsTenMinutes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	early := linkCodeOf(t, player)
	late := linkCodeOf(t, player)
	r.clock.Jump(9 * time.Minute)
	succeeds(t, r.newPlayer(), "link "+early)
	r.clock.Jump(time.Minute)
	fails(t, r.newPlayer(), "link "+late, 1, "10분")
	fails(t, r.ssh, "link", 1, "손님")
}

func TestRecordsMoveOnlyWithMerge(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	laptop := r.newPlayerNamed("other")
	laptop.Run(t, "", "3\nU\nU\nU\n")
	code := linkCodeOf(t, desk)

	c := laptop.Open(t).Send("4", "U", "/link "+code).Expect("[ERROR]", "--merge")
	equal(t, profileOf(t, desk).Games, 0)
	c.Send("/link "+code+" --merge").Expect("[ O ]", "mina")
	c.Send("U", "U", "U").Expect(won) // the game in hand goes on

	equal(t, profileOf(t, desk).Games, 2)
	succeeds(t, r.newPlayer(), "name other")
}

func TestOfTwoRankedRunsTheFirstStartedCounts(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	laptop := r.newPlayer()
	r.crossDailyIn(laptop, time.Minute)
	first := historyOf(t, laptop)[0].ID
	r.crossDailyIn(desk, 20*time.Second)

	succeeds(t, laptop, "link --merge "+linkCodeOf(t, desk))
	board := boardOf(t, desk, "today")
	equal(t, namesOn(board), "mina")
	equal(t, board[0].ID, first)
}

func TestUnlinkClosesADeviceButNeverTheLast(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	stolen := r.newDeviceOf(desk)
	spareCode := linkCodeOf(t, stolen)
	thief := stolen.Open(t).Expect(askLength)

	fails(t, desk, "unlink 00000000", 1, "/devices")
	succeeds(t, desk, "unlink "+idOfDevice(t, stolen))
	equal(t, thief.Expect("* 이 기기의 연결이 해제").Wait(), 1)
	lacks(t, profileOf(t, stolen).Name, "mina")
	fails(t, stolen, "link "+spareCode, 1, "연결 코드")
	fails(t, desk, "unlink "+idOfDevice(t, desk), 1, "마지막 기기")
}

func TestBansFollowThePlayerAndAdminRightsStayWithTheKey(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	fails(t, r.newDeviceOf(r.admin), "admin bans", 2, "없는 명령어")

	desk := r.newPlayerNamed("rude")
	laptop := r.newDeviceOf(desk)
	spareCode := linkCodeOf(t, desk)
	succeeds(t, r.admin, "admin ban rude")
	fails(t, laptop, "me", 1, "차단")
	fails(t, r.newPlayer(), "link "+spareCode, 1, "차단")
}

func TestForgettingReachesEveryDevice(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("mina")
	laptop := r.newDeviceOf(desk)
	playing := laptop.Open(t).Send("5", "U").Expect("[ O ]")

	succeeds(t, desk, "forget mina")
	playing.Expect("지워졌습니다", askLength)
	playing.Send("/devices --json").Match(`\[\{[^}]*\}\]\n`)
	playing.Send("3", "U", "U", "U").Expect(won)
	equal(t, profileOf(t, laptop).Games, 1)
	equal(t, profileOf(t, desk).Games, 0)
}

func TestWrongLinkCodesShareTheLimitOfRoomCodes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	guesser := r.newPlayer().Open(t)
	for range 20 {
		guesser.Send("/link 2222222222").Expect("[ERROR] 없거나")
	}
	fails(t, r.ssh, "join 2ABCDE", 1, "너무 많았습니다")
}

func TestChangingDevicesShedsNoMute(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("loud")
	succeeds(t, r.admin, "admin mute loud")
	laptop := r.newDeviceOf(desk)
	succeeds(t, laptop, "unlink "+idOfDevice(t, desk))
	r.restart(&laptop)

	host, _ := hostRoom(t, laptop, "race")
	host.Send("/say one").Expect("[ERROR] 관리자가")
	succeeds(t, r.admin, "admin unmute loud")
	host.Send("/say two").Expect("* <loud> two")
}
