package survival

import (
	"math/rand/v2"
	"time"
)

// MinPlayers is the number up to which computer players fill a round.
const MinPlayers = 6

// View is what a computer player decides from. A person in its place sees all of it.
type View struct {
	Me       Player
	Lead     int // the player's prize, less the best of the others who are alive
	Length   int
	Left     int // columns, this one included
	Alive    int
	Steppers int // how many stepped in the previous beat
}

// View returns what a player can see of this beat.
func (r *Round) View(player int) View {
	view := View{Me: r.players[player], Length: len(r.bridge), Left: len(r.bridge) - len(r.reveals), Alive: r.Alive()}
	best := 0
	for i, other := range r.players {
		if i != player && other.Alive() {
			best = max(best, other.Prize)
		}
	}
	view.Lead = view.Me.Prize - best
	if beats := len(r.reveals); beats > 0 && !r.reveals[beats-1].Pushed {
		view.Steppers = len(r.reveals[beats-1].Winners) + len(r.reveals[beats-1].Fallen)
	}
	return view
}

// Computer is a computer player. Each keeps its style, so that people can learn to read it.
type Computer int

// style is how a computer player decides: the chance that it steps while it has a life
// to spare, and for how many final columns it risks its last life to catch up.
type style struct {
	name    string
	eager   func(View) float64
	gambles int
}

var styles = [MinPlayers]style{
	{"Bolt", func(View) float64 { return 0.85 }, 3},
	{"Dice", func(View) float64 { return 0.5 }, 3},
	{"Moss", func(View) float64 { return 0.3 }, 2},
	// Echo expects the crowd to repeat itself, and does the opposite.
	{"Echo", func(v View) float64 { return either(3*v.Steppers < v.Alive, 0.85, 0.1) }, 2},
	// Dusk lets the others use up their lives first.
	{"Dusk", func(v View) float64 { return either(2*v.Left <= v.Length, 0.85, 0.05) }, 2},
	// Hawk steps to take the lead, and then sits on it.
	{"Hawk", func(v View) float64 { return either(v.Lead < 0, 0.7, 0.2) }, 3},
}

func either(condition bool, yes, no float64) float64 {
	if condition {
		return yes
	}
	return no
}

// Computers draws the computer players for a round of so many people.
func Computers(people int, random *rand.Rand) (computers []Computer) {
	for _, i := range random.Perm(len(styles))[:max(MinPlayers-people, 0)] {
		computers = append(computers, Computer(i))
	}
	return computers
}

// ComputerNamed returns the computer player with a name.
func ComputerNamed(name string) (c Computer, found bool) {
	for i := range styles {
		if Computer(i).Name() == name {
			return Computer(i), true
		}
	}
	return 0, false
}

// Name returns a name that marks a computer player: no person's name can hold parentheses.
func (c Computer) Name() string { return styles[c].name + "(CPU)" }

// Choose returns the computer player's choice for a beat.
func (c Computer) Choose(view View, random *rand.Rand) Choice {
	if random.Float64() < styles[c].chance(view) {
		return Choice(randomSide(random))
	}
	return Wait
}

func (s style) chance(v View) float64 {
	spare := v.Me.Lives > 1
	switch {
	case spare && v.Left <= 3:
		return 1 // a spare life is worth almost nothing near the end
	case spare && v.Left > 10 && v.Me.Prize > 0:
		return 0 // pushes will wear down the crowd, and they start with the smallest prize
	case spare:
		return s.eager(v)
	case v.Left <= min(s.gambles, v.Alive-2) && v.Lead < Prize/4 && -v.Lead < v.Left*Prize:
		return 0.9 // the round can still be won, but not by outlasting the others
	}
	return 0
}

// A computer player's pause lets people see the previous reveal before the next can come.
const (
	MinPause = 1300 * time.Millisecond
	MaxPause = 2200 * time.Millisecond
)

// Pause draws how long into a beat a computer player chooses. It says nothing of the choice.
func Pause(random *rand.Rand) time.Duration {
	return MinPause + time.Duration(random.Int64N(int64(MaxPause-MinPause)))
}
