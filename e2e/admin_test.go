package e2e

import (
	"net/http"
	"os"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

func TestAnAdministratorManagesASession(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	guest := r.Telnet.Open(t)
	guest.Send("/name guest").Expect("guest")
	listed := rig.Sessions(t, r.Admin)[0]
	assert.Equal(t, listed, rig.SessionRow{ID: listed.ID, Name: "guest", Address: "127.0.0.1", Protocol: "telnet"})

	rig.Succeeds(t, r.Admin, "admin announce 점검\x1b[2J\n곧")
	guest.Expect("* 공지: 점검[2J 곧\r\n")
	rig.Succeeds(t, r.Admin, "admin rename guest visitor")
	guest.Expect("visitor")
	rig.Succeeds(t, r.Admin, "admin kick "+listed.ID)
	guest.Expect("* " + rig.Korean(i18n.Ejected)).Wait()
}

func TestAnAdministratorCleansTheBoard(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rude := r.NewPlayerNamed("rude")
	crossDailyIn(r, rude, time.Minute)

	rig.Succeeds(t, r.Admin, "admin rename RUDE polite")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "today")), "polite")
	assert.Contains(t, r.Log.String(), `action="admin rename" arguments="RUDE polite" outcome=done`)

	rig.Succeeds(t, r.Admin, "admin remove "+rig.BoardOf(t, r.SSH, "today")[0].ID)
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "today")), "")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "all")), "")
	assert.Equal(t, rig.ProfileOf(t, rude).Games, 0)
	rig.WithCommand("daily", rude).Open(t).Expect(rig.Korean(i18n.DailyUsed))
}

func TestWrongAdminCommands(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("polite")
	rig.Fails(t, r.Admin, "admin", 2, "")
	rig.Fails(t, r.Admin, "admin ban polite soon", 2, "")
	rig.Fails(t, r.Admin, "admin ban 10.0.0.0/33", 2, "CIDR")
	rig.Fails(t, r.Admin, "admin kick 999", 1, "")
	rig.Fails(t, r.Admin, "admin ban nobody", 1, "")
	rig.Fails(t, r.Admin, "admin unban polite", 1, "")
	rig.Fails(t, r.Admin, "admin remove x", 1, "")
	assert.Contains(t, r.Log.String(), `action="admin kick" arguments=999 outcome="No session`)

	// To anyone else, they are commands that do not exist.
	assert.Equal(t, player.Run(t, "admin sessions", ""), player.Run(t, "admin nothing", ""))
}

func TestABanByNameOutlivesARestartAndExpires(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rude := r.NewPlayerNamed("rude")
	rig.Succeeds(t, r.Admin, "admin ban Rude 2d")
	r.Restart(&rude)
	rig.Fails(t, rude, "", 1, "2026-12-27 12:00 KST까지")
	rig.Fails(t, rude, "forget rude", 1, "차단")
	rig.Succeeds(t, r.NewPlayer(), "me")
	r.Clock.Jump(48 * time.Hour)
	rig.Succeeds(t, rude, "me")
}

func TestABanByAddress(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	bystander := r.Telnet.Open(t).Expect(rig.AskLength)
	admin := r.Admin.Open(t)
	admin.Send("/admin ban 127.0.0.9/8").Expect(rig.Korean(i18n.BannedSelf))
	admin.Send("/admin bans").Expect("127.0.0.0/8")
	bystander.Expect("* " + rig.Korean(i18n.Banned)).Wait()
	assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.Telnet)), "You are banned")
	assert.Contains(t, rig.AwaitClose(t, rig.ConnectTCP(t, r.SSH)), "SSH-2.0-", "You are banned")

	admin.Send("/admin unban 127.0.0.0/8").Expect(rig.Korean(i18n.Done))
	r.Restart()
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin bans"), rig.Korean(i18n.NoBans))
}

