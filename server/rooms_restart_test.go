package server_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

type (
	openedRoom struct {
		Code, Mode string
		Open       bool
		Rounds     int
	}
	score struct {
		Rank                 int
		Name                 string
		Points, Rounds, Wins int
	}
)

func roomsOf(t *testing.T, d dial) string {
	t.Helper()
	return fmt.Sprint(playtest.Ask[[]openedRoom](t, d, "rooms"))
}

// scoresOf gives each row as {RANK NAME POINTS ROUNDS WINS}.
func scoresOf(t *testing.T, d dial, code string) string {
	t.Helper()
	return fmt.Sprint(playtest.Ask[[]score](t, d, "scores "+code))
}

func TestACrashKeepsAllThatTheHostSet(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	hostCode := roomOf(t, teacher).HostCode
	rude := r.newPlayer()
	joinRoom(t, rude, code, "rude")
	joinRoom(t, r.ssh, code, "loud")
	joinRoom(t, r.ssh, code, "typo")
	teacher.Send("/kick rude", "/mute loud", "/rename typo kim", "/next class 4", "/lock").Expect("잠갔습니다")

	r.crash(24*time.Hour, &rude)
	fails(t, rude, "join "+code+" polite", 1, "내보냈습니다")
	fails(t, r.ssh, "join "+code+" new", 1, "잠겨")
	joinRoom(t, r.ssh, code, "loud").Send("/say hi").Expect("[ERROR] 방장이 내 채팅을")
	joinRoom(t, r.ssh, code, "kim").Send("/name typo").Expect("[ERROR] 방장이 정해둔 이름")
	room := roomOf(t, asUser(hostCode, r.ssh).Open(t))
	equal(t, fmt.Sprint(room.HostCode, room.Length, len(room.Players)), fmt.Sprint(hostCode, 4, 2))
}

func TestAStopPausesTheRoundAndSaysHowToReturn(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	hostCode := roomOf(t, teacher).HostCode
	keyed := r.newPlayer()
	screen := withCommand("join "+code+" kim", onScreen(keyed)).Open(t).See(code)
	guest := joinRoom(t, r.telnet, code, "lee")
	watcher := withCommand("watch "+code, r.ssh).Open(t).Expect(code)
	teacher.Send("/start")
	screen.CrossScreen()
	guest.Cross()
	teacher.Expect("1라운드가 끝났습니다").Send("")
	screen.See(askMove).Type(up).See("1/3")

	ssh := "ssh -t -p " + portOf(r.ssh) + " 127.0.0.1 "
	telnet := "telnet 127.0.0.1 " + portOf(r.telnet)
	r.restartAfter(time.Hour, &keyed)
	screen.Wait()
	lastScreen := screen.Output()[strings.LastIndex(screen.Output(), leaveScreen):]
	contains(t, lastScreen, "2라운드를 잠시 멈춥니다", ssh+"join "+code)
	lacks(t, lastScreen, won)
	guest.Expect("2라운드를 잠시 멈춥니다", telnet+" 접속 후 /join "+code+" lee")
	teacher.Expect(ssh + "join " + hostCode)
	watcher.Expect(ssh + "watch " + code)

	back := withCommand("resume", keyed).Open(t).Expect(code, "[ O ]", askMove)
	back.Send("U", "U").Expect(won)
	joinRoom(t, r.ssh, code, "lee").Cross()
	back.Expect("2라운드가 끝났습니다", "* 누적 점수: 1위 kim 4점, 2위 lee 2점")
}

func TestAnUnreadableRoomIsLoggedAndSkipped(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	opener := r.newPlayerNamed("opener")
	host, damaged := hostRoom(t, opener, "relay 3")
	host.Send("/start", "U", "U", "U").Expect(won)
	_, sound := hostRoom(t, r.newPlayer(), "race")
	r.stop()
	database, err := sql.Open("sqlite", filepath.Join(r.config.DataDir, "glassbridge.db"))
	check(t, err)
	_, err = database.Exec("UPDATE rooms SET state = substr(state, 1, 100) WHERE code = ?", damaged)
	check(t, err)
	check(t, database.Close())

	r.restart(&opener)
	contains(t, r.log.String(), `msg="a stored room cannot be read and is skipped" room=`+damaged)
	joinRoom(t, r.ssh, sound, "kim")
	fails(t, r.ssh, "join "+damaged, 1, "없습니다")
	equal(t, resultsOf(t, r.ssh, damaged), "1:1 opener true, ")
	withCommand("join "+damaged, opener).Open(t).Send("/start").Expect("2라운드")
}

func TestForgetReachesAStoredRoom(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	teacher, code := hostRoom(t, r.ssh, "class 3")
	player := r.newPlayerNamed("지울사람")
	student := joinRoom(t, player, code, "지울별명")
	joinRoom(t, r.ssh, code, "stays")
	teacher.Send("/start")
	student.Cross()
	teacher.Send("/stop", "/start").Expect("2라운드")
	r.restart(&player)

	succeeds(t, player, "forget 지울사람")
	files, err := filepath.Glob(filepath.Join(r.config.DataDir, "glassbridge.db*"))
	check(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(t, err)
		equal(t, strings.Contains(string(data), "지울"), false)
	}
	r.crash(time.Second)
	equal(t, fmt.Sprint(roomOf(t, joinRoom(t, r.ssh, code, "stays")).Players), "[{stays 0 1 0 false}]")
	equal(t, scoresOf(t, r.ssh, code), "[{1 stays 0 1 0}]")
}

func TestItsOpenerOpensARoomAgainTheNextDay(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	opener := r.newPlayerNamed("teacher")
	equal(t, succeeds(t, opener, "rooms --json"), "[]\n")
	teacher, code := hostRoom(t, opener, "class 3")
	student := joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	student.Cross()
	student.Send("/quit").Wait()
	teacher.Send("/quit").Wait()
	r.awaitOnline(0)
	r.clock.Jump(24 * time.Hour)
	playtest.Eventually(t, "the room to close", func() bool { return whoOf(t, r.ssh).Rooms == 0 })
	_, newer := hostRoom(t, opener, "race")
	r.restart(&opener)

	equal(t, roomsOf(t, opener), fmt.Sprintf("[{%s race true 0} {%s class false 1}]", newer, code))
	contains(t, succeeds(t, opener, "rooms"), code, "닫힘", "2026-12-25")
	fails(t, r.newPlayer(), "join "+code+" kim", 1, "없습니다")
	fails(t, opener, "watch "+code, 1, "없습니다")
	teacher = asUser(code, opener).Open(t).Expect("방을 열었습니다. 코드: " + code)
	student = joinRoom(t, r.ssh, code, "kim")
	teacher.Send("/start")
	student.Cross()
	teacher.Expect("2라운드가 끝났습니다", "2개 라운드", "완주 2명", "1위 kim 2점")
	equal(t, scoresOf(t, r.ssh, code), "[{1 kim 2 2 2}]")

	teacher.Send("/leave").Expect(askLength)
	student.Send("/leave").Expect(askLength)
	r.restartAfter(91*24*time.Hour, &opener)
	r.clock.Jump(10 * time.Minute)
	playtest.Eventually(t, "the rooms to go", func() bool { return roomsOf(t, opener) == "[]" })
	fails(t, opener, "join "+code, 1, "없습니다")
}
