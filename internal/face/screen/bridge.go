package screen

import (
	"fmt"
	"strconv"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/text"
	"glassbridge/internal/view"
)

const (
	// pitch is the cells from one column of the map to the next.
	pitch    = 4
	maxCliff = 6
)

// Each view of a bridge shows a slice of these.
var (
	glass   = strings.Repeat(" ? |", game.MaxSize)
	waves   = strings.Repeat("~", pitch*game.MaxSize+1)
	numbers = columnNumbers()
)

func columnNumbers() string {
	var row strings.Builder
	for column := 1; column <= game.MaxSize; column++ {
		fmt.Fprintf(&row, "%*d ", pitch-1, column)
	}
	return row.String()
}

// span is the part of a bridge that is in view, and where.
type span struct {
	first, columns int // the columns in view; the last may be cut
	cliff          int // cells of rock on each side
	indent         int
}

// spanOf keeps the map whole for as long as it fits, and then follows the player.
func spanOf(status game.Status, width int) span {
	whole := pitch*status.Size + 1
	if whole <= width {
		cliff := min((width-whole)/2, maxCliff)
		if cliff < 3 {
			cliff = 0
		}
		return span{columns: status.Size, cliff: cliff, indent: (width-whole)/2 - cliff}
	}
	fitting := (width - 1) / pitch
	s := span{columns: min(fitting+1, status.Size)}
	if steps := len(status.Steps); steps > fitting {
		s.first, s.columns = min(steps+2, status.Size)-fitting, fitting
	}
	return s
}

// middle returns the cell of a column's mark, counted from the left cliff.
func (s span) middle(column int) int { return s.cliff + pitch*(column-s.first) + 2 }

func (s span) width() int { return 2*s.cliff + pitch*s.columns + 1 }

// crossing is the game: its figures or its closing block around the bridge.
// Scenery adds the gorge below it.
func (m *model) crossing(b block, scenery bool) block {
	p, width, status := m.palette(), m.width(), m.state.Game
	closed := m.state.Closed
	if scenery {
		b.add(spare, "", "")
	}
	if closed {
		b.add(vital, center(p.strong.on(m.say(text.Final)), width))
	} else {
		b.add(wanted, center(m.figures(), width))
	}
	s := spanOf(status, width)
	if scenery {
		b.add(decor, m.confetti(s, 0), m.confetti(s, 1))
	}
	figure := wanted
	if closed {
		figure = useful
	}
	b.add(figure, spaces(s.indent)+m.above(s))
	b.add(vital, m.lane(s, game.Up), m.lane(s, game.Down))
	key := gorgeKey{span: s, lang: m.state.Lang, effect: m.effect}
	if m.fell() {
		key.fall = len(status.Steps)
	}
	gorge := m.cache.gorge.get(key, func() []string { return m.gorge(s) })
	b.add(useful, gorge[0])
	if scenery && m.terminal.Height >= 20 {
		b.add(decor, gorge[1:]...)
		b.add(spare, "")
	}
	if closed {
		color, outcome := p.broken, text.Failure
		if status.State == game.Won {
			color, outcome = p.held, text.Success
		}
		b.add(vital, center(color.on(m.say(text.Outcome, outcome)), width))
		b.add(vital, center(m.say(text.Attempts, status.Attempts), width))
		for _, detail := range m.details {
			b.add(wanted, style("").centered(detail, width)...)
		}
	}
	return b
}

// figures keeps each number in a fixed place, so that a move changes one digit.
func (m *model) figures() string {
	p, status := m.palette(), m.state.Game
	position := strconv.Itoa(status.Position())
	return m.say(text.Progress) + spaces(3-len(position)) + p.held.on(position) + "/" + strconv.Itoa(status.Size) +
		"   " + m.say(text.ColumnAttempts) + " " + pad(strconv.Itoa(status.Attempts), 3) +
		" " + m.say(text.ColumnSlips) + " " + pad(strconv.Itoa(status.Slips), 2)
}

// lane is a row of the dialogue's own map, and then the glass ahead.
func (m *model) lane(s span, lane game.Side) string {
	p, status := m.palette(), m.state.Game
	steps, mapped := len(status.Steps), "["
	if steps > 0 {
		mapped = string(view.AppendLane(nil, status.Steps, lane))
	}
	if s.first > 0 && steps > 0 {
		mapped = "<" + mapped[pitch*s.first+1:]
	}
	ahead, rock := glass[:min(pitch*(s.first+s.columns-steps), m.width()-len(mapped))], p.rock.fill(s.cliff)
	if before, after, fell := strings.Cut(mapped, " X "); fell {
		return spaces(s.indent) + rock + p.held.on(before) + p.shard.on(" X ") + p.held.on(after) + p.glass.on(ahead) + rock
	}
	// This runs at every move, so it makes one string and not one for each part.
	return spaces(s.indent) + rock + string(p.held) + mapped + p.held.end() + string(p.glass) + ahead + p.glass.end() + rock
}

// above is the row that the player walks along.
func (m *model) above(s span) string {
	p, status := m.palette(), m.state.Game
	figure, at := m.say(text.Figure), max(s.cliff-2, 0)
	switch {
	case status.State == game.Won && s.cliff > 0:
		at = s.width() - s.cliff
	case len(status.Steps) > 0:
		at = s.middle(len(status.Steps) - 1)
	}
	row := spaces(at) + p.held.on(figure)
	if m.fell() {
		row = spaces(at) + p.broken.on("!")
	}
	if s.cliff < 4 {
		return row
	}
	return pad(row, s.width()-2) + p.gold.on("|>")
}

func (m *model) fell() bool { return m.state.Game.Position() < len(m.state.Game.Steps) }

// gorge is the rows under the bridge: the columns' numbers, the air that the
// player falls through, and the water that they land in.
func (m *model) gorge(s span) []string {
	p, inner := m.palette(), s.width()-2*s.cliff
	air, water := "", p.accent.on(waves[:inner])
	switch at, figure := s.middle(len(m.state.Game.Steps)-1)-s.cliff, m.say(text.Figure); {
	case m.fell() && m.effect:
		air = spaces(at-2) + p.broken.on("' "+figure+" .")
	case m.fell():
		water = p.accent.on(waves[:at]) + p.broken.on(figure) + p.accent.on(waves[:inner-at-cells(figure)])
	}
	rock := p.rock.fill(s.cliff)
	rows := []string{p.dim.on(numbers[pitch*s.first:][:pitch*s.columns]), "", air, "", water}
	for i, row := range rows {
		if row = clip(row, m.width()); s.cliff > 0 {
			row = rock + row + spaces(inner-cells(row)) + rock
		}
		rows[i] = spaces(s.indent) + row
	}
	return rows
}

// confetti flutters once after a win, and then lies still.
func (m *model) confetti(s span, row int) string {
	if m.state.Game.State != game.Won {
		return ""
	}
	const pattern = "*    .   +      '   "
	shift := 7 * row
	if m.effect {
		shift += 3
	}
	return spaces(s.indent) + m.palette().gold.on(repeat(pattern, s.width()/len(pattern)+2)[shift:][:s.width()])
}
