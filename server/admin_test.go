package server_test

import (
	"net/http"
	"os"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

func TestAnAdministratorManagesASession(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	guest := r.telnet.Open(t)
	guest.Send("/name guest").Expect("guest")
	listed := sessionsOf(t, r.admin)[0]
	equal(t, listed, sessionRow{ID: listed.ID, Name: "guest", Address: "127.0.0.1", Protocol: "telnet"})

	succeeds(t, r.admin, "admin announce 점검\x1b[2J\n곧")
	guest.Expect("* 공지: 점검[2J 곧\r\n")
	succeeds(t, r.admin, "admin rename guest visitor")
	guest.Expect("visitor")
	succeeds(t, r.admin, "admin kick "+listed.ID)
	guest.Expect("* 관리자가 연결을 끊었습니다").Wait()
}

func TestAnAdministratorCleansTheBoard(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	rude := r.newPlayerNamed("rude")
	crossDaily(t, rude)

	succeeds(t, r.admin, "admin rename RUDE polite")
	equal(t, namesOn(boardOf(t, r.ssh, "today")), "polite")
	contains(t, r.log.String(), `action="admin rename" arguments="RUDE polite" outcome=done`)

	succeeds(t, r.admin, "admin remove "+boardOf(t, r.ssh, "today")[0].ID)
	equal(t, namesOn(boardOf(t, r.ssh, "today")), "")
	equal(t, namesOn(boardOf(t, r.ssh, "all")), "")
	equal(t, profileOf(t, rude).Games, 0)
	withCommand("daily", rude).Open(t).Expect("연습")
}

func TestWrongAdminCommands(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("polite")
	fails(t, r.admin, "admin", 2, "")
	fails(t, r.admin, "admin ban polite soon", 2, "")
	fails(t, r.admin, "admin ban 10.0.0.0/33", 2, "CIDR")
	fails(t, r.admin, "admin kick 999", 1, "")
	fails(t, r.admin, "admin ban nobody", 1, "")
	fails(t, r.admin, "admin unban polite", 1, "")
	fails(t, r.admin, "admin remove x", 1, "")
	contains(t, r.log.String(), `action="admin kick" arguments=999 outcome="No session`)

	// To anyone else, they are commands that do not exist.
	equal(t, player.Run(t, "admin sessions", ""), player.Run(t, "admin nothing", ""))
}

func TestABanByNameOutlivesARestartAndExpires(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	rude := r.newPlayerNamed("rude")
	succeeds(t, r.admin, "admin ban Rude 2d")
	r.restart(&rude)
	fails(t, rude, "", 1, "2026-12-27 12:00 KST까지")
	fails(t, rude, "forget rude", 1, "차단")
	succeeds(t, r.newPlayer(), "me")
	r.clock.Jump(48 * time.Hour)
	succeeds(t, rude, "me")
}

func TestABanByAddress(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	bystander := r.telnet.Open(t).Expect(askLength)
	admin := r.admin.Open(t)
	admin.Send("/admin ban 127.0.0.9/8").Expect("주의")
	admin.Send("/admin bans").Expect("127.0.0.0/8")
	bystander.Expect("* 이 서버에서 차단").Wait()
	contains(t, awaitClose(t, connectTCP(t, r.telnet)), "You are banned")
	contains(t, awaitClose(t, connectTCP(t, r.ssh)), "SSH-2.0-", "You are banned")

	admin.Send("/admin unban 127.0.0.0/8").Expect("완료")
	r.restart()
	contains(t, succeeds(t, r.admin, "admin bans"), "차단이 없습니다")
}

func TestAdministratorsCanUseNamesFromRooms(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	r.newPlayerNamed("alice")
	host, code := hostRoom(t, r.newPlayerNamed("rude"), "relay")
	troll := joinRoom(t, r.newPlayer(), code, "troll")
	joinRoom(t, r.newPlayerNamed("mallory"), code, "alice").Expect("방장이")

	succeeds(t, r.admin, "admin rename rude nice")
	equal(t, roomOf(t, host).You, "nice")
	contains(t, succeeds(t, r.admin, "admin sessions"), "troll")
	succeeds(t, r.admin, "admin ban troll")
	troll.Expect("차단").Wait()
	contains(t, succeeds(t, r.admin, "admin ban alice 1m"), "mallory")
}

func TestAFailedReloadKeepsTheOldKeys(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	oldAdmin := r.admin.Open(t)
	newAdmin := r.newPlayer()
	line := string(ssh.MarshalAuthorizedKey(newAdmin.Key.PublicKey()))

	check(t, os.WriteFile(r.config.AdminKeys, []byte(line+"oops\n"), 0o600))
	contains(t, r.ReloadAdminKeys().Error(), "line 2")
	oldAdmin.Send("/admin bans").Expect("차단이 없습니다")
	fails(t, newAdmin, "admin bans", 2, "없는 명령어")

	check(t, os.WriteFile(r.config.AdminKeys, []byte("\ufeff"+line), 0o600))
	check(t, r.ReloadAdminKeys())
	oldAdmin.Send("/admin bans").Expect("없는 명령어")
	succeeds(t, newAdmin, "admin bans")
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	asUser("label", r.ssh).Run(t, "", "3\nU\nU\nU\n")
	playing := r.telnet.Open(t)
	playing.Send("3", "U").Expect("[ O ]")
	hostRoom(t, r.ssh, "race")

	equal(t, r.metric(`sessions{protocol="telnet"}`), 1)
	equal(t, r.metric(`sessions{protocol="ssh"}`), 1)
	equal(t, r.metric(`games_total{mode="solo",success="true"}`), 1)
	equal(t, r.metric("games_in_progress"), 1)
	equal(t, r.metric("rooms"), 1)

	_, body := r.get("/metrics")
	contains(t, body, "glassbridge_store_errors_total 0", "glassbridge_key_latency_seconds_bucket", `cause="connect_rate"`)
	lacks(t, body, "label")
	status, _ := r.get("/healthz")
	equal(t, status, http.StatusOK)
}

func TestTheLogHoldsNothingTyped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	asUser("hunter2", r.newPlayer()).Run(t, "", "hunter2\n/name hunter2\n/hunter2\n/forget x\n")
	r.ssh.Run(t, "hunter2", "")
	r.stop()
	lacks(t, r.log.String(), "hunter2")
	equal(t, r.log.Count("msg=arrived"), 2)
	equal(t, r.log.Count("msg=left"), 2)
}
