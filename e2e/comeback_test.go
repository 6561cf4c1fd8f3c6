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

// crossDailyIn crosses the daily as a person would, in about the time given.
func crossDailyIn(r *rig.Server, d client.Dial, taking time.Duration) {
	r.T.Helper()
	c := rig.WithCommand("daily", d).Open(r.T).Expect("시간을 잽니다")
	r.Clock.Jump(taking)
	assert.Equal(r.T, c.Cross(), dailyPar)
}

func TestTheFirstScreenSaysWhatIsNew(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	rig.OnScreen(player).Open(t).See(rig.AskLength, ko(i18n.HomeNoLeader), ko(i18n.HomeOnline, 1), ko(i18n.OfferDaily), ko(i18n.OfferRace)).Disconnect()
	rig.OnDumbTerminal(r.SSH).Open(t).Expect(ko(i18n.HomeNextDaily, 12, 0), "ssh-keygen").Disconnect()

	rig.Succeeds(t, player, "name mina")
	crossDailyIn(r, player, 30*time.Second)
	rig.OnScreen(player).Open(t).See(ko(i18n.OfferPractice), ko(i18n.HomeStreak, 1), "mina").Disconnect()

	r.Clock.Jump(24 * time.Hour)
	rig.OnDumbTerminal(player).Open(t).Expect(rig.AskLength, news(i18n.HomeStreak, 1), news(i18n.HomeNoLeader), "/daily")
	assert.Equal(t, player.Run(t, "", "/quit\n").Stdout, "다리 건너기 게임을 시작합니다.\n\n"+rig.AskLength+"\n")
}

func TestLeavingADailySaysThatItsClockRunsOn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	c := rig.WithCommand("daily", player).Open(t).Expect(rig.AskMove)
	c.Send("/home").Expect(ko(i18n.DailyRunsOn), "/daily", rig.AskLength)
	c.Send("/daily", "/quit").Expect(news(i18n.DailyRunsOn), "ssh -t -p "+rig.PortOf(r.SSH)+" 127.0.0.1 daily")

	screen := rig.OnScreen(player).Open(t).See(rig.AskLength).Send("/daily").See(rig.AskMove).Type("\x03")
	screen.Wait()
	screen.See(ko(i18n.DailyRunsOn))
}

func TestAGhostPlaysBackAtItsOwnPace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	rival := r.NewPlayerNamed("mina")
	crossDailyIn(r, rival, time.Minute)
	player := r.NewPlayerNamed("jun")

	c := rig.WithCommand("ghost", player).Open(t).Expect("15칸 고스트 경주", "고스트 mina (1:0", rig.AskMove)
	r.Clock.Jump(50 * time.Second)
	c.Send("/who").Expect("접속")
	assert.Lacks(t, c.Output(), "도착")
	r.Clock.Jump(time.Minute)
	c.Expect("* 고스트 mina 도착")
	c.Send("/plain")
	assert.Equal(t, c.Cross(), dailyPar)
	c.Expect("2명 중 2위")

	assert.Equal(t, rig.HistoryOf(t, player)[0].Mode, "ghost")
	assert.Equal(t, namesOn(rig.BoardOf(t, player, "all")), "mina")
}

func TestAChallengeIsAgainstOneGameAndSurvivesAResume(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	bot := r.NewPlayerNamed("robot")
	crossDaily(t, bot)
	id := rig.HistoryOf(t, bot)[0].ID
	player := r.NewPlayer()

	assert.Contains(t, player.Run(t, "ghost", "").Stdout, "페이스메이커1", "10칸") // a bot is a ghost only by its ID
	assert.Contains(t, player.Run(t, "ghost "+strings.ToUpper(id), "").Stdout, "15칸", "고스트 robot [봇]")
	racing := rig.WithCommand("resume", rig.OnScreen(player)).Open(t).See("robot", "고스트")

	rig.Succeeds(t, bot, "forget robot")
	racing.Type(rig.Up).SeeNo("robot").Disconnect()
	rig.Fails(t, player, "ghost "+id, 1, ko(i18n.NoSuchGame))
	rig.WithCommand("resume", rig.OnScreen(player)).Open(t).See(ko(i18n.GhostTitle), "/15").SeeNo("robot")
}

func TestOnlyAFairGameCanBeAGhost(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	player.Run(t, "", "3\nU\nU\nU\n")
	rig.Fails(t, player, "ghost "+rig.HistoryOf(t, player)[0].ID, 1, ko(i18n.NotAGhost))
}

func TestSomeoneAloneInThePublicRaceIsToldWhenAPersonComes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	alone := rig.WithCommand("race", r.NewPlayer()).Open(t).Expect("/ghost")
	alone.Send("/ghost").Expect(ko(i18n.GhostTitle), rig.AskMove)
	second := rig.WithCommand("race", r.SSH).Open(t)
	alone.Expect(news(i18n.RivalCame)).Send("/race")
	second.Expect(news(i18n.NewsStartsIn, 10))
}

