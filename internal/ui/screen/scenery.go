package screen

import (
	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// drawGorge adds the air that the player falls through, and the water that they land in.
func (c crossing) drawGorge(b *block, s span) {
	const fallRow, waterRow = 1, 3
	at := s.middle(len(c.game.Steps) - 1)
	for y := range waterRow + 1 {
		r := s.add(b, spare)
		r.fill(rockPen, s.cliff)
		switch {
		case y == fallRow && c.fell() && c.inEffect:
			r.padTo(at - 2)
			r.write(brokenPen, "' ")
			r.write(brokenPen, b.say(i18n.Figure))
			r.writeAtMost(brokenPen, " .", s.width()-s.cliff-r.width)
		case y == waterRow && c.fell() && !c.inEffect:
			r.repeat(accentPen, '~', at-r.width)
			r.write(brokenPen, b.say(i18n.Figure))
		}
		if y == waterRow {
			r.need = decor
			r.repeat(accentPen, '~', s.width()-s.cliff-r.width)
		}
		s.endWithCliff(r)
	}
}

// drawConfetti adds two rows, in which confetti flutters once after a win and then lies still.
func (c crossing) drawConfetti(b *block, indent, width int) {
	const pattern = "*    .   +      '   "
	for y := range 2 {
		r := b.add(decor)
		if c.game.State != game.Won {
			continue
		}
		r.indent = indent
		shift := 7 * y
		if c.inEffect {
			shift += 3
		}
		for x := range width {
			r.repeat(goldPen, rune(pattern[(x+shift)%len(pattern)]), 1)
		}
	}
}
