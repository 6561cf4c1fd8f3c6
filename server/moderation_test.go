package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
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
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestTheMessageOfTheDayIsShownEverywhereButInLineMode(t *testing.T) {
	t.Parallel()
	motd := fileWith(t, "\ufeff오늘 3시에 점검\x1b[2J\r\n  둘째 줄\r\n")
	r := startServer(t, func(c *server.Config) { c.MOTD = motd })

	onScreen(r.ssh).Open(t).See("오늘 3시에 점검", "둘째 줄", askLength)
	onDumbTerminal(r.ssh).Open(t).Expect("오늘 3시에 점검[2J\r\n  둘째 줄\r\n", askLength)
	lacks(t, r.ssh.Run(t, "", "3\nU\nU\nU\n").Stdout, "점검")

	check(t, os.WriteFile(motd, []byte("점검 끝"), 0o600))
	check(t, r.Reload())
	onScreen(r.telnet).Open(t).See("점검 끝")
}

func TestBlockedWordsAreComparedAsNamesAre(t *testing.T) {
	t.Parallel()
	words := fileWith(t, "\ufeffDarn\r\n\r\n  바보  \r\nbad word\r\n")
	r := startServer(t, func(c *server.Config) { c.BlockedWords = words })
	const blocked = "쓸 수 없는 낱말"
	host, code := hostRoom(t, r.newPlayerNamed("host"), "race")

	fails(t, r.newPlayer(), "name xＤＡＲＮx", 1, blocked)
	fails(t, r.ssh, "join "+code+" 왕\u1107\u1161\u1107\u1169", 1, blocked)
	fails(t, r.ssh, "join "+code+" bad word", 1, blocked)
	fails(t, r.admin, "admin rename host darn", 1, blocked)
	joinRoom(t, r.ssh, code, "guest")
	host.Send("/rename guest darned").Expect(blocked)
	host.Send("/name darned").Expect(blocked)
	host.Send("/say oh da\u200brn it").Expect(blocked)
	host.Send("/say a fine word").Expect("* <host> a fine word")

	check(t, os.WriteFile(words, []byte("fine\n"), 0o600))
	check(t, r.Reload())
	host.Send("/say fine", "/say darn").Expect(blocked, "* <host> darn")
}

func TestABannedPlayerIsShownTheReason(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("rude")
	playing := player.Open(t).Expect(askLength)

	fails(t, r.admin, "admin ban rude --reason", 2, "사유")
	succeeds(t, r.admin, "admin ban rude 2h --reason 욕설 \x1b[2J반복")
	playing.Expect("* 2026-12-25 14:00 KST까지", "사유: 욕설 [2J반복")
	r.restart(&player)
	fails(t, player, "me", 1, "사유: 욕설")
	contains(t, succeeds(t, r.admin, "admin bans"), "욕설")
}

func TestAKoreanReasonReachesABannedAddress(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	succeeds(t, r.admin, "admin ban 127.0.0.1 --reason 도배")
	fails(t, r.newPlayer(), "me", 1, "사유: 도배")
}

func TestAMuteFollowsThePlayerUntilItEnds(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	desk := r.newPlayerNamed("loud")
	succeeds(t, r.admin, "admin mute loud 5m")
	r.restart(&desk)

	host, _ := hostRoom(t, r.newDeviceOf(desk), "race")
	host.Send("/say one").Expect("[ERROR] 관리자가 2026-12-25 12:05 KST까지")
	r.clock.Jump(5 * time.Minute)
	host.Send("/say two").Expect("* <loud> two")
	fails(t, r.admin, "admin unmute loud", 1, "막혀 있지 않습니다")

	succeeds(t, r.admin, "admin mute loud")
	host.Expect("* 관리자가 채팅을 막았습니다").Send("/say three").Expect("[ERROR] 관리자가")
	succeeds(t, r.admin, "admin unmute loud")
	host.Send("/say four").Expect("* <loud> four")
}

func TestAGuestIsMutedForTheirConnection(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	_, code := hostRoom(t, r.newPlayer(), "race")
	guest := joinRoom(t, r.telnet, code, "loud")
	contains(t, succeeds(t, r.admin, "admin mute loud"), "이번 접속 동안만")
	guest.Send("/say one").Expect("[ERROR] 관리자가")
	succeeds(t, r.admin, "admin unmute loud")
	guest.Send("/say two").Expect("* <loud> two")
}

func TestAnAdministratorListsAndClosesRooms(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	equal(t, succeeds(t, r.admin, "admin rooms --json"), "[]\n")
	_, code := hostRoom(t, r.newPlayer(), "relay")
	guest := joinRoom(t, r.ssh, code, "guest")

	equal(t, playtest.Ask[[]openRoom](t, r.admin, "admin rooms")[0], openRoom{code, "relay", "waiting", 2})
	contains(t, succeeds(t, r.admin, "admin rooms"), code, "릴레이", "대기 중")
	fails(t, r.admin, "admin close 2ABCDE", 1, "방이 없습니다")
	succeeds(t, r.admin, "admin close "+strings.ToLower(code))
	guest.Expect("* 방이 닫혔습니다", askLength)
	contains(t, r.log.String(), `action="admin close"`)
}

func TestAnotherKeyIsToldWhichOneWasUsed(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	other := r.newPlayer()
	fails(t, other, "admin bans", 2, keys.Fingerprint(other.Key.PublicKey()))
	fails(t, other, "admin nonsense", 2, "-o IdentitiesOnly=yes")
}

func TestQuitWorksWhenTheAllowanceIsSpent(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	outcome := r.ssh.Run(t, "", strings.Repeat("/me\n", 60)+strings.Repeat("/who\n", 200)+"/quit\n")
	contains(t, outcome.Stdout, "너무 잦습니다")
	equal(t, outcome.Status, 0)
}

func TestASessionThatIsRefusedWithoutEndIsClosed(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	for name, input := range map[string]string{
		"unknown commands":        strings.Repeat("/x\n", 3000),
		"moves in a room's lobby": "/host race\n" + strings.Repeat("U\n", 3000),
	} {
		outcome := r.ssh.Run(t, "", input)
		if outcome.Status != 1 || !strings.Contains(outcome.Stdout, "거절된 입력이 너무 많아") {
			t.Errorf("%s: status %d after %d errors", name, outcome.Status, strings.Count(outcome.Stdout, "[ERROR]"))
		}
	}
	equal(t, r.metric(refusals("refused_input")), 2)
}

func TestGamesPastTheAllowanceArePlayedButNotKept(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	const game, notKept = "3\nU\nU\nU\n", "기록에 남기지 않습니다"
	script := asUser("plain", player).Open(t).Send("/plain").Expect(askLength)
	begun := 0
	for !strings.Contains(script.Output(), notKept) && begun < 2000 {
		script.Type(strings.Repeat(game, 100)).Send("/who")
		script.Expect("방 0개")
		begun += 100
	}
	refused := strings.Count(script.Output(), notKept)
	equal(t, strings.Count(script.Output(), won), begun)
	equal(t, profileOf(t, player).Games, begun-refused)
	equal(t, refused > 0 && begun-refused >= 1000, true)

	lacks(t, r.newPlayer().Run(t, "", game).Stdout, notKept)
	r.clock.Jump(time.Minute)
	lacks(t, player.Run(t, "", game).Stdout, notKept)
}
