package server_test

import (
	"strings"
	"testing"
	"time"

	"glassbridge/internal/playtest"
)

// crossDailyIn crosses the daily as a person would, in about the time given.
func (r *rig) crossDailyIn(d dial, taking time.Duration) {
	r.t.Helper()
	c := withCommand("daily", d).Open(r.t).Expect("시간을 잽니다")
	r.clock.Jump(taking)
	equal(r.t, c.Cross(), dailyPar)
}

func TestTheFirstScreenSaysWhatIsNew(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	onScreen(player).Open(t).See(askLength, "다음 다리까지 12시간 0분", "아직 아무도", "1명 접속", "/daily", "/race", "/name").Disconnect()
	onScreen(r.ssh).Open(t).See("손님", "ssh-keygen").Disconnect()

	succeeds(t, player, "name mina")
	r.crossDailyIn(player, 30*time.Second)
	onScreen(player).Open(t).See("오늘의 다리는 끝냈습니다", "1일 연속", "오늘 1위: mina").SeeNo("/name").Disconnect()

	r.clock.Jump(24 * time.Hour)
	onDumbTerminal(player).Open(t).Expect(askLength, "* 오늘의 다리가 기다립니다", "* 1일 연속", "* 오늘은 아직", "* /daily")
	equal(t, player.Run(t, "", "/quit\n").Stdout, "다리 건너기 게임을 시작합니다.\n\n"+askLength+"\n")
}

func TestLeavingADailySaysThatItsClockRunsOn(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	c := withCommand("daily", player).Open(t).Expect(askMove)
	c.Send("/home").Expect("시간이 계속 흐릅니다. 돌아가려면: /daily", askLength)
	c.Send("/daily", "/quit").Expect("* 오늘의 다리는 자리를 비워도", "ssh -t -p "+portOf(r.ssh)+" 127.0.0.1 daily")

	screen := onScreen(player).Open(t).See("건너는 중입니다").Send("/daily").See(askMove).Type("\x03")
	screen.Wait()
	screen.See("시간이 계속 흐릅니다")
}

func TestAGhostPlaysBackAtItsOwnPace(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	rival := r.newPlayerNamed("mina")
	r.crossDailyIn(rival, time.Minute)
	player := r.newPlayerNamed("jun")

	c := withCommand("ghost", player).Open(t).Expect("15칸 고스트 경주", "고스트 mina (1:0", askMove)
	r.clock.Jump(50 * time.Second)
	c.Send("/who").Expect("접속")
	lacks(t, c.Output(), "도착")
	r.clock.Jump(time.Minute)
	c.Expect("* 고스트 mina 도착")
	c.Send("/plain")
	equal(t, c.Cross(), dailyPar)
	c.Expect("2위 / 2명")

	equal(t, historyOf(t, player)[0].Mode, "ghost")
	equal(t, namesOn(boardOf(t, player, "all")), "mina")
}

func TestAChallengeIsAgainstOneGameAndSurvivesAResume(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	bot := r.newPlayerNamed("robot")
	crossDaily(t, bot)
	id := historyOf(t, bot)[0].ID
	player := r.newPlayer()

	contains(t, player.Run(t, "ghost", "").Stdout, "페이스메이커1", "10칸") // a bot is a ghost only by its ID
	contains(t, player.Run(t, "ghost "+strings.ToUpper(id), "").Stdout, "15칸", "고스트 robot [봇]")
	racing := withCommand("resume", onScreen(player)).Open(t).See("robot", "고스트")

	succeeds(t, bot, "forget robot")
	racing.Type(up).SeeNo("robot").Disconnect()
	fails(t, player, "ghost "+id, 1, "끝난 게임이 없습니다")
	withCommand("resume", onScreen(player)).Open(t).See("페이스메이커").SeeNo("robot")
}

func TestOnlyAFairGameCanBeAGhost(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	player.Run(t, "", "3\nU\nU\nU\n")
	fails(t, player, "ghost "+historyOf(t, player)[0].ID, 1, "공정한 다리")
}

func TestSomeoneAloneInThePublicRaceIsToldWhenAPersonComes(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	alone := withCommand("race", r.newPlayer()).Open(t).Expect("/ghost")
	alone.Send("/ghost").Expect("고스트 경주", askMove)
	second := withCommand("race", r.ssh).Open(t)
	alone.Expect("* 공개 경주에 사람이 왔습니다").Send("/race")
	second.Expect("* 10초 뒤에")
}

