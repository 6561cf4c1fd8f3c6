package survival

import (
	"errors"
	"slices"
	"testing"

	"glassbridge/game"
	"glassbridge/internal/model"
)

// simulate plays a strategy against five computer players. It returns the part of
// the rounds that the strategy won, with a shared win divided, and that it crossed.
func simulate(length, rounds int, steps func(View) bool) (won, crossed float64) {
	random := seeded(uint64(length))
	for range rounds {
		computers := Computers(1, random)
		me := len(computers)
		r := New(randomBridge(length, random), MinPlayers, random)
		for !r.Over() {
			for i, computer := range computers {
				_ = r.Choose(i, computer.Choose(r.View(i), random)) // the fallen are refused
			}
			if steps(r.View(me)) {
				_ = r.Choose(me, Up)
			}
			r.EndBeat()
		}
		best := slices.MinFunc(r.players, Compare)
		winners := slices.DeleteFunc(slices.Clone(r.players), func(p Player) bool { return Compare(p, best) != 0 })
		if Compare(r.Player(me), best) == 0 {
			won += 1 / float64(len(winners))
		}
		if r.Player(me).Alive() {
			crossed++
		}
	}
	return won / float64(rounds), crossed / float64(rounds)
}

// With -v this prints the figures of docs/survival.md.
func TestComputersAreWorthBeating(t *testing.T) {
	const share = 1.0 / MinPlayers
	for _, length := range []int{3, 5, 10, 20} {
		for _, strategy := range []struct {
			name  string
			steps func(View) bool
			beats bool
		}{
			{"always waiting", func(View) bool { return false }, false},
			{"always stepping", func(View) bool { return true }, false},
			{"thinking", func(v View) bool { return v.Me.Lives > 1 && v.Left <= 5 || v.Lead <= 0 && v.Left <= 2 }, true},
		} {
			won, crossed := simulate(length, 10_000, strategy.steps)
			t.Logf("%2d columns, %-15s wins %4.1f%%, crosses %3.0f%%", length, strategy.name, 100*won, 100*crossed)
			// On the shortest bridge there is nothing better than stepping every time.
			if (won > share) != strategy.beats && length > game.MinSize {
				t.Errorf("on %d columns, %s wins %.1f%% of rounds", length, strategy.name, 100*won)
			}
		}
	}
}

func TestAViewHoldsNoSecret(t *testing.T) {
	one := newRound([]game.Side("UUU"), []game.Side("UUU"), []int{0, 1, 2})
	other := newRound([]game.Side("UDD"), []game.Side("DDD"), []int{0, 1, 2})
	play(t, one, "UDW")
	play(t, other, "UDW")
	if err := errors.Join(one.Choose(0, Up), other.Choose(0, Wait)); err != nil {
		t.Fatal(err)
	}
	want := View{Me: Player{Lives: 2}, Lead: -600, Length: 3, Left: 2, Alive: 3, Steppers: 2}
	if one.View(2) != want || other.View(2) != want {
		t.Errorf("the views are %+v and %+v, want %+v", one.View(2), other.View(2), want)
	}
}

func TestComputersFillARoundUnderNamesThatNoPersonCanHave(t *testing.T) {
	for people := range 9 {
		names := map[string]bool{}
		for _, computer := range Computers(people, seeded(1)) {
			names[computer.Name()] = true
			if _, err := model.ParseRoomName(computer.Name()); err == nil {
				t.Errorf("a person can be called %s", computer.Name())
			}
		}
		if len(names) != max(MinPlayers-people, 0) {
			t.Errorf("%d people are joined by %v", people, names)
		}
	}
}
