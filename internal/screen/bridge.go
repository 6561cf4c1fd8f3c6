package screen

import (
	"strconv"
	"strings"

	"glassbridge/game"
	"glassbridge/internal/text"
)

const (
	// pitch is the cells from one column of the map to the next.
	pitch    = 4
	maxCliff = 6
)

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
func (m *model) crossing(scenery bool) block {
	p, width, status := m.palette(), m.width(), m.frame.Game
	b := make(block, 0, 24)
	closed := m.frame.Closed && len(m.result) > 3
	if scenery {
		b.add(spare, "", "")
	}
	if closed {
		b.add(vital, center(p.strong.on(m.result[0]), width))
	} else {
		b.add(wanted, center(m.figures(), width))
	}
	s := spanOf(status, width)
	indent := spaces(s.indent)
	if scenery {
		b.add(decor, indent+m.confetti(s, 0), indent+m.confetti(s, 1))
	}
	figure := wanted
	if closed {
		figure = useful
	}
	b.add(figure, indent+m.above(s))
	b.add(vital, indent+m.lane(s, 0), indent+m.lane(s, 1))
	b.add(useful, indent+m.numbers(s))
	if scenery && m.terminal.Height >= 20 {
		b.add(decor, indent+m.gorge(s, 2), indent+m.gorge(s, -1), indent+m.gorge(s, 1), indent+m.water(s))
		b.add(spare, "")
	}
	if closed {
		outcome := p.broken
		if status.State == game.Won {
			outcome = p.held
		}
		b.add(vital, center(outcome.on(m.result[4]), width), center(m.result[5], width))
		for _, detail := range m.details {
			b.add(wanted, style("").centered(detail, width)...)
		}
	}
	return b
}

// figures keeps each number in a fixed place, so that a move changes one digit.
func (m *model) figures() string {
	p, status := m.palette(), m.frame.Game
	position := strconv.Itoa(status.Position())
	return m.say(text.Progress) + spaces(3-len(position)) + p.held.on(position) + "/" + strconv.Itoa(status.Size) +
		"   " + m.say(text.ColumnAttempts) + " " + pad(strconv.Itoa(status.Attempts), 3) +
		" " + m.say(text.ColumnSlips) + " " + pad(strconv.Itoa(status.Slips), 2)
}

// lane is a row of the dialogue's own map, and then the glass ahead.
func (m *model) lane(s span, lane int) string {
	p, status := m.palette(), m.frame.Game
	steps, mapped := len(status.Steps), "["
	if steps > 0 && len(m.lanes) == 2 && len(m.lanes[lane]) == pitch*steps+1 {
		mapped = m.lanes[lane]
	} else {
		steps = 0
	}
	if s.first > 0 && steps > 0 {
		mapped = "<" + mapped[pitch*s.first+1:]
	}
	row := p.held.on(mapped)
	if before, after, fell := strings.Cut(mapped, " X "); fell {
		row = p.held.on(before) + p.shard.on(" X ") + p.held.on(after)
	}
	row += p.glass.on(repeat(" ? |", s.first+s.columns-steps))
	return p.rock.fill(s.cliff) + row + p.rock.fill(s.cliff)
}

// above is the row that the player walks along.
func (m *model) above(s span) string {
	p, status := m.palette(), m.frame.Game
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

func (m *model) fell() bool { return m.frame.Game.Position() < len(m.frame.Game.Steps) }

func (m *model) numbers(s span) string {
	row := make([]byte, 0, pitch*s.columns+1)
	for column := s.first + 1; column <= s.first+s.columns; column++ {
		if row = append(row, ' '); column < 10 {
			row = append(row, ' ')
		}
		row = append(strconv.AppendInt(row, int64(column), 10), ' ')
	}
	rock := m.palette().rock.fill(s.cliff)
	return rock + m.palette().dim.on(string(row)) + " " + rock
}

// gorge is a row of the air that the player falls through at one step of the effect.
func (m *model) gorge(s span, step int) string {
	p, air := m.palette(), ""
	if m.fell() && m.effect == step {
		air = spaces(s.middle(len(m.frame.Game.Steps)-1)-s.cliff-2) + p.broken.on("' "+m.say(text.Figure)+" .")
	}
	return p.rock.fill(s.cliff) + pad(air, s.width()-2*s.cliff) + p.rock.fill(s.cliff)
}

func (m *model) water(s span) string {
	p, inner := m.palette(), s.width()-2*s.cliff
	water := p.accent.on(repeat("~", inner))
	if m.fell() && m.effect == 0 {
		at, figure := s.middle(len(m.frame.Game.Steps)-1)-s.cliff, m.say(text.Figure)
		water = p.accent.on(repeat("~", at)) + p.broken.on(figure) + p.accent.on(repeat("~", inner-at-cells(figure)))
	}
	return p.rock.fill(s.cliff) + water + p.rock.fill(s.cliff)
}

// confetti shifts at each step of a win's effect, and then lies still.
func (m *model) confetti(s span, row int) string {
	if m.frame.Game.State != game.Won {
		return ""
	}
	const pattern = "*    .   +      '   "
	shift := (7*row + 3*m.effect) % len(pattern)
	return m.palette().gold.on(repeat(pattern, s.width()/len(pattern)+2)[shift:][:s.width()])
}
