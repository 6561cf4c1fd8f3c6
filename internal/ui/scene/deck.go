package scene

import (
	"image"

	"glassbridge/game"
)

// glass is the inks of a pane in one state, by their keys in palette.txt.
type glass struct{ surface, glint, rim, edge Ink }

var (
	unknownGlass = glass{'g', 'G', '/', '_'}
	litGlass     = glass{'d', 'X', 'a', 'A'}
	heldGlass    = glass{'h', 'f', 'f', 'F'}
	crackedGlass = glass{'x', 'x', 'x', 'x'}
)

const (
	inkCrack    Ink = 'X'
	inkShard    Ink = 'z'
	inkFrame    Ink = ':'
	inkSplinter Ink = '`'
)

// drawLane draws one lane's panes.
func (p *picture) drawLane(side game.Side) {
	breaking, age := p.breaking()
	for i, column := range p.Columns[:p.Length] {
		place := Place{i + 1, side}
		switch pane := column.Pane(side); {
		case place == breaking && age <= 0:
			p.drawPane(place, crackedGlass)
			p.drawCracks(place)
		case pane == Broken:
			p.drawRemains(place)
		case pane == Holds:
			p.drawPane(place, heldGlass)
		case p.Choosing && p.Effect != Reveal && i == p.Player.Column:
			p.drawPane(place, litGlass)
		default:
			p.drawPane(place, unknownGlass)
		}
	}
}

// breaking returns the pane that the effect breaks, if any, and the frames since it was landed on.
func (p *picture) breaking() (place Place, age int) {
	switch p.Effect {
	case Fall:
		return p.Player, p.Frame
	case Reveal:
		return Place{p.Player.Column, p.Player.Side.Other()}, p.Frame - 1
	default:
		return Place{}, 0
	}
}

// paneSize returns the size of a pane with its front edge, and without the gaps around it.
func (p *picture) paneSize() (width, height int) {
	return max(p.pitch-1-p.pitch/16, 1), p.lane - min(p.lane/8, 1)
}

// onPane returns the position of a pane's pixel.
func (p *picture) onPane(place Place, x, y int) image.Point {
	y += p.laneTop(place.Side)
	return image.Pt(p.left+(place.Column-1)*p.pitch+x-p.lean(y), y)
}

func (p *picture) drawPane(place Place, g glass) {
	width, height := p.paneSize()
	framed := width >= 7 && height >= 5 || p.ascii && width > 3
	for y := range height {
		row, under := p.onPane(place, 0, y), g.surface
		front := y > 0 && y == height-1
		if front {
			under = g.edge
		}
		glint := (width+height)/2 - 1 - y*2/p.perRow + p.lean(p.deck+y)
		for x := range width {
			ink, side := under, framed && (x == 0 || x == width-1)
			switch {
			case front && (!p.ascii || !side):
			case side, !p.ascii && (y == 0 || framed && height > 6 && y == height-2):
				ink = g.rim
			case width+height > 9 && width > 3 && x >= glint-width/7 && x <= glint, width > 12 && x == glint+3:
				ink = g.glint
			}
			if p.ascii { // the rim and the glint are characters on top
				p.shade(row.X+x, row.Y, under, y, height)
			}
			p.shade(row.X+x, row.Y, ink, y, height)
		}
	}
}

// drawCracks draws lines from the middle of a pane to its rim.
func (p *picture) drawCracks(place Place) {
	width, height := p.paneSize()
	for x := range width {
		y := (x*height + height/2) / width
		for _, at := range []image.Point{p.onPane(place, x, y), p.onPane(place, x, height-1-y)} {
			p.dot(at.X, at.Y, inkCrack)
		}
	}
}

// drawRemains draws the splinters in the corners of a broken pane.
func (p *picture) drawRemains(place Place) {
	width, height := p.paneSize()
	size := min(width/3, height/2)
	for y := range height {
		for x := range width {
			dx, dy := min(x, width-1-x), min(y, abs(height-2-y))
			corner := x*2/width + y*2/height*2
			switch at := p.onPane(place, x, y); {
			case y > 0 && y == height-1:
				p.dot(at.X, at.Y, inkFrame)
			case dx+dy*2 < size+noise(place.Column, corner, size) && (p.detailed || corner == 0):
				p.dot(at.X, at.Y, inkSplinter)
			}
		}
	}
}

// drawShards draws the pieces of the pane that is breaking, which spread as they drop.
func (p *picture) drawShards() {
	place, age := p.breaking()
	if age <= 0 {
		return
	}
	width, height := p.paneSize()
	size := 1 + width/12
	for i := range 3 + width/3 {
		at := p.onPane(place, noise(i, 7, width), noise(i, 8, height))
		at.X += (i%2*2 - 1) * age * (1 + noise(i, 9, p.lane/2))
		at.Y += p.drop(at.Y, age) * (2 + noise(i, 10, 3)) / 4
		for row := range size {
			p.box(at.X, at.Y+row, size-row, 1, inkShard)
		}
	}
}

// drop returns how far something that started at row y has fallen. It reaches the river at age 4.
func (p *picture) drop(y, age int) int { return (p.height + p.figure/2 - y) * age * (age + 2) / 20 }
