package game_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"glassbridge/game"
)

type seeded struct{ *rand.Rand }

func (s seeded) Generate() int { return s.IntN(2) }

func fairGame(t *testing.T, source seeded, size int) *game.BridgeGame {
	t.Helper()
	pattern, err := game.NewBridgeMaker(source).MakePattern(size)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.NewFairGame(pattern)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// crossPerfectly guesses at random, forgets nothing, and returns its inputs.
func crossPerfectly(t *testing.T, g *game.BridgeGame, source seeded) (inputs []byte) {
	t.Helper()
	var known []game.Side
	for s := g.Status(); !s.Over(); s = g.Status() {
		input := "UD"[source.Generate()]
		if s.Position() < len(known) {
			input = byte(known[s.Position()])
		}
		if s.State == game.Fallen {
			input = 'R'
		}
		if err := apply(g, input); err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, input)
		if steps := g.Status().Steps; len(steps) > len(known) {
			last := steps[len(steps)-1]
			known = append(known, map[bool]game.Side{true: last.Side, false: last.Side.Other()}[last.Held])
		}
	}
	return inputs
}

func TestPerfectMemoryTakesExactlyPar(t *testing.T) {
	source := seeded{rand.New(rand.NewPCG(1, 2))}
	for size := game.MinSize; size <= game.MaxSize; size++ {
		attempts, moves := game.Par(size)
		for range 100 {
			g := fairGame(t, source, size)
			inputs := crossPerfectly(t, g, source)
			if s := g.Status(); s.Attempts != attempts || s.Moves != moves || s.Slips != 0 || attempts != 1+size/2 {
				t.Fatalf("length %d, inputs %s: got %+v, par is %d attempts and %d moves", size, inputs, s, attempts, moves)
			}
		}
	}
}

func TestOneRunRarelyCrossesAnother(t *testing.T) {
	const trials = 5000
	source := seeded{rand.New(rand.NewPCG(3, 4))}
	crossed := 0
	for range trials {
		other := fairGame(t, source, 15)
		for _, input := range crossPerfectly(t, fairGame(t, source, 15), source) {
			_ = apply(other, input) // a copier types on past refused inputs
		}
		if attempts, moves := game.Par(15); other.Status().State == game.Won &&
			other.Status().Attempts == attempts && other.Status().Moves == moves {
			crossed++
		}
	}
	if crossed*100 >= trials {
		t.Fatalf("%d of %d copied runs crossed at par", crossed, trials)
	}
}

func TestEveryFairPatternIsDrawnEvenly(t *testing.T) {
	// 8 sets of four numbers from 1 to 8 add up to 18.
	maker := game.NewBridgeMaker(seeded{rand.New(rand.NewPCG(5, 6))})
	seen := map[string]int{}
	for range 4000 {
		pattern, err := maker.MakePattern(8)
		if err != nil {
			t.Fatal(err)
		}
		seen[fmt.Sprint(pattern)]++
	}
	for pattern, count := range seen {
		if len(seen) != 8 || count < 400 || count > 600 {
			t.Errorf("%s drawn %d times among %d patterns", pattern, count, len(seen))
		}
	}
}
