package server_test

import (
	"net/http"
	"os"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/playtest"
)

func TestAdministration(t *testing.T) {
	r := startServer(t, randomBridges)
	rude := r.newPlayerNamed("rude")
	withCommand("daily", rude).Open(t).Cross()
	r.awaitOnline(0)
	guest := r.telnet.Open(t).Send("/name guest").Expect("guest")
	rows := playtest.Ask[[]sessionRow](t, r.admin, "admin sessions")
	equal(t, rows[0], sessionRow{rows[0].ID, "guest", "127.0.0.1", "telnet"})

	succeeds(t, r.admin, "admin announce 점검\x1b[2J\n곧")
	succeeds(t, r.admin, "admin rename guest visitor")
	guest.Expect("* 공지: 점검[2J 곧\r\n", "visitor")
	succeeds(t, r.admin, "admin kick "+rows[0].ID)
	guest.Expect("* 관리자가 연결을 끊었습니다").Wait()

	succeeds(t, r.admin, "admin rename RUDE polite")
	equal(t, boardOf(t, r.ssh, "")[0].Name, "polite")
	succeeds(t, r.admin, "admin remove "+boardOf(t, r.ssh, "")[0].ID)
	equal(t, len(boardOf(t, r.ssh, ""))+len(boardOf(t, r.ssh, "all"))+profileOf(t, rude).Games, 0)
	withCommand("daily", rude).Open(t).Expect("연습")

	for command, status := range map[string]int{
		"admin": 2, "admin ban polite soon": 2, "admin kick 999": 1, "admin ban nobody": 1, "admin unban polite": 1, "admin remove x": 1,
	} {
		fails(t, r.admin, command, status, "")
	}
	contains(t, r.log.String(), `action="admin rename" arguments="RUDE polite" outcome=done`, `action="admin kick" arguments=999 outcome="No session`)
	equal(t, rude.Run(t, "admin sessions", ""), rude.Run(t, "nothing", ""))
}

func TestBans(t *testing.T) {
	r := startServer(t)
	rude := r.newPlayerNamed("rude")
	succeeds(t, r.admin, "admin ban Rude 2d")
	r.restart()
	rude.Address = r.ssh.Address
	fails(t, rude, "", 1, "2026-12-27 12:00 KST까지")
	fails(t, rude, "forget rude", 1, "차단")
	succeeds(t, r.newPlayer(), "me")
	r.clock.Jump(48 * time.Hour)
	succeeds(t, rude, "me")

	bystander := r.telnet.Open(t).Expect(askLength)
	admin := r.admin.Open(t).Send("/admin ban 127.0.0.9/8").Expect("주의").Send("/admin bans").Expect("127.0.0.0/8")
	bystander.Expect("* 이 서버에서 차단").Wait()
	contains(t, awaitClose(t, connectTCP(t, r.telnet)), "You are banned")
	contains(t, awaitClose(t, connectTCP(t, r.ssh)), "SSH-2.0-", "You are banned")
	admin.Send("/admin unban 127.0.0.0/8").Expect("완료")
	r.restart()
	contains(t, succeeds(t, r.admin, "admin bans"), "차단이 없습니다")
}

func TestAFailedReloadKeepsTheOldKeys(t *testing.T) {
	r := startServer(t)
	open, next := r.admin.Open(t), r.newPlayer()
	line := string(ssh.MarshalAuthorizedKey(next.Key.PublicKey()))
	check(t, os.WriteFile(r.config.AdminKeys, []byte(line+"oops\n"), 0o600))
	contains(t, r.ReloadAdminKeys().Error(), "line 2")
	open.Send("/admin bans").Expect("차단이 없습니다")
	fails(t, next, "admin bans", 2, "없는 명령어")

	check(t, os.WriteFile(r.config.AdminKeys, []byte("\ufeff"+line), 0o600))
	check(t, r.ReloadAdminKeys())
	open.Send("/admin bans").Expect("없는 명령어")
	succeeds(t, next, "admin bans")
}

func TestMetrics(t *testing.T) {
	r := startServer(t)
	asUser("label", r.ssh).Run(t, "", "3\nU\nU\nU\n")
	r.telnet.Open(t).Send("3", "U").Expect("[ O ]")
	host, _ := hostRoom(t, r.ssh, "race")
	roomOf(t, host)
	for name, want := range map[string]int{
		`sessions{protocol="telnet"}`: 1, `sessions{protocol="ssh"}`: 1, `games_total{mode="solo",success="true"}`: 1,
		"games_in_progress": 1, "rooms": 1,
	} {
		equal(t, r.metric(name), want)
	}
	_, body := r.get("/metrics")
	contains(t, body, "glassbridge_store_errors_total 0", "glassbridge_key_latency_seconds_bucket", `cause="connect_rate"`)
	lacks(t, body, "label")
	status, _ := r.get("/healthz")
	equal(t, status, http.StatusOK)
}
