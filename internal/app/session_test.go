package app

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func TestEnterStartsABridgeOfFiveAndThenARematch(t *testing.T) {
	p := newWorld(t).connect(model.Display, Client{})
	assert.Equal[model.Action](t, p.defaultAction(), model.NewGame{Length: 5})
	p.isRefused("", i18n.BadLength)
	p.types("4").fall()
	assert.Equal[model.Action](t, p.defaultAction(), model.Retry{})
	p.types("R").cross()
	assert.Equal(t, p.state.Summary.Lines[5], "Total attempts: 2")
	assert.Equal[model.Action](t, p.defaultAction(), model.NewGame{Length: 4})
	assert.Equal(t, p.types("").state.Game.Size, 4)
}

func TestTheLastStepIsShownBeforeTheWaitForTheDisk(t *testing.T) {
	p := newWorld(t).browser("a").types("3", "U", "U")
	p.session.Do(p.session.Parse("U"))
	first := p.session.Update()
	assert.Equal(t, first.More, true)
	assert.Equal(t, len(first.State.Game.Steps), 3)
	assert.Equal(t, first.State.Summary, nil)
	assert.Equal(t, p.look().state.Summary.ID, first.State.Game.ID)
}

func TestAWrongAnswerChangesNothing(t *testing.T) {
	p := newWorld(t).browser("a")
	p.isRefused("daily", i18n.NeedsSlash)
	p.isRefused("2ZZZZZ", i18n.NeitherLengthNorCode)
	p.types("3", "U")
	for line, why := range map[string]error{"u": i18n.LowerCase, "ㅕ": i18n.HangulKey, "R": i18n.BadChoice, "W": i18n.WaitOnlyInSurvival} {
		p.isRefused(line, why)
		assert.Equal(t, eventsOf[model.Failure](p)[0].Answer, true)
		assert.Equal(t, len(eventsOf[model.Question](p)), 1)
	}
	for _, action := range []model.Action{model.Retry{}, model.Wait{}, model.Step{Side: 'R'}, model.NewGame{Length: 21}} {
		if p.try(action) == nil {
			t.Errorf("%#v was accepted", action)
		}
	}
	assert.Equal(t, p.state.Game.Moves, 1)
}

func TestALanguageIsOfferedToATerminalAndChosenForAPage(t *testing.T) {
	w := newWorld(t)
	terminal := w.connect(model.Display, Client{Locale: i18n.Korean})
	assert.Equal(t, terminal.state.Lang, i18n.Fallback)
	assert.Equal(t, terminal.state.Offers[0].Label, i18n.OfferThisLanguage.In(i18n.Korean))

	page := w.connect(model.Browser, Client{Locale: i18n.Korean, Credential: "web:a"})
	assert.Equal(t, page.state.Lang, i18n.Korean)
	page.do(model.SetLanguage{Lang: i18n.Fallback})
	assert.Equal(t, w.connect(model.Browser, Client{Locale: i18n.Korean, Credential: "web:a"}).state.Lang, i18n.Fallback)
}

func TestAnimationIsRemembered(t *testing.T) {
	w := newWorld(t)
	p := w.connect(model.Display, Client{Credential: "key"})
	assert.Equal(t, p.state.Settings.Animation, true)
	assert.Equal(t, p.types("/animation off").reconnect().state.Settings.Animation, false)
}

func TestPracticeIsNeverTheRankedRun(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a")
	today := model.PlayDaily{Day: w.Records.Today()}
	p.do(today).fall()
	giveUp, _ := p.offerOf(model.GiveUp{})
	assert.Equal(t, giveUp.Confirm, i18n.ConfirmGiveUpDaily.In(i18n.Fallback))
	p.types("Q", "/home")
	assert.Equal(t, p.isOffered(today), false)
	assert.Equal(t, p.isOffered(model.PlayPractice{}), true)

	w.clock.Jump(12 * time.Hour)
	p.await("the new day", func(s model.State) bool { return s.Home.Daily == model.DailyOpen })
	assert.Equal(t, p.do(model.PlayPractice{}).state.Game.Mode, model.Practice)
	assert.Equal[error](t, p.try(today), i18n.DailyChanged)
	fromMenu, _ := p.offerOf(model.PlayDaily{Day: today.Day + 1})
	assert.Equal(t, fromMenu.Confirm, i18n.ConfirmDaily.In(i18n.Fallback))
}

