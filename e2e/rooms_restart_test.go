package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/server"
)

type (
	openedRoom struct {
		Code, Mode string
		Open       bool
		Rounds     int
		OpenedAt   time.Time `json:"opened_at"`
	}
	score struct {
		Rank                 int
		Name                 string
		Points, Rounds, Wins int
	}
)

func roomsOf(t *testing.T, d client.Dial) string {
	t.Helper()
	var rows []string
	for _, room := range client.Ask[[]openedRoom](t, d, "rooms") {
		rows = append(rows, fmt.Sprintf("{%s %s %v %d}", room.Code, room.Mode, room.Open, room.Rounds))
	}
	return fmt.Sprint(rows)
}

// scoresOf gives each row as {RANK NAME POINTS ROUNDS WINS}.
func scoresOf(t *testing.T, d client.Dial, code string) string {
	t.Helper()
	return fmt.Sprint(client.Ask[[]score](t, d, "scores "+code))
}

func TestACrashKeepsAllThatTheHostSet(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	rude := r.NewPlayer()
	rig.JoinRoom(t, rude, code, "rude")
	loud := nameAndPIN(t, rig.JoinRoom(t, r.SSH, code, "loud"))
	typo := nameAndPIN(t, rig.JoinRoom(t, r.SSH, code, "typo"))
	teacher.Send("/kick rude", "/mute loud", "/rename typo kim", "/next class 4", "/lock").Expect(ko(i18n.NewsLocked))

	crash(r, 24*time.Hour, &rude)
	rig.Fails(t, rude, "join "+code+" polite", 1, ko(i18n.Kicked))
	rig.Fails(t, r.SSH, "join "+code+" new", 1, ko(i18n.RoomLocked))
	rig.JoinRoom(t, r.SSH, code, loud).Send("/say hi").Expect(refusal(i18n.MutedHere))
	rig.JoinRoom(t, r.SSH, code, typo).Send("/name typo").Expect(refusal(i18n.NameFixed))
	room := rig.RoomOf(t, rig.AsUser(hostCode, r.SSH).Open(t))
	assert.Equal(t, fmt.Sprint(room.HostCode, room.Length, len(room.Players)), fmt.Sprint(hostCode, 4, 2))
}

func TestAStopPausesTheRoundAndSaysHowToReturn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	keyed := r.NewPlayer()
	screen := rig.WithCommand("join "+code+" kim", rig.OnScreen(keyed)).Open(t).See(code)
	guest := rig.JoinRoom(t, r.Telnet, code, "lee")
	guestBack := nameAndPIN(t, guest)
	watcher := rig.WithCommand("watch "+code, r.SSH).Open(t).Expect(code)
	teacher.Send("/start")
	screen.CrossScreen()
	guest.Cross()
	teacher.Expect(ko(i18n.NewsEnded, 1)).Send("")
	screen.See(rig.AskMove).Type(rig.Up).See("1/3")

	ssh := "ssh -t -p " + rig.PortOf(r.SSH) + " 127.0.0.1 "
	telnet := "telnet 127.0.0.1 " + rig.PortOf(r.Telnet)
	restartAfter(r, time.Hour, &keyed)
	screen.Wait()
	lastScreen := screen.Output()[strings.LastIndex(screen.Output(), rig.LeaveScreen):]
	assert.Contains(t, lastScreen, ko(i18n.RoundPaused, 2), ssh+"join "+code)
	assert.Lacks(t, lastScreen, rig.Won)
	guest.Expect(ko(i18n.RoundPaused, 2), ko(i18n.JoinByTelnet, telnet, "join "+code+" "+guestBack))
	teacher.Expect(ssh + "join " + hostCode)
	watcher.Expect(ssh + "watch " + code)

	back := rig.WithCommand("resume", keyed).Open(t).Expect(code, "[ O ]", rig.AskMove)
	back.Send("U", "U").Expect(rig.Won)
	rig.JoinRoom(t, r.SSH, code, guestBack).Cross()
	back.Expect(ko(i18n.NewsEnded, 2), totals(1, "kim", 4)+"\n")
	assert.Equal(t, scoresOf(t, r.SSH, hostCode), "[{1 kim 4 2 2} {2 lee 2 2 0}]")
}

func TestADamagedRoomIsLoggedAndClosed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	opener := r.NewPlayerNamed("opener")
	host, damaged := rig.HostRoom(t, opener, "relay 3")
	host.Send("/start", "U", "U", "U").Expect(rig.Won)
	_, sound := rig.HostRoom(t, r.NewPlayer(), "race")
	r.Stop()
	database, err := sql.Open("sqlite", filepath.Join(r.Config.DataDir, "glassbridge.db"))
	assert.NoError(t, err)
	_, err = database.Exec("UPDATE rooms SET state = substr(state, 1, 100) WHERE code = ?", damaged)
	assert.NoError(t, err)
	assert.NoError(t, database.Close())

	r.Restart(&opener)
	assert.Contains(t, r.Log.String(), damaged+" is damaged")
	rig.JoinRoom(t, r.SSH, sound, "kim")
	rig.Fails(t, r.SSH, "join "+damaged, 1, ko(i18n.RoomEnded))
	assert.Equal(t, rig.ResultsOf(t, r.SSH, damaged), "1:1 opener true, ")
	rig.WithCommand("join "+damaged, opener).Open(t).Send("/start").Expect(ko(i18n.NewsStarted, 2))
}

func TestForgetReachesAStoredRoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher, code := rig.HostRoom(t, r.SSH, "class 3")
	hostCode := rig.RoomOf(t, teacher).HostCode
	player := r.NewPlayerNamed("지울사람")
	student := rig.JoinRoom(t, player, code, "지울별명")
	stays := nameAndPIN(t, rig.JoinRoom(t, r.SSH, code, "stays"))
	teacher.Send("/start")
	student.Cross()
	teacher.Send("/stop", "/start").Expect(ko(i18n.NewsStarted, 2))
	r.Restart(&player)

	rig.Succeeds(t, player, "forget 지울사람")
	files, err := filepath.Glob(filepath.Join(r.Config.DataDir, "glassbridge.db*"))
	assert.NoError(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		assert.NoError(t, err)
		assert.Equal(t, strings.Contains(string(data), "지울"), false)
	}
	crash(r, time.Second)
	assert.Equal(t, fmt.Sprint(rig.RoomOf(t, rig.JoinRoom(t, r.SSH, code, stays)).Players), fmt.Sprint([]rig.SeatState{{Name: "stays", Attempts: 1}}))
	assert.Equal(t, scoresOf(t, r.SSH, hostCode), "[{1 stays 0 1 0}]")
}

func TestItsOpenerOpensARoomAgainTheNextDay(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	opener := r.NewPlayerNamed("teacher")
	assert.Equal(t, rig.Succeeds(t, opener, "rooms --json"), "[]\n")
	teacher, code := rig.HostRoom(t, opener, "class 3")
	student := rig.JoinRoom(t, r.SSH, code, "kim")
	back := nameAndPIN(t, student)
	teacher.Send("/start")
	student.Cross()
	student.Send("/quit").Wait()
	teacher.Send("/quit").Wait()
	r.AwaitOnline(0)
	r.Clock.Jump(24 * time.Hour)
	assert.Eventually(t, "the room to close", func() bool { return rig.Who(t, r.SSH).Rooms == 0 })
	_, newer := rig.HostRoom(t, opener, "race")
	r.Restart(&opener)

	assert.Equal(t, roomsOf(t, opener), fmt.Sprintf("[{%s race true 0} {%s class false 1}]", newer, code))
	assert.Contains(t, rig.Succeeds(t, opener, "rooms"), code, ko(i18n.MarkClosed), "2026-12-25")
	rig.Fails(t, r.NewPlayer(), "join "+code+" kim", 1, ko(i18n.RoomEnded))
	rig.Fails(t, opener, "watch "+code, 1, ko(i18n.RoomEnded))
	teacher = rig.AsUser(code, opener).Open(t).Expect(code)
	student = rig.JoinRoom(t, r.SSH, code, back)
	teacher.Send("/start")
	student.Cross()
	teacher.Expect(ko(i18n.NewsEnded, 2), ko(i18n.ChartTitle, 3, 2), ko(i18n.HistogramRest, 2, 0), totals(1, "kim", 2))
	assert.Equal(t, scoresOf(t, opener, code), "[{1 kim 2 2 2}]")

	teacher.Send("/leave").Expect(rig.AskLength)
	student.Send("/leave").Expect(rig.AskLength)
	restartAfter(r, 91*24*time.Hour, &opener)
	r.Clock.Jump(10 * time.Minute)
	assert.Eventually(t, "the rooms to go", func() bool { return roomsOf(t, opener) == "[]" })
	rig.Fails(t, opener, "join "+code, 1, ko(i18n.NoSuchRoom))
}

// The file in testdata/format3 is never regenerated: every later release must read it.
func TestFormat3StillOpens(t *testing.T) {
	t.Parallel()
	const class, survival, back = "5U793W", "7SQU86", "O'Kim 4569"
	r := rig.Start(t, func(c *server.Config) {
		sample, err := os.ReadFile(filepath.Join("testdata", "format3", "glassbridge.db"))
		assert.NoError(t, err)
		assert.NoError(t, os.WriteFile(filepath.Join(c.DataDir, "glassbridge.db"), sample, 0o600))
	})
	owner := client.Dial{Address: r.SSH.Address, Key: fixtureKey(t)}
	assert.Equal(t, rig.HistoryOf(t, owner)[0].Mode, "survival")
	assert.Equal(t, client.Ask[[]rig.Placing](t, r.SSH, "results "+survival)[0].Prize > 0, true)

	rig.Fails(t, r.SSH, "results "+class, 1, ko(i18n.ResultsPrivate))
	rig.Fails(t, r.SSH, "join "+class+" new", 1, ko(i18n.RoomLocked))
	rig.JoinRoom(t, r.SSH, class, back).Expect("[ O ]").Send("U", "U").Expect(rig.Won, ko(i18n.HistogramRest, 3, 0))
	assert.Equal(t, rig.ResultsOf(t, owner, class), "1:1 O'Kim true, 1:2 Rude true, 2:1 O'Kim true, ")
}
