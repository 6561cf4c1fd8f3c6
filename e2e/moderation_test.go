package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/keys"
	"glassbridge/server"
)

type openRoom struct {
	Code, Mode, State string
	Players           int
}

func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	assert.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestTheMessageOfTheDayIsShownEverywhereButInLineMode(t *testing.T) {
	t.Parallel()
	motd := fileWith(t, "\ufeff오늘 3시에 점검\x1b[2J\r\n  둘째 줄\r\n")
	r := rig.Start(t, func(c *server.Config) { c.MOTD = motd })

	rig.OnScreen(r.SSH).Open(t).See("오늘 3시에 점검", "둘째 줄", rig.AskLength)
	rig.OnDumbTerminal(r.SSH).Open(t).Expect("오늘 3시에 점검[2J\r\n  둘째 줄\r\n", rig.AskLength)
	assert.Lacks(t, r.SSH.Run(t, "", "3\nU\nU\nU\n").Stdout, "점검")

	assert.NoError(t, os.WriteFile(motd, []byte("점검 끝"), 0o600))
	assert.NoError(t, r.Reload())
	rig.OnScreen(r.Telnet).Open(t).See("점검 끝")
}

func TestBlockedWordsAreComparedAsNamesAre(t *testing.T) {
	t.Parallel()
	words := fileWith(t, "\ufeffDarn\r\n\r\n  바보  \r\nbad word\r\n")
	r := rig.Start(t, func(c *server.Config) { c.BlockedWords = words })
	blocked := rig.Korean(i18n.BlockedWord)
	host, code := rig.HostRoom(t, r.NewPlayerNamed("host"), "race")

	rig.Fails(t, r.NewPlayer(), "name xＤＡＲＮx", 1, blocked)
	rig.Fails(t, r.SSH, "join "+code+" 왕\u1107\u1161\u1107\u1169", 1, blocked)
	rig.Fails(t, r.SSH, "join "+code+" bad word", 1, blocked)
	rig.Fails(t, r.Admin, "admin rename host darn", 1, blocked)
	rig.JoinRoom(t, r.SSH, code, "guest")
	host.Send("/rename guest darned").Expect(blocked)
	host.Send("/name darned").Expect(blocked)
	host.Send("/say oh da\u200brn it").Expect(blocked)
	host.Send("/say a fine word").Expect("* <host> a fine word")

	assert.NoError(t, os.WriteFile(words, []byte("fine\n"), 0o600))
	assert.NoError(t, r.Reload())
	host.Send("/say fine", "/say darn").Expect(blocked, "* <host> darn")
}

func TestABannedPlayerIsShownTheReason(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("rude")
	playing := player.Open(t).Expect(rig.AskLength)

	rig.Fails(t, r.Admin, "admin ban rude --reason", 2, "--reason TEXT")
	rig.Fails(t, r.Admin, "admin ban rude --reason "+strings.Repeat("x", 201), 2, rig.Korean(i18n.ReasonLength))
	rig.Succeeds(t, r.Admin, "admin ban rude 2h --reason 욕설 \x1b[2J반복")
	playing.Expect("* 2026-12-25 14:00 KST까지", "사유: 욕설 [2J반복")
	r.Restart(&player)
	rig.Fails(t, player, "me", 1, "사유: 욕설")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin bans"), "욕설")
}

func TestAKoreanReasonReachesABannedAddress(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rig.Succeeds(t, r.Admin, "admin ban 127.0.0.1 --reason 도배")
	rig.Fails(t, r.NewPlayer(), "me", 1, "사유: 도배")
}

func TestAMuteFollowsThePlayerUntilItEnds(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	desk := r.NewPlayerNamed("loud")
	rig.Succeeds(t, r.Admin, "admin mute loud 5m")
	r.Restart(&desk)

	host, _ := rig.HostRoom(t, newDeviceOf(r, desk), "race")
	host.Send("/say one").Expect("[ERROR] 관리자가 2026-12-25 12:05 KST까지")
	r.Clock.Jump(5 * time.Minute)
	host.Send("/say two").Expect("* <loud> two")
	rig.Fails(t, r.Admin, "admin unmute loud", 1, rig.Korean(i18n.NoSuchMute))

	rig.Succeeds(t, r.Admin, "admin mute loud")
	host.Expect("* " + rig.Korean(i18n.MutedByAdmin)).Send("/say three").Expect("[ERROR] " + rig.Korean(i18n.MutedByAdmin))
	rig.Succeeds(t, r.Admin, "admin unmute loud")
	host.Send("/say four").Expect("* <loud> four")
}

