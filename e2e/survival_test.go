package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

const beatLimit = 6 * time.Second

// survivalRoom is the part of `room --json` that survival adds.
type survivalRoom struct {
	Column       int
	Code, Pushed string
	Players      []struct {
		Name         string
		Lives, Prize int
		Computer     bool
	}
}

func survivalRoomOf(t *testing.T, c *client.Client) (room survivalRoom) {
	t.Helper()
	c.Send("/room --json")
	assert.NoError(t, json.Unmarshal([]byte(c.Match(`\{"code".*\n`)[0]), &room))
	return room
}

// stakes sums up the players as "NAME LIVES PRIZE, ".
func (r survivalRoom) stakes() (summary string) {
	for _, p := range r.Players {
		summary += fmt.Sprintf("%s %d %d, ", p.Name, p.Lives, p.Prize)
	}
	return summary
}

// survivalResults sums up a room's results as "RANK NAME OUTCOME ATTEMPTS PRIZE, ".
func survivalResults(t *testing.T, d client.Dial, code string) (summary string) {
	t.Helper()
	var rows []struct {
		Name, Outcome         string
		Rank, Attempts, Prize int
		Bot                   bool
	}
	assert.NoError(t, json.Unmarshal([]byte(rig.Succeeds(t, d, "results "+code+" --json")), &rows))
	for _, row := range rows {
		summary += fmt.Sprintf("%d %s %s %d %d, ", row.Rank, row.Name, row.Outcome, row.Attempts, row.Prize)
		if row.Bot {
			t.Errorf("%s is marked as a bot", row.Name)
		}
	}
	return summary
}

func joinBySocket(r *rig.Server, code string, names ...string) (sockets []*client.Socket) {
	for _, name := range names {
		s := r.NewBrowser().Play()
		s.Send("/join " + code + " " + name)
		sockets = append(sockets, s)
	}
	return sockets
}

func awaitColumn(s *client.Socket, column int) client.SocketState {
	return s.Await(fmt.Sprint("column ", column), func(state client.SocketState) bool {
		return state.Beat != nil && state.Beat.Column == column
	})
}

// chooseOnSockets sends each socket its letter of choices for a column, or nothing for a dot.
func chooseOnSockets(sockets []*client.Socket, column int, choices string) {
	for i, choice := range choices {
		if choice != '.' {
			awaitColumn(sockets[i], column)
			sockets[i].Send(string(choice))
		}
	}
}