func TestShareHasTheDayAGridTheFiguresAndAWayToRace(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayer()
	fails(t, player, "share", 1, "아직 끝낸 게임이 없습니다")
	r.crossDailyIn(player, 30*time.Second)
	id := historyOf(t, player)[0].ID

	shared := succeeds(t, player, "share")
	contains(t, shared, "2026-12-25", "실수 0번", "0:3", "1위 / 1명", "ssh -t -p "+portOf(r.ssh)+" 127.0.0.1 ghost "+id)
	equal(t, strings.Count(shared, "🟨"), dailyPar-1)
	equal(t, strings.Count(shared, "🟩"), 15-(dailyPar-1))
	equal(t, succeeds(t, r.ssh, "share "+id), shared)

	player.Run(t, "", "4\nU\nD\nR\nD\nQ\n")
	contains(t, succeeds(t, player, "share"), "🟥🟨⬜⬜", "미완주", " replay ")
}

func TestSharedLinesStayInTheScrollback(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	c := withCommand("daily", onScreen(r.newPlayer())).Open(t)
	c.CrossScreen()
	c.See("/share").Send("Q").Wait()
	c.See(won, "다리 건너기 · 오늘의 다리 2026-12-25", " ghost ")
}

func TestReplayNamesThePlayerAndDefaultsToTheLatestGame(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("mina")
	player.Run(t, "", "3\nU\nU\nU\n")
	player.Run(t, "", "4\nD\nQ\n")
	contains(t, succeeds(t, player, "replay"), "mina", "길이 4", "[ X ]")
	equal(t, playtest.Ask[replay](t, r.ssh, "replay "+historyOf(t, player)[1].ID).Name, "mina")
	fails(t, r.ssh, "replay", 1, "아직 끝낸 게임이 없습니다")
}

func TestBoardsTellPeopleFromBots(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	crossDaily(t, r.newPlayerNamed("script"))
	honest := r.newPlayerNamed("honest")
	succeeds(t, honest, "bot on")
	r.crossDailyIn(honest, 20*time.Second)
	r.crossDailyIn(r.newPlayerNamed("person"), 30*time.Second)

	equal(t, namesOn(boardOf(t, r.ssh, "")), "script honest person")
	equal(t, namesOn(boardOf(t, r.ssh, "people")), "person")
	equal(t, namesOn(boardOf(t, r.ssh, "bots today")), "script honest")
	equal(t, boardOf(t, r.ssh, "")[1].Bot, true)
	contains(t, succeeds(t, r.ssh, "top"), "script [봇]", "person")
	onScreen(r.ssh).Open(t).Send("/top").See("person").SeeNo("script")
}

func TestBoardsOfYesterdayAndTheWeek(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	early := r.newPlayerNamed("early")
	steady := r.newPlayerNamed("steady")
	r.crossDailyIn(early, 10*time.Second)
	r.clock.Jump(24 * time.Hour)
	r.crossDailyIn(steady, 20*time.Second)
	r.clock.Jump(24 * time.Hour)
	r.crossDailyIn(steady, 40*time.Second)

	equal(t, namesOn(boardOf(t, r.ssh, "yesterday")), "steady")
	equal(t, namesOn(boardOf(t, r.ssh, "week")), "early steady")
	equal(t, boardOf(t, r.ssh, "week")[1].ID, boardOf(t, r.ssh, "yesterday")[0].ID)
	contains(t, succeeds(t, steady, "me"), "2일 연속", "개인 최고: 실수 0번, 0:2", "2026-12-26", "2026-12-27")
	r.clock.Jump(5 * 24 * time.Hour)
	equal(t, namesOn(boardOf(t, r.ssh, "week")), "steady")
}

func TestNarrowTablesKeepTheirFigures(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := r.newPlayerNamed("가나다라마바사아자차카타파하")
	r.crossDailyIn(player, 30*time.Second)
	c := onScreenOfSize(player, 40, 20).Open(t).See(askLength)
	c.Send("/top").See("가나다", "실수", "0:3")
	c.Send("/history").See("성공", "실수", "0:3")
}

func TestHelpFitsTheMomentAndExplainsACommand(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host, _ := hostRoom(t, r.newPlayer(), "race")
	host.Send("/help").Expect("지금 해볼 만한 것\n  /start", "혼자 하기", "같이 하기", "방 이끌기", "기록 보기")
	host.Send("/help /JOIN").Expect("/join CODE [NAME]\n", "예: /join ")
	contains(t, succeeds(t, r.ssh, "help top"), "top [today|yesterday|week|all]", "예: top week")
	fails(t, r.ssh, "help admin ban", 2, "없는 명령어")
	contains(t, succeeds(t, r.admin, "help admin ban"), "--reason")
}

func TestLeavePutsAGhostRaceAside(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	player := withCommand("ghost", r.newPlayer()).Open(t).Expect(askMove)
	player.Send("/leave").Expect(askLength)
	player.Send("/resume").Expect("고스트", askMove)
}