func TestAGuestIsMutedForTheirConnection(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.NewPlayer(), "race")
	guest := rig.JoinRoom(t, r.Telnet, code, "loud")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin mute loud"), rig.Korean(i18n.GuestMuted))
	guest.Send("/say one").Expect("[ERROR] " + rig.Korean(i18n.MutedByAdmin))
	rig.Succeeds(t, r.Admin, "admin unmute loud")
	guest.Send("/say two").Expect("* <loud> two")
}

func TestAnAdministratorListsAndClosesRooms(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	assert.Equal(t, rig.Succeeds(t, r.Admin, "admin rooms --json"), "[]\n")
	_, code := rig.HostRoom(t, r.NewPlayer(), "relay")
	guest := rig.JoinRoom(t, r.SSH, code, "guest")

	assert.Equal(t, client.Ask[[]openRoom](t, r.Admin, "admin rooms")[0], openRoom{code, "relay", "waiting", 2})
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin rooms"), code, "릴레이", "대기 중")
	rig.Fails(t, r.Admin, "admin close 2ABCDE", 1, rig.Korean(i18n.NoSuchRoom))
	rig.Succeeds(t, r.Admin, "admin close "+strings.ToLower(code))
	guest.Expect(rig.Korean(i18n.RoomClosed), rig.AskLength)
	assert.Contains(t, r.Log.String(), `action="admin close"`)
}

func TestAnotherKeyIsToldWhichOneWasUsed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	other := r.NewPlayer()
	rig.Fails(t, other, "admin bans", 2, keys.Fingerprint(other.Key.PublicKey()))
	rig.Fails(t, other, "admin nonsense", 2, "-o IdentitiesOnly=yes")
}

func TestQuitWorksWhenTheAllowanceIsSpent(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	outcome := r.SSH.Run(t, "", strings.Repeat("/me\n", 60)+strings.Repeat("/who\n", 200)+"/quit\n")
	assert.Contains(t, outcome.Stdout, rig.Korean(i18n.CommandRate))
	assert.Equal(t, outcome.Status, 0)
}

func TestASessionThatIsRefusedWithoutEndIsClosed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for name, input := range map[string]string{
		"unknown commands":        strings.Repeat("/x\n", 3000),
		"moves in a room's lobby": "/host race\n" + strings.Repeat("U\n", 3000),
	} {
		outcome := r.SSH.Run(t, "", input)
		if outcome.Status != 1 || !strings.Contains(outcome.Stdout, rig.Korean(i18n.TooManyRefusals)) {
			t.Errorf("%s: status %d after %d errors", name, outcome.Status, strings.Count(outcome.Stdout, "[ERROR]"))
		}
	}
	assert.Equal(t, r.Metric(rig.Refusals("refused_input")), 2)
}

func TestGamesPastTheAllowanceArePlayedButNotKept(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	const game = "3\nU\nU\nU\n"
	notKept := rig.Korean(i18n.GameNotStored)
	script := rig.AsUser("plain", player).Open(t).Send("/plain").Expect(rig.AskLength)
	begun := 0
	for !strings.Contains(script.Output(), notKept) && begun < 2000 {
		script.Type(strings.Repeat(game, 100)).Send("/who")
		script.Expect("방 0개")
		begun += 100
	}
	refused := strings.Count(script.Output(), notKept)
	assert.Equal(t, strings.Count(script.Output(), rig.Won), begun)
	assert.Equal(t, rig.ProfileOf(t, player).Games, begun-refused)
	assert.Equal(t, refused > 0 && begun-refused >= 1000, true)

	assert.Lacks(t, r.NewPlayer().Run(t, "", game).Stdout, notKept)
	r.Clock.Jump(time.Minute)
	assert.Lacks(t, player.Run(t, "", game).Stdout, notKept)
}