func TestSurvivalWithEveryKindOfClient(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	annKey, benKey := r.NewPlayerNamed("Ann"), r.NewPlayerNamed("Ben")
	ann, code := rig.HostRoom(t, annKey, "survival 3")
	ben := rig.JoinRoom(t, rig.OnDumbTerminal(benKey), code, "Ben")
	cy := rig.JoinRoom(t, r.Telnet, code, "Cy")
	ed := rig.JoinRoom(t, rig.OnScreen(r.SSH), code, "Ed")
	sockets := joinBySocket(r, code, "Di", "Flo")
	di := sockets[0]
	r.StartRace(ann)

	ann.Expect(rig.AskMove).Send("U").Expect(i18n.ChosenSoFar.In(i18n.Korean, 1, 6)).Send("D").Expect("[ERROR] " + i18n.AlreadyChosen.In(i18n.Korean))
	ben.Expect(rig.AskMove).Send("R").Expect("[ERROR] ", rig.AskMove).Send("U")
	cy.Expect(rig.AskMove).Send("D")
	ed.See(rig.AskMove).Send("W")
	chooseOnSockets(sockets, 1, "DW")
	for _, c := range []*client.Client{ann, ben, cy} {
		c.Expect(i18n.RevealWinners.In(i18n.Korean, i18n.People.In(i18n.Korean, "Ann, Ben"), 300), i18n.RevealFallen.In(i18n.Korean, i18n.People.In(i18n.Korean, "Cy, Di")), rig.AskMove)
	}
	assert.Contains(t, ann.Output(), "[ O ]\n[   ]\n* "+i18n.YouWonShare.In(i18n.Korean, 300, 300), i18n.NextBeat.In(i18n.Korean, 2, 3, 600))
	assert.Contains(t, cy.Output(), "* "+i18n.YouLostALife.In(i18n.Korean, 1))
	assert.Equal(t, survivalRoomOf(t, ann).stakes(), "Ann 2 300, Ben 2 300, Cy 1 0, Ed 2 0, Di 1 0, Flo 2 0, ")

	ann.Send("D")
	ben.Send("U")
	cy.Send("U")
	ed.Send("W")
	chooseOnSockets(sockets, 2, "DD")
	cy.Expect("최종 게임 결과\r\n[ O | X ]\r\n[   |   ]\r\n", rig.Lost, "총 시도한 횟수: 3")
	cy.Send("D").Expect("[ERROR] " + i18n.NoLivesLeft.In(i18n.Korean))
	cy.Send("/say good luck")
	di.AwaitText("good luck")
	room := survivalRoomOf(t, cy)
	assert.Equal(t, fmt.Sprint(room.Column, room.Pushed), "3Ed")
	assert.Equal(t, awaitColumn(di, 3).Room.Pushed, "Ed")

	ann.Send("W")
	ben.Send("W")
	ed.Type(rig.Down)
	di.Send("W")
	di.Await("four choices", func(state client.SocketState) bool { return state.Beat.Chosen == 4 })
	r.Clock.Jump(beatLimit) // Flo waits by doing nothing
	ann.Expect("최종 게임 결과\n[ O |   |   ]\n[   | O | O ]\n", rig.Won, "총 시도한 횟수: 1", i18n.NewsEnded.In(i18n.Korean, 1))
	ben.Expect(rig.Won, "총 시도한 횟수: 2")
	ed.See(rig.Won)
	assert.Equal(t, survivalResults(t, annKey, code),
		"1 Ed crossed 1 600, 2 Ann crossed 1 500, 3 Ben crossed 2 300, 4 Flo crossed 1 200, 5 Di crossed 2 200, 6 Cy fell 3 0, ")

	history := rig.HistoryOf(t, benKey)
	if len(history) != 1 || history[0].Mode != "survival" || !history[0].Success || history[0].Attempts != 2 {
		t.Errorf("Ben's history is %+v", history)
	}
	assert.Contains(t, rig.Succeeds(t, benKey, "share"), "🟩🟥🟩", "300")

	champion := i18n.NewsChampion.In(i18n.Korean, i18n.People.In(i18n.Korean, "Ed"), 6)
	ann.Send("/finale").Expect(champion)
	ben.Expect(champion)
	cy.Expect(champion)
	di.AwaitText(champion)
}

func TestWaitingIsRefusedInOtherModes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	refusal := "[ERROR] " + i18n.WaitOnlyInSurvival.In(i18n.Korean, i18n.MoveChoices)
	r.SSH.Open(t).Send("3", "W", "U", "U", "U").Expect(refusal, rig.Won, "총 시도한 횟수: 1")
	for _, mode := range []string{"race", "relay"} {
		host, _ := rig.HostRoom(t, r.NewPlayer(), mode+" 3")
		host.Send("/start")
		assert.Eventually(t, "the round", func() bool {
			r.Clock.Jump(time.Second)
			return strings.Contains(host.Output(), rig.AskMove)
		})
		host.Send("W", "U").Expect(refusal, "[ O ]\n")
	}
}

func TestSomeoneAlonePlaysSurvivalWithComputers(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	key := r.NewPlayerNamed("Ann")
	ann := key.Open(t)
	ann.Send("/survival").Expect(i18n.NewsStartsIn.In(i18n.Korean, 5))
	r.Clock.Jump(5 * time.Second)
	ann.Expect(rig.AskMove)
	room := survivalRoomOf(t, ann)
	code, players := room.Code, room.Players
	assert.Equal(t, len(players), 6)
	for i, p := range players {
		if p.Computer != (i > 0) || strings.HasSuffix(p.Name, "(CPU)") != p.Computer {
			t.Errorf("player %d is %+v", i, p)
		}
	}

	ann.Send("D").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	r.Clock.Jump(3 * time.Second)
	ann.Expect(rig.AskMove).Send("D").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	r.Clock.Jump(3 * time.Second)
	ann.Expect(i18n.YouLostALife.In(i18n.Korean, 0), rig.Lost)
	assert.Eventually(t, "the next round", func() bool {
		r.Clock.Jump(time.Second)
		return strings.Contains(ann.Output(), i18n.NewsStarted.In(i18n.Korean, 2))
	})
	if results := survivalResults(t, key, code); !regexp.MustCompile(`^\d Ann fell 3 0, $`).MatchString(results) {
		t.Errorf("the results are %s", results)
	}
	assert.Lacks(t, rig.Succeeds(t, key, "scores "+code), "CPU")
}

