package survival

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"glassbridge/game"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func randomBridge(length int, random *rand.Rand) (bridge []game.Side) {
	for range length {
		bridge = append(bridge, randomSide(random))
	}
	return bridge
}

// play ends one beat for each string, which has a letter for each player, or a dot for no choice.
func play(t *testing.T, r *Round, beats ...string) {
	t.Helper()
	for _, beat := range beats {
		for player, letter := range beat {
			if letter == '.' {
				continue
			}
			if err := r.Choose(player, Choice(letter)); err != nil {
				t.Fatalf("beat %q, player %d: %v", beat, player, err)
			}
		}
		r.EndBeat()
	}
}

func TestRounds(t *testing.T) {
	for _, test := range []struct {
		name  string
		beats []string
		want  []Player
		over  bool
		path  int
	}{
		{"winners share the prize", []string{"UUD"}, []Player{{2, 300, 0}, {2, 300, 0}, {1, 0, 1}}, false, 1},
		{"a tie is pushed by the order", []string{"WW."}, []Player{{2, 0, 0}, {2, 0, 0}, {2, 600, 0}}, false, 1},
		{"the poorest is pushed", []string{"U.U", "..."}, []Player{{2, 300, 0}, {1, 0, 2}, {2, 300, 0}}, false, 2},
		{"the last one walks across", []string{"DD.", "UU."}, []Player{{0, 0, 2}, {0, 0, 2}, {2, 0, 0}}, true, 4},
		{"everyone can fall", []string{"DDD", "UUU"}, []Player{{0, 0, 2}, {0, 0, 2}, {0, 0, 2}}, true, 2},
		{"the last column ends it", []string{"U..", "D..", ".D.", "..D"}, []Player{{2, 1200, 0}, {2, 600, 0}, {1, 0, 4}}, true, 4},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRound([]game.Side("UDDU"), []game.Side("UUUU"), []int{2, 0, 1})
			play(t, r, test.beats...)
			if !slices.Equal(r.players, test.want) || r.Over() != test.over || len(r.Path()) != test.path {
				t.Errorf("players %v, over %v, path %v", r.players, r.Over(), r.Path())
			}
		})
	}
}

func TestTheOrderAndThePushAreDrawn(t *testing.T) {
	var pushed [3]int
	won := 0
	for seed := range uint64(900) {
		r := New([]game.Side("UUU"), 3, seeded(seed))
		pushed[r.NextPushed()]++
		r.EndBeat()
		won += len(r.Reveals()[0].Winners)
	}
	if slices.Min(pushed[:]) < 250 || won < 400 || won > 500 {
		t.Errorf("of 900 pushes, the players got %v and %d held", pushed, won)
	}
}

// oracle is the rules written a second time, in another way: it keeps only lists
// of what happened to each player, and works out the rest when asked.
type oracle struct {
	bridge, pushes string
	order          []int
	column         int
	picks          map[int]byte
	falls, gains   map[int][]int
	removed        map[int]bool
}

func (o *oracle) living() []int {
	return slices.DeleteFunc(slices.Clone(o.order), func(p int) bool { return len(o.falls[p]) == 2 || o.removed[p] })
}

func (o *oracle) over() bool { return o.column == len(o.bridge) || len(o.living()) < 2 }

func (o *oracle) prize(p int) (sum int) {
	for _, gain := range o.gains[p] {
		sum += gain
	}
	return sum
}

func (o *oracle) poorest() int {
	living := o.living()
	slices.SortStableFunc(living, func(a, b int) int { return o.prize(a) - o.prize(b) })
	return append(living, -1)[0]
}

func (o *oracle) choose(p int, letter byte) error {
	switch {
	case letter == 'R':
		return ErrChoice
	case o.over():
		return ErrOver
	case !slices.Contains(o.living(), p):
		return ErrFallen
	case o.picks[p] != 0:
		return ErrChosen
	}
	o.picks[p] = letter
	return nil
}

func (o *oracle) endBeat() {
	on := map[byte][]int{}
	for p, letter := range o.picks {
		if letter != 'W' {
			on[letter] = append(on[letter], p)
		}
	}
	if len(on) == 0 {
		on[o.pushes[o.column]] = []int{o.poorest()}
	}
	for pane, players := range on {
		for _, p := range players {
			if pane == o.bridge[o.column] {
				o.gains[p] = append(o.gains[p], 600/len(players))
			} else {
				o.falls[p] = append(o.falls[p], o.column+1)
			}
		}
	}
	o.column++
	clear(o.picks)
}

// score is higher for a better rank.
func (o *oracle) score(p int) int {
	if len(o.falls[p]) == 2 {
		return o.falls[p][1]*100_000 + o.prize(p)
	}
	return 10_000_000 + o.prize(p)*10 - len(o.falls[p])
}

