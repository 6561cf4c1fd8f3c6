package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/store"
)

// crash starts a new server on what the old one had committed at this instant,
// which is all that a SIGKILL would leave.
func crash(r *rig.Server, downtime time.Duration, clients ...*client.Dial) {
	r.T.Helper()
	survived := r.T.TempDir()
	assert.NoError(r.T, store.Backup(r.Config.DataDir, filepath.Join(survived, "glassbridge.db")))
	rig.CopyFixture(r.T, survived, "ssh_host_ed25519_key", "ssh_host_rsa_key")
	r.Config.DataDir = survived
	restartAfter(r, downtime, clients...)
}

// restartAfter is restart with time passing in between.
func restartAfter(r *rig.Server, downtime time.Duration, clients ...*client.Dial) {
	r.T.Helper()
	r.Stop()
	r.Clock.Jump(downtime)
	r.Listen()
	for _, d := range clients {
		d.Address = r.SSH.Address
	}
}

const eveningLength = 4

var (
	eveningModes = []string{"race", "relay", "class", "relay", "race", "class"}
	eveningNames = []string{"host", "keyed", "guest", "other"}
)

// scriptedMove is one input of a round, and the seats as the rules leave them after it.
type scriptedMove struct {
	player int
	input  model.Input
	ends   bool // the player's game
	seats  []rig.SeatState
}

// scriptRound plays a round by the rules alone, with seeded mistakes. Its first
// move is none, and has the seats at the start.
func scriptRound(t *testing.T, mode string, random *rand.Rand) []scriptedMove {
	deal := model.RandomSecret
	if mode == "race" {
		deal = model.FairSecret
	}
	games := map[int]*model.Run{}
	var players []int
	for player := range eveningNames {
		if mode == "class" && player == 0 {
			continue
		}
		secret, err := deal(game.NewBridgeMaker(rig.Cycle(1)), eveningLength)
		assert.NoError(t, err)
		games[player], err = model.NewRun(model.Mode(mode), secret, time.Time{})
		assert.NoError(t, err)
		if mode == "relay" {
			games[player] = games[0]
		}
		players = append(players, player)
	}
	seats := func() (all []rig.SeatState) {
		for _, player := range players {
			status := games[player].Status()
			all = append(all, rig.SeatState{
				Name: eveningNames[player], Position: status.Position(), Attempts: status.Attempts, Slips: status.Slips, Finished: status.Over(),
			})
		}
		return all
	}
	script := []scriptedMove{{seats: seats()}}
	for turn := 0; slices.ContainsFunc(seats(), func(s rig.SeatState) bool { return !s.Finished }); turn++ {
		player := players[random.IntN(len(players))]
		if mode == "relay" {
			player = players[turn%len(players)]
		}
		played := games[player]
		if played.Status().Over() {
			continue
		}
		choices := "UUUD"
		if played.Status().State == game.Fallen {
			choices = "RRRRQ"
		}
		input := model.Input(choices[random.IntN(len(choices))])
		assert.NoError(t, played.Play(input, time.Time{}))
		if mode == "relay" && played.Status().State == game.Fallen {
			assert.NoError(t, played.Play(model.RetryInput, time.Time{}))
		}
		script = append(script, scriptedMove{player: player, input: input, ends: played.Status().Over(), seats: seats()})
	}
	return script
}

// evening plays scripted rounds in one room, and may be interrupted between any two moves.
type evening struct {
	*rig.Server
	t       *testing.T
	code    string
	pins    [4]string
	keys    []client.Dial
	players []*client.Client
	faults  *rand.Rand    // nil if nothing goes wrong
	shown   []rig.Placing // of the rounds that have ended
	round   int
	crashes int
	lost    int // moves
}

func (e *evening) connect(player int) {
	d := e.keys[player]
	d.Address = e.SSH.Address
	e.players[player] = rig.WithCommand(strings.TrimSpace("join "+e.code+" "+eveningNames[player]+" "+e.pins[player]), d).Open(e.t)
	room := rig.RoomOf(e.t, e.players[player])
	assert.Equal(e.t, room.You, eveningNames[player])
	e.pins[player] = room.PIN
}

// asOwner returns the host's key on the present server.
func (e *evening) asOwner() client.Dial {
	return client.Dial{Address: e.SSH.Address, Key: e.keys[0].Key}
}

func (e *evening) connectAll() {
	for _, player := range e.faults.Perm(len(e.players)) {
		e.connect(player)
	}
}

// hangUpWhenTold closes each player's connection once its session has ended, as
// ssh does, so that a stopping server need not wait for them.
func (e *evening) hangUpWhenTold() (wait func()) {
	var players sync.WaitGroup
	for _, player := range e.players {
		players.Go(func() {
			player.Wait()
			_ = player.Conn.Close() // the server may have been quicker
		})
	}
	return players.Wait
}