func TestEnterTakesAFallenPlayerToANewPublicRound(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	var crowd []*client.Client
	for range 6 {
		crowd = append(crowd, r.SSH.Open(t).Send("/survival").Expect(i18n.AboutSurvival.In(i18n.Korean)))
	}
	r.Clock.Jump(5 * time.Second)
	for range 2 {
		for i, choice := range "DWWWWW" {
			crowd[i].Expect(rig.AskMove).Send(string(choice))
		}
	}
	crowd[0].Expect(rig.Lost, i18n.EnterPlaysAgain.In(i18n.Korean)).Send("").Expect(i18n.NewsStartsIn.In(i18n.Korean, 5))
	r.Clock.Jump(5 * time.Second)
	crowd[0].Expect(i18n.FirstBeat.In(i18n.Korean, 1, 10, 600, i18n.SurvivalStake.With(2, 0)), rig.AskMove)
}

func TestAStoppedRoundCallsNoSurvivorFallen(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	host, _ := rig.HostRoom(t, r.NewPlayer(), "survival 5")
	r.StartRace(host)
	host.Expect(rig.AskMove).Send("/stop").Expect(i18n.NewsEnded.In(i18n.Korean, 1), i18n.PrizeOf.In(i18n.Korean, 0))
	host.Send("/room").Expect(i18n.MarkGaveUp.In(i18n.Korean))
	assert.Lacks(t, host.Output(), i18n.MarkFell.In(i18n.Korean))
}

func TestSurvivalOutlivesARestart(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown)
	annKey, benKey := r.NewPlayerNamed("Ann"), r.NewPlayerNamed("Ben")
	ann, code := rig.HostRoom(t, annKey, "survival 3")
	ben := rig.JoinRoom(t, benKey, code, "Ben")
	r.StartRace(ann)
	ann.Expect(rig.AskMove).Send("U").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	ben.Expect(rig.AskMove).Send("D").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	r.Clock.Jump(3 * time.Second)
	ann.Expect(rig.AskMove).Send("U").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	before := survivalRoomOf(t, ann)

	r.Stop()
	r.Clock.Jump(5 * time.Minute)
	r.Restart(&annKey, &benKey)
	r.Clock.Jump(5 * beatLimit) // no beat passes while nobody is back
	ann = rig.JoinRoom(t, annKey, code, "Ann")
	r.Clock.Jump(beatLimit / 2) // the computers choose, and the beat still waits for Ben
	assert.Equal(t, fmt.Sprint(survivalRoomOf(t, ann)), fmt.Sprint(before))
	ann.Send("D").Expect(i18n.AlreadyChosen.In(i18n.Korean))
	ben = rig.JoinRoom(t, benKey, code, "Ben")
	ben.Expect("[ O ]\n[   ]\n", rig.AskMove).Send("U").Expect(rig.Lost)

	ann.Expect(rig.AskMove).Send("D").Expect(i18n.ChoiceTaken.In(i18n.Korean))
	r.Clock.Jump(beatLimit)
	ann.Expect(rig.Won, "총 시도한 횟수: 2", i18n.NewsEnded.In(i18n.Korean, 1))
	assert.Contains(t, survivalResults(t, annKey, code), "Ann crossed 2 ", "Ben fell 3 0")
}

func TestSurvivalWithAFullRoom(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.UpDownDown, rig.NoConnectionLimits)
	key := r.NewPlayerNamed("Host")
	host, code := rig.HostRoom(t, key, "survival 3")
	crowd := []*client.Client{host}
	for i := 1; i < 200; i++ {
		crowd = append(crowd, rig.OpenRaw(t, r.Telnet).Send(fmt.Sprintf("/join %s p%d", code, i)))
	}
	for _, c := range crowd[1:] {
		c.Expect(code)
	}
	r.StartRace(host)
	// Every fourth player steps up, down, down and so wins, waits, steps up, or falls twice.
	for _, choices := range []string{"UWUD", "DWUU", "DWW."} {
		for i, c := range crowd {
			if choice := choices[i%4]; choice != '.' {
				c.Expect(rig.AskMove).Send(string(choice))
			}
		}
	}
	for i, c := range crowd {
		c.Expect([]string{rig.Won, rig.Won, rig.Won, rig.Lost}[i%4], i18n.NewsEnded.In(i18n.Korean, 1))
	}
	kinds := map[string]int{}
	for _, row := range regexp.MustCompile(`(\d+) \w+ (\w+ \d \d+)`).FindAllStringSubmatch(survivalResults(t, key, code), -1) {
		kinds[row[1]+" "+row[2]]++
	}
	assert.Equal(t, fmt.Sprint(kinds), "map[1 crossed 1 30:50 101 crossed 1 0:50 151 fell 3 0:50 51 crossed 2 6:50]")
}

