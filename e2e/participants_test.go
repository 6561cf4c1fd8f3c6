package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

func refusal(m *i18n.Message, args ...any) string { return "[ERROR] " + ko(m, args...) }
func news(m *i18n.Message, args ...any) string    { return "* " + ko(m, args...) }

// about returns a line of news about one person.
func about(m *i18n.Message, name string) string { return news(m, ko(i18n.People, name)) }

// totals returns the line that follows a round, given a rank, a name and points for each place.
func totals(places ...any) string {
	var texts []string
	for ; len(places) > 0; places = places[3:] {
		texts = append(texts, ko(i18n.PlaceWithPoints, places[:3]...))
	}
	return news(i18n.TotalsTitle) + ": " + strings.Join(texts, ", ")
}

// nameAndPIN returns what a guest types after the code to get their seat back.
func nameAndPIN(t *testing.T, guest *client.Client) string {
	t.Helper()
	room := rig.RoomOf(t, guest)
	return room.You + " " + room.PIN
}

// lesson is a class of length 3 whose teacher has a key.
type lesson struct {
	*rig.Server
	owner   client.Dial
	teacher *client.Client
	code    string
	rounds  int
}

func openLesson(t *testing.T) *lesson {
	t.Helper()
	l := &lesson{Server: rig.Start(t)}
	l.owner = l.NewPlayerNamed("teacher")
	l.teacher, l.code = rig.HostRoom(t, l.owner, "class 3")
	return l
}

func (l *lesson) join(d client.Dial, name string) *client.Client {
	l.T.Helper()
	return rig.JoinRoom(l.T, d, l.code, name)
}

func (l *lesson) start() {
	l.T.Helper()
	l.rounds++
	l.teacher.Send("/start").Expect(news(i18n.NewsStarted, l.rounds))
}

// play runs a round in which all who are seated cross, in this order.
func (l *lesson) play(pupils ...*client.Client) {
	l.T.Helper()
	l.start()
	for _, pupil := range pupils {
		l.Clock.Jump(time.Second)
		pupil.Expect(news(i18n.NewsStarted, l.rounds)).Cross()
	}
	l.teacher.Expect(news(i18n.NewsEnded, l.rounds))
}

func (l *lesson) results() string {
	l.T.Helper()
	return rig.ResultsOf(l.T, l.owner, l.code)
}

// nextDay lets the room close, and has its owner open it again.
func (l *lesson) nextDay(clients ...*client.Dial) {
	l.T.Helper()
	l.Restart(append(clients, &l.owner)...)
	l.Clock.Jump(24 * time.Hour)
	assert.Eventually(l.T, "the room to close", func() bool { return rig.Who(l.T, l.SSH).Rooms == 0 })
	l.teacher = rig.AsUser(l.code, l.owner).Open(l.T).Expect(l.code)
}

func TestAStrangerWithAGuestsNameGetsNothingOfTheirs(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	mina := l.join(l.SSH, "Mina")
	back := nameAndPIN(t, mina)
	l.play(mina)
	l.play(mina)
	mina.Send("/quit").Expect("join " + l.code + " " + back).Wait()

	stranger := l.join(l.SSH, "Mina").Expect(ko(i18n.NameInUse, "Mina-2"))
	stranger.Send("/name Loser").Expect(ko(i18n.NamedInRoom, "Loser"))
	rig.Fails(t, l.SSH, "join "+l.code+" Mina "+rig.RoomOf(t, stranger).PIN, 1, ko(i18n.WrongPIN))
	l.teacher.Send("/lock").Expect(ko(i18n.NewsLocked))
	assert.Equal(t, rig.RoomOf(t, l.join(l.SSH, back)).You, "Mina")
	assert.Equal(t, l.results(), "1:1 Mina true, 2:1 Mina true, ")
}

func TestWrongPINsAreLimited(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	back := nameAndPIN(t, l.join(l.SSH, "Mina"))
	guesser := l.SSH.Open(t)
	for range 20 {
		guesser.Send("/join " + l.code + " Nobody 1234").Expect(refusal(i18n.WrongPIN))
		l.Clock.Jump(200 * time.Millisecond)
	}
	assert.Equal(t, l.SSH.Run(t, "join "+l.code+" "+back, "").Status, 1)
	l.join(l.SSH, "newcomer")
}

func TestTheNextPupilOnATabletIsSomeoneElse(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	tablet := l.NewPlayerNamed("tablet")
	alice := l.join(tablet, "Alice")
	l.play(alice)
	alice.Send("/name Carol").Expect(refusal(i18n.NameHasResults)).Send("/quit").Wait()

	l.play(l.join(tablet, "Carol"))
	assert.Equal(t, l.results(), "1:1 Alice true, 2:1 Carol true, ")
	assert.Equal(t, rig.ResultsOf(t, tablet, l.code), "2:1 Carol true, ")
	assert.Equal(t, rig.ProfileOf(t, tablet).Name, "tablet")
}

