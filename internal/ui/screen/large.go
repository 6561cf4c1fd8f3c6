package screen

import "glassbridge/game"

const (
	// From this size on, a window has a large bridge above the two rows of the map.
	largeWidth, largeHeight = 120, 36

	largeCliff    = 9
	maxLargePitch = 18
	figureRows    = 3
)

// drawing is three rows of at most five cells, which are put in the middle of a larger space.
type drawing [figureRows]string

var (
	standing = drawing{" o ", `/|\`, `/ \`}
	cheering = drawing{`\o/`, " | ", `/ \`}
	falling  = drawing{`\ /`, " | ", `/o\`}
	goal     = drawing{"|>>", "|  ", "|  "}
	untried  = drawing{"", "?", ""}
	holding  = drawing{"", "O", ""}
	broken   = drawing{`\ /`, "X", `/ \`}
)

// row returns the drawing's part of a row of a space that is some rows tall.
func (d drawing) row(y, rows int) string {
	y -= (rows - figureRows) / 2
	if y < 0 || y >= figureRows {
		return ""
	}
	return d[y]
}

func (l *look) isLarge() bool {
	return l.terminal.Width >= largeWidth && l.terminal.Height >= largeHeight
}

// largeBridge is a bridge with panes that the player stands in.
type largeBridge struct {
	crossing
	pitch, paneRows int
	indent, width   int
}

// newLargeBridge fits a bridge to a width, with panes of at most some rows.
func newLargeBridge(c crossing, width, paneRows int) largeBridge {
	l := largeBridge{crossing: c}
	l.pitch = min((width-2*largeCliff-1)/c.game.Size, maxLargePitch)
	l.paneRows = max(figureRows, min(paneRows, l.pitch/2)|1) // odd, so that it has a middle
	l.width = 2*largeCliff + l.pitch*c.game.Size + 1
	l.indent = (width - l.width) / 2
	return l
}

func (l largeBridge) add(b *block, n need) *row {
	r := b.add(n)
	r.indent = l.indent
	return r
}

// draw adds the two lanes between their cliffs, with the columns' numbers between them.
func (l largeBridge) draw(b *block) {
	var start drawing
	end := goal
	switch {
	case l.game.State == game.Won:
		end = cheering
	case len(l.game.Steps) == 0:
		start = standing
	}
	rows := 2*l.paneRows + 1
	for y := range rows {
		r := l.add(b, wanted)
		writeCliff(r, start.row(y, rows))
		for column := range l.game.Size {
			r.padTo(largeCliff + 1 + column*l.pitch)
			switch {
			case y < l.paneRows:
				l.writePane(r, column, game.Up, y)
			case y > l.paneRows:
				l.writePane(r, column, game.Down, y-l.paneRows-1)
			default:
				r.number(dimPen, column+1, l.pitch/2)
			}
		}
		r.padTo(l.width - largeCliff)
		writeCliff(r, end.row(y, rows))
	}
}

func writeCliff(r *row, words string) {
	r.fill(rockPen, (largeCliff-len(words))/2)
	r.write(rockPen, words)
	r.fill(rockPen, (largeCliff-len(words)+1)/2)
}

func (l largeBridge) writePane(r *row, column int, lane game.Side, y int) {
	steps := l.game.Steps
	p, shown := glassPen, untried
	switch {
	case column >= len(steps):
	case steps[column].Side != lane:
		p, shown = dimPen, drawing{}
	case !steps[column].Held:
		p, shown = shardPen, broken
	case column == len(steps)-1 && l.game.State != game.Won:
		p, shown = safePen, standing
	default:
		p, shown = safePen, holding
	}
	words := shown.row(y, l.paneRows)
	ground := r.solid('.')
	if p == dimPen {
		ground = ' '
	}
	width := l.pitch - 1
	r.repeat(p, ground, (width-len(words))/2)
	r.write(p, words)
	r.repeat(p, ground, (width-len(words)+1)/2)
}

// drawGorge adds the air that the player falls through, and the water that they land in.
func (l largeBridge) drawGorge(b *block) {
	rows := l.paneRows + 2
	at := largeCliff + l.pitch*len(l.game.Steps) - l.pitch/2 - 1
	for y := range rows {
		r := l.add(b, spare)
		r.fill(rockPen, largeCliff)
		ground := ' '
		if y >= rows-2 {
			ground = '~'
			r.need = decor
		}
		figure := ""
		switch {
		case l.fell() && l.inEffect:
			figure = falling.row(y, rows-2)
		case l.fell() && y == rows-2:
			figure = cheering[0]
		}
		r.repeat(accentPen, ground, at-r.width)
		r.write(brokenPen, figure)
		r.repeat(accentPen, ground, l.width-largeCliff-r.width)
		r.fill(rockPen, largeCliff)
	}
}

// drawMapBelow adds line mode's map, which a large window always has room for.
func (l largeBridge) drawMapBelow(b *block) {
	s := spanOf(l.game, b.width)
	s.indent += s.cliff
	s.cliff = 0
	b.add(useful)
	l.drawMap(b, s)
}