// Two rounds differ only in the columns that are yet to be revealed, and in the
// others' choices in the open beat. Nothing that reaches a client may tell them apart.
func TestSurvivalKeepsItsSecretsOnTheWire(t *testing.T) {
	t.Parallel()
	one := overhear(t, rig.Cycle(1, 1, 1, 1, 1), "UUU")
	other := overhear(t, rig.Cycle(1, 1, 0, 0, 0), "DWD")
	for _, listener := range slices.Sorted(maps.Keys(one)) {
		a, b := one[listener], other[listener]
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		if from := max(same-100, 0); a != b {
			t.Errorf("%s can tell the rounds apart:\n%.300s\n\n%.300s", listener, a[from:], b[from:])
		}
	}
}

// overhear plays two beats, and has three players choose in the third. It returns
// what each kind of client then has, without what differs between any two rounds.
func overhear(t *testing.T, bridge rig.Generator, choices string) map[string]string {
	r := rig.Start(t, rig.BridgesFrom(bridge))
	host, code := rig.HostRoom(t, r.NewPlayerNamed("Host"), "survival 5")
	fallenKey := r.NewPlayerNamed("Fallen")
	fallen := rig.JoinRoom(t, fallenKey, code, "Fallen")
	sockets := joinBySocket(r, code, "Ann", "Ben", "Cy", "Di")
	projector := r.NewBrowser().Connect("/ws?projector=1")
	projector.Send("/watch " + code)
	r.StartRace(host)
	for column := 1; column <= 2; column++ {
		host.Expect(rig.AskMove).Send("W")
		fallen.Expect(rig.AskMove).Send("D")
		chooseOnSockets(sockets, column, "UUUU")
	}
	fallen.Expect(rig.Lost)
	host.Expect(rig.AskMove)

	id := rig.HistoryOf(t, fallenKey)[0].ID
	incidental := regexp.MustCompile(code + `(-\w+)?|` + id + `|127\.0\.0\.1[: ]\d+|-p \d+|[a-z]+-[a-z]+-\d{4}|` +
		`(?i)("(left|millis|now|pin|back|id|finished_at|qr)\\?": ?)(\d+|\\?"[^"]*")|PIN:? \d{4}`)
	listeners := map[string]*client.Socket{"a player's socket": sockets[3], "the projector": projector}
	heard, from := map[string]string{}, map[string]int{}
	for name, s := range listeners {
		awaitColumn(s, 3)
		from[name] = len(s.Messages())
	}
	for i, choice := range choices {
		sockets[i].Send(string(choice))
		for _, s := range listeners {
			s.Await("the count", func(state client.SocketState) bool { return state.Beat.Chosen == i+1 })
		}
	}
	for name, s := range listeners {
		s.Send("/room --json", "/room")
		heard[name] = fieldsSince(t, s.Messages(), from[name], incidental)
	}
	for name, c := range map[string]*client.Client{"the host's line mode": host, "a fallen player's line mode": fallen} {
		c.Send("/room", "/room --json").Match(`\{"code".*\n`)
		_, heard[name], _ = strings.Cut(c.Output(), i18n.RevealHolds.In(i18n.Korean, 2, i18n.UpperLane))
		// This is said only if it is news, which depends on the order drawn at the start.
		heard[name] = strings.ReplaceAll(heard[name], " "+i18n.BeatPushesYou.In(i18n.Korean), "")
	}
	heard["the fallen player's game"] = rig.Succeeds(t, r.SSH, "replay "+id+" --json") + rig.Succeeds(t, fallenKey, "share") +
		r.NewBrowser().Page("/g/"+id)

	for name, text := range heard {
		assert.Equal(t, text != "", true)
		heard[name] = incidental.ReplaceAllString(text, "_")
	}
	return heard
}

// fieldsSince lists each value that a field had from one message on. Fields keep
// their values, so that includes whatever was sent ahead of time.
func fieldsSince(t *testing.T, messages []string, from int, incidental *regexp.Regexp) string {
	fields, values := map[string]json.RawMessage{}, map[string]bool{}
	for i, message := range messages {
		delete(fields, "text")
		assert.NoError(t, json.Unmarshal([]byte(message), &fields))
		for name, value := range fields {
			if i >= from || i == from-1 && name != "text" {
				values[incidental.ReplaceAllString(fmt.Sprintf("%q:%s", name, value), "_")] = true
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(values)), "\n")
}