func TestPupilsCannotSwapResultsBySwappingNames(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	first, second := l.join(l.NewPlayer(), "first"), l.join(l.SSH, "second")
	l.play(first, second)
	for _, pupil := range []*client.Client{first, second} {
		pupil.Send("/name third").Expect(refusal(i18n.NameHasResults))
	}
	assert.Equal(t, l.results(), "1:1 first true, 1:2 second true, ")
}

func TestNamesakesComeBackInAnyOrder(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	first, second := rig.RoomOf(t, l.join(l.SSH, "Minjun")), rig.RoomOf(t, l.join(l.SSH, "Minjun"))
	l.Restart()
	for _, before := range []rig.RoomState{second, first} {
		assert.Equal(t, rig.RoomOf(t, l.join(l.SSH, "Minjun "+before.PIN)).You, before.You)
	}
}

func TestNextDayEachPupilKeepsOneRow(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	mina, rude := l.NewPlayer(), l.NewPlayer()
	l.play(l.join(mina, "김 민아"), l.join(rude, "Poop"))
	l.teacher.Send("/rename Poop O'Brien").Expect(ko(i18n.SeatRenamed, "O'Brien"))
	l.nextDay(&mina, &rude)
	l.play(l.join(mina, "김민아"), l.join(rude, "Poop"))
	assert.Equal(t, scoresOf(t, l.owner, l.code), "[{1 김_민아 4 2 2} {2 O'Brien 2 2 0}]")
	assert.Lacks(t, l.teacher.Output(), "Poop")
}

func TestAReadmittedPupilHasOneEntryUnderANewName(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	key := l.NewPlayer()
	rude, other := l.join(key, "Rude"), l.join(l.SSH, "other")
	l.start()
	rude.Cross()
	l.teacher.Send("/kick Rude", "/lock", "/readmit").Expect(ko(i18n.Readmitted, 1))
	rig.AsUser(l.code, key).Open(t).Expect(ko(i18n.ReadmittedHint)).Send("Sam").Expect(rig.Won)
	other.Cross()
	assert.Equal(t, l.results(), "1:1 Sam true, 1:2 other true, ")
}

func TestAKickedWinnerCountsEverywhereAndIsNamedOnlyToTheOwner(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	owner := r.NewPlayerNamed("host")
	host, code := rig.HostRoom(t, owner, "race 3")
	rude := rig.JoinRoom(t, r.SSH, code, "Rude")
	r.StartRace(host)
	rude.Cross()
	host.Expect(about(i18n.NewsCrossed, "Rude")).Send("/kick Rude", "/stop").Expect(totals(1, model.HiddenName, 2, 2, "host", 0))
	assert.Equal(t, scoresOf(t, r.SSH, code), "[{1 *** 2 1 1} {2 host 0 1 0}]")
	assert.Equal(t, scoresOf(t, owner, code), "[{1 Rude 2 1 1} {2 host 0 1 0}]")
	assert.Lacks(t, r.NewBrowser().Page("/r/"+code+"/results")+rig.Succeeds(t, r.SSH, "results "+code+" --csv"), "Rude")
}

func TestSomeoneWhoSkipsAPublicRoundHasOneScore(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	key := r.NewPlayerNamed("Anna")
	anna := rig.WithCommand("race", key).Open(t).Expect(ko(i18n.NobodyWaiting))
	racers := []*client.Client{rig.WithCommand("race", r.SSH).Open(t), rig.WithCommand("race", r.SSH).Open(t)}
	code := rig.RoomOf(t, racers[0]).Code
	rig.RoomOf(t, racers[1])
	race := func(racers ...*client.Client) {
		r.Clock.Jump(10 * time.Second)
		for _, racer := range racers {
			racer.Cross()
		}
	}
	race(append(racers, anna)...)
	anna.Send("/quit").Wait()
	race(racers...)
	race(append(racers, rig.WithCommand("race", key).Open(t).Expect(code))...)
	assert.Equal(t, strings.Count(scoresOf(t, r.SSH, code), "Anna"), 1)
	assert.Equal(t, strings.Count(rig.ResultsOf(t, r.SSH, code), "Anna"), 2)
}

func TestATeacherWhoDroppedIsHostOnReturning(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	pupil, other := l.join(l.NewPlayer(), "pupil"), l.join(l.SSH, "other")
	l.play(pupil, other)
	l.teacher.Send("/next race").Expect(ko(i18n.NextPlan, i18n.ModeRace, 3)).Disconnect()
	pupil.Expect(about(i18n.NewsDropped, "teacher"))
	l.Clock.Jump(2 * time.Minute)
	pupil.Expect(ko(i18n.NewsYouHost)).Send("/kick teacher").Expect(refusal(i18n.OwnerImmune))
	for _, command := range []string{"/rename other Loser", "/erase person other", "/erase round 1", "/erase room " + l.code, "/finale"} {
		pupil.Send(command).Expect(refusal(i18n.NotOwner))
	}
	assert.Lacks(t, pupil.Send("/results --json").Match(`\[\{.*\n`)[0], "other")
	assert.Equal(t, rig.RoomOf(t, pupil).HostCode, "")

	rig.AsUser(l.code, l.owner).Open(t).Send("/lock").Expect(ko(i18n.NewsLocked))
	pupil.Send("/unlock").Expect(refusal(i18n.NotHost))
}

