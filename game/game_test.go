package game_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"glassbridge/game"
)

// numbers is a generator that gives its items in order.
type numbers []int

func (n *numbers) Generate() int {
	next := (*n)[0]
	*n = (*n)[1:]
	return next
}

func newGame(t *testing.T, inputs string) *game.BridgeGame {
	t.Helper()
	g, err := game.NewBridgeGame([]game.Side("UDD"))
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []byte(inputs) {
		if err := apply(g, input); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func apply(g *game.BridgeGame, input byte) error {
	switch input {
	case 'R':
		return g.Retry()
	case 'Q':
		return g.GiveUp()
	}
	_, err := g.Move(game.Side(input))
	return err
}

func TestMakeBridgeDrawsOneNumberPerColumn(t *testing.T) {
	source := &numbers{1, 0, 0, 1}
	bridge, err := game.NewBridgeMaker(source).MakeBridge(3)
	if err != nil || !slices.Equal(bridge, []game.Side("UDD")) || len(*source) != 1 {
		t.Fatalf("bridge %v, error %v, numbers left %v", bridge, err, *source)
	}
}

func TestWrongArguments(t *testing.T) {
	maker := game.NewBridgeMaker(game.BridgeRandomNumberGenerator{})
	errs := map[string]error{}
	_, errs["length 2"] = maker.MakeBridge(2)
	_, errs["length 21"] = maker.MakeBridge(21)
	_, errs["pattern of 21"] = maker.MakePattern(21)
	_, errs["number 2"] = game.NewBridgeMaker(&numbers{1, 2, 0}).MakeBridge(3)
	_, errs["short bridge"] = game.NewBridgeGame([]game.Side("UD"))
	_, errs["bad pane"] = game.NewBridgeGame([]game.Side("UDX"))
	_, errs["unfair pattern"] = game.NewFairGame([]bool{true, false, false})
	_, errs["move X"] = newGame(t, "").Move('X')
	for name, err := range errs {
		if !errors.Is(err, game.ErrArgument) || errors.Is(err, game.ErrState) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWrongStatesChangeNothing(t *testing.T) {
	for before, refused := range map[string]string{"": "RQ", "U": "RQ", "D": "UD", "UDD": "UDRQ", "DQ": "UDRQ"} {
		for _, input := range []byte(refused) {
			g := newGame(t, before)
			want := g.Status()
			if err := apply(g, input); !errors.Is(err, game.ErrState) || errors.Is(err, game.ErrArgument) {
				t.Errorf("%c after %q: got %v", input, before, err)
			}
			if !reflect.DeepEqual(g.Status(), want) {
				t.Errorf("%c after %q changed the game", input, before)
			}
		}
	}
}

func TestCounts(t *testing.T) {
	type counts struct {
		state                            game.State
		position, attempts, slips, moves int
	}
	for inputs, want := range map[string]counts{
		"":           {game.Crossing, 0, 1, 0, 0},
		"UDD":        {game.Won, 3, 1, 0, 3},
		"UU":         {game.Fallen, 1, 1, 0, 2},
		"UUQ":        {game.GivenUp, 1, 1, 0, 2},
		"DRUDD":      {game.Won, 3, 2, 0, 4},
		"DRDR":       {game.Crossing, 0, 3, 1, 2},
		"UURDRUURUD": {game.Crossing, 2, 4, 2, 7},

		strings.Repeat("DR", 9999) + "D":   {game.Exhausted, 0, 10000, 9999, 10000},
		strings.Repeat("DR", 9997) + "UDD": {game.Won, 3, 9998, 9996, 10000},
	} {
		s := newGame(t, inputs).Status()
		if got := (counts{s.State, s.Position(), s.Attempts, s.Slips, s.Moves}); got != want {
			t.Errorf("%.20q: got %+v, want %+v", inputs, got, want)
		}
	}
}

func TestStatusOutlivesLaterMoves(t *testing.T) {
	g := newGame(t, "D")
	before := g.Status()
	if err := errors.Join(apply(g, 'R'), apply(g, 'U')); err != nil {
		t.Fatal(err)
	}
	if want := []game.Step{{Side: game.Down}}; !slices.Equal(before.Steps, want) {
		t.Fatalf("steps became %v", before.Steps)
	}
}

func TestRandomGeneratorGivesBothNumbers(t *testing.T) {
	seen := map[int]int{}
	for range 200 {
		seen[game.BridgeRandomNumberGenerator{}.Generate()]++
	}
	if len(seen) != 2 || seen[0] == 0 || seen[1] == 0 {
		t.Fatalf("got %v", seen)
	}
}