func (o *oracle) check(t *testing.T, r *Round) {
	t.Helper()
	got := []int{r.Alive(), r.Chosen(), r.NextPushed(), len(r.Reveals())}
	want := []int{len(o.living()), len(o.picks), o.poorest(), o.column}
	if !slices.Equal(got, want) || r.Over() != o.over() {
		t.Fatalf("alive, chosen, pushed and beats are %v, want %v; over is %v", got, want, r.Over())
	}
	if path := r.Path(); !o.over() && len(path) != o.column {
		t.Fatalf("the path shows %d columns after %d beats", len(path), o.column)
	}
	present := slices.DeleteFunc(slices.Clone(o.order), func(p int) bool { return o.removed[p] })
	for i, p := range present {
		if player := r.Player(p); player.Lives != 2-len(o.falls[p]) || player.Prize != o.prize(p) ||
			!slices.Equal(r.Falls(p), o.falls[p]) || byte(r.Choice(p)) != o.picks[p] {
			t.Fatalf("player %d is %+v, with falls %v and gains %v", p, player, o.falls[p], o.gains[p])
		}
		q := present[(i+1)%len(present)]
		if got, want := Compare(r.Player(p), r.Player(q)), min(max(o.score(q)-o.score(p), -1), 1); got != want {
			t.Fatalf("%+v against %+v compares as %d", r.Player(p), r.Player(q), got)
		}
	}
}

func throughJSON(t *testing.T, r *Round) *Round {
	t.Helper()
	data, _ := json.Marshal(r.Save())
	var saved Saved
	if err := json.Unmarshal(data, &saved); err != nil {
		t.Fatal(err)
	}
	restored, err := Restore(saved)
	if err != nil || !reflect.DeepEqual(restored, r) {
		t.Fatalf("%s is restored as %+v, %v", data, restored, err)
	}
	return restored
}

func TestRulesAgreeWithAnIndependentModel(t *testing.T) {
	for seed := range uint64(400) {
		random := seeded(seed)
		players := 2 + random.IntN(10)
		if seed%50 == 0 {
			players = 200
		}
		r := New(randomBridge(game.MinSize+random.IntN(18), random), players, random)
		o := &oracle{
			bridge: string(r.bridge), pushes: string(r.pushes), order: r.order,
			picks: map[int]byte{}, falls: map[int][]int{}, gains: map[int][]int{}, removed: map[int]bool{},
		}
		for more := true; more; {
			more = !o.over() // one more beat checks that nothing changes after the end
			for range random.IntN(2 * players) {
				p, letter := random.IntN(players), "UDWWWR"[random.IntN(6)]
				if got, want := r.Choose(p, Choice(letter)), o.choose(p, letter); !errors.Is(got, want) {
					t.Fatalf("seed %d: %c by player %d gives %v, want %v", seed, letter, p, got, want)
				}
			}
			if p := random.IntN(20 * players); p < players {
				r.Withdraw(p)
				if !o.over() {
					o.removed[p] = true
					delete(o.picks, p)
				}
			}
			r = throughJSON(t, r)
			o.check(t, r)
			r.EndBeat()
			if !o.over() {
				o.endBeat()
			}
			o.check(t, r)
		}
	}
}

func TestDamagedRoundsAreRefused(t *testing.T) {
	for name, damage := range map[string]func(*Saved){
		"a pane":            func(s *Saved) { s.Bridge = "UXD" },
		"the pushes":        func(s *Saved) { s.Pushes = "U" },
		"the order":         func(s *Saved) { s.Order = []int{1, 1} },
		"a missing player":  func(s *Saved) { s.Choices = s.Choices[:1] },
		"a letter":          func(s *Saved) { s.Choices[0] = "R" },
		"a choice too many": func(s *Saved) { s.Choices[0] = "UUU" },
		"too many beats":    func(s *Saved) { s.Beats = 4 },
		"negative beats":    func(s *Saved) { s.Beats = -1 },
	} {
		saved := Saved{Bridge: "UDD", Pushes: "UUU", Order: []int{1, 0}, Choices: []string{"U", "WD"}, Beats: 1}
		if _, err := Restore(saved); err != nil {
			t.Fatal(err)
		}
		damage(&saved)
		if _, err := Restore(saved); !errors.Is(err, errDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzRestore(f *testing.F) {
	f.Add([]byte(`{"bridge":"UDD","pushes":"UUU","order":[1,2,0],"choices":["U","WD","X"],"beats":1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var saved Saved
		if json.Unmarshal(data, &saved) != nil {
			return
		}
		if r, err := Restore(saved); err == nil {
			for !r.Over() {
				r.EndBeat()
			}
			throughJSON(t, r)
		}
	})
}