func TestAdministratorsCanUseNamesFromRooms(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.NewPlayerNamed("alice")
	host, code := rig.HostRoom(t, r.NewPlayerNamed("rude"), "relay")
	troll := rig.JoinRoom(t, r.NewPlayer(), code, "troll")
	rig.JoinRoom(t, r.NewPlayerNamed("mallory"), code, "alice")

	rig.Succeeds(t, r.Admin, "admin rename rude nice")
	assert.Equal(t, rig.RoomOf(t, host).You, "nice")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin sessions"), "troll")
	rig.Succeeds(t, r.Admin, "admin ban troll")
	troll.Expect("차단").Wait()
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin ban alice 1m"), "mallory")
}

func TestSomeoneWhoSpammedAndLeftCanBeBanned(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	_, code := rig.HostRoom(t, r.NewPlayer(), "race")
	troll, private := r.NewPlayer(), r.NewPlayerNamed("private")
	rig.JoinRoom(t, troll, code, "troll1").Send("/say spam", "/quit").Wait()
	rig.JoinRoom(t, private, code, "alias1").Send("/quit").Wait()
	r.AwaitOnline(1)

	assert.Lacks(t, rig.Succeeds(t, r.Admin, "admin sessions"), "troll1")
	assert.Contains(t, rig.Succeeds(t, r.Admin, "admin sessions --recent"), "troll1", "alias1", code)
	rig.Succeeds(t, r.Admin, "admin ban troll1")
	rig.Fails(t, troll, "me", 1, rig.Korean(i18n.Banned))
	rig.Succeeds(t, private, "forget private")
	assert.Lacks(t, rig.Succeeds(t, r.Admin, "admin sessions --recent --json"), "private", "alias1")
}

func TestAFailedReloadKeepsTheOldKeys(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	oldAdmin := r.Admin.Open(t)
	newAdmin := r.NewPlayer()
	line := string(ssh.MarshalAuthorizedKey(newAdmin.Key.PublicKey()))

	assert.NoError(t, os.WriteFile(r.Config.AdminKeys, []byte(line+"oops\n"), 0o600))
	assert.Contains(t, r.Reload().Error(), "line 2")
	oldAdmin.Send("/admin bans").Expect(rig.Korean(i18n.NoBans))
	rig.Fails(t, newAdmin, "admin bans", 2, rig.Korean(i18n.UnknownCommand))

	assert.NoError(t, os.WriteFile(r.Config.AdminKeys, []byte("\ufeff"+line), 0o600))
	assert.NoError(t, r.Reload())
	oldAdmin.Send("/admin bans").Expect(rig.Korean(i18n.UnknownCommand))
	rig.Succeeds(t, newAdmin, "admin bans")
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rig.AsUser("label", r.SSH).Run(t, "", "3\nU\nU\nU\n")
	playing := r.Telnet.Open(t)
	playing.Send("3", "U").Expect("[ O ]")
	rig.HostRoom(t, r.SSH, "race")

	assert.Equal(t, r.Metric(`sessions{protocol="telnet"}`), 1)
	assert.Equal(t, r.Metric(`sessions{protocol="ssh"}`), 1)
	assert.Equal(t, r.Metric(`games_total{mode="solo",success="true"}`), 1)
	assert.Equal(t, r.Metric("games_in_progress"), 1)
	assert.Equal(t, r.Metric("rooms"), 1)

	_, body := r.Get("/metrics")
	assert.Contains(t, body, "glassbridge_store_errors_total 0", "glassbridge_key_latency_seconds_bucket", `cause="connect_rate"`)
	assert.Lacks(t, body, "label")
	status, _ := r.Get("/healthz")
	assert.Equal(t, status, http.StatusOK)
}

func TestTheLogHoldsNothingTyped(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rig.AsUser("hunter2", r.NewPlayer()).Run(t, "", "hunter2\n/name hunter2\n/hunter2\n/forget x\n")
	r.SSH.Run(t, "hunter2", "")
	r.Stop()
	assert.Lacks(t, r.Log.String(), "hunter2")
	assert.Equal(t, r.Log.Count("msg=arrived"), 2)
	assert.Equal(t, r.Log.Count("msg=left"), 2)
}

var ko = rig.Korean