func (e *evening) start(mode string) {
	if mode == "race" {
		e.StartRace(e.players[0])
	} else {
		e.players[0].Send("/start")
	}
	e.players[0].Expect(ko(i18n.NewsStarted, e.round))
}

func (e *evening) playRound(mode string, script []scriptedMove) {
	e.players[0].Send(fmt.Sprint("/next ", mode, " ", eveningLength)).Expect(news(i18n.NextPlan, model.Mode(mode).Title(), eveningLength))
	e.round++
	e.start(mode)
	for done := 0; done < len(script)-1; {
		done++
		move := script[done]
		mover := e.players[move.player]
		rig.RoomOf(e.t, mover) // by its answer, the session has heard whose turn it is
		mover.Send(move.input.String())
		assert.Equal(e.t, fmt.Sprint(rig.RoomOf(e.t, mover).Players), fmt.Sprint(move.seats))
		e.Clock.Jump(100 * time.Millisecond)
		if e.faults != nil {
			done = e.interrupt(mode, script, done)
		}
	}
	results := client.Ask[[]rig.Placing](e.t, e.asOwner(), "results "+e.code)
	assert.Equal(e.t, fmt.Sprint(results[:len(e.shown)]), fmt.Sprint(e.shown))
	assert.Equal(e.t, len(results)-len(e.shown), len(script[0].seats))
	e.shown = results
}

// interrupt may let something go wrong, and returns how many of the moves still stand.
func (e *evening) interrupt(mode string, script []scriptedMove, done int) int {
	switch e.faults.IntN(14) {
	case 0, 1:
		player := e.faults.IntN(len(e.players))
		if rig.RoomOf(e.t, e.players[player]).Turn != eveningNames[player] { // a drop would pass the turn on
			e.players[player].Disconnect()
			e.connect(player)
		}
	case 2:
		wait := e.hangUpWhenTold()
		restartAfter(e.Server, time.Hour)
		wait()
		e.connectAll()
		assert.Equal(e.t, fmt.Sprint(rig.RoomOf(e.t, e.players[0]).Players), fmt.Sprint(script[done].seats))
	case 3:
		wait := e.hangUpWhenTold()
		crash(e.Server, time.Hour)
		wait()
		e.crashes++
		e.connectAll()
		standing := e.findPlace(mode, script, done)
		e.lost += done - standing
		return standing
	}
	return done
}

// findPlace returns the move after which the room stands. No finished game may be among those lost.
func (e *evening) findPlace(mode string, script []scriptedMove, done int) int {
	room := rig.RoomOf(e.t, e.players[0])
	if room.State == "waiting" { // the start itself was not on disk yet
		e.start(mode)
		room.Players = script[0].seats
	}
	place := slices.IndexFunc(script, func(move scriptedMove) bool { return slices.Equal(move.seats, room.Players) })
	// A first fall changes no figure. If it was kept, playing it again is refused and changes nothing.
	if place < 0 || place > done || slices.ContainsFunc(script[place+1:done+1], func(move scriptedMove) bool { return move.ends }) {
		e.t.Fatalf("after move %d the room came back at %d: %+v", done, place, room)
	}
	return place
}

// playEvening returns all that the room's records say, without the times.
func playEvening(t *testing.T, seed uint64, faults *rand.Rand) (e *evening, records string) {
	r := rig.Start(t, rig.NoConnectionLimits)
	e = &evening{Server: r, t: t, faults: faults, players: make([]*client.Client, len(eveningNames))}
	e.keys = []client.Dial{r.NewPlayerNamed("host"), r.NewPlayerNamed("keyed"), r.SSH, r.SSH}
	e.players[0], e.code = rig.HostRoom(t, e.keys[0], "race")
	for player := 1; player < len(e.players); player++ {
		e.connect(player)
	}
	moves := rand.New(rand.NewPCG(seed, 0))
	for _, mode := range eveningModes {
		e.playRound(mode, scriptRound(t, mode, moves))
	}
	for _, row := range e.shown {
		if row.Millis > (10 * time.Minute).Milliseconds() {
			t.Errorf("a clock ran while the server was down: %+v", row)
		}
		row.Millis = 0
		row.FinishedAt = time.Time{}
		records += fmt.Sprintf("%+v\n", row)
	}
	records += rig.Succeeds(t, e.asOwner(), "scores "+e.code) + rig.Succeeds(t, e.SSH, "chart "+e.code+" --json")
	for _, keyed := range e.keys[:2] {
		keyed.Address = e.SSH.Address
		records += fmt.Sprintf("%+v\n", rig.ProfileOf(t, keyed))
	}
	return e, records
}

func TestCrashesAndDropsChangeNoResult(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			_, want := playEvening(t, seed, nil)
			troubled, got := playEvening(t, seed, rand.New(rand.NewPCG(seed, 1)))
			assert.Equal(t, got, want)
			t.Logf("%d crashes lost %d moves, which were played again", troubled.crashes, troubled.lost)
			assert.Equal(t, troubled.crashes > 0, true)
		})
	}
}
