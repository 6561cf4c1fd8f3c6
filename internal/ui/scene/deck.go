package scene

import (
	"image"

	"glassbridge/game"
)

// glass is the inks of a pane in one state, by their keys in palette.txt.
type glass struct{ surface, glint, rim, edge Ink }

var (
	unknownGlass = glass{'g', 'G', '/', '_'}
	litGlass     = glass{'g', 'G', 'a', 'A'}
	heldGlass    = glass{'h', 'f', 'f', 'F'}
	crackedGlass = glass{'x', 'x', 'x', 'x'}
)

const (
	inkCrack Ink = 'X'
	inkShard Ink = 'z'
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
		case p.Choosing && i == p.Player.Column:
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
	return max(p.pitch-1-p.pitch/16, 1), p.lane - p.lane/6/(1+p.lane/12)
}

// onPane returns the position of a pane's pixel.
func (p *picture) onPane(place Place, x, y int) image.Point {
	y += p.laneTop(place.Side)
	return image.Pt(p.left+(place.Column-1)*p.pitch+x-p.lean(y), y)
}

func (p *picture) drawPane(place Place, g glass) {
	width, height := p.paneSize()
	framed := width >= 7 && height >= 5
	for y := range height {
		for x := range width {
			ink := g.surface
			streak := x - p.lean(p.deck+y) + y*2/p.perRow - (width+height)/2 + 1
			switch {
			case y == height-1 && height > 1:
				ink = g.edge
			case x == 0 && (framed || p.ascii || g == litGlass), y == 0 && !p.ascii:
				ink = g.rim
			case (framed || g == litGlass || p.ascii && width > 3) && x == width-1, framed && y == height-2 && !p.ascii:
				ink = g.rim
			case width > 5 && streak >= -width/7 && streak <= 0, width > 12 && streak == 3:
				ink = g.glint
			}
			at := p.onPane(place, x, y)
			p.shade(at.X, at.Y, ink, y, height)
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
	for y := range height {
		for x := range width {
			dx, dy := min(x, width-1-x), min(y, height-1-y)
			corner := x*2/width + y*2/height*2
			if dx+dy*2 <= noise(place.Column, corner, 2+width/6)+width/6-1 || x+y == 0 {
				at := p.onPane(place, x, y)
				p.dot(at.X, at.Y, inkShard)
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
