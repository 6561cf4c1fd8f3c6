package screen

import (
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/view"
)

const (
	// pitch is the cells from one column of the map to the next.
	pitch = 4
	// A cliff is left out if it would be narrower than minCliff.
	minCliff, maxCliff = 3, 6

	goalFlag = "|>"
)

// crossing is a game as it is drawn.
type crossing struct {
	game     game.Status
	closed   bool     // its closing block stands
	details  []string // of the closing block
	inEffect bool     // it has just fallen or won
}

func (c crossing) fell() bool { return c.game.Position() < len(c.game.Steps) }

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
		margin := (width - whole) / 2
		cliff := min(margin, maxCliff)
		if cliff < minCliff {
			cliff = 0
		}
		return span{columns: status.Size, cliff: cliff, indent: margin - cliff}
	}
	fitting := (width - 1) / pitch
	if steps := len(status.Steps); steps > fitting {
		return span{first: min(steps+2, status.Size) - fitting, columns: fitting}
	}
	return span{columns: min(fitting+1, status.Size)}
}

// middle returns the cell of a column's mark, counted from the left cliff.
func (s span) middle(column int) int { return s.cliff + pitch*(column-s.first) + 2 }

func (s span) width() int { return 2*s.cliff + pitch*s.columns + 1 }

// add appends a row that starts at the left cliff.
func (s span) add(b *block, n need) *row {
	r := b.add(n)
	r.indent = s.indent
	return r
}

// draw adds the bridge, with the game's figures or its closing block around it.
func (c crossing) draw(b *block) {
	c.drawHeading(b)
	if b.isLarge() {
		large := newLargeBridge(c, b.width, b.terminal.Height/12)
		b.add(useful)
		large.draw(b)
		large.drawMapBelow(b)
	} else {
		c.drawBridge(b, spanOf(c.game, b.width))
	}
	c.drawOutcome(b)
}

// drawWithScenery is draw for a game that has the window to itself.
func (c crossing) drawWithScenery(b *block) {
	if b.terminal.Height < roomyHeight {
		b.add(spare)
		c.draw(b)
		return
	}
	b.add(spare)
	b.add(spare)
	c.drawHeading(b)
	if b.isLarge() {
		large := newLargeBridge(c, b.width, b.terminal.Height/9)
		c.drawConfetti(b, large.indent, large.width)
		large.draw(b)
		large.drawGorge(b)
		large.drawMapBelow(b)
	} else {
		s := spanOf(c.game, b.width)
		c.drawConfetti(b, s.indent, s.width())
		c.drawBridge(b, s)
		c.drawGorge(b, s)
	}
	b.add(spare)
	c.drawOutcome(b)
}

// drawHeading keeps each number in a fixed place, so that a move changes one digit.
func (c crossing) drawHeading(b *block) {
	if c.closed {
		b.centered(vital, strongPen, b.say(i18n.Final))
		return
	}
	r := b.add(wanted)
	r.write(plainPen, b.say(i18n.Progress))
	r.number(heldPen, c.game.Position(), 3)
	r.write(plainPen, "/")
	r.number(plainPen, c.game.Size, 0)
	r.skip(3)
	writeCount(r, b.say(i18n.ColumnAttempts), c.game.Attempts, 4)
	writeCount(r, b.say(i18n.ColumnSlips), c.game.Slips, 2)
	r.center()
}

func writeCount(r *row, label string, count, columns int) {
	r.write(plainPen, label)
	r.skip(1)
	end := r.width + columns
	r.number(plainPen, count, 0)
	r.padTo(end)
}

func (c crossing) drawOutcome(b *block) {
	if !c.closed {
		return
	}
	if c.game.State == game.Won {
		b.centered(vital, heldPen, i18n.Outcome.In(b.lang, i18n.Success))
	} else {
		b.centered(vital, brokenPen, i18n.Outcome.In(b.lang, i18n.Failure))
	}
	b.centered(vital, plainPen, i18n.Attempts.In(b.lang, c.game.Attempts))
	for _, detail := range c.details {
		b.centered(wanted, plainPen, detail)
	}
}

func (c crossing) drawBridge(b *block, s span) {
	walkway := s.add(b, wanted)
	if c.closed {
		walkway.need = useful
	}
	c.writeWalkway(walkway, s)
	c.drawMap(b, s)

	numbers := s.add(b, useful)
	numbers.fill(rockPen, s.cliff)
	for column := range s.columns {
		numbers.number(dimPen, s.first+column+1, pitch-1)
		numbers.skip(1)
	}
	s.endWithCliff(numbers)
}

func (s span) endWithCliff(r *row) {
	r.padTo(s.width() - s.cliff)
	r.fill(rockPen, s.cliff)
}

// writeWalkway writes the row that the player walks along.
func (c crossing) writeWalkway(r *row, s span) {
	switch {
	case c.game.State == game.Won && s.cliff > 0:
		r.skip(s.width() - s.cliff)
	case len(c.game.Steps) > 0:
		r.skip(s.middle(len(c.game.Steps) - 1))
	default:
		r.skip(s.cliff - 2)
	}
	if c.fell() {
		r.write(brokenPen, "!")
	} else {
		r.write(heldPen, r.sheet.say(i18n.Figure))
	}
	if s.cliff > minCliff {
		r.padTo(s.width() - len(goalFlag))
		r.write(goldPen, goalFlag)
	}
}

// drawMap adds the two rows of line mode's map, each with the glass ahead.
func (c crossing) drawMap(b *block, s span) {
	for _, lane := range [...]game.Side{game.Up, game.Down} {
		r := s.add(b, vital)
		r.fill(rockPen, s.cliff)
		c.writeLane(r, s, lane)
		for range s.first + s.columns - len(c.game.Steps) {
			r.write(glassPen, " ? |")
		}
		r.fill(rockPen, s.cliff)
	}
}

func (c crossing) writeLane(r *row, s span, lane game.Side) {
	steps := c.game.Steps
	if len(steps) == 0 {
		r.write(heldPen, "[")
		return
	}
	var buffer [pitch*game.MaxSize + 1]byte
	mapped := view.AppendLane(buffer[:0], steps[s.first:], lane)
	if s.first > 0 {
		mapped[0] = '<'
	}
	lastPane := len(mapped) - pitch
	for i, char := range mapped {
		p := heldPen
		if c.fell() && steps[len(steps)-1].Side == lane && i >= lastPane && i < len(mapped)-1 {
			p = shardPen
		}
		r.repeat(p, rune(char), 1)
	}
}