func TestShareHasTheDayAGridTheFiguresAndAWayToRace(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayer()
	rig.Fails(t, player, "share", 1, ko(i18n.NoHistory))
	crossDailyIn(r, player, 30*time.Second)
	id := rig.HistoryOf(t, player)[0].ID

	shared := rig.Succeeds(t, player, "share")
	assert.Contains(t, shared, "2026-12-25", "실수 0번", "0:3", "1위 / 1명", "ssh -t -p "+rig.PortOf(r.SSH)+" 127.0.0.1 ghost "+id)
	assert.Equal(t, strings.Count(shared, "🟨"), dailyPar-1)
	assert.Equal(t, strings.Count(shared, "🟩"), 15-(dailyPar-1))
	assert.Equal(t, rig.Succeeds(t, r.SSH, "share "+id), shared)

	player.Run(t, "", "4\nU\nD\nR\nD\nQ\n")
	assert.Contains(t, rig.Succeeds(t, player, "share"), "🟥🟨⬜⬜", "미완주", " replay ")
}

func TestSharedLinesStayInTheScrollback(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	c := rig.WithCommand("daily", rig.OnScreen(r.NewPlayer())).Open(t)
	c.CrossScreen()
	c.See(rig.Won).Send("Q").Wait()
	c.See(rig.Won, "다리 건너기 · 오늘의 다리 2026-12-25", " ghost ")
}

func TestReplayNamesThePlayerAndDefaultsToTheLatestGame(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("mina")
	player.Run(t, "", "3\nU\nU\nU\n")
	player.Run(t, "", "4\nD\nQ\n")
	assert.Contains(t, rig.Succeeds(t, player, "replay"), "mina", "길이 4", "[ X ]")
	assert.Equal(t, client.Ask[rig.Replay](t, r.SSH, "replay "+rig.HistoryOf(t, player)[1].ID).Name, "mina")
	rig.Fails(t, r.SSH, "replay", 1, ko(i18n.NoHistory))
}

func TestBoardsTellPeopleFromBots(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	crossDaily(t, r.NewPlayerNamed("script"))
	honest := r.NewPlayerNamed("honest")
	rig.Succeeds(t, honest, "bot on")
	crossDailyIn(r, honest, 20*time.Second)
	crossDailyIn(r, r.NewPlayerNamed("person"), 30*time.Second)

	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "")), "person")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "people")), "person")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "bots today")), "script honest")
	assert.Equal(t, rig.BoardOf(t, r.SSH, "bots")[1].Bot, true)
	assert.Contains(t, rig.Succeeds(t, r.SSH, "top bots"), i18n.WithBotMark("script", true, i18n.Korean))
	rig.OnScreen(r.SSH).Open(t).Send("/top").See("person").SeeNo("script")
}

func TestBoardsOfYesterdayAndTheWeek(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	early := r.NewPlayerNamed("early")
	steady := r.NewPlayerNamed("steady")
	crossDailyIn(r, early, 10*time.Second)
	r.Clock.Jump(24 * time.Hour)
	crossDailyIn(r, steady, 20*time.Second)
	r.Clock.Jump(24 * time.Hour)
	crossDailyIn(r, steady, 40*time.Second)

	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "yesterday")), "steady")
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "week")), "early steady")
	assert.Equal(t, rig.BoardOf(t, r.SSH, "week")[1].ID, rig.BoardOf(t, r.SSH, "yesterday")[0].ID)
	assert.Contains(t, rig.Succeeds(t, steady, "me"), "2일 연속", "개인 최고: 실수 0번, 0:2", "2026-12-26", "2026-12-27")
	r.Clock.Jump(5 * 24 * time.Hour)
	assert.Equal(t, namesOn(rig.BoardOf(t, r.SSH, "week")), "steady")
}

func TestNarrowTablesKeepTheirFigures(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := r.NewPlayerNamed("가나다라마바사아자차카타파하")
	crossDailyIn(r, player, 30*time.Second)
	c := rig.OnScreenOfSize(player, 40, 20).Open(t).See(rig.AskLength)
	c.Send("/top").See("가나다", "실수", "0:3")
	c.Send("/history").See(ko(i18n.Success), "0:3")
}

func TestHelpFitsTheMomentAndExplainsACommand(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, _ := rig.HostRoom(t, r.NewPlayer(), "race")
	host.Send("/help").Expect(ko(i18n.GroupNow) + "\n  /start")
	host.Send("/help all").Expect(ko(i18n.GroupPlaying), ko(i18n.GroupTogether), ko(i18n.GroupHosting), ko(i18n.GroupRecords))
	host.Send("/help /JOIN").Expect("/join CODE [NAME] [PIN]\n", "예: /join ")
	assert.Contains(t, rig.Succeeds(t, r.SSH, "help top"), "top [today|yesterday|week|all]", "예: top week")
	rig.Fails(t, r.SSH, "help admin ban", 2, ko(i18n.UnknownCommand))
	assert.Contains(t, rig.Succeeds(t, r.Admin, "help admin ban"), "--reason")
}

func TestLeavePutsAGhostRaceAside(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	player := rig.WithCommand("ghost", r.NewPlayer()).Open(t).Expect(rig.AskMove)
	player.Send("/leave").Expect(rig.AskLength)
	player.Send("/resume").Expect("고스트", rig.AskMove)
}
