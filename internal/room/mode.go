package room

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/view"
)

// Mode is the rules of a room. Everything else about a room is the same in all
// of them, so a new mode is a file that registers one.
type Mode struct {
	Name         model.Mode
	Title, About *i18n.Message
	// Deal draws a bridge.
	Deal func(game.BridgeMaker, int) (model.Secret, error)
	// Order ranks two who crossed. If it is nil, all share the first place.
	Order func(a, b model.Result) int
	// Countdown passes between the start command and the first prompt.
	Countdown time.Duration
	// Turn, if set, makes all players one team on one bridge, who each have this
	// long for a move and start again by themselves after a fall.
	Turn time.Duration
	// Led rooms have a teacher, who does not play and is never replaced. Players
	// give their names, and latecomers start at once.
	Led bool
}

var modes = map[string]*Mode{}

func register(mode *Mode) *Mode {
	modes[string(mode.Name)] = mode
	return mode
}

// ModeNamed returns a mode, or nil.
func ModeNamed(name string) *Mode { return modes[name] }

// ModeNames returns the names of all modes, sorted.
func ModeNames() []string { return slices.Sorted(maps.Keys(modes)) }

func (m *Mode) view() view.Mode {
	return view.Mode{Name: m.Name, Title: m.Title, About: m.About, Team: m.Turn > 0, Led: m.Led}
}

// compare puts crossings first, in the mode's order, and then those who got furthest in any attempt.
func (m *Mode) compare(a, b *entry) int {
	switch {
	case m.Order == nil:
		return 0
	case a.arrival > 0 && b.arrival > 0:
		return cmp.Or(m.Order(a.result, b.result), a.arrival-b.arrival)
	}
	return b.reached - a.reached
}

// Plan is how rounds are played.
type Plan struct {
	Mode   *Mode
	Length int
}

// Plan returns how the room's coming rounds are played.
func (r *Room) Plan() Plan {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.plan
}