func TestAHostWhoWatchesSitsOutAndStaysHost(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, code := rig.HostRoom(t, r.SSH, "relay 3")
	friend := rig.JoinRoom(t, r.SSH, code, "friend")
	host.Send("/watch " + code).Expect(ko(i18n.RoomWatching, code, i18n.ModeRelay, 3))
	r.Clock.Jump(3 * time.Minute)
	host.Send("/start")
	friend.Cross()
	assert.Equal(t, rig.ResultsOf(t, r.SSH, code), "1:1 friend true, ")
}

func TestThoseWhoWereInGetBackThroughTheLock(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	friend := l.NewPlayer()
	l.join(l.SSH, "stays")
	l.join(friend, "friend").Send("/leave").Expect(ko(i18n.RoomLeft))
	l.teacher.Send("/lock", "/leave").Expect(ko(i18n.RoomLeft))
	assert.Equal(t, rig.RoomOf(t, l.join(friend, "")).You, "friend")
	assert.Contains(t, rig.RoomOf(t, l.join(l.owner, "")).HostCode, l.code+"-")
	rig.Fails(t, l.SSH, "join "+l.code+" friend", 1, ko(i18n.RoomLocked))
}

func TestClassResultsArePrivate(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	hostCode := rig.RoomOf(t, l.teacher).HostCode
	key := l.NewPlayer()
	l.play(l.join(key, "Mina"), l.join(l.SSH, "Jun"))
	for range 2 { // open, and then closed
		for _, command := range []string{"results", "scores"} {
			rig.Fails(t, l.NewPlayer(), command+" "+l.code, 1, ko(i18n.ResultsPrivate))
			assert.Contains(t, rig.Succeeds(t, l.SSH, command+" "+hostCode), "Mina", "Jun")
			assert.Lacks(t, rig.Succeeds(t, key, command+" "+l.code), "Jun")
		}
		l.NewBrowser().Expect("/r/"+l.code+"/results.csv", http.StatusForbidden)
		assert.Equal(t, client.Ask[chart](t, l.SSH, "chart "+l.code).Finished, 2)
		l.Admin.Run(t, "admin close "+l.code, "")
	}
	rig.Fails(t, key, "join "+l.code, 1, ko(i18n.RoomEnded))
}

func TestTheOwnerMergesAGuestWhoLostTheirPIN(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	before := l.join(l.SSH, "Mina")
	l.play(before)
	before.Send("/quit").Wait()
	after := l.join(l.SSH, "Mina")
	l.play(after)
	l.teacher.Send("/rename Mina-2 Mina --merge").Expect(ko(i18n.SeatsMerged, "Mina"))
	assert.Equal(t, scoresOf(t, l.owner, l.code), "[{1 Mina 2 2 2}]")
	assert.Equal(t, rig.RoomOf(t, after).You, "Mina")
}

func TestErasedResultsLeaveTheTotalsTheChartAndTheFiles(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	erased, forgetful, kept := l.join(l.NewPlayer(), "지울학생"), l.join(l.SSH, "잊을손님"), l.join(l.SSH, "남을학생")
	l.play(erased, forgetful, kept)
	l.teacher.Send("/next class 4", "/start", "/stop").Expect(news(i18n.NewsEnded, 2))

	l.teacher.Send("/erase round 2", "/erase person 지울학생").Expect(ko(i18n.ResultsErased), ko(i18n.ResultsErased))
	erased.Expect(ko(i18n.Erased))
	forgetful.Send("/forget 잊을손님").Expect(ko(i18n.ForgottenInRoom))
	assert.Equal(t, filesHolding(l.Server, "지울학생")+filesHolding(l.Server, "잊을손님"), "")
	assert.Equal(t, scoresOf(t, l.owner, l.code), "[{1 남을학생 1 1 1}]")
	pooled := client.Ask[chart](t, l.SSH, "chart "+l.code)
	assert.Equal(t, fmt.Sprint(pooled.Length, pooled.Finished), "3 1")

	rig.Succeeds(t, l.owner, "erase room "+l.code)
	kept.Expect(ko(i18n.RoomClosed))
	assert.Equal(t, filesHolding(l.Server, "남을학생"), "")
	rig.Fails(t, l.owner, "results "+l.code, 1, ko(i18n.NoSuchRoom))
}

func TestTheFinaleCrownsTheChampionForEveryone(t *testing.T) {
	t.Parallel()
	l := openLesson(t)
	first, second := l.join(l.SSH, "first"), l.join(l.SSH, "second")
	l.play(first, second)
	l.teacher.Send("/finale")
	second.Expect(news(i18n.NewsChampion, ko(i18n.People, "first"), 2))
}