func TestTheDailysShareButtonIsTheDailys(t *testing.T) {
	p := newWorld(t).browser("a").types("/daily").cross()
	daily := p.state.Game.ID
	p.types("3").cross()
	assert.Equal(t, p.isOffered(model.ShowShare{ID: daily}), true)
}

func TestEachUnfinishedGameAndSeatCanBeReached(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a")
	first := p.types("3", "U").state.Game.ID
	second := p.do(model.NewGame{Length: 4}).state.Game.ID
	seat := p.types("/daily", "/host race").state.Back.Action
	for _, p := range []*player{w.browser("a"), p.types("/practice")} {
		for _, action := range []model.Action{
			model.Resume{ID: first}, model.Resume{ID: second}, model.PlayDaily{Day: w.Records.Today()}, seat,
		} {
			if !p.isOffered(action) {
				t.Errorf("%#v is not offered", action)
			}
		}
	}
}

func TestOnlyOnesOwnResultCanBeResumed(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a").types("3").cross()
	assert.Equal(t, p.reconnect().state.Summary.ID, p.state.Game.ID)
	assert.Equal[error](t, w.browser("b").try(p.state.Back.Action), i18n.NothingToResume)
	assert.Equal[error](t, w.browser("").try(p.state.Back.Action), i18n.NothingToResume)
}

func TestAGhostRaceKeepsItsRivalThroughARestart(t *testing.T) {
	w := newWorld(t)
	run := w.browser("friend").types("/name Friend", "/daily").cross().state.Game.ID
	p := w.browser("a").do(model.RaceGhosts{ID: run}).types("U")
	w.restart()
	seats := p.reconnect().state.Room.Seats
	assert.Equal(t, len(seats), 2)
	assert.Equal(t, seats[1].Name, "Friend")
}

func TestAGhostRacesVerdictAgreesWithItsStandings(t *testing.T) {
	w := newWorld(t)
	run := w.browser("friend").types("/practice").fall().types("Q").state.Game.ID
	p := w.browser("a").do(model.RaceGhosts{ID: run}).fall().types("Q")
	verdict := pick(p.state.Room.Standings[0].Ghost, i18n.GhostsWon, i18n.GhostsNobodyCrossed)
	assert.Contains(t, strings.Join(p.state.Summary.Details, "\n"), verdict.In(i18n.Fallback))
}

func TestTheOfferOfARivalLastsAsLongAsTheyWait(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a").types("/race", "/ghost")
	rival := w.browser("b").types("/race")
	p.await("the offer", func(s model.State) bool { return hasNotice(s, model.RivalWaiting) })
	assert.Equal(t, hasNotice(p.types("U").state, model.RivalWaiting), true)
	rival.types("/leave")
	p.await("the offer to go", func(s model.State) bool { return !hasNotice(s, model.RivalWaiting) })
}

func TestTheWarningOfAStopGoesWithTheServer(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a").types("5", "U")
	over, cancel := context.WithCancel(t.Context())
	cancel()
	w.Admin.Online.Drain(over)
	assert.Equal(t, hasNotice(p.look().state, model.ServerStopping), true)
	w.restart()
	assert.Equal(t, len(p.reconnect().state.Notices), 0)
}

func TestAnyInputAnswersTheIdleWarning(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a").types("5")
	w.clock.Jump(w.IdleTimeout - idleNotice)
	p.await("the warning", func(s model.State) bool { return hasNotice(s, model.IdleWarning) })
	p.session.Touch()
	p.await("the warning to go", func(s model.State) bool { return !hasNotice(s, model.IdleWarning) })
}

