package screen

import (
	"io"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func openDiscarding(tb testing.TB, width, height int) *Screen {
	terminal := term.Terminal{Kind: term.Display, Colors: term.Colors256, Width: width, Height: height}
	s := New(term.NewConn(nil, io.Discard, terminal), &term.Editor{}, false)
	tb.Cleanup(s.Close)
	return s
}

var soloGame = []string{"", "U", "UU", "UUUD"}

// soloMoves returns a function that shows the next state of a game with a fall in it.
func soloMoves(tb testing.TB, width, height int) func() {
	s := openDiscarding(tb, width, height)
	var states []view.State
	for _, moves := range soloGame {
		states = append(states, stateAfter(moves))
	}
	prompt := view.Line(view.PromptEntry, i18n.AskMove.In(i18n.Korean))
	turn := 0
	return func() {
		turn++
		_ = s.Put(prompt)
		_ = s.Show(&states[turn%len(states)])
	}
}

// raceFrames returns a function that shows the next of 50 racers a snapshot that is new to them.
func raceFrames(tb testing.TB) func() {
	const racers = 50
	var snapshots []*view.Snapshot
	for shift := range 7 {
		snapshot := &view.Snapshot{Code: "2MWXYQ", Mode: view.Mode{Name: "race"}, Length: 10, Phase: view.Playing}
		for i := range racers {
			player := &view.Player{Name: "racer" + strconv.Itoa((i+shift)%racers), Position: 9 - (i+shift)/6}
			player.Success = i < 3
			snapshot.Standings = append(snapshot.Standings, player)
		}
		snapshot.Players = slices.Clone(snapshot.Standings)
		snapshots = append(snapshots, snapshot)
	}
	var screens []*Screen
	for range racers {
		screens = append(screens, openDiscarding(tb, 80, 24))
	}
	state := stateAfter("UU")
	state.Room = &view.Room{Playing: true, MayMove: true}
	turn := 0
	return func() {
		state.Room.Snapshot = snapshots[turn/racers%len(snapshots)]
		state.Room.You = snapshots[0].Players[turn%racers].Name
		_ = screens[turn%racers].Show(&state)
		turn++
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, frame := range frames(b) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}

func BenchmarkIdleMemory(b *testing.B) {
	const sessions = 1000
	state := view.State{Lang: i18n.Korean, Prompt: view.LengthPrompt}
	var before, after runtime.MemStats
	for b.Loop() {
		runtime.GC()
		runtime.ReadMemStats(&before)
		for range sessions {
			_ = openDiscarding(b, 80, 24).Show(&state)
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
	}
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/sessions, "heap-B/session")
	b.ReportMetric(float64(after.StackInuse-before.StackInuse)/sessions, "stack-B/session")
}

// It is not parallel, since it counts the whole process's allocations.
func TestSteadyPlayAllocatesNothing(t *testing.T) {
	for name, frame := range frames(t) {
		for range 500 { // every row grows to its longest
			frame()
		}
		// A run goes through all the states. The race detector has pools drop
		// things at random, so it is enough that some run allocates nothing.
		run := func() {
			for range len(soloGame) {
				frame()
			}
		}
		least := testing.AllocsPerRun(1, run)
		for tries := 0; least > 0 && tries < 1000; tries++ {
			least = min(least, testing.AllocsPerRun(1, run))
		}
		if least > 0 {
			t.Errorf("%d %s frames allocate %v times", len(soloGame), name, least)
		}
	}
}

func frames(tb testing.TB) map[string]func() {
	return map[string]func(){
		"solo":         soloMoves(tb, 80, 24),
		"large solo":   soloMoves(tb, 200, 55),
		"new snapshot": raceFrames(tb),
	}
}