func TestAClassAsksAReturningDeviceWhoItIs(t *testing.T) {
	w := newWorld(t)
	teacher := w.browser("teacher").types("/host class 3")
	link := model.JoinRoom{Code: teacher.state.Room.Code, AskWho: true}
	tablet := w.browser("tablet").do(link).types("Mina O'Brien")
	w.startRound(teacher, tablet)
	mina := tablet.cross().state.Room.You
	assert.Equal(t, tablet.reconnect().state.Room.You.ID, mina.ID)

	next := w.browser("tablet").do(link)
	assert.Equal[model.Action](t, next.defaultAction(), model.JoinRoom{Code: link.Code, Name: mina.Name})
	if carol := next.types("Carol").state.Room.You; carol.ID == mina.ID {
		t.Error("Carol took Mina's place")
	}
	assert.Equal(t, model.IsGeneratedName(next.types("/name Caroline", "/leave").state.Player.Name), true)
}

func TestAGuestLeavesWithTheirPIN(t *testing.T) {
	w := newWorld(t)
	code := w.browser("host").types("/host race").state.Room.Code
	guest := w.connect(model.Pipe, Client{}).types("/join " + code + " Kim Mina")
	you := guest.state.Room.You
	parting := guest.disconnect(io.EOF).Events[0].(model.Text).Text
	assert.Contains(t, parting, "join "+code+" Kim_Mina "+you.PIN)

	next := w.connect(model.Pipe, Client{})
	next.isRefused("/join "+code+" Kim Mina "+pick(you.PIN == "1234", "4321", "1234"), i18n.WrongPIN)
	assert.Equal(t, next.types("/join "+code+" Kim Mina "+you.PIN).state.Room.You.ID, you.ID)
}

func TestEveryoneInARoundIsToldTheirPart(t *testing.T) {
	w := newWorld(t)
	host := w.browser("host").types("/host relay 3")
	code := host.state.Room.Code
	watcher := w.browser("watcher").types("/watch " + code)
	assert.Equal(t, watcher.state.Room.Status, i18n.WatchForStart.In(i18n.Fallback))
	w.startRound(host, watcher)
	assert.Equal(t, watcher.state.Room.Status, i18n.WatchingRound.In(i18n.Fallback, 1))
	assert.Equal(t, w.browser("late").types("/join "+code).state.Room.Status, i18n.WaitForRound.In(i18n.Fallback))
}

func TestALockedRoomOffersAnotherTry(t *testing.T) {
	w := newWorld(t)
	host := w.browser("host").types("/host race", "/lock")
	p := w.browser("a")
	p.isRefused("/join "+host.state.Room.Code, i18n.RoomLocked)
	host.types("/unlock")
	assert.Equal(t, p.do(p.state.Notices[0].Offers[0].Action).state.Room.Code, host.state.Room.Code)
}

func TestShortHelpFitsAScreenAndTheMoment(t *testing.T) {
	p := newWorld(t).connect(model.Display, Client{}).types("/host race", "/help")
	rows := eventsOf[*model.Table](p)[0].Rows
	assert.Equal(t, rows[0].Cells[0], "  /start")
	lines := len(rows)
	for _, text := range eventsOf[model.Text](p) {
		lines += strings.Count(text.Text, "\n") + 1
	}
	if lines > 20 {
		t.Errorf("the help has %d lines", lines)
	}
}

func TestAClosedClassLeadsAGuestToTheirOwnResults(t *testing.T) {
	w := newWorld(t)
	teacher := w.browser("teacher").types("/host class 3")
	code := teacher.state.Room.Code
	mina := w.connect(model.Pipe, Client{}).types("/join " + code + " Mina")
	ben := w.connect(model.Pipe, Client{}).types("/join " + code + " Ben")
	w.startRound(teacher, mina, ben)
	pin := mina.cross().state.Room.You.PIN
	ben.cross()
	_, err := w.Rooms.CloseRoom(code)
	assert.NoError(t, err)

	later := w.connect(model.Pipe, Client{})
	later.isRefused("/join "+code+" Ben "+pin, i18n.WrongPIN)
	later.isRefused("/join "+code, i18n.RoomEnded)
	assert.Contains(t, eventsOf[model.Failure](later)[0].Text, "/chart "+code)
	later.isRefused("/results "+code, i18n.ResultsPrivate)
	later.isRefused("/join "+code+" Mina "+pin, i18n.RoomEnded)
	assert.Contains(t, eventsOf[model.Failure](later)[0].Text, "/results "+code)
	for _, p := range []*player{later, mina.look()} {
		var rows strings.Builder
		for _, data := range eventsOf[model.Data](p.types("/results " + code + " --csv")) {
			rows.Write(data.Bytes)
		}
		assert.Contains(t, rows.String(), "Mina")
		assert.Lacks(t, rows.String(), "Ben")
	}
}

func TestAReadmittedPlayerIsToldWhyTheirOldNameIsRefused(t *testing.T) {
	w := newWorld(t)
	host := w.browser("host").types("/host race")
	join := "/join " + host.state.Room.Code
	p := w.browser("a").types(join + " Rude")
	host.types("/kick Rude", "/readmit")
	assert.Equal(t, p.look().types(join).state.Prompt, model.NamePrompt)
	assert.Lacks(t, p.state.Question, "class")
	p.isRefused("rude", i18n.NameKicked)
	assert.Equal(t, p.types("Sam").state.Room.You.Name, "Sam")
}

func TestAGuestTeacherWhoQuitsIsToldHowToComeBack(t *testing.T) {
	w := newWorld(t)
	for _, device := range []model.Device{model.Pipe, model.Display} {
		teacher := w.connect(device, Client{}).types("/host class")
		room := teacher.state.Room
		parting := teacher.disconnect(ErrQuit).Events[0].(model.Text).Text
		assert.Contains(t, parting, "join "+room.Code+"-")
		assert.Equal(t, strings.Contains(parting, room.You.HostCode), device == model.Pipe) // a screen may be on the wall
	}
}

func TestAnInvitationToTheQuickRaceOutlastsAGhostRace(t *testing.T) {
	w := newWorld(t)
	p := w.browser("a").types("/race")
	code := p.state.Room.Code
	assert.Equal(t, hasNotice(p.types("/ghost").state, model.RivalWaiting), false)
	w.clock.Jump(45 * time.Second)
	assert.Eventually(t, "the seat to go", func() bool { return len(w.Rooms.SeatsOf(p.session.login.Player().ID)) == 0 })
	w.browser("friend").types("/join " + code)
	p.await("the offer", func(s model.State) bool { return hasNotice(s, model.RivalWaiting) })
	assert.Equal(t, p.types("/race").state.Room.Code, code)
}

func TestAResultOutlastsTheStartOfTheNextPublicRound(t *testing.T) {
	w := newWorld(t)
	a, b := w.browser("a").types("/race"), w.browser("b").types("/race")
	nextRound := func() {
		assert.Eventually(t, "a round", func() bool {
			w.clock.Jump(time.Second)
			return a.look().state.Prompt == model.MovePrompt && b.look().state.Prompt == model.MovePrompt
		})
	}
	nextRound()
	a.cross()
	b.cross()
	nextRound()
	assert.Equal(t, len(a.disconnect(ErrQuit).Scrollback) > 0, true)
}

func TestThereIsNoChampionWithoutPoints(t *testing.T) {
	w := newWorld(t)
	teacher := w.browser("teacher").types("/host class 3")
	pupil := w.browser("a").types("/join " + teacher.state.Room.Code + " Mina")
	w.startRound(teacher, pupil)
	pupil.fall().types("Q")
	teacher.await("the totals", func(s model.State) bool { return len(s.Room.Totals) > 0 })
	assert.Equal(t, teacher.isOffered(model.Finale{}), false)
	teacher.isRefused("/finale", i18n.NoChampion)
}
